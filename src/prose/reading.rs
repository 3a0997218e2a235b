//! Reads the lines of `render` back, for the client and the bot.

use super::render::connection::last_words;
use super::render::{prompts, seat};
use crate::app::presence::CloseReason;
use crate::base::token;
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

/// What a line says of the player's seat or login.
pub enum Seating<'a> {
    /// With the line to type.
    Rejoin(&'a str),
    Key(&'a str),
    LoggedIn,
    Guest,
    LoggedOut,
    RoomKept,
    Shutdown,
    Lost,
}

/// A reply follows its prompt on the same line, so a line's start tells little.
pub fn seating(line: &str) -> Option<Seating<'_>> {
    use CloseReason::*;
    let has = |parts: &[&str]| parts.iter().any(|part| line.contains(part));
    let ends = |reason: CloseReason| last_words(reason).is_some_and(|it| line.ends_with(it));
    let from = |command: &str| line.rfind(command).map(|at| &line[at..]);
    if has(&["If you get cut off, type: /rejoin ", "When it's back, "]) {
        from("/rejoin ").filter(|it| token::appears_in(it)).map(Seating::Rejoin)
    } else if line.starts_with("    /login ") {
        from("/login ").map(Seating::Key)
    } else if line.ends_with("Try /daily, /stats or /top.") {
        Some(Seating::LoggedIn)
    } else if has(&["has come back on another connection", "a guest again."]) {
        Some(Seating::Guest)
    } else if has(&["You've logged out"]) {
        Some(Seating::LoggedOut)
    } else if line.ends_with(seat::ROOM_KEPT) {
        Some(Seating::RoomKept)
    } else if ends(Shutdown) {
        Some(Seating::Shutdown)
    } else {
        let has_left = has(&["You've left", "you've left the race", "re on your own"]);
        let is_sent_away = [EndOfInput, Idle, Kicked, Banned, TooMuchHeld].into_iter().any(ends);
        (has_left || is_sent_away).then_some(Seating::Lost)
    }
}

/// Whether a typed line must stay out of the client's history.
pub fn is_private(prompt: &str, line: &str) -> bool {
    prompt == prompts::SECRET || line.to_lowercase().contains("/login") || token::appears_in(line)
}

const SOLO_PROMPTS: [&str; 4] = [prompts::WORD, prompts::DIGITS, prompts::NUMBER, prompts::AGAIN];

pub fn ends_in_prompt(text: &str) -> bool {
    // Other servers put more spaces after it.
    let text = text.trim_end_matches(' ');
    SOLO_PROMPTS.iter().any(|prompt| text.ends_with(prompt.trim_end()))
}

/// Whether nothing has come after the first prompt.
pub fn is_only_a_greeting(text: &str) -> bool {
    let prompts: usize = SOLO_PROMPTS.iter().map(|prompt| text.matches(prompt).count()).sum();
    prompts == 1 && ends_in_prompt(text)
}
