//! Reads the arguments that choose a game. Each error is a sentence for the player.

use crate::dictionary::Dictionary;
use crate::game::{Digits, Game};
use crate::prose::page::quoted;

/// `[LENGTH]`
pub fn words(arguments: &str, dictionary: &Dictionary) -> Result<Game, String> {
    let fault = match arguments.parse::<usize>() {
        _ if arguments.is_empty() => return Ok(Game::Words(None)),
        Ok(length) if !dictionary.of_length(length).is_empty() => {
            return Ok(Game::Words(Some(length)));
        }
        Ok(length) => format!("I don't know any {length} letter words."),
        Err(_) => format!("{} isn't a length.", quoted(arguments)),
    };
    Err(format!("{fault} My words have {} letters.", dictionary.describe_lengths()))
}

/// `[PEGS [COLORS]] [unique]`
pub fn digits(arguments: &str) -> Result<Game, String> {
    let (unique, numbers): (Vec<&str>, Vec<&str>) =
        arguments.split_whitespace().partition(|word| word.eq_ignore_ascii_case("unique"));
    let numbers: Result<Vec<usize>, _> = numbers.iter().map(|word| word.parse()).collect();
    match numbers.as_deref() {
        Ok(numbers @ ([] | [_] | [_, _])) => {
            sized(numbers.first().copied(), numbers.get(1).copied(), !unique.is_empty())
        }
        _ => Err(format!(
            "I don't understand {}. Try /digits 4 6 or /digits unique.",
            quoted(arguments)
        )),
    }
}

/// `[LENGTH]`, for the game that is being played.
pub fn resized(game: Game, arguments: &str, dictionary: &Dictionary) -> Result<Game, String> {
    match (game, arguments.parse()) {
        _ if arguments.is_empty() => Ok(game),
        (Game::Words(_), _) => words(arguments, dictionary),
        (Game::Digits(old), Ok(pegs)) => sized(Some(pegs), Some(old.colors()), old.unique()),
        (Game::Digits(_), Err(_)) => digits(arguments),
        (Game::Warmer, _) => Err("Warmer and Colder comes in only one size.".to_owned()),
    }
}

fn sized(pegs: Option<usize>, colors: Option<usize>, unique: bool) -> Result<Game, String> {
    Digits::new(pegs, colors, unique).map(Game::Digits).ok_or_else(|| {
        match Digits::new(pegs, colors, false) {
            Some(_) => "With no repeats, a code needs at least as many colors as digits.",
            None => "A code can have 1 to 10 digits and 2 to 10 colors, like /digits 4 6.",
        }
        .to_owned()
    })
}
