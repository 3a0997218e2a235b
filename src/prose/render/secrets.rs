//! The sentences that say what kind of secret there is, or how many. Each kind has its own, since
//! the noun changes the words around it in most languages.

use crate::base::language::{Language, t};
use crate::game::Rules::{self, Digits, Number, Word};
use crate::solver::Fitting::{self, About, Exactly, Unknown};

/// Programs rely on this one: see `docs/protocol.md`.
pub fn thinking_of(language: Language, rules: Rules) -> String {
    with_article(
        language,
        match rules {
            Word(length) => t!(language, "I'm thinking of a {n} letter word." | _, n = length),
            Digits(it) if it.unique() => t!(
                language,
                "I'm thinking of a {n} digit code, using 0 to {top}, with no repeats." | _,
                n = it.pegs(),
                top = it.colors() - 1
            ),
            Digits(it) => t!(
                language,
                "I'm thinking of a {n} digit code, using 0 to {top}." | _,
                n = it.pegs(),
                top = it.colors() - 1
            ),
            Number(top) => t!(language, "I'm thinking of a number from 0 to {top}.", top),
        },
    )
}

pub fn think_of(language: Language, rules: Rules) -> String {
    with_article(
        language,
        match rules {
            Word(length) => t!(language, "Think of a {n} letter word." | _, n = length),
            Digits(it) if it.unique() => t!(
                language,
                "Think of a {n} digit code, using 0 to {top}, with no repeats." | _,
                n = it.pegs(),
                top = it.colors() - 1
            ),
            Digits(it) => t!(
                language,
                "Think of a {n} digit code, using 0 to {top}." | _,
                n = it.pegs(),
                top = it.colors() - 1
            ),
            Number(top) => t!(language, "Think of a number from 0 to {top}.", top),
        },
    )
}

pub fn being_guessed(language: Language, rules: Rules) -> String {
    with_article(
        language,
        match rules {
            Word(length) => {
                t!(language, "The players are guessing a {n} letter word." | _, n = length)
            }
            Digits(it) if it.unique() => t!(
                language,
                "The players are guessing a {n} digit code, using 0 to {top}, with no repeats." | _,
                n = it.pegs(),
                top = it.colors() - 1
            ),
            Digits(it) => t!(
                language,
                "The players are guessing a {n} digit code, using 0 to {top}." | _,
                n = it.pegs(),
                top = it.colors() - 1
            ),
            Number(top) => t!(language, "The players are guessing a number from 0 to {top}.", top),
        },
    )
}

pub fn game_with(language: Language, rules: Rules) -> String {
    with_article(
        language,
        match rules {
            Word(length) => {
                t!(language, "The game is Cows and Bulls, with a {n} letter word." | _, n = length)
            }
            Digits(it) if it.unique() => t!(
                language,
                "The game is Mastermind, with a {n} digit code, using 0 to {top}, with no repeats."
                    | _,
                n = it.pegs(),
                top = it.colors() - 1
            ),
            Digits(it) => t!(
                language,
                "The game is Mastermind, with a {n} digit code, using 0 to {top}." | _,
                n = it.pegs(),
                top = it.colors() - 1
            ),
            Number(top) => {
                t!(language, "The game is Warmer and Colder, with a number from 0 to {top}.", top)
            }
        },
    )
}

fn with_article(language: Language, sentence: String) -> String {
    let after_an = [" a 8 ", " a 11 ", " a 18 "].into_iter().find(|it| sentence.contains(it));
    match after_an.filter(|_| language == Language::ENGLISH) {
        Some(words) => sentence.replace(words, &words.replace('a', "an")),
        None => sentence,
    }
}

pub fn still_fitting(language: Language, rules: Rules, fitting: Fitting) -> String {
    let n = shown(fitting);
    match (fitting, rules) {
        (Exactly(_), Word(_)) => {
            t!(language, "Only {n} word still fits." | "{n} words still fit.", n = n)
        }
        (Exactly(_), Digits(_)) => {
            t!(language, "Only {n} code still fits." | "{n} codes still fit.", n = n)
        }
        (Exactly(_), Number(_)) => {
            t!(language, "Only {n} number still fits." | "{n} numbers still fit.", n = n)
        }
        (About(_), Word(_)) => {
            t!(language, "About {n} word still fits." | "About {n} words still fit.", n = n)
        }
        (About(_), Digits(_)) => {
            t!(language, "About {n} code still fits." | "About {n} codes still fit.", n = n)
        }
        (About(_), Number(_)) => {
            t!(language, "About {n} number still fits." | "About {n} numbers still fit.", n = n)
        }
        (Unknown, Word(_)) => {
            t!(language, "I can't count the words that still fit yet.").to_owned()
        }
        (Unknown, Digits(_)) => {
            t!(language, "I can't count the codes that still fit yet.").to_owned()
        }
        (Unknown, Number(_)) => {
            t!(language, "I can't count the numbers that still fit yet.").to_owned()
        }
    }
}

pub fn at_first(language: Language, rules: Rules, fitting: Fitting) -> String {
    let n = shown(fitting);
    match (fitting, rules) {
        (Exactly(_), Word(_)) => t!(
            language,
            "At first, {n} word could be the secret." | "At first, {n} words could be the secret.",
            n = n
        ),
        (Exactly(_), Digits(_)) => t!(
            language,
            "At first, {n} code could be the secret." | "At first, {n} codes could be the secret.",
            n = n
        ),
        (Exactly(_), Number(_)) => t!(
            language,
            "At first, {n} number could be the secret."
                | "At first, {n} numbers could be the secret.",
            n = n
        ),
        (About(_), Word(_)) => t!(
            language,
            "At first, about {n} word could be the secret."
                | "At first, about {n} words could be the secret.",
            n = n
        ),
        (About(_), Digits(_)) => t!(
            language,
            "At first, about {n} code could be the secret."
                | "At first, about {n} codes could be the secret.",
            n = n
        ),
        (About(_), Number(_)) => t!(
            language,
            "At first, about {n} number could be the secret."
                | "At first, about {n} numbers could be the secret.",
            n = n
        ),
        (Unknown, _) => {
            t!(language, "This secret wasn't picked from my words, so I won't count them.")
                .to_owned()
        }
    }
}

pub fn left(language: Language, rules: Rules, fitting: Fitting) -> String {
    let n = shown(fitting);
    match (fitting, rules) {
        (Exactly(_), Word(_)) => t!(language, "{n} word left" | "{n} words left", n = n),
        (Exactly(_), Digits(_)) => t!(language, "{n} code left" | "{n} codes left", n = n),
        (Exactly(_), Number(_)) => t!(language, "{n} number left" | "{n} numbers left", n = n),
        (About(_), Word(_)) => t!(language, "about {n} word left" | "about {n} words left", n = n),
        (About(_), Digits(_)) => {
            t!(language, "about {n} code left" | "about {n} codes left", n = n)
        }
        (About(_), Number(_)) => {
            t!(language, "about {n} number left" | "about {n} numbers left", n = n)
        }
        (Unknown, _) => String::new(),
    }
}

/// An estimate has two figures, which is all that it is good for.
fn shown(fitting: Fitting) -> usize {
    match fitting {
        Exactly(number) => number as usize,
        About(number) => {
            let unit = 10_u64.pow(number.max(10).ilog10() - 1);
            ((number + unit / 2) / unit * unit) as usize
        }
        Unknown => 0,
    }
}
