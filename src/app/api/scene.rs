//! State for a front end that draws it. A terminal only adds lines, and is sent none of this.

use crate::base::language::PerLanguage;
use crate::dictionary::Keyboard;
use crate::game::{Board, Game, Guess, Level, Secret};
use crate::room::{MemberId, Overview, RosterLine, RoundEnd};
use serde::Serialize;
use std::sync::Arc;
use std::time::Instant;
use ts_rs::TS;

/// Each replaces the last of its kind, except the roster, which comes as changes.
pub enum Scene {
    /// With what they play when they are alone.
    Player {
        name: String,
        is_claimed: bool,
        game: Game,
        level: Level,
        has_list: bool,
        round_id: u32,
    },
    Board(Option<Box<BoardView>>),
    Room(Box<Overview>, Instant),
    Roster(Arc<RosterChange>),
    /// Of a round that ended before the viewer came.
    Results(Arc<RoundEnd>),
}

pub struct BoardView {
    pub board: Board,
    pub kind: BoardKind,
    pub keyboard: Option<Keyboard>,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum BoardKind {
    /// With the secret once the round is over.
    Solo(#[serde(skip)] Option<Secret>),
    Daily,
    Puzzle(#[serde(skip)] Option<Secret>),
    /// With the computer's guess, while that waits for an answer.
    Reverse(#[serde(skip)] Option<Guess>),
    Room,
}

#[derive(Default)]
pub struct RosterChange {
    pub changed: Vec<RosterLine>,
    pub gone: Vec<MemberId>,
    /// For a front end, so that it renders this once and not for each of 200 readers.
    pub as_json: PerLanguage<String>,
}
