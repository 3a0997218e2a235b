//! A word on each line, with its definition: "CAT a small pet", "cat - a small pet".

use super::{Found, SAMPLE, SEPARATORS, is_phrase, lines, trim};
use crate::base::text;

const MARKS: [&str; 4] = ["- ", "– ", "— ", "= "];

pub fn read(text: &str) -> Option<Found<'_>> {
    let lines = || lines(text).map(trim).filter(|line| !line.is_empty());
    let defined = lines().take(SAMPLE).filter_map(headword).count();
    let is_glossary = defined > 1 && defined * 2 > lines().take(SAMPLE).count();
    is_glossary.then(|| lines().map(|line| headword(line).unwrap_or(line)).collect())
}

fn headword(line: &str) -> Option<&str> {
    let (word, rest) = line.split_once(char::is_whitespace)?;
    let rest = rest.trim_start();
    let (word, is_set_off) = match word.strip_suffix(':') {
        // "Pets: cat, dog" is a label before its words.
        Some(word) => (word, rest.split(SEPARATORS).next().is_some_and(is_phrase)),
        None => (word, is_capitals(word) || MARKS.iter().any(|mark| rest.starts_with(mark))),
    };
    (is_set_off && text::is_word(word) && rest.contains(char::is_lowercase)).then_some(word)
}

fn is_capitals(word: &str) -> bool {
    word.chars().count() > 1 && word.chars().all(char::is_uppercase)
}
