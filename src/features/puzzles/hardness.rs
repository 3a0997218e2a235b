//! How hard one word was, for a puzzle's answers and for a class's report.

use super::{Answered, HardWord};
use crate::base::limits;
use crate::game::{Misspellings, SpellingTest};

/// Of the goes at it that are decided.
#[derive(Default, Clone)]
pub struct Hardness {
    pub goes: usize,
    pub missed: usize,
    pub guesses: usize,
    misspellings: Misspellings,
}

impl Hardness {
    pub fn count(&mut self, answer: &Answered) {
        if answer.is_decided() {
            self.goes += 1;
            self.missed += usize::from(!answer.is_known());
            self.guesses += answer.guesses;
        }
    }

    /// The `answer` must have its tries.
    pub fn count_misspellings(&mut self, answer: &Answered, test: SpellingTest) {
        let wrong = answer.tries.iter().rev().skip(answer.found.into());
        self.misspellings.add(wrong.map(String::as_str), test.capitals);
    }

    pub fn of_word(&self, word: &str, test: Option<SpellingTest>) -> HardWord {
        let capitals = test.is_some_and(|it| it.capitals);
        HardWord {
            word: word.to_owned(),
            players: self.goes,
            missed: self.missed,
            guesses: self.guesses,
            wrong: Vec::new(),
            misspellings: self.misspellings.commonest(word, capitals, limits::MISSPELLINGS_LISTED),
        }
    }
}
