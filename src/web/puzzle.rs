//! Puzzles, as JSON.

use crate::app::api::{self, Answered, Counts, HardWord, Part, PuzzleAction};
use crate::base::language::Language;
use crate::game::Level;
use crate::prose::render::{answers, puzzle};
use crate::say::page::Page;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

#[derive(Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum Action {
    Csv,
    Close,
    Open,
    Remove,
    Erase,
}

pub fn action(action: Option<Action>, name: String) -> PuzzleAction {
    match action {
        None => PuzzleAction::Answers,
        Some(Action::Csv) => PuzzleAction::Csv,
        Some(Action::Close) => PuzzleAction::Close(true),
        Some(Action::Open) => PuzzleAction::Close(false),
        Some(Action::Remove) => PuzzleAction::Remove(name),
        Some(Action::Erase) => PuzzleAction::Erase,
    }
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Answers<'a> {
    code: &'a str,
    closed: bool,
    level: Level,
    words: Vec<&'a str>,
    notes: Vec<&'a str>,
    show_notes: bool,
    hardest: &'a [HardWord],
    text: String,
    // Last, since it is sent in parts.
    players: Vec<Entrant<'a>>,
}

#[derive(Serialize, TS)]
struct Entrant<'a> {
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

impl<'a> Answers<'a> {
    pub fn of(language: Language, all: &'a api::Answers, part: &'a Part) -> Self {
        let (words, notes) =
            all.entries.iter().map(|(word, note)| (word.as_str(), note.as_str())).unzip();
        let players = part.players.iter().map(|(name, answers)| Entrant {
            name,
            answers,
            text: answers::progress(
                language,
                answers.iter().fold(Counts::default(), Counts::and),
                answers.len(),
            ),
        });
        Self {
            code: &all.code,
            closed: all.is_closed,
            level: all.level,
            words,
            notes,
            show_notes: all.shows_notes,
            players: players.collect(),
            hardest: &all.hardest,
            text: Page::for_browser(language, |page| answers::headline(page, all)),
        }
    }
}
