//! A player's list while it is being put together: which entries it takes, and why not the others.

use crate::base::text::{self, Casing};
use crate::base::{Language, limits, spelling};
use crate::dictionary::formats::Found;
use crate::dictionary::{self, Dictionary, Entry, Text};
use crate::game::{SpellingTest, ToSpell};
use crate::safety::{is_rude_word, obscenity_in};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// It is part of the records' format.
#[derive(Clone, Serialize, Deserialize)]
pub struct Draft {
    /// In their author's order.
    pub entries: Vec<Listed>,
    pub shows_notes: bool,
    /// Formats 1 to 3 stored their lists sorted, and dealt them at random.
    #[serde(default = "always")]
    pub is_shuffled: bool,
    #[serde(default)]
    pub language: Language,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub spelling_test: Option<SpellingTest>,
    #[serde(skip)]
    pub skipped: Vec<Skip>,
}

fn always() -> bool {
    true
}

/// Formats 1 to 3 stored it as a pair.
#[derive(Clone, Serialize, Deserialize)]
pub struct Listed {
    /// The folded letters that are scored.
    pub word: String,
    pub note: String,
    /// If its author wrote more than that.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub spelling: Option<String>,
}

impl Listed {
    pub fn written(&self) -> &str {
        self.spelling.as_ref().unwrap_or(&self.word)
    }

    pub fn bytes(&self) -> usize {
        let texts = [&self.word, &self.note].into_iter().chain(&self.spelling);
        size_of::<Self>()
            + texts.filter(|it| !it.is_empty()).map(|it| 24 + it.capacity()).sum::<usize>()
    }
}

#[derive(Clone)]
pub struct Skip {
    /// Among the entries that were offered.
    pub at: Option<usize>,
    pub entry: String,
    pub why: Skipped,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Skipped {
    NotLetters,
    TooLong,
    Unsuitable,
    /// The word is kept. It has what the note said.
    UnsuitableNote(String),
    Repeated,
    ListFull,
    Heading,
    LeftOut,
}

impl Draft {
    pub fn new(language: Language) -> Self {
        let (entries, spelling_test, skipped) = Default::default();
        Self { entries, shows_notes: false, is_shuffled: false, language, spelling_test, skipped }
    }

    /// Its words as they are written, and a note for each.
    pub fn into_words_and_notes(self) -> (Vec<String>, Vec<String>) {
        self.entries.into_iter().map(|it| (it.written().to_owned(), it.note)).unzip()
    }

    /// For one of its entries, if it is a spelling test.
    pub fn to_spell(&self, entry: &Listed) -> Option<ToSpell> {
        let test = SpellingTest { dictate: false, ..self.spelling_test? };
        let word = self.as_asked(entry).to_owned();
        Some(ToSpell { word, sentence: entry.note.clone(), language: self.language, test })
    }

    /// A spelling has no part that cannot be typed, such as the "(to)" of "(to) run".
    pub fn as_asked<'a>(&self, entry: &'a Listed) -> &'a str {
        let written = entry.written();
        match self.spelling_test.is_none() || spelling::is_playable(written) {
            true => written,
            false => spelling::split_article(self.language, written).1,
        }
    }

    pub fn with_line(self, line: &str, servers: &Dictionary) -> Self {
        let (text, language) = (Text::of(line), self.language);
        self.with_found(&dictionary::read_line(&text, language), servers)
    }

    pub fn with_found(self, found: &Found, servers: &Dictionary) -> Self {
        let mut draft = self.with(&found.entries, servers);
        for (why, all) in [(Skipped::Heading, &found.headings), (Skipped::LeftOut, &found.left_out)]
        {
            draft.skipped.extend(all.iter().map(|it| Skip {
                at: None,
                entry: it.clone(),
                why: why.clone(),
            }));
        }
        draft
    }

    /// Its entries are judged anew, since the language decides their articles and the filter.
    pub fn in_language(mut self, language: Language, servers: &Dictionary) -> Self {
        let old = std::mem::take(&mut self.entries);
        let entries =
            old.iter().map(|it| Entry { word: it.written().into(), note: (&it.note).into() });
        Self { language, ..self }.with(&Vec::from_iter(entries), servers)
    }

    /// A word that it has already can still get a note. "its" and "it's" are two words.
    pub fn with(mut self, entries: &[Entry], servers: &Dictionary) -> Self {
        let words = self.entries.iter().map(|it| it.word.as_str());
        let casing = Casing::of(words.chain(entries.iter().map(|it| &*it.word)));
        let fold = |text: &str| text::fold(&casing.apply(text));
        let mut places: BTreeMap<String, usize> =
            self.entries.iter().map(|it| fold(it.written())).zip(0..).collect();
        let old_words = self.entries.len();
        for (at, entry) in entries.iter().enumerate() {
            let written = spelling::tidy(&entry.word);
            let noun = spelling::split_article(self.language, &written).1;
            let word = fold(&spelling::without_marks(noun));
            let why = match places.get(&fold(&written)) {
                _ if !spelling::is_playable(noun) => Some(Skipped::NotLetters),
                _ if word.chars().count() > limits::WORD_LETTERS => Some(Skipped::TooLong),
                Some(&place) if place < old_words && !entry.note.is_empty() => {
                    self.set_note(place, &entry.note, servers)
                }
                Some(_) => Some(Skipped::Repeated),
                None if self.entries.len() >= limits::OWN_LIST_WORDS => Some(Skipped::ListFull),
                None if is_rude_word(noun, self.language, servers) => Some(Skipped::Unsuitable),
                None => {
                    let place = self.entries.len();
                    places.insert(fold(&written), place);
                    let spelling = (written != word).then_some(written);
                    self.entries.push(Listed { word, note: String::new(), spelling });
                    self.set_note(place, &entry.note, servers)
                }
            };
            self.skipped.extend(why.map(|why| Skip {
                at: Some(at),
                entry: entry.word.to_string(),
                why,
            }));
        }
        self
    }

    fn set_note(&mut self, place: usize, note: &str, servers: &Dictionary) -> Option<Skipped> {
        let note = fit_note(note);
        let is_checked = !note.is_empty() && servers.is_filtered();
        let obscenity = is_checked.then(|| obscenity_in(&note, self.language, servers)).flatten();
        if obscenity.is_none() {
            self.entries[place].note = note;
        }
        obscenity.map(Skipped::UnsuitableNote)
    }
}

pub fn fit_note(note: &str) -> String {
    let note = text::without_towers(&text::single_spaced(note));
    match note.char_indices().nth(limits::NOTE_LETTERS) {
        Some((end, _)) => format!("{}...", &note[..end]),
        None => note,
    }
}
