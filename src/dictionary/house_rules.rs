//! The operator's own additions to the filter, and exceptions from it.

use super::read_text;
use crate::base::{limits, text};
use aho_corasick::AhoCorasick;
use anyhow::{Context, ensure};
use std::collections::HashSet;
use std::path::Path;

#[derive(Debug, Default, Clone)]
pub struct HouseRules {
    barred: Option<AhoCorasick>,
    allowed: HashSet<String>,
}

impl HouseRules {
    pub fn read(path: &Path) -> anyhow::Result<Self> {
        let read = || Self::parse(&read_text(path, limits::FILTER_WORDS_BYTES)?);
        read().with_context(|| format!("cannot use {}", path.display()))
    }

    pub fn parse(list: &str) -> anyhow::Result<Self> {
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
            barred.extend([" ", ""].map(|gap| [start, &words.join(gap), end].concat()));
        }
        Ok(Self { barred: Some(AhoCorasick::new(barred)?), allowed })
    }

    pub fn bars(&self, folded: &str) -> bool {
        let spaced = || [" ", &words(&self.without_allowed(folded)).join(" "), " "].concat();
        self.barred.as_ref().is_some_and(|barred| barred.is_match(&spaced()))
    }

    pub fn without_allowed(&self, text: &str) -> String {
        let is_allowed = |run: &&str| self.allowed.contains(&text::fold(run));
        runs(text).filter(|run| !is_allowed(run)).collect()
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
