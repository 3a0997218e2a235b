//! Reads the arguments that choose a game.

use super::mistake::Mistake;
use crate::app::api::Situation;
use crate::base::limits;
use crate::game::{Digits, Game, Guess, HIGHEST_NUMBER, Level, Rules};

/// `[LENGTH]`
pub fn words(typed: &str, at: &Situation) -> Result<Game, Mistake> {
    match typed.parse() {
        _ if typed.is_empty() => Ok(Game::Words(None)),
        Ok(length) => Ok(Game::Words(Some(length))),
        Err(_) => Err(Mistake::NotALength(typed.to_owned(), at.word_lengths.clone())),
    }
}

/// `[PEGS [COLORS]] [unique]`
pub fn digits(typed: &str) -> Result<Game, Mistake> {
    let (unique, numbers): (Vec<&str>, Vec<&str>) =
        typed.split_whitespace().partition(|word| word.eq_ignore_ascii_case("unique"));
    let numbers: Result<Vec<usize>, _> = numbers.iter().map(|word| word.parse()).collect();
    match numbers.as_deref() {
        Ok(numbers @ ([] | [_] | [_, _])) => {
            sized(numbers.first().copied(), numbers.get(1).copied(), !unique.is_empty())
        }
        _ => Err(Mistake::NotACodeSize(typed.to_owned())),
    }
}

/// `[TOP]`
pub fn warmer(typed: &str, level: Level) -> Result<Game, Mistake> {
    match Rules::Number(HIGHEST_NUMBER).guess(typed) {
        _ if typed.is_empty() => Ok(Game::Warmer(HIGHEST_NUMBER).for_level(level)),
        Ok(Guess::Number(top)) if limits::HIGHEST_NUMBERS.contains(&top) => Ok(Game::Warmer(top)),
        _ => Err(Mistake::NotATop),
    }
}

/// `[LENGTH]`, for the game that has been chosen. `None` leaves it as it is.
pub fn resized(typed: &str, at: &Situation) -> Result<Option<Game>, Mistake> {
    let game = match (at.chosen_game, typed.parse()) {
        _ if typed.is_empty() => return Ok(None),
        (Game::Words(_), _) => words(typed, at),
        (Game::Digits(old), Ok(pegs)) => sized(Some(pegs), Some(old.colors()), old.unique()),
        (Game::Digits(_), Err(_)) => digits(typed),
        (Game::Warmer(_), _) => warmer(typed, at.level),
    };
    game.map(Some)
}

pub fn sized(pegs: Option<usize>, colors: Option<usize>, unique: bool) -> Result<Game, Mistake> {
    match Digits::new(pegs, colors, unique) {
        Some(digits) => Ok(Game::Digits(digits)),
        None if Digits::new(pegs, colors, false).is_some() => Err(Mistake::TooFewColors),
        None => Err(Mistake::CodeSizeOutOfRange),
    }
}
