//! Who may do what.

use super::{MemberId, Room, RoomRefusal};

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
    pub fn require(&self, id: MemberId, power: Power) -> Result<(), RoomRefusal> {
        let (holder, when) = power.terms();
        if self.is_open_race() {
            Err(RoomRefusal::NoHost)
        } else if self.host != Some(id) {
            Err(RoomRefusal::NotHost)
        } else if when == When::BetweenRounds && !self.is_between_rounds() {
            Err(RoomRefusal::RoundRunning)
        } else if holder == Holder::Owner && self.owner != Some(id) {
            Err(RoomRefusal::OnlyStandingIn)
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
