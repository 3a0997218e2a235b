//! Amounts that stand alone, or are the second in a sentence. The first decides its plural.

use crate::base::language::{Language, t};
use crate::dictionary::KnownLengths;
use std::time::Duration;

pub fn guesses(language: Language, n: usize) -> String {
    t!(language, "{n} guess" | "{n} guesses", n = n)
}

pub fn hints(language: Language, n: usize) -> String {
    t!(language, "{n} hint" | "{n} hints", n = n)
}

pub fn players(language: Language, n: usize) -> String {
    t!(language, "{n} player" | "{n} players", n = n)
}

pub fn points(language: Language, n: usize) -> String {
    t!(language, "{n} point" | "{n} points", n = n)
}

pub fn hours(language: Language, n: usize) -> String {
    t!(language, "{n} hour" | "{n} hours", n = n)
}

pub fn minutes(language: Language, n: usize) -> String {
    t!(language, "{n} minute" | "{n} minutes", n = n)
}

/// "90 seconds", "2 minutes", "12 hours".
pub fn span(language: Language, time: Duration) -> String {
    match time.as_millis().div_ceil(1000) as usize {
        seconds if seconds > 3600 && seconds % 3600 == 0 => hours(language, seconds / 3600),
        seconds if seconds > 0 && seconds % 60 == 0 => minutes(language, seconds / 60),
        seconds => t!(language, "{n} second" | "{n} seconds", n = seconds),
    }
}

/// "3 to 8, 11".
pub fn lengths(language: Language, known: &KnownLengths) -> String {
    known.in_runs(|first, last| t!(language, "{first} to {last}", first, last))
}
