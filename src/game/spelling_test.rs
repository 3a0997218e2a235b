//! A round in which the word is given, and its letters are not. The first try is the test.

use super::lineup::with_ligature_of;
use super::{
    Answer, BadGuess, Feedback, Guess, Lineup, Novelty, Round, Secret, Shape, Theme, Turn,
};
use crate::base::{Language, limits, spelling, text};
use serde::{Deserialize, Serialize};
use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};
use std::sync::Arc;
use ts_rs::TS;

/// How a list is spelt, in place of being guessed. Part of the records' format.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct SpellingTest {
    pub capitals: bool,
    /// In a lesson the teacher says each word, so nobody else is sent it.
    pub dictate: bool,
    /// Missed words come back.
    pub repeat: bool,
}

impl Default for SpellingTest {
    fn default() -> Self {
        Self { capitals: false, dictate: false, repeat: true }
    }
}

/// Part of the records' format.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct ToSpell {
    pub word: String,
    /// It may be empty.
    pub sentence: String,
    pub language: Language,
    pub test: SpellingTest,
}

impl ToSpell {
    pub fn line_up(&self, typed: &str) -> Lineup {
        Lineup::of(typed, &self.word, self.test.capitals)
    }
}

/// Any length will do. What is refused tells nothing of the word, and so no stored try is a formula.
pub(super) fn read_try(typed: &str) -> Result<Guess, BadGuess> {
    let typed = spelling::tidy(&text::without_towers(typed.trim_end_matches(['.', ',', '!', '?'])));
    let is_allowed =
        |it: char| text::is_letter(it) || it.is_numeric() || spelling::MARKS.contains(&it);
    match typed.chars().all(is_allowed)
        && typed.contains(text::is_letter)
        && !typed.starts_with('-')
    {
        true => Ok(Guess::Symbols(typed.chars().take(limits::TRY_LETTERS).collect())),
        false => Err(BadGuess::NotLetters),
    }
}

impl Round {
    /// The `clue` is its sentence with the word blanked out.
    pub fn of_spelling(secret: Secret, to_spell: ToSpell, clue: Option<Arc<str>>) -> Self {
        let is_dictated = to_spell.test.dictate;
        let theme = Theme::OwnList(clue.filter(|_| !is_dictated));
        let mut round = Self::of(secret, Default::default(), Some(theme));
        (round.board.is_spelling, round.board.shape) = (true, Shape::default());
        (round.to_spell, round.is_covered) = (Some(to_spell.into()), is_dictated);
        round
    }

    pub fn to_spell(&self) -> Option<&ToSpell> {
        self.to_spell.as_deref()
    }

    /// What its player may hear, or look at before their first try.
    pub fn given(&self) -> Option<&ToSpell> {
        self.to_spell().filter(|it| !it.test.dictate)
    }

    /// Whether a terminal shows the word.
    pub fn is_in_view(&self) -> bool {
        self.given().is_some() && !self.is_covered && self.board.guesses() == 0
    }

    /// Covers the word, or else shows it again. Answers whether it could.
    pub fn turn_over(&mut self) -> bool {
        let may_look = self.given().is_some() && self.board.guesses() == 0;
        self.is_covered ^= may_look;
        may_look
    }

    /// The word, once all its tries have missed.
    pub fn to_copy(&self) -> Option<&str> {
        let is_lost = self.board.guesses() >= limits::SPELLING_MISSES && !self.board.is_won();
        self.to_spell().filter(|_| is_lost).map(|it| it.word.as_str())
    }

    pub fn is_right_first_time(&self) -> bool {
        self.board.is_won() && self.board.guesses() == 1
    }

    pub(super) fn judge_try(to_spell: &ToSpell, guess: Guess) -> Turn {
        let lineup = to_spell.line_up(guess.symbols());
        let feedback =
            if lineup.is_right() { Feedback::Win } else { Feedback::Score(lineup.score()) };
        Turn { lineup, ..Turn::of(guess, feedback) }
    }

    /// A copy is no try, so it does not go on the board.
    pub(super) fn answer_try(&mut self, to_spell: &ToSpell, guess: Guess) -> Answer {
        let turn = Self::judge_try(to_spell, guess);
        let novelty = if self.to_copy().is_some() { Novelty::Forgiven } else { Novelty::New };
        if novelty == Novelty::New {
            self.board.push_turn(turn.clone());
        }
        let is_shown = self.to_copy().is_some() || turn.feedback == Feedback::Win;
        let word = is_shown.then(|| to_spell.word.as_str().into());
        Answer { word, ..self.answer_with(turn, novelty) }
    }

    /// The part of the word that the last try began with, and what follows that.
    pub fn next_letter(&self) -> Option<(String, Option<char>)> {
        let (word, last) = (&self.to_spell()?.word, self.board.turns().back()?);
        let right = last.lineup.faults().first()?.after.clone();
        let next = with_ligature_of(&right, word).chars().nth(right.chars().count());
        Some((right, next))
    }
}

/// Part of the records' format.
#[derive(Debug, Clone, Serialize, Deserialize, TS)]
pub struct Misspelling {
    pub typed: String,
    /// With brackets where it goes wrong.
    pub marked: String,
    pub count: usize,
}

/// The wrong tries at one word, each with how many made it.
#[derive(Default, Clone)]
pub struct Misspellings(HashMap<String, usize>);

impl Misspellings {
    /// Of one go at the word.
    pub fn add<'a>(&mut self, wrong: impl Iterator<Item = &'a str>, capitals_count: bool) {
        let form = |it: &str| if capitals_count { it.to_owned() } else { it.to_lowercase() };
        for typed in HashSet::<String>::from_iter(wrong.map(form)) {
            *self.0.entry(typed).or_default() += 1;
        }
    }

    /// Of those that are equally common, the nearest comes first.
    pub fn commonest(&self, word: &str, capitals_count: bool, most: usize) -> Vec<Misspelling> {
        let mut all = Vec::from_iter(&self.0);
        all.sort_by_cached_key(|&(typed, count)| {
            (Reverse(*count), strsim::osa_distance(typed, word), typed)
        });
        let misspelling = |(typed, count): (&String, &usize)| Misspelling {
            typed: typed.clone(),
            marked: Lineup::of(typed, word, capitals_count).marked(),
            count: *count,
        };
        all.into_iter().take(most).map(misspelling).collect()
    }
}
