//! Amounts that stand alone, or are the second in a sentence. The first decides its plural.

use super::{Sentence, Value};
use crate::base::Language;
use crate::dictionary::KnownLengths;
use std::time::Duration;

pub fn guesses(n: usize) -> Sentence {
    sentence!("{n} guess" | "{n} guesses", n = n)
}

pub fn hints(n: usize) -> Sentence {
    sentence!("{n} hint" | "{n} hints", n = n)
}

pub fn players(n: usize) -> Sentence {
    sentence!("{n} player" | "{n} players", n = n)
}

pub fn points(n: usize) -> Sentence {
    sentence!("{n} point" | "{n} points", n = n)
}

pub fn hours(n: usize) -> Sentence {
    sentence!("{n} hour" | "{n} hours", n = n)
}

pub fn minutes(n: usize) -> Sentence {
    sentence!("{n} minute" | "{n} minutes", n = n)
}

/// A sentence that counts, with a mean in the place of its number. French has "1,5 point".
pub fn with_mean(language: Language, mean: f64, counting: impl Fn(usize) -> Sentence) -> String {
    let mut sentence = counting(if language.is_singular(&format!("{mean:.1}")) { 1 } else { 2 });
    if let Sentence::Key { values, .. } = &mut sentence {
        let number = ("n", Sentence::Text(language.decimal(mean, 1)));
        *values = values.iter().cloned().chain([number]).collect();
    }
    sentence.text(language)
}

/// "90 seconds", "2 minutes", "12 hours".
pub fn span(time: Duration) -> Sentence {
    match time.as_millis().div_ceil(1000) as usize {
        seconds if seconds > 3600 && seconds % 3600 == 0 => hours(seconds / 3600),
        seconds if seconds > 0 && seconds % 60 == 0 => minutes(seconds / 60),
        seconds => sentence!("{n} second" | "{n} seconds", n = seconds),
    }
}

/// "3 to 8, 11".
pub fn lengths(known: &KnownLengths) -> Sentence {
    let runs = known.runs().into_iter().map(|(first, last)| match first == last {
        true => first.to_sentence(),
        false => sentence!("{first} to {last}", first, last),
    });
    Sentence::list(runs)
}
