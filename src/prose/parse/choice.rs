//! Reads the arguments that choose a game.

use crate::app::api::Situation;
use crate::base::limits;
use crate::game::{Game, Guess, HIGHEST_NUMBER, Level, Rules};
use crate::say::amounts;
use crate::say::json::{not_a_top, sized};
use crate::say::sentence::{Refusal, quoted};

/// `[LENGTH]`
pub fn words(typed: &str, at: &Situation) -> Result<Game, Refusal> {
    match typed.parse() {
        _ if typed.is_empty() => Ok(Game::Words(None)),
        Ok(length) => Ok(Game::Words(Some(length))),
        Err(_) => Err(refusal!(
            "{typed} isn't a length. My words have {lengths} letters.",
            typed = quoted(typed),
            lengths = amounts::lengths(&at.word_lengths)
        )),
    }
}

/// `[PEGS [COLORS]] [unique]`
pub fn digits(typed: &str) -> Result<Game, Refusal> {
    let (unique, numbers): (Vec<&str>, Vec<&str>) =
        typed.split_whitespace().partition(|word| word.eq_ignore_ascii_case("unique"));
    let numbers: Result<Vec<usize>, _> = numbers.iter().map(|word| word.parse()).collect();
    match numbers.as_deref() {
        Ok(numbers @ ([] | [_] | [_, _])) => {
            sized(numbers.first().copied(), numbers.get(1).copied(), !unique.is_empty())
        }
        _ => Err(refusal!(
            "I don't understand {typed}. Try /digits 4 6 or /digits unique.",
            typed = quoted(typed)
        )),
    }
}

/// `[TOP]`
pub fn warmer(typed: &str, level: Level) -> Result<Game, Refusal> {
    match Rules::Number(HIGHEST_NUMBER).guess(typed) {
        _ if typed.is_empty() => Ok(Game::Warmer(HIGHEST_NUMBER).for_level(level)),
        Ok(Guess::Number(top)) if limits::HIGHEST_NUMBERS.contains(&top) => Ok(Game::Warmer(top)),
        _ => Err(not_a_top()),
    }
}

/// `[LENGTH]`, for the game that has been chosen. `None` leaves it as it is.
pub fn resized(typed: &str, at: &Situation) -> Result<Option<Game>, Refusal> {
    let game = match (at.chosen_game, typed.parse()) {
        _ if typed.is_empty() => return Ok(None),
        (Game::Words(_), _) => words(typed, at),
        (Game::Digits(old), Ok(pegs)) => sized(Some(pegs), Some(old.colors()), old.unique()),
        (Game::Digits(_), Err(_)) => digits(typed),
        (Game::Warmer(_), _) => warmer(typed, at.level),
    };
    game.map(Some)
}
