//! The prompts. Programs rely on them: see `docs/protocol.md` before changing one.

use crate::app::api::Prompt;
use crate::game::Rules;

pub const WORD: &str = "Your guess? ";
pub const DIGITS: &str = "Enter your guess: ";
pub const NUMBER: &str = "Enter a number: ";
pub const AGAIN: &str = "Play again? ";
pub const SECRET: &str = "Your secret? ";

pub fn text(prompt: Prompt) -> &'static str {
    match prompt {
        Prompt::Guess(Rules::Word(_)) => WORD,
        Prompt::Guess(Rules::Digits(_)) => DIGITS,
        Prompt::Guess(Rules::Number(_)) => NUMBER,
        Prompt::PlayAgain => AGAIN,
        Prompt::WordLength => "How many letters? ",
        Prompt::Feedback { .. } => "Your answer? ",
        Prompt::TrueSecret => "What was it? ",
        Prompt::ChooseSecret => SECRET,
        Prompt::ConfirmSecret => "Use it anyway? ",
        Prompt::Start | Prompt::Wait => "Room> ",
        Prompt::Gone => "",
    }
}
