//! The choices that go both ways: a game, a level and a mode.

use crate::base::limits;
use crate::game::{self, HIGHEST_NUMBER, Rules};
use crate::prose::parse::choice::{self, not_a_top};
use crate::say::sentence::Refusal;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// What a player leaves out takes its default.
#[derive(Serialize, Deserialize, Clone, Copy, TS)]
#[serde(tag = "kind", rename_all = "camelCase")]
#[ts(optional_fields)]
pub enum Game {
    Words {
        #[serde(default, skip_serializing_if = "Option::is_none")]
        length: Option<usize>,
    },
    Digits {
        length: Option<usize>,
        colors: Option<usize>,
        #[serde(default)]
        unique: bool,
    },
    Warmer {
        top: Option<u16>,
    },
}

impl From<game::Game> for Game {
    fn from(game: game::Game) -> Self {
        match game {
            game::Game::Words(length) => Self::Words { length },
            game::Game::Digits(it) => Self::Digits {
                length: Some(it.pegs()),
                colors: Some(it.colors()),
                unique: it.unique(),
            },
            game::Game::Warmer(top) => Self::Warmer { top: Some(top) },
        }
    }
}

impl From<Rules> for Game {
    fn from(rules: Rules) -> Self {
        rules.game().into()
    }
}

impl TryFrom<Game> for game::Game {
    type Error = Refusal;

    fn try_from(game: Game) -> Result<Self, Refusal> {
        match game {
            Game::Words { length } => Ok(Self::Words(length)),
            Game::Digits { length, colors, unique } => choice::sized(length, colors, unique),
            Game::Warmer { top } => match top.unwrap_or(HIGHEST_NUMBER) {
                top if limits::HIGHEST_NUMBERS.contains(&top) => Ok(Self::Warmer(top)),
                _ => Err(not_a_top()),
            },
        }
    }
}
