//! What a room has to tell, and what its rounds are.

use super::members::Who;
use super::{MemberId, Placing, Progress, Total};
use crate::game::{Answer, Board, Feedback, Game, Level, Misspelling, Mode, Placed, Secret, Shape};
use crate::guessing::{secrets, spelling};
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
    pub has_spelling_list: bool,
}

impl Settings {
    pub fn new(mode: Mode, game: Game, level: Level) -> Self {
        Self { mode, game, level, time_limit: None, has_spelling_list: false }
    }

    pub fn is_spelling(self) -> bool {
        self.has_spelling_list && matches!(self.game, Game::Words(_))
    }

    pub fn title(self) -> Sentence {
        if self.is_spelling() { spelling::title() } else { secrets::title(self.game) }
    }

    pub fn how_to_play(self) -> Sentence {
        if self.is_spelling() { spelling::how_to_play() } else { secrets::how_to_play(self.game) }
    }

    pub fn explain(self, with_rules: bool) -> Sentence {
        let time =
            self.time_limit.map(|it| sentence!("A round ends after {time}.", time = span(it)));
        if self.is_spelling() {
            return sentence!("This is a spelling test.").and(spelling_points()).then(time);
        }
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
        game.then(with_rules.then(|| secrets::how_to_play(self.game)))
            .then(mode)
            .then(level)
            .then(time)
    }
}

pub fn spelling_points() -> Sentence {
    sentence!("The first try is worth 3 points, the second 2 and the third 1. Speed doesn't count.")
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
    /// If it was a spelling test.
    pub misspellings: Option<Vec<Misspelling>>,
}

impl RoundEnd {
    /// Whether two found it in as many guesses, so that the quicker is placed first.
    pub fn was_decided_by_time(&self) -> bool {
        let is_tie = |[a, b]: &[Placing; 2]| {
            a.guesses == b.guesses && matches!(b.progress, Progress::Found(_))
        };
        self.is_race_to_find() && self.placings.array_windows().any(is_tie)
    }

    /// Whether each who found it has a place of their own, and a time.
    pub fn is_race_to_find(&self) -> bool {
        self.mode != Mode::Team && self.misspellings.is_none()
    }

    pub fn right_first_time(&self) -> usize {
        self.placings.iter().filter(|it| it.is_right_first_time()).count()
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
