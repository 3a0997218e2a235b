//! What is said of a word that is to be spelt, and of a try at it. No reply to a miss has the answer.

use super::RoundMessage;
use crate::base::limits;
use crate::game::{Answer, Fault, Feedback, Fit, Lineup, Misspelling, Novelty, Round, ToSpell};
use crate::say::{Ink, Page, Refusal, Sentence, quoted, quoted_whole};

pub fn title() -> Sentence {
    sentence!("Spelling")
}

pub fn how_to_play() -> Sentence {
    sentence!(
        "Your first try is the test. If it isn't right, I show you where to look. After three tries, you copy the word."
    )
}

/// A terminal is shown the word, and a page speaks it.
pub fn introduce(round: &Round) -> Sentence {
    let task = match (round.to_copy(), round.given()) {
        (Some(word), _) => return copy(word),
        (None, Some(_)) => sentence!("Spell the word."),
        (None, None) => sentence!("Spell the word that your teacher says."),
    };
    let task = task.then(super::secrets::describe(round.board()));
    match round.given().filter(|_| round.is_in_view()) {
        Some(given) => sentence!("Look at this word:").then(set_apart(given)).or_on_page(task),
        None => task,
    }
}

fn set_apart(ToSpell { word, sentence, .. }: &ToSpell) -> Sentence {
    let sentence = (!sentence.is_empty()).then(|| Sentence::Text(sentence.clone()));
    Sentence::Text(word.clone()).then(sentence).indented().indented()
}

/// For whoever has set the list, and watches.
pub fn for_teacher(to_spell: &ToSpell) -> Sentence {
    let lead = match to_spell.test.dictate {
        true => sentence!("Read this out. Only you can see it:"),
        false => sentence!("The players are spelling this word:"),
    };
    lead.then(set_apart(to_spell))
}

/// After Enter, which covers the word or shows it again.
pub fn turned_over(page: &mut Page, round: &Round, has_typed: bool) {
    if round.is_in_view() {
        return page.say(introduce(round));
    }
    page.scroll_away();
    if has_typed {
        say!(page, "That didn't count, since the word was still in view.");
    }
    page.say(introduce(round));
    say!(page, "To look again, press Enter before your first try.");
}

fn copy(word: &str) -> Sentence {
    sentence!("The word is \"{word}\". Please copy it once.", word)
}

pub fn answer(page: &mut Page, Answer { turn, guesses, novelty, word, .. }: &Answer) {
    if turn.feedback == Feedback::Win {
        let praise = match (novelty, guesses) {
            (Novelty::Forgiven, _) => sentence!("Well copied!"),
            (_, 1) => sentence!("That's right, first time!"),
            _ => sentence!("That's right! You put it right yourself."),
        };
        let other = word.as_deref().filter(|it| *it != turn.guess.symbols());
        let reminder = other.map(|word| sentence!("It is spelt \"{word}\".", word));
        return page.say(praise.inked(Ink::Win).then(reminder));
    }
    let right = turn.lineup.score().bulls;
    say!(page, "Not yet. {n} letter is right." | "Not yet. {n} letters are right.", n = right);
    page.tip(format_args!("    {}", turn.lineup.marked()));
    page.say(word.as_deref().map_or_else(|| faults(&turn.lineup), copy));
}

/// A line for each.
pub fn faults(lineup: &Lineup) -> Sentence {
    let all = lineup.faults();
    let more = (all.len() > limits::FAULTS_TOLD)
        .then(|| sentence!("There is more to put right after that."));
    all.iter()
        .take(limits::FAULTS_TOLD)
        .map(fault)
        .fold(Sentence::Nothing, Sentence::then)
        .then(more)
}

fn fault(Fault { after, letters, fit }: &Fault) -> Sentence {
    let only = letters.parse().ok().map(name_of);
    let (is_one, letters) = (only.is_some(), only.unwrap_or_else(|| quoted(letters)));
    at(
        after,
        match fit {
            Fit::Right => Sentence::Nothing,
            Fit::Misplaced if is_one => sentence!("{letters} is in the wrong place.", letters),
            Fit::Misplaced => sentence!("the letters {letters} are in the wrong places.", letters),
            Fit::Wrong if is_one => sentence!("{letters} is wrong.", letters),
            Fit::Wrong => sentence!("the letters {letters} are wrong.", letters),
            Fit::Extra if is_one => sentence!("{letters} is one too many.", letters),
            Fit::Extra => sentence!("the letters {letters} are too many.", letters),
            Fit::Missing => sentence!("something is missing."),
            Fit::Accent => sentence!("think about the accent on {letters}.", letters),
            Fit::Capital => sentence!("is {letters} a capital or not?", letters),
        },
    )
}

fn at(after: &str, what: Sentence) -> Sentence {
    match after.is_empty() {
        true => sentence!("At the start: {what}", what),
        false => sentence!("After {start}: {what}", start = quoted_whole(after), what),
    }
}

fn name_of(symbol: char) -> Sentence {
    match symbol {
        ' ' => sentence!("a space"),
        '-' => sentence!("a hyphen"),
        '\'' => sentence!("an apostrophe"),
        _ => quoted_whole(&symbol.to_string()),
    }
}

/// It mends the first fault of the last try. Asking again after the same try costs nothing.
pub fn take_hint(round: &mut Round) -> Result<Sentence, Refusal> {
    let (after, next) = round
        .next_letter()
        .ok_or_else(|| refusal!("Have a go first! I can help you after your first try."))?;
    round.hints = round.board().guesses().min(round.hints + 1);
    Ok(at(
        &after,
        match next {
            Some(letter) => sentence!("next comes {letter}.", letter = name_of(letter)),
            None => sentence!("the word ends there."),
        },
    ))
}

pub fn show_hint(page: &mut Page, hint: Sentence) {
    page.say(hint);
    page.json(|text| RoundMessage::Clue { placed: &[], text });
}

/// "beleive x3" beside "bel[ei]ve".
pub fn misspelling_row(Misspelling { typed, marked, count }: &Misspelling) -> [String; 2] {
    [if *count > 1 { format!("{typed} x{count}") } else { typed.clone() }, marked.clone()]
}
