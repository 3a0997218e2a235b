//! A language's `language.json`: what there is to know of it besides its sentences and its words.

use super::Phrases;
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
