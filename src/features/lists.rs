//! Changing a player's own list, trying a word file, and what is shown of either.

use crate::base::{Language, limits};
use crate::dictionary::formats::Column;
use crate::dictionary::{Dictionary, Document, Entry, Origin, Unreadable};
use crate::say::{Done, Line, Page, Refusal, Sentence, quoted};
use crate::visit::Visit;
use crate::words::{Draft, Noted, OwnList, Skipped};
use encoding_rs::Encoding;
use serde::Serialize;
use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use ts_rs::TS;

#[derive(Serialize, TS)]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum ListMessage {
    Words(WordList),
}

const ENTRY_LETTERS: usize = 100;

#[derive(Default, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct WordList {
    words: Vec<String>,
    /// One for each word.
    notes: Vec<String>,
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

impl WordList {
    fn of(entries: Vec<Noted>, show_notes: bool, text: String) -> Self {
        let (words, notes) = entries.into_iter().unzip();
        Self { words, notes, show_notes, text, ..Self::default() }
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
    page.json(|text| ListMessage::Words(WordList::of(entries, shows_notes, text)));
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

/// The list after a command, which is `None` while it has no words, and the report on it.
pub fn after_change(
    old: Option<&OwnList>,
    change: ListChange,
    servers: &Dictionary,
) -> (Option<OwnList>, Sentence) {
    let old = Draft::of(old);
    let (before, mut new) = match change {
        ListChange::Off => {
            return (None, sentence!("The list is off. The secrets are my own words again."));
        }
        ListChange::Notes(shows_notes) => {
            let notes = old.entries.iter().filter(|(_, note)| !note.is_empty()).count();
            let list = OwnList::try_from(Draft { shows_notes, ..old }).ok();
            let report = match notes {
                _ if list.is_none() => no_list(),
                _ if !shows_notes => sentence!("New rounds show no notes."),
                0 => sentence!(
                    "New rounds show notes, but no word has one yet.",
                    tip = "Add one like this: /list gloomy - dark, sad"
                ),
                _ => sentence!(
                    "New rounds show the word's note as a clue. You have {n} note."
                        | "New rounds show the word's note as a clue. You have {n} notes.",
                    n = notes
                ),
            };
            return (list, report);
        }
        ListChange::Add(line) => (old.entries.len(), old.with_line(&line, servers)),
        ListChange::Replace { entries, shows_notes } => {
            (0, Draft { shows_notes, ..Draft::default() }.with(entries, servers))
        }
    };
    let (total, skipped) = (new.entries.len(), std::mem::take(&mut new.skipped));
    let has_hidden_notes = !new.shows_notes && new.entries.iter().any(|(_, note)| !note.is_empty());
    let kept = sentence!(
        "I kept {n} word, and your list has {total}."
            | "I kept {n} words, and your list has {total}.",
        n = total - before,
        total
    );
    let adding = (before == 0 && total > 0).then(|| {
        sentence!("Another /list line adds more. /list shows them, and /list off ends it.")
    });
    let noting =
        has_hidden_notes.then(|| sentence!("/list notes on shows each word's note as its clue."));
    let tips = adding.unwrap_or_default().then(noting).only_in_terminal();
    (new.try_into().ok(), kept.then(what_was_skipped(&skipped)).then(tips))
}

pub enum ListChange {
    Add(String),
    Replace { entries: Vec<Entry<'static>>, shows_notes: bool },
    Notes(bool),
    Off,
}

impl ListChange {
    /// No words are no list.
    pub fn to(entries: Vec<Entry<'static>>, shows_notes: Option<bool>) -> Self {
        if entries.is_empty() {
            Self::Off
        } else {
            Self::Replace { entries, shows_notes: shows_notes == Some(true) }
        }
    }
}

/// How a connection's binary messages, which are word files, are to be read.
#[derive(Default, Clone)]
pub struct Reading {
    origin: Origin,
    column: Option<Column>,
}

impl Reading {
    pub fn of(
        language: Option<Line>,
        encoding: Option<Line>,
        column: Option<NonZeroUsize>,
    ) -> Self {
        let encoding = encoding.and_then(|name| Encoding::for_label(name.as_bytes()));
        let origin = Origin { encoding, language: language.unwrap_or_default().0 };
        Self { origin, column: column.map(Column::Number) }
    }
}

pub fn check_file(visit: &Visit, reading: Option<&Reading>, file: Vec<u8>) -> Done {
    let Reading { origin, column } = reading.cloned().unwrap_or_default();
    check_list(visit, column, move || Document::of(&file, &origin).map_err(unreadable))
}

/// Shows what a word file would give, and changes nothing. Only a page asks for it.
pub fn check_list(
    visit: &Visit,
    column: Option<Column>,
    open: impl FnOnce() -> Result<Document, Refusal> + Send + 'static,
) -> Done {
    let (servers, language) = (visit.solver(), visit.language());
    let check =
        move || open().map(|it| preview(&it, column.as_ref(), &servers.dictionary, language));
    let list = visit.read_in_turn(check)??;
    visit.show(|page| page.json(|_| ListMessage::Words(list)));
    Ok(())
}

fn preview(
    document: &Document,
    column: Option<&Column>,
    servers: &Dictionary,
    language: Language,
) -> WordList {
    let found = document.read_as_pasted(column);
    let Draft { mut entries, mut skipped, .. } = Draft::default().with(found.entries, servers);
    entries.sort();
    skipped.extend(found.headings.into_iter().map(|it| (Skipped::Heading, it)));
    let kept = sentence!("I kept {n} word." | "I kept {n} words.", n = entries.len());
    let cut = |text: &str| text.chars().take(ENTRY_LETTERS).collect();
    let entry = |(why, it): &(_, String)| SkippedEntry {
        entry: cut(it),
        text: reason(*why).text(language),
    };
    let column = |(number, it): &(_, String)| TableColumn { number: *number, title: cut(it) };
    WordList {
        skipped: skipped.iter().take(limits::OWN_LIST_WORDS).map(entry).collect(),
        columns: found.columns.iter().take(limits::COLUMNS_OFFERED).map(column).collect(),
        encoding: if let Document::Text(_, it) = document { Some(it.name()) } else { None },
        ..WordList::of(entries, false, kept.then(what_was_skipped(&skipped)).text(language))
    }
}

fn unreadable(why: Unreadable) -> Refusal {
    match why {
        Unreadable::Binary => refusal!(
            "I can't read that, since it is a binary file, and isn't plain text, .xlsx or .ods: copy its words and paste them."
        ),
        Unreadable::Damaged => {
            refusal!("I can't read that, since it is a damaged spreadsheet.")
        }
        Unreadable::TooPacked => {
            refusal!("I can't read that, since it unpacks to too much for a word list.")
        }
    }
}

fn no_list() -> Sentence {
    sentence!("You have no list.", tip = "Type your words after it, like this: /list cat dog")
}

pub fn with_notes(words: Vec<Line>, notes: Option<Vec<Line>>) -> Vec<Entry<'static>> {
    let mut notes = notes.into_iter().flatten().map(|Line(note)| note);
    let entry =
        |Line(word)| Entry { word: word.into(), note: notes.next().unwrap_or_default().into() };
    words.into_iter().map(entry).collect()
}
