//! Changing a player's own list, and what is shown of it.

mod preview;

pub use preview::{ReadAs, Reading, check_file, check_list, check_words};

use crate::base::{Language, limits, spelling};
use crate::dictionary::{Dictionary, Entry};
use crate::game::SpellingTest;
use crate::say::{LanguageCode, Line, Page, Sentence, quoted};
use crate::words::{Draft, Listed, OwnWords, Skip, Skipped};
use preview::Preview;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use ts_rs::TS;

#[derive(Serialize, TS)]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum ListMessage {
    Words(WordList),
}

#[derive(Default, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct WordList {
    words: Vec<String>,
    /// One for each word.
    notes: Vec<String>,
    show_notes: bool,
    shuffle: bool,
    language: &'static str,
    spelling: Option<SpellingTest>,
    #[serde(flatten)]
    preview: Preview,
    text: String,
}

impl WordList {
    fn of(list: Draft, text: String) -> Self {
        let (show_notes, shuffle, language) =
            (list.shows_notes, list.is_shuffled, list.language.code());
        let spelling = list.spelling_test;
        let (words, notes) = list.into_words_and_notes();
        Self { words, notes, show_notes, shuffle, language, spelling, text, ..Self::default() }
    }
}

pub fn show_list(page: &mut Page, list: Draft, servers: Language) {
    match list.entries.len() {
        0 => page.say(no_list()),
        n => say!(page, "Your list has {n} word:" | "Your list has {n} words:", n = n),
    }
    // As it would be typed.
    let gap = spelling::gap_between(list.entries.iter().map(Listed::written));
    for run in list.entries.chunk_by(|one, next| one.note.is_empty() && next.note.is_empty()) {
        let words = Vec::from_iter(run.iter().map(Listed::written)).join(gap);
        match &run[0].note {
            note if note.is_empty() => page.line(words),
            note => page.line(format!("{words} - {note}")),
        }
    }
    if list.language != servers {
        page.say(its_language(list.language));
    }
    page.say(list.spelling_test.map(about_spelling).unwrap_or_default());
    page.json(|text| ListMessage::Words(WordList::of(list, text)));
}

pub fn its_language(language: Language) -> Sentence {
    sentence!(
        "The list's language: {name}.",
        name = Sentence::key(language.facts().english_name.clone())
    )
}

pub fn what_was_skipped(Draft { skipped, language, .. }: &Draft) -> Sentence {
    let mut by_reason: BTreeMap<&Skipped, Vec<&str>> = BTreeMap::new();
    for Skip { why, entry, .. } in skipped {
        by_reason.entry(why).or_default().push(entry);
    }
    let mut all = Sentence::Nothing;
    for (why, entries) in by_reason {
        let (named, others) = entries.split_at(entries.len().min(limits::SKIPPED_NAMED));
        let more = (!others.is_empty()).then(|| sentence!("and {n} more" | _, n = others.len()));
        let entries = Sentence::list(named.iter().map(|entry| quoted(entry)).chain(more));
        all = all.then(match why {
            Skipped::UnsuitableNote(word) => sentence!(
                "I kept {entries}, but not the note, since it has {word}.",
                entries,
                word = quoted(word)
            ),
            _ => sentence!("I skipped {entries} ({why}).", entries, why = reason(why)),
        });
    }
    let is_filtered =
        skipped.iter().any(|it| it.why == Skipped::Unsuitable) && *language == Language::ENGLISH;
    let tip = sentence!("For words of another language, first type a line like: /list language fr");
    all.then(is_filtered.then(|| tip.only_in_terminal()))
}

fn reason(why: &Skipped) -> Sentence {
    match why {
        Skipped::NotLetters => sentence!("not only letters"),
        Skipped::TooLong => sentence!("over {most} letters", most = limits::WORD_LETTERS),
        Skipped::Unsuitable => sentence!("unsuitable"),
        Skipped::UnsuitableNote(word) => sentence!("the note has {word}", word = quoted(word)),
        Skipped::Repeated => sentence!("already in the list"),
        Skipped::ListFull => {
            sentence!("the list is full at {most} words", most = limits::OWN_LIST_WORDS)
        }
        Skipped::Heading => sentence!("a heading or a remark"),
        Skipped::LeftOut => sentence!("another sheet or column"),
    }
}

/// The words after a command, and the report on them.
pub fn after_change(
    old: &OwnWords,
    change: ListChange,
    servers: &Dictionary,
) -> (OwnWords, Sentence) {
    let mut list = old.draft(servers.language);
    let report = match change {
        ListChange::Off => {
            return (
                OwnWords::None,
                sentence!("The list is off. The secrets are my own words again."),
            );
        }
        ListChange::Notes(_) | ListChange::Shuffle(_) | ListChange::Spelling(..)
            if list.entries.is_empty() =>
        {
            no_list()
        }
        ListChange::Notes(is_on) => {
            list.shows_notes = is_on;
            about_notes(&list)
        }
        ListChange::Shuffle(is_on) => {
            list.is_shuffled = is_on;
            match is_on {
                true => sentence!("New rounds take your words in a mixed order."),
                false => sentence!("New rounds take your words in your order."),
            }
        }
        ListChange::Spelling(setting, is_on) => {
            list.spelling_test = setting.apply(list.spelling_test, is_on);
            list.spelling_test
                .map_or_else(|| sentence!("New rounds are the guessing game."), about_spelling)
        }
        ListChange::Language(language) => {
            list = list.in_language(language, servers);
            let next = sentence!("Now type your words after /list or /puzzle.").only_in_terminal();
            its_language(language)
                .then(what_was_skipped(&list))
                .then(list.entries.is_empty().then_some(next))
        }
        ListChange::Add(line) => {
            let before = list.entries.len();
            list = list.with_line(&line, servers);
            what_was_kept(&list, before)
        }
        ListChange::Load(saved) => {
            list = saved;
            what_was_kept(&list, 0)
        }
        ListChange::Replace(given) => {
            list = given.draft(old, servers);
            what_was_kept(&list, 0)
        }
    };
    (OwnWords::of(list, servers.language), report)
}

pub fn about_spelling(SpellingTest { capitals, dictate, repeat }: SpellingTest) -> Sentence {
    sentence!("This is a spelling test.")
        .and(if capitals {
            sentence!("Capitals count.")
        } else {
            sentence!("Capitals don't count.")
        })
        .and(if repeat {
            sentence!("Missed words come back.")
        } else {
            sentence!("Missed words don't come back.")
        })
        .then(dictate.then(|| sentence!("In a lesson, you read each word out.")))
}

fn about_notes(list: &Draft) -> Sentence {
    match list.entries.iter().filter(|it| !it.note.is_empty()).count() {
        _ if !list.shows_notes => sentence!("New rounds show no notes."),
        0 => sentence!(
            "New rounds show notes, but no word has one yet.",
            tip = "Add one like this: /list gloomy - dark, sad"
        ),
        notes => sentence!(
            "New rounds show the word's note as a clue. You have {n} note."
                | "New rounds show the word's note as a clue. You have {n} notes.",
            n = notes
        ),
    }
}

/// It had so many words `before`.
fn what_was_kept(list: &Draft, before: usize) -> Sentence {
    let total = list.entries.len();
    let has_hidden_notes = !list.shows_notes
        && list.spelling_test.is_none()
        && list.entries.iter().any(|it| !it.note.is_empty());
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
    kept.then(what_was_skipped(list)).then(tips)
}

pub enum ListChange {
    Add(String),
    Replace(GivenList),
    /// One that a class has saved.
    Load(Draft),
    Notes(bool),
    Shuffle(bool),
    Spelling(SpellingSetting, bool),
    Language(Language),
    Off,
}

#[derive(Clone, Copy)]
pub enum SpellingSetting {
    Itself,
    Capitals,
    Dictate,
    Repeat,
}

impl SpellingSetting {
    /// Of two words such as "capitals on".
    pub fn read(typed: &str) -> Option<(Self, bool)> {
        let typed = typed.to_lowercase();
        let [name, state @ ("on" | "off")] = Vec::from_iter(typed.split_whitespace())[..] else {
            return None;
        };
        let setting = match name {
            "spelling" => Self::Itself,
            "capitals" => Self::Capitals,
            "dictate" => Self::Dictate,
            "repeat" => Self::Repeat,
            _ => return None,
        };
        Some((setting, state == "on"))
    }

    /// The others mean nothing without the first, so they bring it.
    pub fn apply(self, old: Option<SpellingTest>, is_on: bool) -> Option<SpellingTest> {
        let test = old.unwrap_or_default();
        match self {
            Self::Itself => is_on.then_some(test),
            Self::Capitals => Some(SpellingTest { capitals: is_on, ..test }),
            Self::Dictate => Some(SpellingTest { dictate: is_on, ..test }),
            Self::Repeat => Some(SpellingTest { repeat: is_on, ..test }),
        }
    }
}

/// A whole list, as a page sends it.
#[derive(Default, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(optional_fields = nullable)]
pub struct GivenList {
    pub words: Option<Vec<Line>>,
    /// One for each word.
    pub notes: Option<Vec<Line>>,
    pub show_notes: Option<bool>,
    pub shuffle: Option<bool>,
    pub language: Option<LanguageCode>,
    pub spelling: Option<SpellingTest>,
}

impl GivenList {
    /// `None` if it only asks to see the list.
    pub fn change(self) -> Option<ListChange> {
        match &self.words {
            None => self.language.map(|it| ListChange::Language(it.0)),
            Some(words) if words.is_empty() => Some(ListChange::Off),
            Some(_) => Some(ListChange::Replace(self)),
        }
    }

    fn entries(&self) -> Vec<Entry<'_>> {
        let mut notes = self.notes.iter().flatten().map(|it| &**it);
        let words = self.words.iter().flatten();
        words
            .map(|word| Entry { word: (**word).into(), note: notes.next().unwrap_or("").into() })
            .collect()
    }

    /// If it names no language, it has the one that waits for words, or else the server's.
    pub fn draft(&self, old: &OwnWords, servers: &Dictionary) -> Draft {
        let usual = if let OwnWords::Awaited(it) = old { *it } else { servers.language };
        let (shows_notes, is_shuffled) =
            (self.show_notes == Some(true), self.shuffle == Some(true));
        let empty = Draft::new(self.language.map_or(usual, |it| it.0));
        Draft { shows_notes, is_shuffled, spelling_test: self.spelling, ..empty }
            .with(&self.entries(), servers)
    }
}

fn no_list() -> Sentence {
    sentence!("You have no list.", tip = "Type your words after it, like this: /list cat dog")
}
