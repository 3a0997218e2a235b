//! Puzzles, as JSON.

use crate::app::api::{Answered, Answers, Counts, HardWord, OwnPuzzle, PuzzleStanding};
use crate::base::language::Language;
use crate::game::Level;
use crate::prose::render::{answers, puzzle};
use crate::say::page::Page;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

#[derive(Serialize, TS)]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum PuzzleMessage<'a> {
    PuzzleSet { code: &'a str, key: String, text: String },
    PuzzleTicket { code: &'a str, name: &'a str, ticket: String },
    Puzzle(&'a PuzzleStanding),
    PuzzleOver { words: Vec<FinishedWord<'a>>, text: String },
    Answers(DrawnAnswers<'a>),
    Puzzles { puzzles: &'a [OwnPuzzle] },
}

#[derive(Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum Action {
    Csv,
    Close,
    Open,
    Remove,
    Erase,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(rename = "Answers")]
pub struct DrawnAnswers<'a> {
    code: &'a str,
    closed: bool,
    level: Level,
    words: Vec<&'a str>,
    notes: Vec<&'a str>,
    show_notes: bool,
    hardest: &'a [HardWord],
    text: String,
    // Last, since it is sent in parts.
    players: Vec<DrawnEntrant<'a>>,
}

#[derive(Serialize, TS)]
#[ts(rename = "Entrant")]
pub struct DrawnEntrant<'a> {
    name: &'a str,
    answers: &'a [Answered],
    text: String,
}

#[derive(Serialize, TS)]
pub struct FinishedWord<'a> {
    word: &'a str,
    found: bool,
    text: String,
}

impl<'a> FinishedWord<'a> {
    pub fn of(language: Language, word: &'a str, answer: &Answered) -> Self {
        Self { word, found: answer.found, text: puzzle::briefly(language, answer) }
    }
}

impl<'a> DrawnAnswers<'a> {
    pub fn of(language: Language, all: &'a Answers) -> Self {
        let (words, notes) =
            all.entries.iter().map(|(word, note)| (word.as_str(), note.as_str())).unzip();
        Self {
            code: &all.code,
            closed: all.is_closed,
            level: all.level,
            words,
            notes,
            show_notes: all.shows_notes,
            players: Vec::new(),
            hardest: &all.hardest,
            text: Page::for_browser(language, |page| answers::headline(page, all)),
        }
    }
}

impl<'a> DrawnEntrant<'a> {
    pub fn of(language: Language, (name, answers): &'a (String, Vec<Answered>)) -> Self {
        let counts = answers.iter().fold(Counts::default(), Counts::and);
        Self { name, answers, text: answers::progress(language, counts, answers.len()) }
    }
}
