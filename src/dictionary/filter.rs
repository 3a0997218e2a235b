//! Recognises obscenities and slurs, by the English list and by the operator's or a language's own.

use super::read_text;
use crate::base::{Language, PerLanguage, limits, text};
use aho_corasick::AhoCorasick;
use anyhow::{Context, ensure};
use std::collections::HashSet;
use std::path::Path;
use std::sync::LazyLock;

// It matches whole words and listed stems, so that "class" and "cockatoo" pass.

const LIST: &str = include_str!("../../assets/languages/en/unsuitable.txt");

pub struct Filter {
    barred: AhoCorasick,
    innocent: AhoCorasick,
}

impl Filter {
    /// A filter for one word list. `has` tells its language by the words that it contains.
    pub fn for_list(has: impl Fn(&str) -> bool) -> Self {
        let (mut barred, mut innocent) = (Vec::new(), Vec::new());
        let mut applies = true;
        for entry in entries(LIST) {
            if let Some(marker) = entry.strip_prefix('[') {
                applies = has(marker.trim_end_matches(']'));
            } else if let Some(exception) = entry.strip_prefix('!') {
                innocent.extend(patterns(exception));
            } else if applies {
                barred.extend(patterns(entry));
            }
        }
        let matcher = |patterns| AhoCorasick::new(patterns).expect("the built-in list is small");
        Self { barred: matcher(barred), innocent: matcher(innocent) }
    }

    /// `word` must be folded.
    pub fn bars(&self, word: &str) -> bool {
        let anchored = ["^", word, "$"].concat();
        self.barred.is_match(&anchored) && !self.innocent.is_match(&anchored)
    }
}

/// Each part of a folded word that is unsuitable in any language, between the rest of the word.
pub fn unsuitable_parts(word: &str) -> Vec<(&str, &str, &str)> {
    static FILTER: LazyLock<Filter> = LazyLock::new(|| Filter::for_list(|_| false));
    if !FILTER.bars(word) {
        return Vec::new();
    }
    let anchored = ["^", word, "$"].concat();
    let in_word = |at: usize| at.saturating_sub(1).min(word.len());
    let places = FILTER.barred.find_overlapping_iter(&anchored);
    let places = places.map(|it| (in_word(it.start()), in_word(it.end())));
    places.map(|(start, end)| (&word[..start], &word[start..end], &word[end..])).collect()
}

/// The entries of a list in `assets/`.
pub fn entries(list: &str) -> impl Iterator<Item = &str> {
    list.lines().filter(|line| !line.starts_with('#')).flat_map(str::split_whitespace)
}

fn patterns(entry: &str) -> Vec<String> {
    let start = if entry.starts_with('*') { "" } else { "^" };
    let ends: &[&str] = match entry.chars().last() {
        Some('*') => &[""],
        // "assess" is no plural of "asses".
        Some('s') => &["$"],
        _ => &["$", "s$"],
    };
    ends.iter().map(|end| [start, entry.trim_matches('*'), end].concat()).collect()
}

#[derive(Debug, Default, Clone)]
pub struct HouseRules {
    barred: Option<AhoCorasick>,
    allowed: HashSet<String>,
    /// Its accents make no difference to what is barred.
    language: Language,
}

impl HouseRules {
    pub fn read(path: &Path) -> anyhow::Result<Self> {
        let read = || Self::parse(&read_text(path, limits::FILTER_WORDS_BYTES)?);
        read().with_context(|| format!("cannot use {}", path.display()))
    }

    pub fn of(language: Language) -> &'static Self {
        static RULES: PerLanguage<HouseRules> = PerLanguage::new();
        RULES.get_or_init(language, || match language {
            Language::ENGLISH => Self::default(),
            _ => Self::parse_in(language, language.file("unsuitable.txt"))
                .expect("a test reads each one"),
        })
    }

    pub fn parse(list: &str) -> anyhow::Result<Self> {
        Self::parse_in(Language::ENGLISH, list)
    }

    fn parse_in(language: Language, list: &str) -> anyhow::Result<Self> {
        let (mut barred, mut allowed) = (Vec::new(), HashSet::new());
        let lines = list.split(['\n', '\r']).filter_map(|line| line.split('#').next());
        let entries = lines.flat_map(|line| line.split([',', ';', '\t'])).map(text::unquote);
        for entry in entries.filter(|entry| !entry.is_empty()).map(text::fold) {
            let words = words(&entry);
            ensure!(!words.is_empty(), "{entry:?} has no letter or digit");
            if entry.starts_with('!') {
                allowed.extend(words.into_iter().map(str::to_owned));
                continue;
            }
            let start = if entry.starts_with('*') && !entry.starts_with("* ") { "" } else { " " };
            let end = if entry.ends_with('*') { "" } else { " " };
            // A name has no spaces.
            barred.extend(
                [" ", ""].map(|gap| [start, &language.plain(&words.join(gap)), end].concat()),
            );
        }
        Ok(Self { barred: Some(AhoCorasick::new(barred)?), allowed, language })
    }

    pub fn bars(&self, folded: &str) -> bool {
        self.bars_by_entry_of(0, folded)
    }

    /// By an entry that has at least so many characters.
    pub fn bars_by_entry_of(&self, least: usize, folded: &str) -> bool {
        let Some(barred) = &self.barred else { return false };
        let plain = self.language.plain(&self.without_allowed(folded));
        let spaced = [" ", &words(&plain).join(" "), " "].concat();
        let mut finds = barred.find_overlapping_iter(&spaced);
        finds.any(|it| spaced[it.range()].trim().chars().count() >= least)
    }

    pub fn without_allowed(&self, text: &str) -> String {
        runs(text).filter(|run| !self.allowed.contains(&text::fold(run))).collect()
    }
}

/// Letters, digits and all else, each in runs of their own.
fn runs(text: &str) -> impl Iterator<Item = &str> {
    let kind = |c: char| (text::is_letter(c), c.is_numeric());
    let mut rest = text;
    std::iter::from_fn(move || {
        let first = kind(rest.chars().next()?);
        let run;
        (run, rest) = rest.split_at(rest.find(|c| kind(c) != first).unwrap_or(rest.len()));
        Some(run)
    })
}

fn words(text: &str) -> Vec<&str> {
    runs(text)
        .filter(|run| run.starts_with(|c: char| text::is_letter(c) || c.is_numeric()))
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn entries_are_words_phrases_stems_or_exceptions() {
        let rules =
            HouseRules::parse("# Ours\r\nZIT, \"poo head\"\r\n* 6 7\nsmell*\n!smelling # fine")
                .unwrap();
        for barred in ["a zit!", "zit2", "poo-head", "poohead", "67", "so smelly"] {
            assert!(rules.bars(barred), "{barred}");
        }
        for fine in ["zither", "my head", "167", "smelling", "ours", "fine"] {
            assert!(!rules.bars(fine), "{fine}");
        }
        assert!(HouseRules::parse("***").is_err());
    }
}
