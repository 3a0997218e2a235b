//! A word on each line, with its definition: "CAT a small pet", "cat - a small pet".

use super::{Found, SAMPLE, SEPARATORS, is_phrase, line, lines, trim};
use crate::base::text;

const MARKS: [&str; 4] = ["- ", "– ", "— ", "= "];

pub fn read(text: &str) -> Option<Found<'_>> {
    let lines = || {
        let unnumbered = lines(text).map(|it| line::without_marker(trim(it), true));
        unnumbered.filter(|line| !line.is_empty())
    };
    let defined = lines().take(SAMPLE).filter_map(split).filter(|(_, rest)| !is_list(rest)).count();
    let is_glossary = defined > 1 && defined * 2 > lines().take(SAMPLE).count();
    is_glossary.then(|| lines().map(|line| split(line).map_or(line, |(word, _)| word)).collect())
}

/// The word, and what is said of it.
fn split(line: &str) -> Option<(&str, &str)> {
    let (word, rest) = line.split_once(char::is_whitespace)?;
    let rest = rest.trim_start();
    let after_mark = MARKS.iter().find_map(|mark| rest.strip_prefix(mark));
    let (word, is_set_off) = match word.strip_suffix(':') {
        Some(word) => (word, rest.split(SEPARATORS).next().is_some_and(is_phrase)),
        None => (word, is_capitals(word) || after_mark.is_some()),
    };
    let is_defined = is_set_off && text::is_word(word) && rest.contains(char::is_lowercase);
    is_defined.then_some((word, after_mark.unwrap_or(rest)))
}

/// "Pets - cat, dog" is a label before its words.
fn is_list(rest: &str) -> bool {
    let cells: Vec<&str> = rest.split(SEPARATORS).map(trim).collect();
    cells.len() > 1 && cells.iter().filter(|cell| text::is_word(cell)).count() * 2 > cells.len()
}

fn is_capitals(word: &str) -> bool {
    word.chars().count() > 1 && word.chars().all(char::is_uppercase)
}
