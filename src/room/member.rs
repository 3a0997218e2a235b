//! One person or bot in a room, and how they stand.

use crate::base::address::VisitId;
use crate::base::name;
use crate::say::sentence::Sentence;
use serde::{Deserialize, Serialize};
use std::fmt;
use std::time::{Duration, Instant};
use ts_rs::TS;

/// It is never given to a second member of the same room.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct MemberId(pub(super) usize);

impl MemberId {
    pub fn number(self) -> usize {
        self.0
    }
}

/// What tells the room that it has seen someone before. A bot has none of it.
#[derive(Debug, Default, Clone, Copy)]
pub struct Identity {
    pub visit: Option<VisitId>,
    /// The member whose claimed name or ticket they have.
    pub was: Option<MemberId>,
    /// The member who last sat at their browser. They get that one's removal or mute, and nothing else.
    pub follows: Option<MemberId>,
    pub is_projector: bool,
}

impl From<VisitId> for Identity {
    fn from(visit: VisitId) -> Self {
        Self { visit: Some(visit), ..Self::default() }
    }
}

/// A member as an event names them.
#[derive(Debug, Clone)]
pub struct Who {
    pub id: MemberId,
    pub name: String,
}

impl fmt::Display for Who {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.name.fmt(f)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum Role {
    Player,
    Watcher,
    Bot(#[serde(skip)] Skill),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Skill {
    Easy,
    Hard,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Presence {
    Here,
    /// Cut off at this time. The seat is kept for a while.
    Away(Instant),
    Gone,
    Kicked,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Departure {
    Left,
    CutOff,
    Kicked,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Mute {
    ByHost,
    /// They came when they might have been a muted pupil under another name.
    AsNewcomer,
}

/// A member's line in the running table.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq)]
pub struct Standing {
    pub points: usize,
    pub wins: usize,
    pub rounds: usize,
    pub guesses: usize,
    /// The rounds of a match in which they were the thinker, and so could not score.
    pub thought: usize,
}

impl std::ops::AddAssign for Standing {
    fn add_assign(&mut self, more: Self) {
        self.points += more.points;
        self.wins += more.wins;
        self.rounds += more.rounds;
        self.guesses += more.guesses;
        self.thought += more.thought;
    }
}

#[derive(Debug)]
pub struct Member {
    pub id: MemberId,
    pub name: String,
    /// A new name that was taken after finding the secret, which it could spell out. It shows only
    /// to those who know the secret, until the round is over.
    pub(super) veiled_name: Option<String>,
    pub role: Role,
    pub presence: Presence,
    pub standing: Standing,
    /// In the rounds since a match, whose totals stand.
    pub apart: Standing,
    pub(super) has_played: bool,
    /// So that a new name does not make a new member. A bot has none.
    pub(super) visit: Option<VisitId>,
    pub(super) mute: Option<Mute>,
    pub(super) heard: Instant,
    /// Their device is trying to come back, so a round waits for them until then.
    pub(super) expected_until: Option<Instant>,
    pub(super) nudged: Option<Instant>,
}

impl Member {
    pub fn has_seat(&self) -> bool {
        matches!(self.presence, Presence::Here | Presence::Away(_))
    }

    pub fn is_called(&self, name: &str) -> bool {
        name::is_same(&self.name, name)
    }

    pub(super) fn true_name(&self) -> &str {
        self.veiled_name.as_ref().unwrap_or(&self.name)
    }

    pub(super) fn is_playing_person(&self) -> bool {
        self.presence == Presence::Here && self.role == Role::Player
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Progress {
    Guessing,
    /// After this long.
    Found(Duration),
    GaveUp,
    Left,
    /// Kept the others waiting for too long.
    Dozed,
}

/// One line of a round's results. The best comes first.
#[derive(Debug)]
pub struct Placing {
    pub member: Who,
    pub progress: Progress,
    pub guesses: usize,
    pub points: usize,
    /// Their points so far, in the table that the round counts for.
    pub total: usize,
}

impl Mute {
    pub fn explain(self) -> Sentence {
        match self {
            Self::ByHost => sentence!("The host has muted you."),
            Self::AsNewcomer => {
                sentence!("Newcomers start out muted just now. The host can undo that.")
            }
        }
    }
}
