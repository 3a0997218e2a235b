//! What is said during a round, alone or in a room. Programs rely on these lines: see
//! `docs/protocol.md` before changing one.

use super::secrets;
use crate::app::api::PlayUpdate;
use crate::base::language::Language;
use crate::game::{
    Answer, Board, Feedback, Game, Heat, Letters, Level, Mark, Novelty, Rules, Score, Secret,
    Stretch, Theme, Turn,
};
use crate::prose::amounts;
use crate::prose::page::{Page, say, t};
use crate::solver::Advice;

pub fn update(page: &mut Page, update: &PlayUpdate) {
    match update {
        PlayUpdate::AnotherGame(game) => {
            say!(page, "Let's play {game}!", game = title(page.language, *game));
            how_to_play(page, *game);
        }
        PlayUpdate::Began(rules, theme) => introduce(page, *rules, theme),
        PlayUpdate::Level(Level::Easy) => page.with_tip(
            t!(page, "Easy it is! I'll give you more help."),
            t!(page, "/normal goes back."),
        ),
        PlayUpdate::Level(Level::Normal) => {
            page.with_tip(t!(page, "This is the normal level."), t!(page, "/easy gives more help."))
        }
        PlayUpdate::Marked(board) => {
            page.with_tip(
                t!(page, "It's the same secret."),
                t!(page, "Here is what your guesses tell you:"),
            );
            if !page.is_for_browser() {
                history(page, board);
            }
            where_it_is(page, board.stretch());
        }
        PlayUpdate::Offer(Level::Normal) => page.line(page.either(
            t!(page, "Stuck? /easy shows which ones are right, and /clue gives you one."),
            t!(page, "Stuck? Easy shows which ones are right, and Clue gives you one."),
        )),
        PlayUpdate::Offer(Level::Easy) => page.line(page.either(
            t!(page, "Stuck? /clue shows you one in its place."),
            t!(page, "Stuck? Clue shows you one in its place."),
        )),
        PlayUpdate::Clue(placed) => {
            say!(page, "Here's a clue.");
            so_far(page, placed);
        }
        PlayUpdate::Answered(given) => answer(page, given),
        PlayUpdate::Revealed(secret) => reveal(page, secret),
        PlayUpdate::Hint(rules, advice) => hint(page, *rules, advice),
        PlayUpdate::Probe(guess) => {
            say!(
                page,
                "I can't say which words are on this list, but here is a guess with new letters."
            );
            say!(page, "Try \"{guess}\".", guess);
        }
        PlayUpdate::History(board) => history(page, board),
        PlayUpdate::Letters(known) => letters(page, known.as_ref()),
    }
}

pub fn title(language: Language, game: Game) -> &'static str {
    match game {
        Game::Words(_) => t!(language, "Cows and Bulls"),
        Game::Digits(_) => t!(language, "Mastermind"),
        Game::Warmer(_) => t!(language, "Warmer and Colder"),
    }
}

pub fn how_to_play(page: &mut Page, game: Game) {
    let rules = match game {
        Game::Words(_) => {
            t!(
                page,
                "A Bull is a right letter in the right place.\n\
             A Cow is a right letter in the wrong place.\n\
             If the word is \"pen\", then \"net\" gets 1 Cow (the n) and 1 Bull (the e)."
            )
        }
        Game::Digits(_) => {
            t!(
                page,
                "Each guess tells you how many of its digits are in the right place,\n\
             and how many more belong in the code but somewhere else.\n\
             If the code is 1234, then 1355 has one in its place (1) and one not (3)."
            )
        }
        Game::Warmer(_) => {
            t!(
                page,
                "Warmer means that you are closer than with your last guess.\n\
             Colder means that you are further away.\n\
             If the number is 70 and you guess 10 and then 50, that's warmer."
            )
        }
    };
    for line in rules.lines() {
        page.line(format_args!("  {line}"));
    }
}

pub fn introduce(page: &mut Page, rules: Rules, theme: &Option<Theme>) {
    page.line(secrets::thinking_of(page.language, rules));
    say_theme(page, theme);
}

pub fn say_theme(page: &mut Page, theme: &Option<Theme>) {
    match theme {
        Some(Theme::Topic(topic)) => page.line(page.language.translate(&topic_sentence(topic))),
        Some(Theme::OwnList(Some(note))) => say!(page, "Clue: {note}", note),
        Some(Theme::OwnList(None)) | None => {}
    }
}

pub fn topic_sentence(topic: &str) -> String {
    format!("It's {topic}.")
}

pub fn reveal(page: &mut Page, secret: &Secret) {
    let (rules, secret) = (secret.rules(), secret.reveal());
    match rules {
        Rules::Word(_) => say!(page, "The word was \"{secret}\".", secret),
        Rules::Digits(_) => say!(page, "The code was \"{secret}\".", secret),
        Rules::Number(_) => say!(page, "The number was {secret}.", secret),
    }
}

/// The reply to a guess.
pub fn answer(page: &mut Page, answer: &Answer) {
    let &Answer { rules, ref turn, guesses, hints, novelty, .. } = answer;
    if turn.feedback != Feedback::Win {
        feedback(page, rules, turn.feedback);
        marks_and_so_far(page, answer);
        return match novelty {
            Novelty::New => {}
            Novelty::Repeated => say!(page, "You've already tried that one."),
            Novelty::Forgiven => say!(page, "You've already tried that one, so it didn't count."),
        };
    }
    let help = Some(hints).filter(|it| *it > 0).map(|it| amounts::hints(page.language, it));
    let effort = match (rules, help) {
        (Rules::Word(_), None) => {
            t!(page, "You got it in {n} guess." | "You got it in {n} guesses.", n = guesses)
        }
        (Rules::Word(_), Some(hints)) => t!(
            page,
            "You got it in {n} guess, with {hints}." | "You got it in {n} guesses, with {hints}.",
            n = guesses,
            hints
        ),
        (_, None) => t!(page, "That took {n} guess." | "That took {n} guesses.", n = guesses),
        (_, Some(hints)) => t!(
            page,
            "That took {n} guess, with {hints}." | "That took {n} guesses, with {hints}.",
            n = guesses,
            hints
        ),
    };
    let gap = if matches!(rules, Rules::Word(_)) { ' ' } else { '\n' };
    page.line(format_args!("{}{gap}{effort}", praise(page.language, rules)));
    if answer.lacked_accents {
        say!(page, "It is spelt \"{word}\".", word = turn.guess);
    }
}

fn praise(language: Language, rules: Rules) -> &'static str {
    match rules {
        Rules::Word(_) => t!(language, "That's right!"),
        Rules::Digits(_) => t!(language, "You got it!"),
        Rules::Number(_) => t!(language, "You guessed it!"),
    }
}

fn marks_and_so_far(page: &mut Page, Answer { turn, placed, stretch, .. }: &Answer) {
    where_it_is(page, *stretch);
    // A browser draws them.
    if turn.feedback != Feedback::Win && !page.is_for_browser() {
        if !turn.marks.is_empty() {
            page.line(marks(page.language, turn));
        }
        so_far(page, placed);
    }
}

fn where_it_is(page: &mut Page, stretch: Option<Stretch>) {
    match stretch {
        Some(Stretch { low, high }) if low == high => say!(page, "So it must be {low}.", low),
        Some(Stretch { low, high }) => {
            say!(page, "So it's somewhere from {low} to {high}.", low, high)
        }
        None => {}
    }
}

/// "c: Bull, o: Cow, t: no".
pub fn marks(language: Language, turn: &Turn) -> String {
    let each = turn.guess.symbols().chars().zip(&turn.marks).map(|(symbol, mark)| match mark {
        Mark::Bull => t!(language, "{symbol}: Bull", symbol),
        Mark::Cow => t!(language, "{symbol}: Cow", symbol),
        Mark::No => t!(language, "{symbol}: no", symbol),
    });
    each.collect::<Vec<_>>().join(", ")
}

pub fn so_far(page: &mut Page, placed: &[Option<char>]) {
    if !placed.is_empty() {
        let symbols = Vec::from_iter(placed.iter().map(|it| it.unwrap_or('_').to_string()));
        say!(page, "So far: {symbols}", symbols = symbols.join(" "));
    }
}

pub fn feedback(page: &mut Page, rules: Rules, feedback: Feedback) {
    match (rules, feedback) {
        (_, Feedback::Win) => page.line(praise(page.language, rules)),
        (Rules::Digits(_), Feedback::Score(Score { cows, bulls })) => {
            if bulls > 0 {
                say!(page, "{n} in the right place" | _, n = bulls);
            }
            if cows > 0 {
                say!(page, "{n} in the wrong place" | _, n = cows);
            }
            if bulls + cows == 0 {
                say!(page, "0 right");
            }
        }
        (_, Feedback::Score(Score { cows, bulls })) => {
            let bulls = t!(page, "{n} Bull" | "{n} Bulls", n = bulls);
            say!(page, "{n} Cow and {bulls}" | "{n} Cows and {bulls}", n = cows, bulls);
        }
        (_, Feedback::Heat(Heat::First)) => say!(page, "Nope!  Guess again!"),
        (_, Feedback::Heat(Heat::Warmer)) => say!(page, "Warmer!"),
        (_, Feedback::Heat(Heat::Colder)) => say!(page, "Colder!"),
        (_, Feedback::Heat(Heat::Same)) => say!(page, "Same distance!"),
    }
}

/// Feedback as part of a line.
pub fn briefly(language: Language, rules: Rules, given: Feedback) -> String {
    match given {
        Feedback::Win => t!(language, "right!").to_owned(),
        Feedback::Heat(Heat::First) => t!(language, "Nope!").to_owned(),
        _ => {
            let mut page = Page::new(language);
            feedback(&mut page, rules, given);
            page.as_str().trim_end().replace('\n', ", ")
        }
    }
}

/// Its marks, or else its score.
pub fn told(language: Language, rules: Rules, turn: &Turn) -> String {
    let is_marked = !turn.marks.is_empty() && turn.feedback != Feedback::Win;
    if is_marked { marks(language, turn) } else { briefly(language, rules, turn.feedback) }
}

pub fn history(page: &mut Page, board: &Board) {
    let forgotten = board.guesses() - board.turns().len();
    if board.guesses() == 0 {
        say!(page, "No guesses yet.");
    } else if forgotten > 0 {
        say!(
            page,
            "Here are the last {kept} of {n} guesses." | _,
            n = board.guesses(),
            kept = board.turns().len()
        );
    }
    let language = page.language;
    let rows = board.turns().iter().zip(forgotten + 1..).map(|(turn, number)| {
        [format!("{number}."), turn.guess.to_string(), told(language, board.rules(), turn)]
    });
    page.table(rows);
    if !board.is_won() {
        so_far(page, &board.placed);
    }
}

pub fn letters(page: &mut Page, letters: Option<&Letters>) {
    let Some(Letters { present, absent, unsure, untried }) = letters else {
        return say!(page, "This game has no letters to keep track of. Try /history.");
    };
    let rows = [
        (t!(page, "In:"), present),
        (t!(page, "Out:"), absent),
        (t!(page, "Maybe:"), unsure),
        (t!(page, "Untried:"), untried),
    ];
    let width = rows.iter().map(|(label, _)| label.chars().count()).fold(0, usize::max);
    for (label, symbols) in rows {
        let symbols: Vec<String> = symbols.iter().map(char::to_string).collect();
        page.line(format!(
            "  {label:width$} {}",
            if symbols.is_empty() { "-".into() } else { symbols.join(" ") }
        ));
    }
}

pub fn by_another(page: &mut Page, name: &str, answer: &Answer) {
    let score = briefly(page.language, answer.rules, answer.turn.feedback);
    say!(page, "{name} guessed \"{guess}\": {score}", guess = answer.turn.guess, name, score);
    if !answer.placed.is_empty() || answer.stretch.is_some() {
        marks_and_so_far(page, answer);
    }
}

fn hint(page: &mut Page, rules: Rules, Advice { fitting, guess }: &Advice) {
    page.line(secrets::still_fitting(page.language, rules, *fitting));
    say!(page, "Try \"{guess}\".", guess);
}
