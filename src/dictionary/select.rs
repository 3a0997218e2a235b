//! Decides which entries of a list may be secrets, and counts why the others may not.

use super::filter::{self, Filter};
use super::formats::{has_english_article, noun};
use super::{Entry, HouseRules, Source};
use crate::base::limits;
use crate::base::text::{self, Casing};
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
    NonWord,
    NotLetters,
    TooLong,
    Capitalized,
    Abbreviation,
    Loanword,
    Unsuitable,
    Repeated,
}

#[derive(Debug, Default)]
pub struct Skipped(BTreeMap<Reason, usize>);

impl Skipped {
    pub fn add(&mut self, reason: Reason, count: usize) {
        if count > 0 {
            *self.0.entry(reason).or_default() += count;
        }
    }
}

impl fmt::Display for Skipped {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "skipped {}", self.0.values().sum::<usize>())?;
        for (index, (reason, count)) in self.0.iter().enumerate() {
            let why = match reason {
                Reason::Heading => "as headings",
                Reason::NonWord => "marked as no words",
                Reason::NotLetters => "with apostrophes, digits or other marks",
                Reason::TooLong => "too long",
                Reason::Capitalized => "capitalized",
                Reason::Abbreviation => "as abbreviations",
                Reason::Loanword => "as accented loanwords",
                Reason::Unsuitable => "unsuitable",
                Reason::Repeated => "repeated",
            };
            write!(f, "{}{count} {why}", if index == 0 { " (" } else { ", " })?;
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
            for (_, word) in words.extract_if(.., |(entry, word)| test(entry, word)) {
                skipped.add(reason, 1);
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
                let is_common_noun = noun(entry) != entry || word.contains(is_own_letter);
                entry.starts_with(char::is_uppercase) && !is_common_noun
            });
        }
        // What is rare in a list is foreign to its language; what is common belongs to it.
        let is_rare = |test: fn(&str) -> bool| {
            words.iter().filter(|(_, word)| test(word)).count() * 100 < words.len()
        };
        let (accents_are_rare, vowels_are_usual) = (is_rare(is_accented), is_rare(lacks_vowels));
        let listed: HashSet<&str> = match accents_are_rare {
            true => filter::entries(ABBREVIATIONS).collect(),
            false => HashSet::new(),
        };
        drop_where(&mut words, Reason::Abbreviation, &|entry, word| {
            word.chars().nth(1).is_none()
                || noun(entry).chars().skip(1).any(char::is_uppercase)
                || vowels_are_usual && lacks_vowels(word)
                || listed.contains(word)
        });
        drop_where(&mut words, Reason::Loanword, &|_, word| {
            accents_are_rare
                && word.contains(|it| {
                    !char::is_ascii(&it) && !is_own_letter(it) && !facts.accents.contains(it)
                })
        });
    }
    if !selection.no_filter {
        let filter = Filter::for_list(|marker| words.iter().any(|(_, word)| word == marker));
        let own = HouseRules::of(language);
        drop_where(&mut words, Reason::Unsuitable, &|_, word| {
            filter.bars(word) && !own.allows(word) || own.bars(word)
        });
    }
    drop_where(&mut words, Reason::Unsuitable, &|_, word| house_rules.bars(word));

    let mut words: Vec<String> = words.into_iter().map(|(_, word)| word).collect();
    let before = words.len();
    words.sort();
    words.dedup();
    skipped.add(Reason::Repeated, before - words.len());
    Selected { words, spare }
}

/// Whether any word list might have this entry: "cat", but also "cat's", "x-ray" and "etc.".
pub fn is_ordinary(entry: &str) -> bool {
    let mut parts = noun(entry).split(['\'', '’', '-', '.']).filter(|part| !part.is_empty());
    parts.all(text::is_word) && entry.chars().count() <= limits::WORD_LETTERS
}

fn is_accented(word: &str) -> bool {
    !word.is_ascii()
}

fn lacks_vowels(word: &str) -> bool {
    word.is_ascii() && !word.contains(['a', 'e', 'i', 'o', 'u', 'y'])
}
