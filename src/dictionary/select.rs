//! Decides which entries of a list may be secrets, and counts why the others may not.

use super::filter::{self, Filter};
use super::formats::{has_english_article, noun};
use super::{Entry, HouseRules, Source};
use crate::base::text::{self, Casing};
use crate::base::{Language, limits};
use std::collections::{BTreeMap, HashSet};
use std::fmt;

/// From this many entries on, a list is taken for a system list and not for someone's choice.
const LARGE_LIST: usize = 500;
const ABBREVIATIONS: &str = include_str!("../../assets/abbreviations.txt");

#[derive(Debug, Default, Clone, Copy)]
pub struct Selection {
    pub keep_capitalized: bool,
    pub no_filter: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reason {
    Heading,
    LeftOut,
    NonWord,
    NotLetters,
    TooLong,
    Capitalized,
    Abbreviation,
    Loanword,
    Unsuitable,
    Repeated,
}

impl Reason {
    pub fn explain(self) -> &'static str {
        match self {
            Self::Heading => "as headings",
            Self::LeftOut => "as other sheets or columns",
            Self::NonWord => "marked as no words",
            Self::NotLetters => "with apostrophes, digits or other marks",
            Self::TooLong => "too long",
            Self::Capitalized => "capitalized",
            Self::Abbreviation => "as abbreviations",
            Self::Loanword => "as accented loanwords",
            Self::Unsuitable => "unsuitable",
            Self::Repeated => "repeated",
        }
    }
}

/// How many there are for each reason, and the first of them.
#[derive(Debug, Default)]
pub struct Skipped(pub BTreeMap<Reason, (usize, Vec<String>)>);

impl Skipped {
    pub fn add(&mut self, reason: Reason, entry: &str) {
        let (count, named) = self.0.entry(reason).or_default();
        *count += 1;
        named.extend((*count <= limits::SKIPPED_NAMED).then(|| entry.chars().take(60).collect()));
    }
}

impl fmt::Display for Skipped {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "skipped {}", self.0.values().map(|(count, _)| count).sum::<usize>())?;
        for (index, (reason, (count, _))) in self.0.iter().enumerate() {
            write!(f, "{}{count} {}", if index == 0 { " (" } else { ", " }, reason.explain())?;
        }
        f.write_str(if self.0.is_empty() { "" } else { ")" })
    }
}

pub struct Selected {
    /// Those that may be secrets: folded, sorted and each only once.
    pub words: Vec<String>,
    /// Those that another server might use all the same. The unsuitable ones come last.
    pub spare: Vec<String>,
}

pub fn select(
    entries: &[Entry],
    &Source { selection, language, ref house_rules, .. }: &Source,
    skipped: &mut Skipped,
) -> Selected {
    let casing = Casing::of(entries.iter().map(|it| &*it.word));
    // English ones begin ordinary phrases too, so they count only where several entries have one.
    let is_english = |it: &&Entry| has_english_article(&it.word);
    let has_several = entries.iter().take(LARGE_LIST).filter(is_english).count() > 1;
    let fold = |entry: &Entry| match has_several || !entry.note.is_empty() || !is_english(&entry) {
        true => text::fold(&casing.apply(noun(&entry.word))),
        false => text::fold(&entry.word),
    };
    let mut words: Vec<(&str, String)> = entries.iter().map(|it| (&*it.word, fold(it))).collect();
    let mut spare: Vec<String> = Vec::new();
    let mut drop_where =
        |words: &mut Vec<(&str, String)>, reason, test: &dyn Fn(&str, &str) -> bool| {
            for (entry, word) in words.extract_if(.., |(entry, word)| test(entry, word)) {
                skipped.add(reason, entry);
                if reason != Reason::NotLetters {
                    spare.push(word);
                }
            }
        };
    drop_where(&mut words, Reason::NotLetters, &|_, word| !text::is_word(word));
    drop_where(&mut words, Reason::TooLong, &|_, word| word.chars().count() > limits::WORD_LETTERS);

    let facts = language.facts();
    let is_own_letter = |it: char| !it.is_ascii() && facts.keys.contains(it);
    let capitalized = words.iter().filter(|(entry, _)| entry.contains(char::is_uppercase)).count();
    if words.len() >= LARGE_LIST && capitalized * 2 < words.len() {
        if !selection.keep_capitalized {
            drop_where(&mut words, Reason::Capitalized, &|entry, word| {
                let is_noun = language != Language::ENGLISH && noun(entry) != entry;
                entry.starts_with(char::is_uppercase) && !is_noun && !word.contains(is_own_letter)
            });
        }
        // What is rare in a list is foreign to its language; what is common belongs to it.
        let is_rare = |test: fn(&str) -> bool| {
            words.iter().filter(|(_, word)| test(word)).count() * 100 < words.len()
        };
        let (accents_are_rare, vowels_are_usual) =
            (is_rare(|it| !it.is_ascii()), is_rare(lacks_vowels));
        let listed: HashSet<&str> = filter::entries(ABBREVIATIONS).collect();
        drop_where(&mut words, Reason::Abbreviation, &|entry, word| {
            word.chars().nth(1).is_none()
                || noun(entry).chars().skip(1).any(char::is_uppercase)
                || vowels_are_usual && lacks_vowels(word)
                || accents_are_rare && listed.contains(word)
        });
        let is_foreign =
            |it: char| !it.is_ascii() && !is_own_letter(it) && !facts.accents.contains(it);
        drop_where(&mut words, Reason::Loanword, &|_, it| {
            accents_are_rare && it.contains(is_foreign)
        });
    }
    if !selection.no_filter {
        let filter = Filter::for_list(|marker| words.iter().any(|(_, word)| word == marker));
        let own = HouseRules::of(language);
        drop_where(&mut words, Reason::Unsuitable, &|_, word| {
            filter.bars(word) && own.without_allowed(word) == word || own.bars(word)
        });
    }
    drop_where(&mut words, Reason::Unsuitable, &|_, word| house_rules.bars(word));

    let mut words: Vec<String> = words.into_iter().map(|(_, word)| word).collect();
    words.sort();
    for pair in words.windows(2).filter(|it| it[0] == it[1]) {
        skipped.add(Reason::Repeated, &pair[0]);
    }
    words.dedup();
    Selected { words, spare }
}

/// Whether any word list might have this entry: "cat", but also "cat's", "x-ray" and "etc.".
pub fn is_ordinary(entry: &str) -> bool {
    let mut parts = noun(entry).split(['\'', '’', '-', '.']).filter(|part| !part.is_empty());
    parts.all(text::is_word) && entry.chars().count() <= limits::WORD_LETTERS
}

fn lacks_vowels(word: &str) -> bool {
    word.is_ascii() && !word.contains(['a', 'e', 'i', 'o', 'u', 'y'])
}
