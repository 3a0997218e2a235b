//! Puzzles: words that are set once, and that each player meets in their own time.

mod answers;
pub mod entering;
mod hardness;
mod reader;
pub mod setting;
mod stored;
mod taking;

pub use answers::{share_right, spelling_cells, spelling_fields, write_hardest};
pub use entering::{Arrival, fix_name, follow_new_name, renew_ticket};
pub use hardness::Hardness;
pub use setting::{Action, AnswersWanted, NewPuzzle, SetFor, list_own};
pub use stored::{Homework, ListedPuzzle};
pub use taking::{Place, Taking, briefly};

use crate::game::{Level, Misspelling};
use crate::store::Error;
use crate::words::Draft;
use answers::DrawnAnswers;
use serde::{Deserialize, Serialize};
use taking::FinishedWord;
use ts_rs::TS;

/// Part of the records' format.
#[derive(Serialize, Deserialize)]
pub struct Contents {
    pub list: Draft,
    pub level: Level,
    pub rival: Option<Rival>,
}

impl Contents {
    pub fn parse(json: &str) -> Result<Self, Error> {
        serde_json::from_str(json).map_err(|_| Error::Unavailable)
    }

    pub fn words(&self) -> Vec<String> {
        self.list.entries.iter().map(|it| it.written().to_owned()).collect()
    }
}

#[derive(Serialize, TS)]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum PuzzleMessage<'a> {
    PuzzleSet { code: &'a str, key: String, challenge: bool, text: String },
    HomeworkSet { code: &'a str, text: String },
    PuzzleTicket { code: &'a str, name: &'a str, ticket: String },
    PuzzleName { code: &'a str, name: &'a str },
    Puzzle(&'a PuzzleStanding),
    PuzzleOver { words: Vec<FinishedWord<'a>>, text: String },
    Answers(DrawnAnswers<'a>),
    Puzzles { puzzles: &'a [OwnPuzzle] },
}

#[derive(Serialize, TS)]
pub struct PuzzleStanding {
    pub code: String,
    pub name: String,
    pub stage: PuzzleStage,
    /// Of the word that is being played or comes next, from 1.
    pub number: usize,
    pub words: usize,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum PuzzleStage {
    Revision,
    BeforeRevision,
    Guessing,
    Between,
    BeforePractice,
    Practice,
    Over,
}

/// How someone did at one word.
#[derive(Default, Clone, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Answered {
    pub guesses: usize,
    pub hints: usize,
    pub found: bool,
    /// It was found, but clues had given most of its letters.
    #[serde(default)]
    pub spelled_out: bool,
    pub finished: bool,
    pub tries: Vec<String>,
    /// In a spelling test, from the first try on.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub right_first_time: Option<bool>,
}

impl Answered {
    pub fn has_begun(&self) -> bool {
        self.finished || self.guesses > 0
    }

    pub fn is_known(&self) -> bool {
        self.right_first_time.unwrap_or(self.found && !self.spelled_out)
    }

    /// Whether `is_known` can no longer change.
    pub fn is_decided(&self) -> bool {
        self.finished || self.right_first_time.is_some()
    }

    pub fn into_spelling(self) -> Self {
        Self {
            right_first_time: self.has_begun().then_some(self.found && self.guesses == 1),
            ..self
        }
    }
}

/// How many of a puzzle's words someone has got through.
#[derive(Default, Clone, Copy)]
pub struct Counts {
    pub has_begun: bool,
    pub finished: usize,
    pub found: usize,
    pub spelled_out: usize,
    /// In a spelling test.
    pub right_first_time: Option<usize>,
}

impl Counts {
    pub fn and(self, answer: &Answered) -> Self {
        Self {
            has_begun: self.has_begun || answer.has_begun(),
            finished: self.finished + usize::from(answer.finished),
            found: self.found + usize::from(answer.found),
            spelled_out: self.spelled_out + usize::from(answer.spelled_out),
            right_first_time: match answer.right_first_time {
                Some(is_right) => Some(self.right_first_time.unwrap_or(0) + usize::from(is_right)),
                None => self.right_first_time,
            },
        }
    }
}

/// Whoever set a challenge, and how they did in their own round. It is part of the records' format.
#[derive(Clone, Serialize, Deserialize)]
pub struct Rival {
    pub name: String,
    pub round: Option<Answered>,
    /// An earlier release also stored a round on another word.
    pub had_same_word: bool,
}

#[derive(Serialize, TS)]
pub struct HardWord {
    pub word: String,
    /// Of those who have finished it, or had their first try at spelling it.
    pub players: usize,
    pub missed: usize,
    pub guesses: usize,
    /// The commonest, each with how many players tried it.
    pub wrong: Vec<(String, usize)>,
    pub misspellings: Vec<Misspelling>,
}

#[derive(Serialize, TS)]
pub struct OwnPuzzle {
    pub code: String,
    pub words: Vec<String>,
    pub players: usize,
    pub closed: bool,
}
