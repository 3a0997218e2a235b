//! What is said and drawn of one round, alone or in a room. Programs rely on these lines: see
//! `docs/protocol.md` before changing one.

mod board;
pub mod secrets;
pub mod spelling;
pub mod unfit;

pub use board::{Addition, BoardKind, DrawnBoard, DrawnTurn, RoundMessage};
pub use unfit::{Whose, no_clue, objection, unfit_guess};

use crate::game::{
    Answer, Board, Feedback, Guess, Heat, Letters, Mark, Novelty, Round, Rules, Score, Shape,
    Stretch, Turn,
};
use crate::say::{Ink, Page, Sentence, amounts};

pub fn introduce(round: &Round) -> Sentence {
    let board = round.board();
    match board.is_spelling {
        true => spelling::introduce(round),
        false => secrets::thinking_of(board.rules()).then(secrets::describe(board)),
    }
}

/// The reply to a guess.
pub fn answer(page: &mut Page, answer: &Answer) {
    let language = page.language;
    match answer.turn.lineup.is_empty() {
        true => say_answer(page, answer),
        false => spelling::answer(page, answer),
    }
    page.json(|text| RoundMessage::Turn(Addition::of(language, answer, text)));
}

fn say_answer(page: &mut Page, answer: &Answer) {
    let &Answer { rules, ref turn, guesses, hints, novelty, .. } = answer;
    if turn.feedback != Feedback::Win {
        page.say(feedback(rules, turn.feedback));
        marks_and_so_far(page, answer);
        return match novelty {
            Novelty::New => {}
            Novelty::Repeated => say!(page, "You've already tried that one."),
            Novelty::Forgiven => say!(page, "You've already tried that one, so it didn't count."),
        };
    }
    let help = Some(hints).filter(|it| *it > 0).map(amounts::hints);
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
    page.line(format_args!("{}{gap}{effort}", page.reader().text(praise(rules))));
    if answer.lacked_accents || turn.spelling.is_some() {
        say!(page, "It is spelt \"{word}\".", word = turn.as_written());
    }
}

fn praise(rules: Rules) -> Sentence {
    let praise = match rules {
        Rules::Word(_) => sentence!("That's right!"),
        Rules::Digits(_) => sentence!("You got it!"),
        Rules::Number(_) => sentence!("You guessed it!"),
    };
    praise.inked(Ink::Win)
}

fn marks_and_so_far(page: &mut Page, Answer { turn, placed, shape, stretch, .. }: &Answer) {
    where_it_is(page, *stretch);
    // A browser draws them.
    if turn.feedback != Feedback::Win && !page.is_for_browser() {
        if !turn.marks.is_empty() {
            page.say(marks(turn));
        }
        so_far(page, shape, placed);
    }
}

pub fn where_it_is(page: &mut Page, stretch: Option<Stretch>) {
    match stretch {
        Some(Stretch { low, high }) if low == high => say!(page, "So it must be {low}.", low),
        Some(Stretch { low, high }) => {
            say!(page, "So it's somewhere from {low} to {high}.", low, high)
        }
        None => {}
    }
}

/// "c: Bull, o: Cow, t: no".
pub fn marks(turn: &Turn) -> Sentence {
    let each = turn.guess.symbols().chars().zip(&turn.marks).map(|(symbol, mark)| match mark {
        Mark::Bull => sentence!("{symbol}: Bull", symbol).inked(Ink::Bull),
        Mark::Cow => sentence!("{symbol}: Cow", symbol).inked(Ink::Cow),
        Mark::No => sentence!("{symbol}: no", symbol),
    });
    Sentence::list(each)
}

fn so_far(page: &mut Page, shape: &Shape, placed: &[Option<char>]) {
    if !placed.is_empty() {
        say!(page, "So far: {symbols}", symbols = shape.filled(placed));
    }
}

pub fn feedback(rules: Rules, feedback: Feedback) -> Sentence {
    match (rules, feedback) {
        (_, Feedback::Win) => praise(rules),
        (Rules::Digits(_), Feedback::Score(score)) => pegs(score, "\n"),
        (_, Feedback::Score(Score { cows, bulls })) => {
            let cows = sentence!("{n} Cow" | "{n} Cows", n = cows).inked(Ink::Cow);
            sentence!("{cows} and {n} Bull" | "{cows} and {n} Bulls", n = bulls, cows)
                .inked(Ink::Bull)
        }
        (_, Feedback::Heat(Heat::First)) => sentence!("Nope!  Guess again!"),
        (_, Feedback::Heat(Heat::Warmer)) => sentence!("Warmer!").inked(Ink::Warm),
        (_, Feedback::Heat(Heat::Colder)) => sentence!("Colder!").inked(Ink::Cold),
        (_, Feedback::Heat(Heat::Same)) => sentence!("Same distance!"),
    }
}

fn pegs(Score { cows, bulls }: Score, gap: &'static str) -> Sentence {
    let right = sentence!("{n} in the right place" | _, n = bulls).inked(Ink::Bull);
    let wrong = sentence!("{n} in the wrong place" | _, n = cows).inked(Ink::Cow);
    match (bulls, cows) {
        (0, 0) => sentence!("0 right"),
        (_, 0) => right,
        (0, _) => wrong,
        _ => right.joined(gap, wrong),
    }
}

/// Feedback as part of a line.
pub fn briefly(rules: Rules, given: Feedback) -> Sentence {
    match (rules, given) {
        (_, Feedback::Win) => sentence!("right!").inked(Ink::Win),
        (_, Feedback::Heat(Heat::First)) => sentence!("Nope!"),
        (Rules::Digits(_), Feedback::Score(score)) => pegs(score, ", "),
        _ => feedback(rules, given),
    }
}

/// Its marks, or else its score.
pub fn told(rules: Rules, turn: &Turn) -> Sentence {
    if !turn.lineup.is_right() {
        return Sentence::Text(turn.lineup.marked());
    }
    let is_marked = !turn.marks.is_empty() && turn.feedback != Feedback::Win;
    if is_marked { marks(turn) } else { briefly(rules, turn.feedback) }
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
    let reader = page.reader();
    let rows = board.turns().iter().zip(forgotten + 1..).map(|(turn, number)| {
        [format!("{number}."), turn.as_written(), reader.text(told(board.rules(), turn))]
    });
    page.table(rows);
    if !board.is_won() {
        so_far(page, &board.shape, &board.placed);
    }
}

/// For a round that has just been made easy.
pub fn now_easy(page: &mut Page, board: &Board) {
    say!(page, "It's the same secret.", tip = "Here is what your guesses tell you:");
    if !page.is_for_browser() {
        history(page, board);
    }
    where_it_is(page, board.stretch());
}

pub fn letters(page: &mut Page, letters: Option<&Letters>) {
    let Some(Letters { present, absent, unsure, untried }) = letters else {
        return page.tip(t!(page, "This game has no letters to keep track of. Try /history."));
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
    page.json(|_| RoundMessage::Letters { present, absent, unsure, untried });
}

pub fn by_another(page: &mut Page, who: &str, answer: &Answer) {
    let score = match answer.turn.lineup.is_empty() {
        true => briefly(answer.rules, answer.turn.feedback),
        false => told(answer.rules, &answer.turn),
    };
    say!(page, "{who} guessed \"{guess}\": {score}", guess = answer.turn.as_written(), who, score);
    if !answer.placed.is_empty() || answer.stretch.is_some() {
        marks_and_so_far(page, answer);
    }
}

pub fn hint(page: &mut Page, reason: Sentence, guess: &Guess, written: &str) {
    page.say(reason.then(sentence!("Try \"{guess}\".", guess = written)));
    page.json(|text| RoundMessage::Hint { guess: guess.to_string(), text });
}

/// In place of a hint, on someone else's list.
pub fn probe(page: &mut Page, guess: &Guess) {
    let reason = sentence!(
        "I can't say which words are on this list, but here is a guess with new letters."
    );
    hint(page, reason, guess, guess.symbols());
}

pub fn clue(page: &mut Page, reason: Sentence, shape: &Shape, placed: &[Option<char>]) {
    page.say(reason);
    so_far(page, shape, placed);
    page.json(|text| RoundMessage::Clue { placed, text });
}
