//! The sentences that say what kind of secret there is, or how many. Each kind has its own, since
//! the noun changes the words around it in most languages.

use crate::game::Rules::{self, Digits, Number, Word};
use crate::game::{Board, Game, Secret, Theme};
use crate::say::Sentence;
use crate::solver::Fitting::{self, About, Exactly, Unknown};

/// Programs rely on this one: see `docs/protocol.md`.
pub fn thinking_of(rules: Rules) -> Sentence {
    let (n, top) = size(rules);
    match rules {
        Word(_) => sentence!("I'm thinking of a {n} letter word." | _, n = n),
        Digits(it) if it.unique() => sentence!(
            "I'm thinking of a {n} digit code, using 0 to {top}, with no repeats." | _,
            n = n,
            top
        ),
        Digits(_) => {
            sentence!("I'm thinking of a {n} digit code, using 0 to {top}." | _, n = n, top)
        }
        Number(_) => sentence!("I'm thinking of a number from 0 to {top}.", top),
    }
}

pub fn think_of(rules: Rules) -> Sentence {
    let (n, top) = size(rules);
    match rules {
        Word(_) => sentence!("Think of a {n} letter word." | _, n = n),
        Digits(it) if it.unique() => sentence!(
            "Think of a {n} digit code, using 0 to {top}, with no repeats." | _,
            n = n,
            top
        ),
        Digits(_) => sentence!("Think of a {n} digit code, using 0 to {top}." | _, n = n, top),
        Number(_) => sentence!("Think of a number from 0 to {top}.", top),
    }
}

pub fn being_guessed(rules: Rules) -> Sentence {
    let (n, top) = size(rules);
    match rules {
        Word(_) => {
            sentence!("The players are guessing a {n} letter word." | _, n = n)
        }
        Digits(it) if it.unique() => sentence!(
            "The players are guessing a {n} digit code, using 0 to {top}, with no repeats." | _,
            n = n,
            top
        ),
        Digits(_) => sentence!(
            "The players are guessing a {n} digit code, using 0 to {top}." | _,
            n = n,
            top
        ),
        Number(_) => sentence!("The players are guessing a number from 0 to {top}.", top),
    }
}

pub fn game_with(rules: Rules) -> Sentence {
    let (n, top) = size(rules);
    match rules {
        Word(_) => {
            sentence!("The game is Cows and Bulls, with a {n} letter word." | _, n = n)
        }
        Digits(it) if it.unique() => sentence!(
            "The game is Mastermind, with a {n} digit code, using 0 to {top}, with no repeats." | _,
            n = n,
            top
        ),
        Digits(_) => sentence!(
            "The game is Mastermind, with a {n} digit code, using 0 to {top}." | _,
            n = n,
            top
        ),
        Number(_) => {
            sentence!("The game is Warmer and Colder, with a number from 0 to {top}.", top)
        }
    }
}

pub fn still_fitting(rules: Rules, fitting: Fitting) -> Sentence {
    let n = shown(fitting);
    match (fitting, rules) {
        (Exactly(_), Word(_)) => {
            sentence!("Only {n} word still fits." | "{n} words still fit.", n = n)
        }
        (Exactly(_), Digits(_)) => {
            sentence!("Only {n} code still fits." | "{n} codes still fit.", n = n)
        }
        (Exactly(_), Number(_)) => {
            sentence!("Only {n} number still fits." | "{n} numbers still fit.", n = n)
        }
        (About(_), Word(_)) => {
            sentence!("About {n} word still fits." | "About {n} words still fit.", n = n)
        }
        (About(_), Digits(_)) => {
            sentence!("About {n} code still fits." | "About {n} codes still fit.", n = n)
        }
        (About(_), Number(_)) => {
            sentence!("About {n} number still fits." | "About {n} numbers still fit.", n = n)
        }
        (Unknown, Word(_)) => {
            sentence!("I can't count the words that still fit yet.")
        }
        (Unknown, Digits(_)) => {
            sentence!("I can't count the codes that still fit yet.")
        }
        (Unknown, Number(_)) => {
            sentence!("I can't count the numbers that still fit yet.")
        }
    }
}

pub fn at_first(rules: Rules, fitting: Fitting) -> Sentence {
    let n = shown(fitting);
    match (fitting, rules) {
        (Exactly(_), Word(_)) => sentence!(
            "At first, {n} word could be the secret." | "At first, {n} words could be the secret.",
            n = n
        ),
        (Exactly(_), Digits(_)) => sentence!(
            "At first, {n} code could be the secret." | "At first, {n} codes could be the secret.",
            n = n
        ),
        (Exactly(_), Number(_)) => sentence!(
            "At first, {n} number could be the secret."
                | "At first, {n} numbers could be the secret.",
            n = n
        ),
        (About(_), Word(_)) => sentence!(
            "At first, about {n} word could be the secret."
                | "At first, about {n} words could be the secret.",
            n = n
        ),
        (About(_), Digits(_)) => sentence!(
            "At first, about {n} code could be the secret."
                | "At first, about {n} codes could be the secret.",
            n = n
        ),
        (About(_), Number(_)) => sentence!(
            "At first, about {n} number could be the secret."
                | "At first, about {n} numbers could be the secret.",
            n = n
        ),
        (Unknown, _) => {
            sentence!("This secret wasn't picked from my words, so I won't count them.")
        }
    }
}

pub fn left(rules: Rules, fitting: Fitting) -> Sentence {
    let n = shown(fitting);
    match (fitting, rules) {
        (Exactly(_), Word(_)) => sentence!("{n} word left" | "{n} words left", n = n),
        (Exactly(_), Digits(_)) => sentence!("{n} code left" | "{n} codes left", n = n),
        (Exactly(_), Number(_)) => sentence!("{n} number left" | "{n} numbers left", n = n),
        (About(_), Word(_)) => sentence!("about {n} word left" | "about {n} words left", n = n),
        (About(_), Digits(_)) => {
            sentence!("about {n} code left" | "about {n} codes left", n = n)
        }
        (About(_), Number(_)) => {
            sentence!("about {n} number left" | "about {n} numbers left", n = n)
        }
        (Unknown, _) => Sentence::Nothing,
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

pub fn title(game: Game) -> Sentence {
    match game {
        Game::Words(_) => sentence!("Cows and Bulls"),
        Game::Digits(_) => sentence!("Mastermind"),
        Game::Warmer(_) => sentence!("Warmer and Colder"),
    }
}

pub fn how_to_play(game: Game) -> Sentence {
    let rules = match game {
        Game::Words(_) => sentence!(
            "A Bull is a right letter in the right place.\n\
             A Cow is a right letter in the wrong place.\n\
             If the word is \"pen\", then \"net\" gets 1 Cow (the n) and 1 Bull (the e)."
        ),
        Game::Digits(_) => sentence!(
            "Each guess tells you how many of its digits are in the right place,\n\
             and how many more belong in the code but somewhere else.\n\
             If the code is 1234, then 1355 has one in its place (1) and one not (3)."
        ),
        Game::Warmer(_) => sentence!(
            "Warmer means that you are closer than with your last guess.\n\
             Colder means that you are further away.\n\
             If the number is 70 and you guess 10 and then 50, that's warmer."
        ),
    };
    rules.indented()
}

/// What is told of a secret beside its size.
pub fn describe(Board { theme, shape, .. }: &Board) -> Sentence {
    let blanks = shape
        .as_str()
        .map(|_| sentence!("It looks like this: {blanks}", blanks = shape.filled(&[])));
    blanks.unwrap_or_default().then(match theme {
        Some(Theme::Topic(topic)) => Sentence::key(topic_sentence(topic)),
        Some(Theme::OwnList(Some(note))) => sentence!("Clue: {note}", note),
        Some(Theme::OwnList(None) | Theme::Everyday) | None => Sentence::Nothing,
    })
}

pub fn hard_level() -> Sentence {
    sentence!("This is the hard level, with all of my dictionary.")
}

pub fn topic_sentence(topic: &str) -> String {
    format!("It's {topic}.")
}

pub fn reveal(secret: &Secret) -> Sentence {
    let (rules, secret) = (secret.rules(), secret.reveal_as_written());
    match rules {
        Word(_) => sentence!("The word was \"{secret}\".", secret),
        Digits(_) => sentence!("The code was \"{secret}\".", secret),
        Number(_) => sentence!("The number was {secret}.", secret),
    }
}

/// Its length, and its highest digit or number.
fn size(rules: Rules) -> (usize, usize) {
    match rules {
        Word(length) => (length, 0),
        Digits(it) => (it.pegs(), it.colors() - 1),
        Number(top) => (0, top.into()),
    }
}
