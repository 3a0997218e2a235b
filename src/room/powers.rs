//! Who may do what.

use super::{MemberId, Room};
use crate::say::sentence::{Done, Refusal};

/// What an ordinary member may not do.
#[derive(Debug, Clone, Copy)]
pub enum Power {
    /// Starts and ends rounds, adds bots and names the thinker.
    RunRounds,
    SetUp,
    /// Locks or lists the room, sees who knocks, and removes people.
    KeepDoor,
    /// Changes the list or plays it, since each round shows one of its words.
    UseList,
    SetMatch,
    Admit,
    /// Says who may talk, and is marked as the host in chat.
    Moderate,
    Oversee,
    HandOver,
}

#[derive(PartialEq)]
enum Holder {
    Owner,
    /// Also a player who is the host until the owner is back. A class has none.
    StandIn,
}

#[derive(PartialEq)]
enum When {
    Always,
    BetweenRounds,
}

impl Power {
    fn terms(self) -> (Holder, When) {
        match self {
            Self::RunRounds | Self::KeepDoor => (Holder::StandIn, When::Always),
            Self::SetUp => (Holder::StandIn, When::BetweenRounds),
            Self::UseList | Self::SetMatch => (Holder::Owner, When::BetweenRounds),
            Self::Admit | Self::Moderate | Self::Oversee | Self::HandOver => {
                (Holder::Owner, When::Always)
            }
        }
    }
}

impl Room {
    pub fn require(&self, id: MemberId, power: Power) -> Done {
        let (holder, when) = power.terms();
        if self.is_open_race() {
            Err(no_host())
        } else if self.host != Some(id) {
            Err(not_host())
        } else if when == When::BetweenRounds && !self.is_between_rounds() {
            Err(round_running())
        } else if holder == Holder::Owner && self.owner != Some(id) {
            Err(only_standing_in())
        } else {
            Ok(())
        }
    }

    pub fn may(&self, id: MemberId, power: Power) -> bool {
        self.require(id, power).is_ok()
    }

    pub fn is_host(&self, id: MemberId) -> bool {
        self.may(id, Power::RunRounds)
    }
}

pub fn not_host() -> Refusal {
    refusal!("Only the host can do that.", tip = "/who shows who that is.")
}

pub fn only_standing_in() -> Refusal {
    refusal!("You're only standing in for the real host, so you can't do that.")
}

pub fn round_running() -> Refusal {
    refusal!("That has to wait until this round is over.", tip = "The host can /end it.")
}

pub fn no_host() -> Refusal {
    refusal!("An open race has no host, and starts by itself.", tip = "/leave stops racing.")
}
