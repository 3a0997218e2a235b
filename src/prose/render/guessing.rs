//! What is said during a round, alone or in a room. Programs rely on these lines: see
//! `docs/protocol.md` before changing one.

use crate::app::api::PlayUpdate;
use crate::game::{
    Answer, Board, Feedback, Game, Heat, Letters, Level, Mark, Novelty, Rules, Score, Secret,
    Stretch, Theme, Turn,
};
use crate::prose::page::{Page, count, say, with_article};
use crate::solver::{Advice, Fitting};

pub fn update(page: &mut Page, update: &PlayUpdate) {
    match update {
        PlayUpdate::AnotherGame(game) => {
            say!(page, "Let's play {}!", title(*game));
            how_to_play(page, *game);
        }
        PlayUpdate::Began(rules, theme) => introduce(page, *rules, theme),
        PlayUpdate::Level(Level::Easy) => {
            page.with_tip("Easy it is! I'll give you more help.", "/normal goes back.")
        }
        PlayUpdate::Level(Level::Normal) => {
            page.with_tip("This is the normal level.", "/easy gives more help.")
        }
        PlayUpdate::Marked(board) => {
            page.with_tip("It's the same secret.", "Here is what your guesses tell you:");
            if !page.is_for_browser() {
                history(page, board);
            }
            where_it_is(page, board.stretch());
        }
        PlayUpdate::Offer(Level::Normal) => {
            let (easy, clue) = (page.either("/easy", "Easy"), page.either("/clue", "Clue"));
            say!(page, "Stuck? {easy} shows which ones are right, and {clue} gives you one.")
        }
        PlayUpdate::Offer(Level::Easy) => {
            say!(page, "Stuck? {} shows you one in its place.", page.either("/clue", "Clue"))
        }
        PlayUpdate::Clue(placed) => {
            page.line("Here's a clue.");
            so_far(page, placed);
        }
        PlayUpdate::Answered(given) => answer(page, given),
        PlayUpdate::Revealed(secret) => reveal(page, secret),
        PlayUpdate::Hint(rules, advice) => hint(page, *rules, advice),
        PlayUpdate::Probe(guess) => {
            page.line(
                "I can't say which words are on this list, but here is a guess with new letters.",
            );
            say!(page, "Try \"{guess}\".");
        }
        PlayUpdate::History(board) => history(page, board),
        PlayUpdate::Letters(known) => letters(page, known.as_ref()),
    }
}

pub fn title(game: Game) -> &'static str {
    match game {
        Game::Words(_) => "Cows and Bulls",
        Game::Digits(_) => "Mastermind",
        Game::Warmer(_) => "Warmer and Colder",
    }
}

pub fn how_to_play(page: &mut Page, game: Game) {
    page.push(match game {
        Game::Words(_) => {
            "  A Bull is a right letter in the right place.\n  \
               A Cow is a right letter in the wrong place.\n  \
               If the word is \"pen\", then \"net\" gets 1 Cow (the n) and 1 Bull (the e).\n"
        }
        Game::Digits(_) => {
            "  Each guess tells you how many of its digits are in the right place,\n  \
               and how many more belong in the code but somewhere else.\n  \
               If the code is 1234, then 1355 has one in its place (1) and one not (3).\n"
        }
        Game::Warmer(_) => {
            "  Warmer means that you are closer than with your last guess.\n  \
               Colder means that you are further away.\n  \
               If the number is 70 and you guess 10 and then 50, that's warmer.\n"
        }
    });
}

/// "a 3 letter word", "a 4 digit code, using 0 to 5", "a number from 0 to 9999".
pub fn describe(rules: Rules) -> String {
    match rules {
        Rules::Word(length) => format!("{} letter word", with_article(length)),
        Rules::Digits(digits) => format!(
            "{} digit code, using 0 to {}{}",
            with_article(digits.pegs()),
            digits.colors() - 1,
            if digits.unique() { ", with no repeats" } else { "" },
        ),
        Rules::Number(top) => format!("a number from 0 to {top}"),
    }
}

pub fn introduce(page: &mut Page, rules: Rules, theme: &Option<Theme>) {
    say!(page, "I'm thinking of {}.", describe(rules));
    say_theme(page, theme);
}

pub fn say_theme(page: &mut Page, theme: &Option<Theme>) {
    match theme {
        Some(Theme::Topic(topic)) => say!(page, "It's {topic}."),
        Some(Theme::OwnList(Some(note))) => say!(page, "Clue: {note}"),
        Some(Theme::OwnList(None)) | None => {}
    }
}

pub fn noun(rules: Rules) -> &'static str {
    match rules {
        Rules::Word(_) => "word",
        Rules::Digits(_) => "code",
        Rules::Number(_) => "number",
    }
}

pub fn reveal(page: &mut Page, secret: &Secret) {
    match secret.rules() {
        Rules::Number(_) => say!(page, "The number was {}.", secret.reveal()),
        rules => say!(page, "The {} was \"{}\".", noun(rules), secret.reveal()),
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
            Novelty::Repeated => page.line("You've already tried that one."),
            Novelty::Forgiven => page.line("You've already tried that one, so it didn't count."),
        };
    }
    let guesses = count(guesses, "guess");
    let help = if hints == 0 { String::new() } else { format!(", with {}", count(hints, "hint")) };
    match rules {
        Rules::Word(_) => say!(page, "That's right! You got it in {guesses}{help}."),
        _ => {
            feedback(page, rules, Feedback::Win);
            say!(page, "That took {guesses}{help}.");
        }
    }
}

fn marks_and_so_far(page: &mut Page, Answer { turn, placed, stretch, .. }: &Answer) {
    where_it_is(page, *stretch);
    // A browser draws them.
    if turn.feedback != Feedback::Win && !page.is_for_browser() {
        if !turn.marks.is_empty() {
            page.line(marks(turn));
        }
        so_far(page, placed);
    }
}

fn where_it_is(page: &mut Page, stretch: Option<Stretch>) {
    match stretch {
        Some(Stretch { low, high }) if low == high => say!(page, "So it must be {low}."),
        Some(Stretch { low, high }) => say!(page, "So it's somewhere from {low} to {high}."),
        None => {}
    }
}

/// "c: Bull, o: Cow, t: no".
pub fn marks(turn: &Turn) -> String {
    let each = turn.guess.symbols().chars().zip(&turn.marks).map(|(symbol, mark)| match mark {
        Mark::Bull => format!("{symbol}: Bull"),
        Mark::Cow => format!("{symbol}: Cow"),
        Mark::No => format!("{symbol}: no"),
    });
    each.collect::<Vec<_>>().join(", ")
}

pub fn so_far(page: &mut Page, placed: &[Option<char>]) {
    if !placed.is_empty() {
        let symbols: String =
            placed.iter().flat_map(|symbol| [' ', symbol.unwrap_or('_')]).collect();
        say!(page, "So far:{symbols}");
    }
}

pub fn feedback(page: &mut Page, rules: Rules, feedback: Feedback) {
    match (rules, feedback) {
        (Rules::Word(_), Feedback::Win) => page.line("That's right!"),
        (Rules::Digits(_), Feedback::Win) => page.line("You got it!"),
        (Rules::Number(_), Feedback::Win) => page.line("You guessed it!"),
        (Rules::Digits(_), Feedback::Score(Score { cows, bulls })) => {
            if bulls > 0 {
                say!(page, "{bulls} in the right place");
            }
            if cows > 0 {
                say!(page, "{cows} in the wrong place");
            }
            if bulls + cows == 0 {
                page.line("0 right");
            }
        }
        (_, Feedback::Score(Score { cows, bulls })) => {
            say!(page, "{} and {}", count(cows, "Cow"), count(bulls, "Bull"));
        }
        (_, Feedback::Heat(Heat::First)) => page.line("Nope!  Guess again!"),
        (_, Feedback::Heat(Heat::Warmer)) => page.line("Warmer!"),
        (_, Feedback::Heat(Heat::Colder)) => page.line("Colder!"),
        (_, Feedback::Heat(Heat::Same)) => page.line("Same distance!"),
    }
}

/// Feedback as part of a line.
pub fn briefly(rules: Rules, given: Feedback) -> String {
    match given {
        Feedback::Win => "right!".to_owned(),
        Feedback::Heat(Heat::First) => "Nope!".to_owned(),
        _ => {
            let mut page = Page::default();
            feedback(&mut page, rules, given);
            page.as_str().trim_end().replace('\n', ", ")
        }
    }
}

pub fn history(page: &mut Page, board: &Board) {
    let forgotten = board.guesses() - board.turns().len();
    if board.guesses() == 0 {
        page.line("No guesses yet.");
    } else if forgotten > 0 {
        say!(page, "Here are the last {} of {} guesses.", board.turns().len(), board.guesses());
    }
    let rows = board.turns().iter().zip(forgotten + 1..).map(|(turn, number)| {
        let is_marked = !turn.marks.is_empty() && turn.feedback != Feedback::Win;
        let told = if is_marked { marks(turn) } else { briefly(board.rules(), turn.feedback) };
        [format!("{number}."), turn.guess.to_string(), told]
    });
    page.table(rows);
    if !board.is_won() {
        so_far(page, &board.placed);
    }
}

pub fn letters(page: &mut Page, letters: Option<&Letters>) {
    let Some(Letters { present, absent, unsure, untried }) = letters else {
        return page.line("This game has no letters to keep track of. Try /history.");
    };
    for (label, symbols) in
        [("In:", present), ("Out:", absent), ("Maybe:", unsure), ("Untried:", untried)]
    {
        let symbols: Vec<String> = symbols.iter().map(char::to_string).collect();
        say!(
            page,
            "  {label:8} {}",
            if symbols.is_empty() { "-".into() } else { symbols.join(" ") }
        );
    }
}

pub fn by_another(page: &mut Page, name: &str, answer: &Answer) {
    let score = briefly(answer.rules, answer.turn.feedback);
    say!(page, "{name} guessed \"{}\": {score}", answer.turn.guess);
    if !answer.placed.is_empty() || answer.stretch.is_some() {
        marks_and_so_far(page, answer);
    }
}

fn hint(page: &mut Page, rules: Rules, Advice { fitting, guess }: &Advice) {
    let noun = noun(rules);
    match *fitting {
        Fitting::Exactly(1) => say!(page, "Only 1 {noun} still fits."),
        Fitting::Exactly(left) => say!(page, "{} still fit.", count(left as usize, noun)),
        Fitting::About(left) => say!(page, "About {} {noun}s still fit.", rounded(left)),
        Fitting::Unknown => say!(page, "I can't count the {noun}s that still fit yet."),
    }
    say!(page, "Try \"{guess}\".");
}

/// To two figures, which is all that an estimate is good for.
pub fn rounded(number: u64) -> u64 {
    let unit = 10_u64.pow(number.max(10).ilog10() - 1);
    (number + unit / 2) / unit * unit
}
