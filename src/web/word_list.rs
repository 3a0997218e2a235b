//! A player's own list, or what a file would give, as JSON.

use crate::app::words::own_list::{Draft, Noted, OwnList, Preview, Skipped, no_list};
use crate::base::language::Language;
use crate::base::limits;
use crate::say::page::Page;
use crate::say::sentence::{Sentence, quoted};
use serde::Serialize;
use std::collections::BTreeMap;
use ts_rs::TS;

#[derive(Serialize, TS)]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum ListMessage<'a> {
    Words(WordList<'a>),
}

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
                .map(|(why, it)| SkippedEntry { entry: cut(it), text: reason(*why).text(language) })
                .collect(),
            columns: columns
                .map(|(number, it)| TableColumn { number: *number, title: cut(it) })
                .collect(),
            encoding: preview.encoding,
            ..Self::of(&preview.entries, false, text)
        }
    }
}

pub fn show_list(page: &mut Page, list: Option<&OwnList>) {
    let Draft { entries, shows_notes, .. } = Draft::of(list);
    match entries.len() {
        0 => page.say(no_list()),
        n => say!(page, "Your list has {n} word:" | "Your list has {n} words:", n = n),
    }
    let (bare, noted): (Vec<_>, Vec<_>) = entries.iter().partition(|(_, note)| note.is_empty());
    if !bare.is_empty() {
        page.line(Vec::from_iter(bare.iter().map(|(word, _)| word.as_str())).join(" "));
    }
    for (word, note) in noted {
        page.line(format!("{word} - {note}"));
    }
    page.json(|text| ListMessage::Words(WordList::of(&entries, shows_notes, text)));
}

pub fn show_preview(page: &mut Page, preview: &Preview) {
    let language = page.language;
    say!(page, "I kept {n} word." | "I kept {n} words.", n = preview.entries.len());
    page.say(what_was_skipped(&preview.skipped));
    page.json(|text| ListMessage::Words(WordList::of_preview(language, preview, text)));
}

pub fn what_was_skipped(skipped: &[(Skipped, String)]) -> Sentence {
    let mut by_reason: BTreeMap<Skipped, Vec<&str>> = BTreeMap::new();
    for (why, entry) in skipped {
        by_reason.entry(*why).or_default().push(entry);
    }
    let mut all = Sentence::Nothing;
    for (why, entries) in by_reason {
        let (named, others) = entries.split_at(entries.len().min(limits::SKIPPED_NAMED));
        let more = (!others.is_empty()).then(|| sentence!("and {n} more" | _, n = others.len()));
        let entries = Sentence::list(named.iter().map(|entry| quoted(entry)).chain(more));
        all = all.then(sentence!("I skipped {entries} ({why}).", entries, why = reason(why)));
    }
    all
}

fn reason(why: Skipped) -> Sentence {
    match why {
        Skipped::NotLetters => sentence!("not only letters"),
        Skipped::TooLong => sentence!("over {most} letters", most = limits::WORD_LETTERS),
        Skipped::Unsuitable => sentence!("unsuitable"),
        Skipped::UnsuitableNote => sentence!("an unsuitable note"),
        Skipped::Repeated => sentence!("already in the list"),
        Skipped::ListFull => {
            sentence!("the list is full at {most} words", most = limits::OWN_LIST_WORDS)
        }
        Skipped::Heading => sentence!("a heading"),
    }
}
