//! Puzzles, as JSON.

use super::message::{Message, Notice};
use crate::app::api::{self, Answered, HardWord, PuzzleAction, PuzzleUpdate};
use crate::base::language::Language;
use crate::game::Level;
use crate::prose::page::Page;
use crate::prose::render::{answers, puzzle};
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
    players: Vec<Entrant<'a>>,
    hardest: &'a [HardWord],
    text: String,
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

impl<'a> Answers<'a> {
    fn of(language: Language, all: &'a api::Answers) -> Self {
        let (words, notes) =
            all.entries.iter().map(|(word, note)| (word.as_str(), note.as_str())).unzip();
        let players = all.players.iter().map(|(name, answers)| Entrant {
            name,
            answers,
            text: answers::progress(language, answers),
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

pub fn message(language: Language, update: &PuzzleUpdate) -> Option<Message<'_>> {
    let text = || Page::for_browser(language, |page| puzzle::update(page, update));
    Some(match update {
        PuzzleUpdate::Set { code, key, .. } => {
            Message::PuzzleSet { code, key: key.to_string(), text: text() }
        }
        PuzzleUpdate::Ticket { code, name, ticket } => {
            Message::PuzzleTicket { code, name, ticket: ticket.to_string() }
        }
        PuzzleUpdate::Standing(standing) => Message::Puzzle(standing),
        PuzzleUpdate::Finished { words, .. } => {
            let words = words.iter().map(|(word, it)| FinishedWord {
                word,
                found: it.found,
                text: puzzle::briefly(language, it),
            });
            Message::PuzzleOver { words: words.collect(), text: text() }
        }
        PuzzleUpdate::Answers(all) => Message::Answers(Answers::of(language, all)),
        PuzzleUpdate::Csv(_) => Message::Csv { text: text() },
        PuzzleUpdate::Own(puzzles) => Message::Puzzles { puzzles },
        PuzzleUpdate::Skipped(_)
        | PuzzleUpdate::Entered(_)
        | PuzzleUpdate::KeepsName(_)
        | PuzzleUpdate::OutOfTries
        | PuzzleUpdate::SetAside(_)
        | PuzzleUpdate::Closed(_)
        | PuzzleUpdate::Removed(_)
        | PuzzleUpdate::Erased => {
            Message::Notice { kind: Notice::Info, text: Some(text()).filter(|it| !it.is_empty())? }
        }
    })
}
