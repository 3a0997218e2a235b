//! A hunspell `.dic` file: a count, and then stems with flags that the `.aff` file explains.

use super::head::forms_of;
use super::{Found, lines, pieces};
use crate::base::{Language, limits};
use crate::dictionary::decode;
use anyhow::Context;
use encoding_rs::{Encoding, UTF_8};
use std::collections::HashSet;
use std::path::Path;

/// What an `.aff` file says about which stems are words.
#[derive(Default)]
pub struct Affixes {
    /// The name of the encoding of both files.
    label: Option<String>,
    style: FlagStyle,
    /// For each set of flags that a stem may give by its number, whether that makes it a word.
    aliases: Vec<bool>,
    /// Of misspellings, and of parts that occur only in compounds.
    never_alone: HashSet<String>,
    needs_affix: HashSet<String>,
    /// Of affixes that change nothing. French stems all need an affix, and most have such a one.
    empty_affixes: HashSet<String>,
}

#[derive(Default, Clone, Copy)]
enum FlagStyle {
    #[default]
    Letters,
    Pairs,
    Numbers,
}

pub fn read<'a>(text: &'a str, affixes: Option<&Affixes>) -> Option<Found<'a>> {
    let mut lines = lines(text);
    let count = lines.next()?.split('#').next()?;
    if count.trim().parse::<u64>().is_err() || affixes.is_none() && !has_flags(text) {
        return None;
    }
    let mut found = Found::default();
    // Indented lines are comments.
    for (stem, flags) in lines.filter(|line| !line.starts_with('\t')).map(stem_and_flags) {
        if affixes.is_some_and(|affixes| !affixes.is_word(flags)) {
            found.non_words.push(stem);
        } else if !stem.is_empty() {
            found.entries.push(stem.into());
        }
    }
    Some(found)
}

/// The slash of "teach/teacher" is a school's.
fn has_flags(text: &str) -> bool {
    pieces(text).any(|entry| entry.contains('/') && forms_of(entry, Language::ENGLISH).is_none())
}

/// Notes follow after a tab, or after a space if they are like "po:noun".
fn stem_and_flags(line: &str) -> (&str, &str) {
    let entry = line.trim().split('\t').next().unwrap_or_default();
    let entry = match entry.split_once(' ') {
        Some((entry, notes)) if notes.contains(':') => entry,
        _ => entry,
    };
    match entry.split_once('/') {
        // The slash belongs to the word.
        Some((start, _)) if start.ends_with('\\') => (entry, ""),
        Some((stem, flags)) => (stem.trim(), flags.split(' ').next().unwrap_or_default()),
        None => (entry.trim(), ""),
    }
}

impl Affixes {
    /// `None` unless `path` is a `.dic` file that has an `.aff` file beside it.
    pub fn beside(path: &Path) -> anyhow::Result<Option<Self>> {
        let beside = path.with_extension("aff");
        if path.extension().is_none_or(|extension| extension != "dic") || !beside.exists() {
            return Ok(None);
        }
        let bytes = decode::read_bytes(&beside, limits::DICTIONARY_BYTES)
            .with_context(|| format!("cannot read {}", beside.display()))?;
        // The line that names the encoding is ASCII, and flags need not be.
        let draft = Self::parse(&UTF_8.decode(&bytes).0);
        Ok(Some(match draft.encoding() {
            Ok(Some(encoding)) if encoding != UTF_8 => Self::parse(&encoding.decode(&bytes).0),
            _ => draft,
        }))
    }

    pub fn encoding(&self) -> anyhow::Result<Option<&'static Encoding>> {
        let Some(label) = &self.label else { return Ok(None) };
        // hunspell has names of its own for two.
        let standard = label.trim_start_matches("microsoft-").replace("TIS620-2533", "tis-620");
        let unknown =
            || format!("its .aff file names an unknown encoding, {label}; try --encoding");
        Encoding::for_label(standard.as_bytes()).with_context(unknown).map(Some)
    }

    fn parse(text: &str) -> Self {
        let mut affixes = Self::default();
        let mut aliases: Vec<&str> = Vec::new();
        let mut empty: Vec<(&str, &str)> = Vec::new();
        for line in text.lines() {
            match line.split_whitespace().collect::<Vec<&str>>()[..] {
                ["SET", label, ..] => affixes.label = Some(label.to_owned()),
                ["FLAG", "long", ..] => affixes.style = FlagStyle::Pairs,
                ["FLAG", "num", ..] => affixes.style = FlagStyle::Numbers,
                // The first such line is their count, which conveniently takes up number 0.
                ["AF", flags, ..] => aliases.push(flags),
                ["FORBIDDENWORD" | "ONLYINCOMPOUND", flag, ..] => {
                    affixes.never_alone.insert(flag.to_owned());
                }
                ["NEEDAFFIX" | "PSEUDOROOT", flag, ..] => {
                    affixes.needs_affix.insert(flag.to_owned());
                }
                ["SFX" | "PFX", flag, removed, added, ..] => {
                    let (added, further_flags) = added.split_once('/').unwrap_or((added, ""));
                    empty.extend((added == removed).then_some((flag, further_flags)));
                }
                _ => {}
            }
        }
        let judged = |affixes: &Self| aliases.iter().map(|flags| affixes.allows(flags)).collect();
        affixes.aliases = judged(&affixes);
        empty.retain(|(_, further_flags)| affixes.is_word(further_flags));
        affixes.empty_affixes = empty.into_iter().map(|(flag, _)| flag.to_owned()).collect();
        affixes.aliases = judged(&affixes);
        affixes
    }

    fn is_word(&self, flags: &str) -> bool {
        let alias = flags.parse().ok().and_then(|number: usize| self.aliases.get(number));
        alias.copied().unwrap_or_else(|| self.allows(flags))
    }

    fn allows(&self, flags: &str) -> bool {
        let flags = self.split(flags);
        let has = |wanted: &HashSet<String>| flags.iter().any(|flag| wanted.contains(flag));
        !has(&self.never_alone) && (!has(&self.needs_affix) || has(&self.empty_affixes))
    }

    fn split(&self, flags: &str) -> Vec<String> {
        let length = match self.style {
            FlagStyle::Numbers => return flags.split(',').map(str::to_owned).collect(),
            FlagStyle::Letters => 1,
            FlagStyle::Pairs => 2,
        };
        Vec::from_iter(flags.chars()).chunks(length).map(String::from_iter).collect()
    }
}
