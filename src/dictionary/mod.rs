//! Turns a word file into the words that may be secrets.

mod decode;
pub mod easy;
mod filter;
pub mod formats;
mod select;
mod source;
#[cfg(test)]
mod tests;
mod workbook;

pub use decode::{Origin, Text, Unreadable, read_bytes, read_text};
pub use easy::Topic;
pub use filter::{HouseRules, unsuitable_parts};
pub use formats::{Entry, read_line};
pub use select::Selection;
pub use source::{Document, Source};

use crate::base::text::Casing;
use crate::base::{Keyboard, Language, limits};
use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::ops::RangeInclusive;

const ALL_LENGTHS: LengthRange = 1..=limits::WORD_LETTERS;
const SHORT_LENGTHS: LengthRange = 3..=4;
/// With fewer short words than this, the same secrets would keep coming back.
const ENOUGH_SHORT_WORDS: usize = 100;
const ENOUGH_EASY_WORDS: usize = 50;

pub type LengthRange = RangeInclusive<usize>;

/// The lengths that a list has words of. It shows as "3 to 8, 11".
#[derive(Debug, Clone)]
pub struct KnownLengths(pub Vec<usize>);

impl KnownLengths {
    /// Three or more in a row are one run, from its first to its last. Any other is its own.
    pub fn runs(&self) -> Vec<(usize, usize)> {
        let runs = self.0.chunk_by(|a, b| a + 1 == *b).flat_map(|run| match *run {
            [first, _, .., last] => vec![(first, last)],
            _ => run.iter().map(|it| (*it, *it)).collect(),
        });
        runs.collect()
    }
}

impl fmt::Display for KnownLengths {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let runs = self.runs().into_iter().map(|(first, last)| match first == last {
            true => first.to_string(),
            false => format!("{first} to {last}"),
        });
        Vec::from_iter(runs).join(", ").fmt(f)
    }
}

/// Folded words, sorted within each length. It is never empty.
#[derive(Debug)]
pub struct Dictionary {
    by_length: BTreeMap<usize, Vec<String>>,
    usual_lengths: LengthRange,
    filtered: bool,
    pub language: Language,
    pub is_built_in: bool,
    pub casing: Casing,
    pub keyboard: Option<Keyboard>,
    /// They are reloaded with the words, and apply to names and chat too.
    pub house_rules: HouseRules,
    /// The secrets for the easy level, if there are enough.
    easy: Option<Box<Dictionary>>,
    /// Of a whole dictionary, the words that its language's built-in list has too. A solver takes them.
    pub everyday: Option<Box<Dictionary>>,
}

impl Dictionary {
    /// `None` if there are no words.
    fn of_sorted(
        words: impl IntoIterator<Item = String>,
        language: Language,
        filtered: bool,
    ) -> Option<Self> {
        let mut by_length: BTreeMap<usize, Vec<String>> = BTreeMap::new();
        for word in words {
            by_length.entry(word.chars().count()).or_default().push(word);
        }
        let casing = Casing::of(by_length.values().flatten().map(String::as_str));
        let keyboard =
            Keyboard::for_words(language, by_length.values().flatten().map(String::as_str));
        let mut dictionary = Self {
            by_length,
            usual_lengths: SHORT_LENGTHS,
            filtered,
            language,
            is_built_in: false,
            casing,
            keyboard,
            house_rules: HouseRules::default(),
            easy: None,
            everyday: None,
        };
        if dictionary.count(&SHORT_LENGTHS) < ENOUGH_SHORT_WORDS {
            dictionary.usual_lengths = ALL_LENGTHS;
        }
        (!dictionary.by_length.is_empty()).then_some(dictionary)
    }

    /// `words` are folded letters, and secrets are drawn from all of them. `None` if there are none.
    pub fn of_words<'a>(
        words: impl IntoIterator<Item = &'a str>,
        language: Language,
    ) -> Option<Self> {
        let sorted = BTreeSet::from_iter(words).into_iter().map(str::to_owned);
        Some(Self { usual_lengths: ALL_LENGTHS, ..Self::of_sorted(sorted, language, true)? })
    }

    pub fn easy(&self) -> Option<&Self> {
        self.easy.as_deref()
    }

    pub fn of_length(&self, length: usize) -> &[String] {
        self.by_length.get(&length).map_or(&[], Vec::as_slice)
    }

    /// With `None`, any of the usual lengths.
    pub fn has_length(&self, length: Option<usize>) -> bool {
        self.count(&length.map_or(self.usual_lengths.clone(), |it| it..=it)) > 0
    }

    pub fn all(&self) -> impl Iterator<Item = &str> {
        self.by_length.values().flatten().map(String::as_str)
    }

    pub fn size(&self) -> usize {
        self.count(&ALL_LENGTHS)
    }

    pub fn lengths(&self) -> KnownLengths {
        KnownLengths(self.by_length.keys().copied().collect())
    }

    /// The lengths that secrets are drawn from, unless the player asks for another.
    pub fn usual_lengths(&self) -> impl Iterator<Item = usize> {
        self.by_length.keys().copied().filter(|length| self.usual_lengths.contains(length))
    }

    pub fn contains(&self, word: &str) -> bool {
        self.of_length(word.chars().count())
            .binary_search_by(|known| known.as_str().cmp(word))
            .is_ok()
    }

    /// How it spells a folded word that it has only with other accents.
    pub fn with_accents(&self, word: &str) -> Option<&str> {
        let is_it = |known: &&String| {
            self.language.plain_letters(known).eq(self.language.plain_letters(word))
        };
        let may_differ = !self.language.facts().accents.is_empty() && !self.contains(word);
        may_differ
            .then(|| self.of_length(word.chars().count()).iter().find(is_it))?
            .map(String::as_str)
    }

    pub fn is_filtered(&self) -> bool {
        self.filtered
    }

    /// The words of `length`, or, failing that, of the usual lengths.
    pub fn pool(&self, length: Option<usize>) -> impl Iterator<Item = &String> {
        self.by_length.range(self.pool_lengths(length)).flat_map(|(_, words)| words)
    }

    pub fn pool_size(&self, length: Option<usize>) -> usize {
        self.count(&self.pool_lengths(length))
    }

    fn pool_lengths(&self, length: Option<usize>) -> LengthRange {
        match length.filter(|length| self.by_length.contains_key(length)) {
            Some(length) => length..=length,
            None => self.usual_lengths.clone(),
        }
    }

    pub fn draw(&self, length: Option<usize>, rng: &mut fastrand::Rng) -> &str {
        let index = rng.usize(..self.pool_size(length));
        self.pool(length).nth(index).expect("the index is below the count")
    }

    fn count(&self, lengths: &LengthRange) -> usize {
        self.by_length.range(lengths.clone()).map(|(_, words)| words.len()).sum()
    }
}

fn easy_words(language: Language, is_allowed: impl Fn(&str) -> bool) -> Option<Box<Dictionary>> {
    let words = easy::words(language).map(|(_, word)| word).filter(|word| is_allowed(word));
    Dictionary::of_words(words, language)
        .filter(|it| it.pool_size(None) >= ENOUGH_EASY_WORDS)
        .map(Box::new)
}
