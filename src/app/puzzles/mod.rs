//! Puzzles: words that are set once, and that each player meets in their own time.
//!
//! It may use `api` and `words`.

pub mod answers;

use super::api::{Done, PuzzleRefusal, Rival};
use super::words::own_list::Draft;
use crate::base::address::Address;
use crate::base::limits;
use crate::base::rate::AddressAllowances;
use crate::game::Level;
use crate::records::Error;
use serde::{Deserialize, Serialize};
use std::time::Instant;

/// Beside its text, in the table and its indexes.
const ROW_BYTES: usize = 150;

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

/// What each address may still add to the records.
pub struct PuzzleAllowances {
    pub puzzles: AddressAllowances,
    bytes: AddressAllowances,
}

impl PuzzleAllowances {
    pub fn new() -> Self {
        let [puzzles, bytes] =
            [limits::SETTING_PUZZLES, limits::PUZZLE_BYTES].map(AddressAllowances::new);
        Self { puzzles, bytes }
    }

    pub fn store(&self, from: Address, rows: usize, text_bytes: usize, now: Instant) -> Done {
        let bytes = (rows * ROW_BYTES + text_bytes).max(1) as u32;
        if self.bytes.allows_many(from, bytes, now) {
            Ok(())
        } else {
            Err(PuzzleRefusal::TooMany.into())
        }
    }
}
