//! Why a line is no command.

use crate::app::api::Refusal;
use crate::dictionary::KnownLengths;
use crate::game::Rules;

/// Text in a mistake is as it was typed.
pub enum Mistake {
    // The command would be refused here whatever its arguments, and that matters more.
    Refused(Refusal),
    UnknownCommand { typed: String, nearest: &'static str },
    YesOrNo,
    NotFeedback { typed: String, rules: Rules, is_first: bool },
    NotALength(String, KnownLengths),
    NotACodeSize(String),
    CodeSizeOutOfRange,
    TooFewColors,
    NotATop,
    UnknownLeaderboard(String),
    UnknownRoomOption(String),
    NotATimeLimit,
    OnOrOff { command: &'static str, typed: String },
    NotAMatchLength,
    UnknownTopic(String),
    UnknownSkill,
    LoginIncomplete,
    AnswersIncomplete,
}

impl From<Refusal> for Mistake {
    fn from(refusal: Refusal) -> Self {
        Self::Refused(refusal)
    }
}
