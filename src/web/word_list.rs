//! A player's own list, or what a file would give, as JSON.

use crate::app::api::{Noted, Preview};
use crate::base::language::Language;
use crate::base::limits;
use crate::prose::render::own_list;
use serde::Serialize;
use ts_rs::TS;

const ENTRY_LETTERS: usize = 100;

#[derive(Default, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct WordList<'a> {
    words: Vec<&'a str>,
    /// One for each word.
    notes: Vec<&'a str>,
    show_notes: bool,
    skipped: Vec<SkippedEntry>,
    columns: Vec<TableColumn>,
    encoding: Option<&'static str>,
    text: String,
}

#[derive(Serialize, TS)]
struct SkippedEntry {
    entry: String,
    text: String,
}

#[derive(Serialize, TS)]
struct TableColumn {
    number: usize,
    title: String,
}

impl<'a> WordList<'a> {
    pub fn of(entries: &'a [Noted], show_notes: bool, text: String) -> Self {
        let (words, notes) =
            entries.iter().map(|(word, note)| (word.as_str(), note.as_str())).unzip();
        Self { words, notes, show_notes, text, ..Self::default() }
    }

    pub fn of_preview(language: Language, preview: &'a Preview, text: String) -> Self {
        let cut = |text: &str| text.chars().take(ENTRY_LETTERS).collect();
        let skipped = preview.skipped.iter().take(limits::OWN_LIST_WORDS);
        let columns = preview.columns.iter();
        Self {
            skipped: skipped
                .map(|(why, it)| SkippedEntry {
                    entry: cut(it),
                    text: own_list::reason(language, *why),
                })
                .collect(),
            columns: columns
                .map(|(number, it)| TableColumn { number: *number, title: cut(it) })
                .collect(),
            encoding: preview.encoding,
            ..Self::of(&preview.entries, false, text)
        }
    }
}
