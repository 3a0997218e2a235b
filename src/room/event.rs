//! What a room has to tell, and what its rounds are.

use super::members::Who;
use super::{MemberId, Placing, Progress, Total};
use crate::game::{Answer, Board, Feedback, Game, Level, Mode, Placed, Secret, Shape};
use crate::guessing::secrets;
use crate::say::{Sentence, Tone, span};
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
    /// Most are only said.
    Told(Tone, Sentence),
    /// News of others, which a reader can have later or not at all.
    Minor(Tone, Sentence),
    /// To the host, who can have it later too, but has to have it.
    Knocked(Sentence),
    /// In place of `Progressed`, in a large room.
    Headway(Sentence),
    MadeHost,
    MatchBegan(Sentence),
    Started(Sentence),
    /// The round ended before it had a secret.
    CalledOff,
    /// A match's round ended before anyone had guessed, and does not count.
    TakenBack {
        had_thinker: bool,
    },
    Ended(Arc<RoundEnd>),
    Said {
        by: Who,
        message: String,
        /// Only for those who know the secret.
        is_aside: bool,
        is_host: bool,
    },
    /// To the guesser.
    Answered(Answer),
    /// To the thinker, to whoever oversees the round, or to the team. In a crowd it is only drawn.
    Guessed {
        by: Who,
        answer: Answer,
        is_in_crowd: bool,
    },
    /// To the team, or to a guesser from the thinker.
    Clued(Sentence, Shape, Placed),
    /// To a guesser, with their board.
    MadeEasy(Box<Board>),
    /// To rivals and watchers.
    Progressed {
        by: Who,
        progress: Progress,
        guesses: usize,
    },
}

impl From<Sentence> for Event {
    fn from(sentence: Sentence) -> Self {
        Self::Told(Tone::Info, sentence)
    }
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

    pub fn is_minor(&self) -> bool {
        matches!(
            self,
            Self::Minor(..) | Self::Knocked(_) | Self::Headway(_) | Self::Progressed { .. }
        )
    }
}

/// What the coming rounds are.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Settings {
    pub mode: Mode,
    pub game: Game,
    pub level: Level,
    pub time_limit: Option<Duration>,
}

impl Settings {
    pub fn explain(self, with_rules: bool) -> Sentence {
        let game = match self.game.rules() {
            Some(rules) => secrets::game_with(rules),
            None => sentence!("The game is Cows and Bulls."),
        };
        let mode = match self.mode {
            Mode::Thinker => sentence!(
                "One of you thinks of the secret, and the others guess it. You take turns."
            ),
            Mode::Race => {
                sentence!("It's a race: you all get the same secret, and the fewest guesses wins.")
            }
            Mode::Team => {
                sentence!("You're a team: you all see every guess, and you win together.")
            }
        };
        let level = match self.level {
            Level::Easy => sentence!("This is the easy level, with more help after each guess."),
            Level::Normal => Sentence::Nothing,
            Level::Hard => secrets::hard_level(),
        };
        game.then(with_rules.then(|| secrets::how_to_play(self.game))).then(mode).then(level).then(
            self.time_limit.map(|it| sentence!("A round ends after {time}.", time = span(it))),
        )
    }
}

#[derive(Debug, Clone)]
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
