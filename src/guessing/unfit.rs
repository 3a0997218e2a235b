//! Why what was typed cannot be a guess or a secret.

use crate::base::Language;
use crate::game::{BadGuess, Rules};
use crate::say::{Refusal, Sentence, phrases, quoted};

/// Whose secret a guess has to fit.
#[derive(Debug, Clone, Copy)]
pub enum Whose {
    Computers,
    Players,
    Rooms,
}

/// `reader` tells a cry for help from a guess.
pub fn unfit_guess(reader: Language, typed: &str, rules: Rules, fault: BadGuess) -> Refusal {
    if phrases::is_stuck(reader, typed) {
        return comfort().into();
    }
    let objection =
        match phrases::is_sentence(typed) && !matches!(fault, BadGuess::WrongLength { .. }) {
            true => not_understood(typed),
            false => objection(quoted(typed), rules, fault, Whose::Computers),
        };
    objection.and(sentence!("That one didn't count.")).into()
}

pub fn not_understood(typed: &str) -> Sentence {
    sentence!("I didn't understand {typed}.", typed = quoted(typed))
}

pub fn comfort() -> Sentence {
    sentence!("That's all right, and it cost you no guess. Would you like some help?")
}

pub fn objection(typed: Sentence, rules: Rules, fault: BadGuess, secret: Whose) -> Sentence {
    match fault {
        BadGuess::WrongLength { has: n, needs } => match (rules, secret) {
            (Rules::Word(_), Whose::Computers) => sentence!(
                "{typed} has {n} letter and my word has {needs}."
                    | "{typed} has {n} letters and my word has {needs}.",
                n = n,
                typed,
                needs
            ),
            (Rules::Word(_), Whose::Players) => sentence!(
                "{typed} has {n} letter and your word has {needs}."
                    | "{typed} has {n} letters and your word has {needs}.",
                n = n,
                typed,
                needs
            ),
            (Rules::Word(_), Whose::Rooms) => sentence!(
                "{typed} has {n} letter and the word has {needs}."
                    | "{typed} has {n} letters and the word has {needs}.",
                n = n,
                typed,
                needs
            ),
            (_, Whose::Computers) => sentence!(
                "{typed} has {n} digit and my code has {needs}."
                    | "{typed} has {n} digits and my code has {needs}.",
                n = n,
                typed,
                needs
            ),
            (_, Whose::Players) => sentence!(
                "{typed} has {n} digit and your code has {needs}."
                    | "{typed} has {n} digits and your code has {needs}.",
                n = n,
                typed,
                needs
            ),
            (_, Whose::Rooms) => sentence!(
                "{typed} has {n} digit and the code has {needs}."
                    | "{typed} has {n} digits and the code has {needs}.",
                n = n,
                typed,
                needs
            ),
        },
        BadGuess::NotLetters => sentence!("{typed} isn't only letters.", typed),
        BadGuess::NotDigits => sentence!("{typed} isn't only digits.", typed),
        BadGuess::DigitTooHigh { highest } => {
            sentence!("{typed} has a digit above {highest}.", typed, highest)
        }
        BadGuess::RepeatedDigit => sentence!("{typed} has the same digit twice.", typed),
        BadGuess::NotANumber => sentence!("{typed} isn't a whole number.", typed),
        BadGuess::OutOfRange { top } => sentence!("{typed} isn't from 0 to {top}.", typed, top),
    }
}

pub fn no_clue() -> Refusal {
    refusal!(
        "A clue shows a hidden letter or digit, and there is none to show.",
        tip = "Try /hint."
    )
}
