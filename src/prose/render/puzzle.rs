//! Setting a puzzle, and playing one.

use super::{answers, own_list, seat};
use crate::app::api::{Answered, Entered, PuzzleStage, PuzzleStanding, PuzzleUpdate, Rival};
use crate::base::language::Language;
use crate::base::limits;
use crate::say::amounts;
use crate::say::page::Page;
use std::cmp::Ordering;

const DAYS_KEPT: u64 = limits::PUZZLE_KEPT.as_secs() / (24 * 3600);

pub fn update(page: &mut Page, update: &PuzzleUpdate) {
    match update {
        PuzzleUpdate::Skipped(skipped) => own_list::say_skipped(page, skipped),
        PuzzleUpdate::Set { code, key, words, is_challenge, page: url } => {
            match is_challenge {
                true => page.say(sentence!(
                    "Your challenge is ready.",
                    tip = "Your friend connects and types: /join {code}",
                    code
                )),
                false => page.say(
                    sentence!(
                        "Your puzzle has {n} word." | "Your puzzle has {n} words.",
                        n = *words
                    )
                    .tip(sentence!("Players connect and type: /join {code}", code)),
                ),
            }
            seat::invite_browsers(
                page,
                url.as_ref().map(|url| format!("{url}?join={code}")).as_deref(),
            );
            // With the key it is over one line, and the command must stay in one piece.
            page.tip(t!(page, "Keep this to yourself. To see how they did, type:"));
            page.tip(format!("    /answers {code} {key}"));
            say!(
                page,
                "It and its answers are deleted {days} days after it was last played.",
                days = DAYS_KEPT
            );
        }
        PuzzleUpdate::Entered(entered) => enter(page, entered),
        PuzzleUpdate::Ticket { code, ticket, .. } => page.tip(t!(
            page,
            "Keep this to yourself. To go on later, type: /rejoin {code}-{ticket}",
            code,
            ticket
        )),
        PuzzleUpdate::KeepsName(name) => {
            say!(page, "This puzzle can't take that name, so in it you are still {name}.", name)
        }
        PuzzleUpdate::Standing(standing) => stand(page, standing),
        PuzzleUpdate::OutOfTries => say!(page, "That's all the guesses for this word."),
        PuzzleUpdate::Finished { words, rival } => {
            finish(page, words, rival.as_ref());
            if words.len() > 1 && !page.is_for_browser() {
                let language = page.language;
                page.table(
                    words.iter().map(|(word, answer)| [word.clone(), briefly(language, answer)]),
                );
            }
        }
        PuzzleUpdate::SetAside(code) => page.say(sentence!(
            "Your place in the puzzle is kept.",
            tip = "To go on, type: /join {code}",
            code
        )),
        PuzzleUpdate::Moved(code) => page.say(sentence!(
            "Your puzzle has moved to another window or device.",
            tip = "To go on, type: /join {code}",
            code
        )),
        PuzzleUpdate::Answers(all, _) => answers::summary(page, all),
        PuzzleUpdate::Csv(entries, part) => answers::csv(page, entries, part),
        PuzzleUpdate::Closed(true) => say!(page, "The puzzle is closed. Its answers are kept."),
        PuzzleUpdate::Closed(false) => say!(page, "The puzzle is open again."),
        PuzzleUpdate::Removed(name) => {
            say!(page, "I've removed that attempt, so {name} can try again.", name)
        }
        PuzzleUpdate::Erased => say!(page, "The puzzle and its answers are erased."),
        PuzzleUpdate::Own(puzzles) => answers::own(page, puzzles),
    }
}

fn enter(
    page: &mut Page,
    Entered { name, is_name_invented, is_resumed, words, challenger }: &Entered,
) {
    match challenger {
        _ if *is_resumed => say!(page, "Here is your puzzle again, {name}.", name),
        Some(friend) => say!(page, "{friend} challenges you to find a word, {name}!", friend, name),
        None => say!(
            page,
            "Hello, {name}! This puzzle has {n} word."
                | "Hello, {name}! This puzzle has {n} words.",
            n = *words,
            name
        ),
    }
    if *is_name_invented {
        page.tip(t!(page, "So that whoever set it knows who you are, type /name and your name."));
    }
}

fn stand(page: &mut Page, &PuzzleStanding { stage, number, words, .. }: &PuzzleStanding) {
    match stage {
        PuzzleStage::Guessing if words == 1 => {}
        PuzzleStage::Guessing => say!(page, "Word {number} of {words}.", number, words),
        PuzzleStage::Between => {
            page.tip(t!(page, "Press Enter for word {number} of {words}.", number, words))
        }
        PuzzleStage::BeforePractice => page.tip(t!(
            page,
            "Press Enter to practise a word that you missed. That changes no answer."
        )),
        PuzzleStage::Practice => say!(page, "This one is for practice."),
        PuzzleStage::Over => page.tip(t!(page, "Press Enter to play on your own.")),
    }
}

fn finish(page: &mut Page, words: &[(String, Answered)], rival: Option<&Rival>) {
    let (Some(Rival { name, round, had_same_word }), [(_, own)]) = (rival, words) else {
        let found = words.iter().filter(|(_, it)| it.found).count();
        return say!(
            page,
            "That's the whole puzzle! You found {found} of {n} word."
                | "That's the whole puzzle! You found {found} of {n} words.",
            n = words.len(),
            found
        );
    };
    let Some(theirs) = round else { return say!(page, "{name} chose that word for you.", name) };
    say!(page, "You: {result}.", result = briefly(page.language, own));
    let result = briefly(page.language, theirs);
    match had_same_word {
        true => page.line(t!(page, "{label}: {text}", label = name, text = result) + "."),
        false => say!(page, "{name}, with another word: {result}.", name, result),
    }
    let rank = |it: &Answered| it.found.then_some(std::cmp::Reverse(it.guesses + it.hints));
    match rank(own).cmp(&rank(theirs)) {
        Ordering::Greater => say!(page, "You win!"),
        Ordering::Equal => say!(page, "It's a draw!"),
        Ordering::Less => say!(page, "{name} wins this time.", name),
    }
}

/// "found in 3 guesses, with 1 hint".
pub fn briefly(language: Language, answer: &Answered) -> String {
    let (n, hints) = (answer.guesses, amounts::hints(answer.hints));
    match (answer.found, answer.hints) {
        (true, 0) => t!(language, "found in {n} guess" | "found in {n} guesses", n = n),
        (true, _) => t!(
            language,
            "found in {n} guess, with {hints}" | "found in {n} guesses, with {hints}",
            n = n,
            hints
        ),
        (false, _) => t!(language, "missed, after {n} guess" | "missed, after {n} guesses", n = n),
    }
}
