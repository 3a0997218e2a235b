//! Puzzles: words that are set once, and that each player meets in their own time.
//!
//! It may use `api`, `services` and `words`.

pub mod answers;

use super::api::Rival;
use super::words::own_list::Draft;
use crate::game::Level;
use crate::records::Error;
use serde::{Deserialize, Serialize};

/// Part of the records' format.
#[derive(Serialize, Deserialize)]
pub struct Contents {
    pub list: Draft,
    pub level: Level,
    pub rival: Option<Rival>,
}

impl Contents {
    pub fn parse(json: &str) -> Result<Self, Error> {
        serde_json::from_str(json).map_err(|_| Error::Unavailable)
    }

    pub fn words(&self) -> Vec<String> {
        self.list.entries.iter().map(|(word, _)| word.clone()).collect()
    }
}
