//! A list of things that people type, which matches however they spell them.

use crate::base::text;
use serde::Deserialize;

/// It is written with commas. A `*` stands for anything, and a `!` begins an exception.
#[derive(Deserialize)]
#[serde(from = "String")]
pub struct Phrases(Vec<String>);

impl From<String> for Phrases {
    fn from(list: String) -> Self {
        Self(list.split(',').map(|it| bare(it.trim())).filter(|it| !it.is_empty()).collect())
    }
}

/// In lower case, with no accents or apostrophes. Phrases are compared in this form.
pub fn bare(typed: &str) -> String {
    let folded = text::fold(typed).replace(['\'', '’'], "");
    if folded.is_ascii() {
        return folded;
    }
    text::without_accents(&text::spelt_out(&folded))
}

impl Phrases {
    pub fn has(&self, bare: &str) -> bool {
        self.iter().any(|it| fits(it, bare))
            && !self.iter().filter_map(|it| it.strip_prefix('!')).any(|it| fits(it, bare))
    }

    /// The words after the first phrase that `bare` starts with, or else all of them.
    pub fn skip<'a>(&self, bare: &'a str) -> &'a str {
        self.iter().find_map(|it| bare.strip_prefix(it)?.strip_prefix(' ')).unwrap_or(bare)
    }

    pub fn iter(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(String::as_str)
    }
}

fn fits(pattern: &str, text: &str) -> bool {
    let Some((start, rest)) = pattern.split_once('*') else { return pattern == text };
    let ends_fit =
        |text: &str| (0..=text.len()).flat_map(|at| text.get(at..)).any(|it| fits(rest, it));
    text.strip_prefix(start).is_some_and(ends_fit)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_phrase_is_found_however_it_is_spelt() {
        let phrases = Phrases::from("j'arrête, weiß*, what* cow*, !what about*".to_owned());
        for (typed, is_found) in [
            ("J’ARRETE", true),
            ("weiss nicht", true),
            ("what is a cow", true),
            ("what about cow", false),
            ("j'arrête tout", false),
        ] {
            assert_eq!(phrases.has(&bare(typed)), is_found, "{typed}");
        }
    }
}
