//! A sitting of spelling practice: each word once, and then those that were missed.

pub mod kept_list;
pub mod misspelt;

use crate::base::Language;
use crate::game::ToSpell;
use crate::room::Pupil;
use crate::say::Sentence;
use crate::store::{Attempt, Occasion, PupilId};
use crate::visit::Visit;
use crate::words::round_to_spell;
use serde::{Deserialize, Serialize};

/// Part of the records' format.
#[derive(Clone, Serialize, Deserialize)]
pub struct Practice {
    /// With their name, if the words are a pupil's own.
    pupil: Option<(PupilId, String)>,
    words: Vec<ToSpell>,
    /// The places of those that were not right first time.
    missed: Vec<usize>,
    /// How many rounds have begun.
    rounds: usize,
}

impl Practice {
    /// `None` if there are no words.
    pub fn of(words: Vec<ToSpell>, pupil: Option<&Pupil>) -> Option<Self> {
        let pupil = pupil.map(|it| (it.id, it.name.clone()));
        (!words.is_empty()).then_some(Self { pupil, words, missed: Vec::new(), rounds: 0 })
    }

    pub fn bytes(&self) -> usize {
        self.words.iter().map(|it| 128 + it.word.len() + it.sentence.len()).sum()
    }

    pub fn is_pupils(&self) -> bool {
        self.pupil.is_some()
    }

    pub fn title(&self) -> Sentence {
        match &self.pupil {
            Some((_, name)) => sentence!("Practice for {name}", name),
            None => sentence!("Spelling practice"),
        }
    }

    /// For above its board.
    pub fn heading(&self, language: Language) -> String {
        let (title, number, words) = (self.title().text(language), self.rounds, self.words.len());
        match number <= words {
            true => {
                format!("{} · {title}", t!(language, "Word {number} of {words}", number, words))
            }
            false => title,
        }
    }

    fn next_word(&self) -> Option<&ToSpell> {
        let again = self.missed.iter().map(|at| &self.words[*at]).filter(|it| it.test.repeat);
        self.words.iter().chain(again).nth(self.rounds)
    }

    pub fn has_next(&self) -> bool {
        self.next_word().is_some()
    }

    pub fn next_attempt(&mut self) -> Option<Attempt> {
        let round = round_to_spell(self.next_word()?.clone());
        self.rounds += 1;
        Some(Attempt::new(round, false))
    }

    /// After the last round it begins again.
    pub fn go_on(&mut self) -> Attempt {
        if !self.has_next() {
            (self.missed, self.rounds) = Default::default();
        }
        self.next_attempt().expect("it has words")
    }

    /// After each move. A word that has come back is no test.
    pub fn keep(&mut self, visit: &Visit, Attempt { round, row, .. }: &Attempt) {
        let Some(place) = self.rounds.checked_sub(1).filter(|at| *at < self.words.len()) else {
            return;
        };
        if let Some((pupil, _)) = self.pupil {
            visit.unsaved.borrow_mut().attempt =
                Some((Occasion::Practice(pupil, place), row.clone().into()));
        }
        if row.finished && !round.is_right_first_time() {
            self.missed.push(place);
        }
    }

    pub fn standing(&self, is_round_over: bool) -> Sentence {
        let (number, words) = (self.rounds, self.words.len());
        match is_round_over {
            false if number > words => sentence!("Here is one that you missed."),
            false => sentence!("Word {number} of {words}.", number, words),
            true if self.has_next() => Sentence::Nothing,
            true => {
                let missed =
                    self.missed.iter().map(|at| Sentence::Text(self.words[*at].word.clone()));
                let to_learn = sentence!("Still to learn: {words}", words = Sentence::list(missed));
                let (some, all) = (words - self.missed.len(), words);
                sentence!("That's all of them!")
                    .and(sentence!("Right first time: {some} of {all}.", some, all))
                    .then((some < all).then_some(to_learn))
                    .then(sentence!("For a guessing game, type /leave.").only_in_terminal())
            }
        }
    }
}
