//! The easy level, at which each letter of a guess is marked.

use crate::base::language::Language;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum Level {
    #[default]
    Normal,
    Easy,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum Mark {
    Bull,
    Cow,
    No,
}

/// Bulls first, and then cows from the left, so that they add up to the score.
pub fn marks(language: Language, secret: &str, guess: &str) -> Box<[Mark]> {
    let pairs = || language.plain_letters(secret).zip(language.plain_letters(guess));
    let mut spare: Vec<char> = pairs().filter(|(a, b)| a != b).map(|(symbol, _)| symbol).collect();
    let mut marks = Vec::new();
    for (wanted, guessed) in pairs() {
        marks.push(match spare.iter().position(|symbol| *symbol == guessed) {
            _ if wanted == guessed => Mark::Bull,
            Some(at) => {
                spare.swap_remove(at);
                Mark::Cow
            }
            None => Mark::No,
        });
    }
    marks.into()
}

#[cfg(test)]
mod tests {
    use super::Mark::{Bull, Cow, No};
    use super::*;
    use crate::game::Score;
    use proptest::prelude::*;

    #[test]
    fn a_bull_takes_its_letter_before_an_earlier_cow() {
        assert_eq!(*marks(Language::ENGLISH, "the", "eye"), [No, No, Bull]);
        assert_eq!(*marks(Language::ENGLISH, "1233", "3331"), [Cow, No, Bull, Cow]);
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(500))]

        #[test]
        fn marks_add_up_to_the_score(secret in "[aéσς]{5}", guess in "[aéσς]{5}") {
            let count = |mark| marks(Language::ENGLISH, &secret, &guess).iter().filter(|it| **it == mark).count();
            prop_assert_eq!(Score { cows: count(Cow), bulls: count(Bull) }, Score::of(Language::ENGLISH, &secret, &guess));
        }
    }
}
