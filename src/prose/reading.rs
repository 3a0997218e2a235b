//! Reads the exact English lines of `docs/protocol.md`, for the bot.

use crate::game::{Digits, Feedback, HIGHEST_NUMBER, Heat, Rules, Score};

/// The rules that an "I'm thinking of" line announces.
pub fn rules(line: &str) -> Option<Rules> {
    let words: Vec<&str> = line.split_once("I'm thinking of ")?.1.split([' ', ',', '.']).collect();
    match words[..] {
        [_, "number", "from", "0", "to", top, ..] => {
            top.parse().ok().filter(|top| *top <= HIGHEST_NUMBER).map(Rules::Number)
        }
        [_, "number", ..] => Some(Rules::Number(HIGHEST_NUMBER)),
        [_, length, "letter", ..] => crate::terse::read_length(length).map(Rules::Word),
        [_, pegs, "digit", "code", "", "using", "0", "to", highest, ..] => {
            let colors = usize::from(highest.parse::<u8>().ok()?) + 1;
            Digits::new(Some(pegs.parse().ok()?), Some(colors), line.contains("no repeats"))
                .map(Rules::Digits)
        }
        _ => None,
    }
}

/// The feedback in the reply to a guess.
pub fn feedback(reply: &str) -> Option<Feedback> {
    let mut score: Option<Score> = None;
    for line in reply.lines() {
        let number = |word: &str| word.parse::<u8>().ok().map(usize::from);
        match line.split_whitespace().collect::<Vec<_>>()[..] {
            ["That's", "right!", ..] | ["You", "got" | "guessed", "it!"] => {
                return Some(Feedback::Win);
            }
            ["Nope!", ..] => return Some(Feedback::Heat(Heat::First)),
            ["Warmer!"] => return Some(Feedback::Heat(Heat::Warmer)),
            ["Colder!"] => return Some(Feedback::Heat(Heat::Colder)),
            ["Same", "distance!"] => return Some(Feedback::Heat(Heat::Same)),
            [cows, "Cow" | "Cows", "and", bulls, "Bull" | "Bulls"] => {
                score = Some(Score { cows: number(cows)?, bulls: number(bulls)? });
            }
            ["0", "right"] => score = Some(Score::default()),
            [count, "in", "the", "right", "place"] => {
                score.get_or_insert_default().bulls = number(count)?
            }
            [count, "in", "the", "wrong", "place"] => {
                score.get_or_insert_default().cows = number(count)?
            }
            _ => {}
        }
    }
    score.map(Feedback::Score)
}
