//! A teacher's or a learner's own words, as the secrets.

use crate::app::player::Visit;
use crate::app::safety::moderation::{is_rude, is_rude_word};
use crate::base::language::Language;
use crate::base::limits;
use crate::base::text::{self, Casing};
use crate::dictionary::{self, Column, Dictionary, Document, Entry, Origin, Text, Unreadable};
use crate::game::{Board, Guess, Theme};
use crate::say::json::Line;
use crate::say::sentence::{Done, Refusal, Sentence};
use crate::solver::Solver;
use crate::web::word_list::{show_preview, what_was_skipped};
use encoding_rs::Encoding;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};
use std::num::NonZeroUsize;
use std::sync::Arc;

const BLANK: &str = "___";

/// It is never empty. It is part of the records' format, as its `Draft`.
#[derive(Clone, Serialize, Deserialize)]
#[serde(into = "Draft", try_from = "Draft")]
pub struct OwnList {
    pub solver: Arc<Solver>,
    notes: Arc<BTreeMap<String, String>>,
    pub shows_notes: bool,
}

/// Folded words in the order in which they came, each with its note.
#[derive(Default, Clone, Serialize, Deserialize)]
pub struct Draft {
    pub entries: Vec<Noted>,
    pub shows_notes: bool,
    /// The server's, when the words were given.
    #[serde(default)]
    pub language: Language,
    #[serde(skip)]
    pub skipped: Vec<(Skipped, String)>,
}

impl From<OwnList> for Draft {
    fn from(list: OwnList) -> Self {
        let note = |word: &str| list.notes.get(word).cloned().unwrap_or_default();
        let mut entries =
            Vec::from_iter(list.solver.dictionary.all().map(|it| (it.to_owned(), note(it))));
        entries.sort();
        let language = list.solver.dictionary.language;
        Self { entries, shows_notes: list.shows_notes, language, skipped: Vec::new() }
    }
}

impl TryFrom<Draft> for OwnList {
    type Error = &'static str;

    fn try_from(
        Draft { mut entries, shows_notes, language, .. }: Draft,
    ) -> Result<Self, Self::Error> {
        entries.retain(|(word, _)| (1..=limits::WORD_LETTERS).contains(&word.chars().count()));
        let words = Dictionary::of_words(entries.iter().map(|(word, _)| word.as_str()), language);
        let solver = Arc::new(Solver::new(words.ok_or("an empty list")?, 1));
        let notes = Arc::new(entries.into_iter().filter(|(_, note)| !note.is_empty()).collect());
        Ok(Self { solver, notes, shows_notes })
    }
}

impl OwnList {
    pub fn bytes(&self) -> usize {
        self.solver.bytes() + self.notes.len() * (384 + 8 * limits::NOTE_LETTERS)
    }

    pub fn theme_of(&self, word: &str) -> Theme {
        let note = self.notes.get(word).filter(|_| self.shows_notes);
        Theme::OwnList(note.map(|note| blanked(note, word, self.solver.dictionary.language).into()))
    }
}

/// Its forms go too: "boats", "baking" for "bake", and the part of a longer word that it is.
fn blanked(note: &str, word: &str, language: Language) -> String {
    let (word, is_short) = (language.spelt_out(word), word.chars().count() < 3 && word.is_ascii());
    let stem = word.strip_suffix(['e', 'y']).filter(|it| it.len() > 2).unwrap_or(&word);
    let mut kept = String::new();
    for piece in note.split_inclusive(|c| !text::is_letter(c)) {
        let letters = piece.trim_end_matches(|c| !text::is_letter(c));
        match language.spelt_out(&text::fold(letters)) {
            same if same == word => kept += BLANK,
            _ if is_short => kept += letters,
            longer if longer.contains(&word) => kept += &longer.replace(&word, BLANK),
            form if form.starts_with(stem) => kept += BLANK,
            _ => kept += letters,
        }
        kept += &piece[letters.len()..];
    }
    kept
}

impl Draft {
    pub fn of(list: Option<&OwnList>) -> Self {
        list.cloned().map(Self::from).unwrap_or_default()
    }

    pub fn with_line(self, line: &str, servers: &Dictionary) -> Self {
        self.with(dictionary::read_line(&Text::of(line)).entries, servers)
    }

    /// A word that it has already can still get a note.
    pub fn with(mut self, entries: Vec<Entry>, servers: &Dictionary) -> Self {
        self.language = servers.language;
        let words = self.entries.iter().map(|(word, _)| word.as_str());
        let casing = Casing::of(words.chain(entries.iter().map(|it| &*it.word)));
        let mut places: BTreeMap<String, usize> =
            self.entries.iter().map(|(it, _)| it.clone()).zip(0..).collect();
        let old_words = places.len();
        for entry in entries {
            let word = text::fold(&casing.apply(entry.word.trim()));
            let why = if !text::is_word(&word) {
                Skipped::NotLetters
            } else if word.chars().count() > limits::WORD_LETTERS {
                Skipped::TooLong
            } else if let Some(&at) = places.get(&word) {
                if at < old_words && !entry.note.is_empty() {
                    self.entries[at].1 = self.fit_note(&entry.note, servers);
                    continue;
                }
                Skipped::Repeated
            } else if places.len() == limits::OWN_LIST_WORDS {
                Skipped::ListFull
            } else if is_rude_word(&word, servers) {
                Skipped::Unsuitable
            } else {
                places.insert(word.clone(), places.len());
                let note = self.fit_note(&entry.note, servers);
                self.entries.push((word, note));
                continue;
            };
            self.skipped.push((why, entry.word.into_owned()));
        }
        self
    }

    fn fit_note(&mut self, note: &str, servers: &Dictionary) -> String {
        let mut note = text::without_towers(&text::single_spaced(note));
        if let Some((end, _)) = note.char_indices().nth(limits::NOTE_LETTERS) {
            note = format!("{}...", &note[..end]);
        }
        if !note.is_empty() && servers.is_filtered() && is_rude(&note, servers) {
            self.skipped.push((Skipped::UnsuitableNote, std::mem::take(&mut note)));
        }
        note
    }
}

/// The list after a command, which is `None` while it has no words, and the report on it.
pub fn changed(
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

/// What a word file would give.
pub fn check(
    file: Upload,
    column: Option<&Column>,
    servers: &Dictionary,
) -> Result<Preview, Refusal> {
    let document = match file {
        Upload::Typed(text) => Document::from(text.as_str()),
        Upload::File(bytes, origin) => Document::of(&bytes, &origin).map_err(unreadable)?,
    };
    let mut found = document.read_as_pasted(column);
    let Draft { mut entries, mut skipped, .. } = Draft::default().with(found.entries, servers);
    entries.sort();
    skipped.extend(found.headings.into_iter().map(|it| (Skipped::Heading, it)));
    found.columns.truncate(limits::COLUMNS_OFFERED);
    let encoding =
        if let Document::Text(_, encoding) = document { Some(encoding.name()) } else { None };
    Ok(Preview { entries, skipped, columns: found.columns, encoding })
}

/// The server's word that tries the most new letters, of those that are not on `list`. It ignores
/// the scores, so that it does not point at the secret.
pub fn probe(board: &Board, list: &Dictionary, servers: &Dictionary) -> Option<Guess> {
    let letters = |word| board.language.plain_letters(word);
    let tried: BTreeSet<char> = board.scores().flat_map(|(guess, _)| letters(guess)).collect();
    let on_list: BTreeSet<char> = list.all().flat_map(str::chars).collect();
    let new_letters = |word: &&String| {
        BTreeSet::from_iter(board.language.plain_letters(word).filter(|it| !tried.contains(it)))
            .len()
    };
    let words = servers.of_length(board.rules().length()?);
    // Words in another alphabet would tell nothing.
    if !words.iter().flat_map(|word| word.chars()).any(|it| on_list.contains(&it)) {
        return None;
    }
    let best = words.iter().filter(|word| !list.contains(word)).max_by_key(new_letters);
    best.filter(|word| new_letters(word) > 0).map(|word| Guess::Symbols(word.clone()))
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

/// A word and its note, which may be empty.
pub type Noted = (String, String);

/// What a list would be. Nothing has changed.
pub struct Preview {
    pub entries: Vec<Noted>,
    pub skipped: Vec<(Skipped, String)>,
    pub columns: Vec<(usize, String)>,
    pub encoding: Option<&'static str>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Skipped {
    NotLetters,
    TooLong,
    Unsuitable,
    UnsuitableNote,
    Repeated,
    ListFull,
    Heading,
}

pub fn no_list() -> Sentence {
    sentence!("You have no list.", tip = "Type your words after it, like this: /list cat dog")
}

pub fn with_notes(words: Vec<Line>, notes: Option<Vec<Line>>) -> Vec<Entry<'static>> {
    let mut notes = notes.into_iter().flatten().map(|Line(note)| note);
    let entry =
        |Line(word)| Entry { word: word.into(), note: notes.next().unwrap_or_default().into() };
    words.into_iter().map(entry).collect()
}

pub enum Upload {
    Typed(String),
    File(Vec<u8>, Origin),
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
#[derive(Default)]
pub struct Reading(Origin, Option<Column>);

impl Reading {
    pub fn of(
        language: Option<&str>,
        encoding: Option<&str>,
        column: Option<NonZeroUsize>,
    ) -> Self {
        let encoding = encoding.and_then(|name| Encoding::for_label(name.as_bytes()));
        Self(
            Origin { encoding, language: language.unwrap_or_default().to_owned() },
            column.map(Column::Number),
        )
    }

    pub fn check(&self, visit: &Visit, file: Vec<u8>) -> Done {
        check_list(visit, Upload::File(file, self.0.clone()), self.1.clone())
    }
}

/// Shows what a word file would give, and changes nothing.
pub fn check_list(visit: &Visit, file: Upload, column: Option<Column>) -> Done {
    let servers = visit.solver();
    let preview =
        visit.read_in_turn(move || check(file, column.as_ref(), &servers.dictionary))??;
    visit.show(|page| show_preview(page, &preview));
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_note_never_spells_its_word() {
        for (word, note, clue) in [
            ("boat", "The Boat, two boats and a lifeboat.", "The ___, two ___s and a life___."),
            ("bake", "She is BAKING.", "She is ___."),
            ("fuß", "Der Fuss", "Der ___"),
            ("an", "an ant", "___ ant"),
            ("猫", "猫が好き", "___が好き"),
        ] {
            assert_eq!(blanked(note, word, Language::ENGLISH), clue);
        }
    }
}
