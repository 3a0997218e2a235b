//! Where a player is and what the server offers, from which a front end tells what applies.

use crate::dictionary::KnownLengths;
use crate::game::{Game, Level};
use crate::room::not_host;
use crate::say::sentence::{Done, Refusal};

#[derive(Clone)]
pub struct Situation {
    pub place: Place,
    /// What the next round would be.
    pub chosen_game: Game,
    /// It differs during the daily word.
    pub current_game: Game,
    pub level: Level,
    pub word_lengths: KnownLengths,
    pub has_rooms: bool,
    pub has_public_rooms: bool,
    pub has_chat: bool,
    pub has_records: bool,
    pub has_puzzles: bool,
    pub is_in_puzzle: bool,
    pub is_guest: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Place {
    Solo,
    Reversing,
    Room { hosting: bool, between_rounds: bool, guessing: bool, in_team: bool },
}

impl Situation {
    pub fn alone(&self) -> bool {
        matches!(self.place, Place::Solo | Place::Reversing)
    }

    pub fn guessing(&self) -> bool {
        matches!(self.place, Place::Solo | Place::Room { guessing: true, .. })
    }

    pub fn has_letters(&self) -> bool {
        !matches!(self.current_game, Game::Warmer(_))
    }

    pub fn has_hints(&self) -> bool {
        matches!(self.place, Place::Solo | Place::Room { guessing: true, in_team: true, .. })
    }

    pub fn hosting(&self) -> bool {
        matches!(self.place, Place::Room { hosting: true, .. })
    }

    pub fn setting_up(&self) -> bool {
        matches!(self.place, Place::Room { hosting: true, between_rounds: true, .. })
    }

    pub fn require_host(&self) -> Done {
        match self.place {
            Place::Room { hosting: true, .. } => Ok(()),
            Place::Room { .. } => Err(not_host()),
            Place::Solo | Place::Reversing => Err(not_in_room()),
        }
    }

    pub fn chooses_games(&self) -> bool {
        self.alone() || self.setting_up()
    }
}

pub fn not_in_room() -> Refusal {
    refusal!("You're not in a room.", tip = "/host opens one, and /rooms lists the public ones.")
}

pub fn not_alone() -> Refusal {
    refusal!(
        "That's for playing on your own. Type /leave first.",
        on_page = "That's for playing on your own. Leave the room first."
    )
}
