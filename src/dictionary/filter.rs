//! Recognises obscenities and slurs, from the list in `assets/languages/en/unsuitable.txt`.
//!
//! It matches whole words and listed stems, so that "class" and "cockatoo" pass.

use aho_corasick::AhoCorasick;
use std::sync::LazyLock;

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
