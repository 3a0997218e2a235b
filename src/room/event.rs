//! What a room has to tell, and why it says no.

use super::member::{Departure, MemberId, Placing, Progress};
use crate::game::{Outcome, Rules, Secret, Turn};
use std::time::Duration;

#[derive(Debug)]
pub struct Notice {
    pub to: Vec<MemberId>,
    pub event: Event,
}

#[derive(Debug)]
pub enum Event {
    Joined(MemberId),
    Returned(MemberId),
    Left(MemberId, Departure),
    Renamed {
        member: MemberId,
        old: String,
    },
    NewHost(MemberId),
    SetUp {
        is_another_game: bool,
    },
    Choosing(MemberId),
    /// The thinker left or took too long.
    Passed(MemberId),
    /// The round ended before it had a secret.
    CalledOff,
    Started,
    /// To the guesser.
    Answered {
        turn: Turn,
        rules: Rules,
        guesses: usize,
        hints: usize,
    },
    /// To the thinker, or to the team.
    Guessed {
        by: MemberId,
        turn: Turn,
        rules: Rules,
    },
    /// To rivals and watchers.
    Progressed {
        by: MemberId,
        progress: Progress,
        guesses: usize,
    },
    /// Others are waiting for this member, who has this long to answer.
    Nudged(Duration),
    TimeRunningOut(Duration),
    /// A member's result, to be kept. It comes before any event that shows it.
    Counted(MemberId, Outcome),
    Ended {
        why: Ending,
        secret: Secret,
        placings: Vec<Placing>,
    },
    Closed,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Ending {
    Finished,
    ByHost,
    TimeUp,
    Deserted,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum RoomRefusal {
    Full,
    Locked,
    Kicked,
    NameTaken,
    NotHost,
    OnlyStandingIn,
    RoundRunning,
    NoRound,
    NoGuesser,
    NotYourTurn,
    HintsOff,
    TooManyBots,
}
