//! A teacher's or a learner's own words, as the secrets.

use super::moderation::is_rude_word;
use super::update::{ListUpdate, Skipped};
use crate::base::{limits, text};
use crate::dictionary::{self, Dictionary};
use crate::solver::Solver;
use std::collections::BTreeSet;
use std::sync::Arc;

/// `old` with the words of one more line, and the report on them. `None` while it has no words.
pub fn extended(
    old: Option<&Arc<Solver>>,
    line: &str,
    servers: &Dictionary,
) -> (Option<Arc<Solver>>, ListUpdate) {
    let mut words: BTreeSet<String> = words(old).into_iter().collect();
    let (before, mut skipped) = (words.len(), Vec::new());
    for entry in dictionary::entries_of_line(line) {
        let word = text::fold(entry);
        let why = if !dictionary::is_letters(&word) {
            Skipped::NotLetters
        } else if word.chars().count() > limits::WORD_LETTERS {
            Skipped::TooLong
        } else if is_rude_word(&word, servers) {
            Skipped::Unsuitable
        } else if words.contains(&word) {
            Skipped::Repeated
        } else if words.len() == limits::OWN_LIST_WORDS {
            Skipped::ListFull
        } else {
            words.insert(word);
            continue;
        };
        skipped.push((why, entry.to_owned()));
    }
    let list = Dictionary::of_words(words.iter().map(String::as_str));
    let report = ListUpdate::Added { kept: words.len() - before, total: words.len(), skipped };
    (list.map(|words| Arc::new(Solver::new(words, 1))), report)
}

pub fn words(list: Option<&Arc<Solver>>) -> Vec<String> {
    let mut words: Vec<String> =
        list.iter().flat_map(|it| it.dictionary.all()).map(str::to_owned).collect();
    words.sort();
    words
}
