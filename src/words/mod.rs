//! A teacher's or a learner's own words as the secrets, and how guesses at them are typed.

mod deck;

pub use deck::{Deck, SavedDeck};

use crate::base::text::{self, Casing};
use crate::base::{Keyboard, Language, limits};
use crate::dictionary::{self, Dictionary, Entry, Text};
use crate::game::{Board, Guess, Rules, Theme};
use crate::safety::{is_rude_word, obscenity_in};
use crate::solver::Solver;
use serde::{Deserialize, Serialize};
use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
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
            } else if is_rude_word(&word, self.language, servers) {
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
        if !note.is_empty()
            && servers.is_filtered()
            && obscenity_in(&note, self.language, servers).is_some()
        {
            self.skipped.push((Skipped::UnsuitableNote, std::mem::take(&mut note)));
        }
        note
    }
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

/// A word and its note, which may be empty.
pub type Noted = (String, String);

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

/// What was typed, with a capital I as the language of the secrets has it.
/// The server's words are behind a shared lock, which most guesses then never take.
pub fn respell<'a>(
    list: Option<&OwnList>,
    typed: &'a str,
    servers: impl Fn() -> Arc<Solver>,
) -> Cow<'a, str> {
    match typed.contains('I') {
        true => list.map_or_else(servers, |it| it.solver.clone()).dictionary.casing.apply(typed),
        false => typed.into(),
    }
}

/// `None` for digits and numbers, and for words that need the device's own.
pub fn keyboard(list: Option<&OwnList>, board: &Board, servers: &Dictionary) -> Option<Keyboard> {
    let words = list.filter(|_| board.is_on_list()).map_or(servers, |it| &it.solver.dictionary);
    words.keyboard.clone().filter(|_| matches!(board.rules(), Rules::Word(_)))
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
