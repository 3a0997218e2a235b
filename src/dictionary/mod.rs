//! Turns a word file into the words that may be secrets.

mod decode;
pub mod easy;
mod filter;
mod formats;
mod select;
#[cfg(test)]
mod tests;

pub use decode::{read_text, text_of};
pub use filter::is_unsuitable;
pub use formats::{entries_of_line, entries_of_text};
pub use select::{Selection, is_letters};

use crate::base::limits;
use anyhow::{Context, bail};
use select::{Reason, Skipped};
use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::ops::RangeInclusive;
use std::path::PathBuf;

const BUILT_IN: &str = include_str!("../../assets/words.txt");
const SHORT_LENGTHS: LengthRange = 3..=4;
/// With fewer short words than this, the same secrets would keep coming back.
const ENOUGH_SHORT_WORDS: usize = 100;
const ENOUGH_EASY_WORDS: usize = 50;

pub type LengthRange = RangeInclusive<usize>;

/// The lengths that a list has words of. It shows as "3 to 8, 11".
#[derive(Debug, Clone)]
pub struct KnownLengths(pub Vec<usize>);

impl fmt::Display for KnownLengths {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let runs = self.0.chunk_by(|a, b| a + 1 == *b).map(|run| match run {
            [first, _, .., last] => format!("{first} to {last}"),
            _ => run.iter().map(usize::to_string).collect::<Vec<_>>().join(", "),
        });
        runs.collect::<Vec<_>>().join(", ").fmt(f)
    }
}

/// Where the words come from.
#[derive(Debug, Default, Clone)]
pub struct Source {
    /// `None` is the built-in list.
    pub file: Option<PathBuf>,
    pub selection: Selection,
    /// The lengths that secrets have unless the player asks for another.
    pub lengths: Option<LengthRange>,
}

impl Source {
    /// The error is one line that names the file and the cause.
    pub fn load(&self) -> anyhow::Result<Dictionary> {
        let name = self.file.as_ref().map_or("the built-in list".into(), |it| it.to_string_lossy());
        let (dictionary, skipped) = self.read().with_context(|| format!("cannot use {name}"))?;
        log::info!("{name}: kept {} words, {skipped}", dictionary.all().count());
        Ok(dictionary)
    }

    /// A pipe gives its words once, and opening it again could wait for ever.
    pub fn reload(&self) -> anyhow::Result<Dictionary> {
        if let Some(path) = &self.file
            && path.metadata().is_ok_and(|file| !file.is_file())
        {
            bail!("cannot read {} again: it is not a regular file", path.display());
        }
        self.load()
    }

    fn read(&self) -> anyhow::Result<(Dictionary, Skipped)> {
        let text = match &self.file {
            None => BUILT_IN.to_owned(),
            Some(path) => read_text(path, limits::DICTIONARY_BYTES)?,
        };
        let (mut dictionary, skipped) = Dictionary::parse(&text, self.selection)?;
        if let Some(lengths) = &self.lengths {
            if dictionary.count(lengths) == 0 {
                bail!("it has no words of that length, only of {}", dictionary.lengths());
            }
            dictionary.usual_lengths = lengths.clone();
        }
        dictionary.easy = easy_words(|word| {
            (self.file.is_none() || dictionary.contains(word))
                && self.lengths.as_ref().is_none_or(|lengths| lengths.contains(&word.len()))
        });
        Ok((dictionary, skipped))
    }
}

/// Folded words, sorted within each length. It is never empty.
#[derive(Debug)]
pub struct Dictionary {
    by_length: BTreeMap<usize, Vec<String>>,
    usual_lengths: LengthRange,
    filtered: bool,
    /// The secrets for the easy level, if there are enough.
    easy: Option<Box<Dictionary>>,
}

impl Dictionary {
    fn parse(text: &str, selection: Selection) -> anyhow::Result<(Self, Skipped)> {
        if formats::most_entries(text) > limits::DICTIONARY_ENTRIES {
            bail!("it is too large (over {} words or lines)", limits::DICTIONARY_ENTRIES);
        }
        let found = formats::entries(text);
        let mut skipped = Skipped::default();
        skipped.add(Reason::Heading, found.headings);
        let mut by_length: BTreeMap<usize, Vec<String>> = BTreeMap::new();
        for word in select::select(&found.entries, selection, &mut skipped) {
            by_length.entry(word.chars().count()).or_default().push(word);
        }
        if by_length.is_empty() {
            bail!("it has no words that can be secrets; {skipped}");
        }
        let filtered = !selection.no_filter;
        let mut dictionary = Self { by_length, usual_lengths: SHORT_LENGTHS, filtered, easy: None };
        if dictionary.count(&SHORT_LENGTHS) < ENOUGH_SHORT_WORDS {
            dictionary.usual_lengths = 1..=limits::WORD_LETTERS;
        }
        Ok((dictionary, skipped))
    }

    #[cfg(fuzzing)]
    pub fn of_bytes(bytes: &[u8]) -> Option<Self> {
        let text = text_of(bytes)?;
        Self::parse(&text, Selection { keep_capitalized: false, no_filter: true })
            .ok()
            .map(|it| it.0)
    }

    #[cfg(test)]
    pub fn of(text: &str) -> Self {
        let dictionary = Self::parse(text, Selection::default()).expect("a test's word list").0;
        Self { easy: easy_words(|word| dictionary.contains(word)), ..dictionary }
    }

    /// `words` are folded letters, and secrets are drawn from all of them. `None` if there are none.
    pub fn of_words<'a>(words: impl IntoIterator<Item = &'a str>) -> Option<Self> {
        let mut by_length: BTreeMap<usize, Vec<String>> = BTreeMap::new();
        for word in BTreeSet::from_iter(words) {
            by_length.entry(word.chars().count()).or_default().push(word.to_owned());
        }
        let usual_lengths = 1..=limits::WORD_LETTERS;
        (!by_length.is_empty()).then_some(Self {
            by_length,
            usual_lengths,
            filtered: true,
            easy: None,
        })
    }

    pub fn easy(&self) -> Option<&Self> {
        self.easy.as_deref()
    }

    pub fn of_length(&self, length: usize) -> &[String] {
        self.by_length.get(&length).map_or(&[], Vec::as_slice)
    }

    pub fn all(&self) -> impl Iterator<Item = &str> {
        self.by_length.values().flatten().map(String::as_str)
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

fn easy_words(is_allowed: impl Fn(&str) -> bool) -> Option<Box<Dictionary>> {
    let words = easy::words().map(|(_, word)| word).filter(|word| is_allowed(word));
    Dictionary::of_words(words).filter(|it| it.pool_size(None) >= ENOUGH_EASY_WORDS).map(Box::new)
}
