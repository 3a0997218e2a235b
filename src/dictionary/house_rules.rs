//! Additions to the English filter, and exceptions from it: the operator's, or a language's.

use super::read_text;
use crate::base::language::{Language, PerLanguage};
use crate::base::{limits, text};
use aho_corasick::AhoCorasick;
use anyhow::{Context, ensure};
use std::collections::HashSet;
use std::path::Path;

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
        let plain = || self.language.plain(&self.without_allowed(folded));
        let spaced = || [" ", &words(&plain()).join(" "), " "].concat();
        self.barred.as_ref().is_some_and(|barred| barred.is_match(&spaced()))
    }

    pub fn allows(&self, folded: &str) -> bool {
        self.allowed.contains(folded)
    }

    pub fn without_allowed(&self, text: &str) -> String {
        runs(text).filter(|run| !self.allows(&text::fold(run))).collect()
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
