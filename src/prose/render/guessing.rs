//! What is said during a round, alone or in a room. Programs rely on these lines: see
//! `docs/protocol.md` before changing one.

use crate::game::{
    BadGuess, Board, Feedback, Game, HIGHEST_NUMBER, Heat, Letters, Rules, Score, Secret,
};
use crate::prose::page::{Page, count, quoted, say, with_article};

pub const WORD_PROMPT: &str = "Your guess? ";
pub const DIGITS_PROMPT: &str = "Enter your guess: ";
pub const NUMBER_PROMPT: &str = "Enter a number: ";
pub const AGAIN_PROMPT: &str = "Play again? ";
pub const GOODBYE: &str = "Goodbye! Thanks for playing.";

pub fn prompt(rules: Rules) -> &'static str {
    match rules {
        Rules::Word(_) => WORD_PROMPT,
        Rules::Digits(_) => DIGITS_PROMPT,
        Rules::Number => NUMBER_PROMPT,
    }
}

pub fn title(game: Game) -> &'static str {
    match game {
        Game::Words(_) => "Cows and Bulls",
        Game::Digits(_) => "Mastermind",
        Game::Warmer => "Warmer and Colder",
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
        Game::Warmer => {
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
        Rules::Number => format!("a number from 0 to {HIGHEST_NUMBER}"),
    }
}

pub fn introduce(page: &mut Page, rules: Rules) {
    say!(page, "I'm thinking of {}.", describe(rules));
}

pub fn noun(rules: Rules) -> &'static str {
    match rules {
        Rules::Word(_) => "word",
        Rules::Digits(_) => "code",
        Rules::Number => "number",
    }
}

pub fn reveal(page: &mut Page, secret: &Secret) {
    match secret.rules() {
        Rules::Number => say!(page, "The number was {}.", secret.reveal()),
        rules => say!(page, "The {} was \"{}\".", noun(rules), secret.reveal()),
    }
}

/// The reply to a guess.
pub fn answer(page: &mut Page, rules: Rules, given: Feedback, guesses: usize, hints: usize) {
    if given != Feedback::Win {
        return feedback(page, rules, given);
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

fn feedback(page: &mut Page, rules: Rules, feedback: Feedback) {
    match (rules, feedback) {
        (Rules::Word(_), Feedback::Win) => page.line("That's right!"),
        (Rules::Digits(_), Feedback::Win) => page.line("You got it!"),
        (Rules::Number, Feedback::Win) => page.line("You guessed it!"),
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

/// Quotes what was typed, with the reason why it won't do. `whose` is "my" or "the".
pub fn objection(typed: &str, rules: Rules, fault: BadGuess, whose: &str) -> String {
    let typed = quoted(typed);
    match fault {
        BadGuess::WrongLength { has, needs } => {
            let has = count(has, if matches!(rules, Rules::Word(_)) { "letter" } else { "digit" });
            format!("{typed} has {has} and {whose} {} has {needs}.", noun(rules))
        }
        BadGuess::NotLetters => format!("{typed} isn't only letters."),
        BadGuess::NotDigits => format!("{typed} isn't only digits."),
        BadGuess::DigitTooHigh { highest } => format!("{typed} has a digit above {highest}."),
        BadGuess::RepeatedDigit => format!("{typed} has the same digit twice."),
        BadGuess::NotANumber => format!("{typed} isn't a whole number."),
        BadGuess::OutOfRange => format!("{typed} isn't from 0 to {HIGHEST_NUMBER}."),
    }
}

pub fn refuse_guess(page: &mut Page, typed: &str, rules: Rules, fault: BadGuess) {
    say!(page, "{} That one didn't count.", objection(typed, rules, fault, "my"));
}

/// For someone who typed "help" or "join K7MQ2X" and meant the command.
pub fn slash_tip(page: &mut Page, typed: &str) {
    let typed = crate::base::text::unquote(typed);
    if crate::base::token::is_code(typed) {
        say!(page, "Tip: to go into a room, type: /join {typed}");
    }
    let (first, meant): (&str, &[&str]) = match typed.split_once(' ') {
        None => (typed, &["help", "quit", "exit"]),
        Some((first, _)) => (first, &["join", "rejoin", "watch", "host", "name", "login", "say"]),
    };
    if let Some(word) = meant.iter().find(|word| first.eq_ignore_ascii_case(word)) {
        say!(
            page,
            "Tip: commands start with a slash, like this: /{}",
            word.replace("exit", "quit")
        );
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
        [format!("{number}."), turn.guess.to_string(), briefly(board.rules(), turn.feedback)]
    });
    page.table(&rows.collect::<Vec<_>>());
}

pub fn letters(page: &mut Page, letters: Option<Letters>) {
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

pub fn yes_or_no(typed: &str) -> Option<bool> {
    match crate::base::text::unquote(typed).trim_end_matches(['!', '.']).to_lowercase().as_str() {
        "y" | "yes" => Some(true),
        "n" | "no" => Some(false),
        _ => None,
    }
}
