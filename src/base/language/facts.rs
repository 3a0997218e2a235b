//! A language's `language.json`: what there is to know of it besides its sentences and its words.

use crate::base::{Language, text};
use serde::Deserialize;
use std::collections::BTreeMap;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Facts {
    /// In the language itself.
    pub name: String,
    /// Each reader's sentences translate it.
    pub english_name: String,
    pub decimal_mark: String,
    /// The rows of its keyboard, with spaces between them.
    pub keys: String,
    /// Letters that are scored as if they had no accent.
    pub accents: String,
    /// What may stand before a word of a list, with spaces between. One that is elided has its apostrophe.
    pub articles: String,
    /// Those that a list may set off from their verb, as in "mit/bringen".
    #[serde(default)]
    pub prefixes: Phrases,
    /// The feminine ones that a list may add after a slash, as in "alto/a".
    #[serde(default)]
    pub endings: Phrases,
    pub titles: BTreeMap<Title, Phrases>,
    pub names: Names,
    pub talk: Talk,
    pub answers: Answers,
}

/// What the title of a column or a sheet says that it has.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Title {
    Words,
    Notes,
    Examples,
    /// The pupils of a class.
    Roster,
    Other,
    #[serde(skip)]
    In(Language),
}

impl Title {
    /// In any language.
    pub fn of(cell: &str) -> Option<Self> {
        const LONGEST: usize = 30;
        let cell = (cell.len() <= LONGEST).then(|| bare(cell))?;
        let mut known = Language::all().flat_map(|it| &it.facts().titles);
        known
            .find(|(_, it)| it.has(&cell))
            .map(|(title, _)| *title)
            .or_else(|| Language::called(&cell).map(Self::In))
    }

    pub fn is_on(self, cell: &str) -> bool {
        Self::of(cell) == Some(self)
    }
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
    /// With one of these in its sentence, a wish is only offered.
    pub not: Phrases,
    /// More ways to say yes to another round.
    pub again: Telling,
    /// Words before a guess. It takes one of the sure ones to cost a turn.
    pub lead_ins: Phrases,
    pub sure_lead_ins: Phrases,

    /// After a word's length.
    pub letters: Phrases,
    /// Before a name. After the second kind, it is only offered as one.
    pub naming: Phrases,
    pub introducing: Phrases,
    /// With one of these a sentence asks for help, and does not just speak of it.
    pub asking: Telling,
    /// By the command that each asks for. `stuck` and `length` are only answered.
    pub wishes: BTreeMap<String, Telling>,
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

/// It is written with commas. A `*` stands for anything.
#[derive(Default, Deserialize)]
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
    }

    pub fn iter(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(String::as_str)
    }
}

/// Groups of words, with commas between the groups. A sentence has a group if it has all its words,
/// in any order. A `*` by itself only asks for one more word.
#[derive(Deserialize)]
#[serde(from = "Phrases")]
pub struct Telling(Vec<Vec<String>>);

impl From<Phrases> for Telling {
    fn from(groups: Phrases) -> Self {
        Self(groups.iter().map(|group| group.split(' ').map(str::to_owned).collect()).collect())
    }
}

impl Telling {
    /// Those that are a group by themselves, less any ending.
    pub fn lone_words(&self) -> impl Iterator<Item = &str> {
        self.0.iter().filter(|it| it.len() == 1).map(|it| it[0].trim_end_matches('*'))
    }

    /// How much of the bare `words` its best group explains: in words, and then in letters.
    pub fn weight(&self, words: &[&str]) -> Option<(usize, usize)> {
        let is_there = |pattern: &String| words.iter().any(|word| fits(pattern, word));
        let found = self.0.iter().filter(|it| it.len() <= words.len() && it.iter().all(is_there));
        found.map(|it| (it.iter().filter(|it| *it != "*").count(), it.concat().len())).max()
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
        let phrases = Phrases::from("j'arrête, weiß*, what* cow*".to_owned());
        for (typed, is_found) in [
            ("J’ARRETE", true),
            ("weiss nicht", true),
            ("what is a cow", true),
            ("j'arrête tout", false),
        ] {
            assert_eq!(phrases.has(&bare(typed)), is_found, "{typed}");
        }
    }
}
