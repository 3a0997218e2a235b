//! How a guess compares with a secret, and what more the easy level tells.

use super::{Board, Rules};
use crate::base::Language;
use serde::{Deserialize, Serialize};
use std::cmp::Ordering;
use ts_rs::TS;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Feedback {
    Win,
    Score(Score),
    Heat(Heat),
}

#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Score {
    /// Right symbols in the wrong place.
    pub cows: usize,
    /// Right symbols in the right place.
    pub bulls: usize,
}

impl Score {
    /// Each symbol of either side counts at most once, bulls first. The lengths may differ.
    pub fn of(language: Language, secret: &str, guess: &str) -> Self {
        if secret.is_ascii() && guess.is_ascii() {
            return Self::between(secret.as_bytes(), guess.as_bytes());
        }
        let [secret, guess] = [secret, guess].map(|it| Vec::from_iter(language.plain_letters(it)));
        Self::between(&secret, &guess)
    }

    pub fn between<T: Eq>(secret: &[T], guess: &[T]) -> Self {
        const { assert!(crate::base::limits::WORD_LETTERS <= u64::BITS as usize) };
        let bulls = secret.iter().zip(guess).filter(|(a, b)| a == b).count();
        // One bit for each place in the secret. Each guessed symbol takes the first that is free.
        let mut taken: u64 = 0;
        for symbol in guess {
            let places =
                secret.iter().rev().fold(0, |bits, other| bits << 1 | u64::from(other == symbol));
            let free = places & !taken;
            taken |= free & free.wrapping_neg();
        }
        Self { cows: taken.count_ones() as usize - bulls, bulls }
    }

    /// Right symbols, wherever they are.
    pub fn matches(self) -> usize {
        self.cows + self.bulls
    }
}

/// A wrong number, compared with the guess before it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum Heat {
    /// There was no guess before.
    First,
    Warmer,
    Colder,
    Same,
}

impl Heat {
    pub fn of(secret: u16, previous: Option<u16>, guess: u16) -> Self {
        match previous.map(|previous| secret.abs_diff(guess).cmp(&secret.abs_diff(previous))) {
            None => Self::First,
            Some(Ordering::Less) => Self::Warmer,
            Some(Ordering::Greater) => Self::Colder,
            Some(Ordering::Equal) => Self::Same,
        }
    }
}

#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum Level {
    #[default]
    Normal,
    Easy,
    /// A word from the whole dictionary, where the others have only its everyday words.
    Hard,
}

impl Level {
    /// For a secret that is not drawn from the whole dictionary in place of its everyday words.
    pub fn at_most_normal(self) -> Self {
        if self == Self::Hard { Self::Normal } else { self }
    }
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

/// Both ends are in it. It is empty after answers that contradict each other.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS)]
pub struct Stretch {
    pub low: i32,
    pub high: i32,
}

impl Stretch {
    /// `None` for another game.
    pub fn of(board: &Board) -> Option<Self> {
        let Rules::Number(top) = board.rules() else { return None };
        let (mut stretch, mut previous) = (Self { low: 0, high: top.into() }, None);
        for turn in board.turns() {
            if let (Some(guess), Feedback::Heat(heat)) = (turn.guess.number(), turn.feedback) {
                stretch = stretch.after(previous.replace(guess.into()), guess.into(), heat);
            }
        }
        Some(stretch)
    }

    /// An answer tells on which side of the midpoint of the last two guesses the secret lies.
    pub fn after(self, previous: Option<i32>, guess: i32, heat: Heat) -> Self {
        let (low, high) = match (previous, heat) {
            (None, _) | (_, Heat::First) => (self.low, self.high),
            (Some(previous), Heat::Same) if previous == guess => (self.low, self.high),
            (Some(previous), _) if previous == guess => (1, 0),
            (Some(previous), Heat::Same) => ((previous + guess + 1) / 2, (previous + guess) / 2),
            (Some(previous), _) if (guess > previous) == (heat == Heat::Warmer) => {
                ((previous + guess) / 2 + 1, self.high)
            }
            (Some(previous), _) => (self.low, (previous + guess + 1) / 2 - 1),
        };
        let (low, high) = (low.max(self.low), high.min(self.high));
        Self { low: low + i32::from(low == guess), high: high - i32::from(high == guess) }
    }
}

#[cfg(test)]
mod tests {
    use super::Mark::{Bull, Cow, No};
    use super::*;
    use crate::game::Score;
    use crate::testing;
    use proptest::prelude::*;

    #[test]
    fn known_scores() {
        for (secret, guess, bulls, cows) in [
            ("cow", "owl", 0, 2),
            ("cow", "cab", 1, 0),
            ("cow", "cows", 3, 0),
            ("cow", "", 0, 0),
            ("été", "tée", 0, 2),
            ("οδος", "σοδα", 0, 3),
            ("שלום", "מלוא", 2, 1),
            ("1588", "1111", 1, 0),
            ("1588", "2222", 0, 0),
            ("1588", "8888", 2, 0),
            ("1588", "8851", 0, 4),
            ("1588", "5881", 1, 3),
            ("1588", "1885", 2, 2),
            ("1588", "2282", 1, 0),
            ("1234", "1111", 1, 0),
            ("1234", "0123", 0, 3),
            ("0110", "1111", 2, 0),
            ("0110", "1221", 0, 2),
            ("1233", "2313", 1, 3),
        ] {
            assert_eq!(
                Score::of(Language::ENGLISH, secret, guess),
                Score { cows, bulls },
                "{secret} {guess}"
            );
        }
    }

    /// The way it is done with a pencil: cross out the bulls, then cross out the cows.
    fn naive(secret: &str, guess: &str) -> Score {
        let mut secret: Vec<Option<char>> = secret.chars().map(Some).collect();
        let mut guess: Vec<Option<char>> = guess.chars().map(Some).collect();
        let mut score = Score::default();
        for (a, b) in secret.iter_mut().zip(&mut guess).filter(|(a, b)| a == b) {
            (*a, *b) = (None, None);
            score.bulls += 1;
        }
        for symbol in guess.iter().filter(|symbol| symbol.is_some()) {
            if let Some(found) = secret.iter_mut().find(|other| *other == symbol) {
                *found = None;
                score.cows += 1;
            }
        }
        score
    }

    proptest! {
        #![proptest_config(testing::seeded(2000))]

        #[test]
        fn agrees_with_the_naive_scorer(secret in "[012é]{0,10}", guess in "[012é]{0,10}") {
            prop_assert_eq!(Score::of(Language::ENGLISH, &secret, &guess), naive(&secret, &guess));
        }
    }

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
