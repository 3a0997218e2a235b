//! A language's `language.json`: what there is to know of it besides its sentences and its words.

use crate::base::text;
use serde::Deserialize;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Facts {
    /// In the language itself.
    pub name: String,
    pub decimal_mark: String,
    /// The rows of its keyboard, with spaces between them.
    pub keys: String,
    /// Letters that are scored as if they had no accent.
    pub accents: String,
    pub names: Names,
    pub talk: Talk,
    pub answers: Answers,
}

/// Each list has spaces between its names.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Names {
    /// An invented name is one of each, and leaves room for four digits.
    pub first: String,
    pub second: String,
    pub easy_bot: String,
    pub hard_bot: String,
    pub projector: String,
    /// These could pass for the server's voice.
    pub reserved: String,
}

/// What people type in place of a command, a bare guess, or a bare yes or no.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Talk {
    /// These are left out, wherever they stand.
    pub courtesies: Phrases,
    pub yes: Phrases,
    pub no: Phrases,
    /// Words before a guess. It takes one of the sure ones to cost a turn.
    pub lead_ins: Phrases,
    pub sure_lead_ins: Phrases,
    pub stuck: Phrases,
    /// Before a command, and then between that and the command.
    pub asking: Phrases,
    pub articles: Phrases,
    /// Before a room's code.
    pub join: Phrases,
    /// After a word's length.
    pub letters: Phrases,
    pub commands: std::collections::BTreeMap<String, Phrases>,
}

/// The words of a score, for when the computer guesses.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Answers {
    pub cows: Phrases,
    pub bulls: Phrases,
    /// The words for 0, for 1, and so on.
    pub numbers: Vec<Phrases>,
    pub fillers: Phrases,
    pub warmer: Phrases,
    pub colder: Phrases,
    pub same: Phrases,
    pub not: Phrases,
    pub wrong: Phrases,
    pub right: Phrases,
    pub around_right: Phrases,
}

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
