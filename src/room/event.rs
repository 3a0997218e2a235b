//! What a room has to tell, and why it says no.

use super::Total;
use super::member::{Departure, MemberId, Placing, Progress, Role, Who};
use crate::game::{Answer, Feedback, Game, Level, Mode, Placed, Secret};
use serde::{Deserialize, Serialize};
use std::sync::Arc;
use std::time::Duration;
use ts_rs::TS;

#[derive(Debug)]
pub struct Notice {
    pub to: Vec<MemberId>,
    pub event: Event,
}

#[derive(Debug)]
pub enum Event {
    /// Also for a member who changes role.
    Joined(Who, Role),
    Returned(Who),
    Left(Who, Departure),
    Renamed {
        old: String,
        new: String,
    },
    NewHost(Who),
    /// To its teacher.
    BecameClass,
    /// For its teacher, who is cut off.
    ClassWaits(Who),
    Said {
        by: Who,
        message: String,
        /// Only for those who know the secret.
        is_aside: bool,
        is_host: bool,
    },
    SetUp {
        settings: Settings,
        is_another_game: bool,
    },
    Choosing(Who, Game),
    /// The thinker left or took too long.
    Passed(Who),
    /// The round ended before it had a secret.
    CalledOff,
    /// A match's round ended before anyone had guessed, and does not count.
    TakenBack {
        had_thinker: bool,
    },
    Started {
        round: usize,
        time_limit: Option<Duration>,
        of_match: Option<Match>,
        is_apart: bool,
    },
    /// To the guesser.
    Answered(Answer),
    /// To the thinker, to whoever oversees the round, or to the team. In a crowd it is only drawn.
    Guessed {
        by: Who,
        answer: Answer,
        is_in_crowd: bool,
    },
    /// To the team.
    Clued(Who, Placed),
    /// To rivals and watchers.
    Progressed {
        by: Who,
        progress: Progress,
        guesses: usize,
    },
    /// Others are waiting for this member, who has this long to answer.
    Nudged(Duration),
    TimeRunningOut(Duration),
    Ended(Arc<RoundEnd>),
    /// In place of `Progressed`, in a large room.
    Headway(Headway),
    /// With that, to a watching host and to whoever sees every guess: who has found it so far.
    Finders(Vec<String>),
    /// Of this many rounds. `None` calls it off.
    Match(Option<usize>),
    MatchLength(Match),
    NextThinker(Who),
    ChatAllowed(bool),
    /// To the host, and to the member concerned.
    Muted(Who, bool),
    /// To the host.
    Knocked {
        name: String,
        why: Knocking,
    },
    /// To a teacher, who has removed this member.
    NewcomersKnock(Who),
    /// To a teacher.
    MutedOnArrival(Who),
    /// To someone who let a whole round of an open race go by.
    SentAway,
    Closed,
    ClassOver,
    /// It was closed to keep its address within its share of memory.
    TooMuchHeld,
    ClosedByOperator,
}

impl Event {
    pub(super) fn is_miss(&self) -> bool {
        match self {
            Self::Answered(it) | Self::Guessed { answer: it, .. } => {
                it.turn.feedback != Feedback::Win
            }
            _ => matches!(self, Self::Progressed { progress: Progress::Guessing, .. }),
        }
    }
    /// Whether it is only news of others, which `reader` can have later or not at all.
    pub fn is_minor_for(&self, reader: MemberId) -> bool {
        match self {
            Self::Joined(..) | Self::Returned(_) | Self::Left(..) | Self::Renamed { .. } => true,
            Self::ClassWaits(_) | Self::Headway(_) | Self::Knocked { .. } => true,
            Self::NewHost(who) | Self::Progressed { by: who, .. } => who.id != reader,
            _ => false,
        }
    }
}

#[derive(Debug)]
pub enum Knocking {
    Locked,
    /// For a cut-off seat that has their name.
    WithoutTicket,
    AfterRemoval,
    /// Under this name.
    WasRemoved(String),
}

/// What the coming rounds are.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Settings {
    pub mode: Mode,
    pub game: Game,
    pub level: Level,
    pub time_limit: Option<Duration>,
}

#[derive(Debug)]
pub struct RoundEnd {
    pub round: usize,
    pub of_match: Option<Match>,
    pub mode: Mode,
    pub why: Ending,
    pub secret: Secret,
    pub placings: Vec<Placing>,
    /// Of the match, if this was its last round.
    pub totals: Option<Vec<Total>>,
}

impl RoundEnd {
    /// Whether two found it in as many guesses, so that the quicker is placed first.
    pub fn was_decided_by_time(&self) -> bool {
        let is_tie = |[a, b]: &[Placing; 2]| {
            a.guesses == b.guesses && matches!(b.progress, Progress::Found(_))
        };
        self.mode != Mode::Team && self.placings.array_windows().any(is_tie)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, TS)]
pub struct Match {
    /// The number of its running round, or of its last.
    pub round: usize,
    pub rounds: usize,
    /// How many rounds the room had before it, which tells one match from the next.
    #[serde(skip)]
    pub after: usize,
}

impl Match {
    pub fn is_complete(self) -> bool {
        self.round == self.rounds
    }
}

#[derive(Debug, Default, Clone, Copy, PartialEq, Eq)]
pub struct Headway {
    pub guessers: usize,
    pub found: usize,
    pub still_guessing: usize,
    pub guesses: usize,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ending {
    Finished,
    ByHost,
    TimeUp,
    Deserted,
}
