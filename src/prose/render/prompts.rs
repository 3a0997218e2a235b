//! The prompts. Programs rely on them: see `docs/protocol.md` before changing one.

use crate::app::api::Prompt;
use crate::base::language::Language;
use crate::game::Rules;
use crate::say::page::Page;

/// Less the space that follows it.
pub fn text(language: Language, prompt: Prompt) -> &'static str {
    match prompt {
        Prompt::Guess(Rules::Word(_)) => t!(language, "Your guess?"),
        Prompt::Guess(Rules::Digits(_)) => t!(language, "Enter your guess:"),
        Prompt::Guess(Rules::Number(_)) => t!(language, "Enter a number:"),
        Prompt::PlayAgain => t!(language, "Play again?"),
        Prompt::WordLength => t!(language, "How many letters?"),
        Prompt::Feedback { .. } => t!(language, "Your answer?"),
        Prompt::TrueSecret => t!(language, "What was it?"),
        Prompt::ChooseSecret => t!(language, "Your secret?"),
        Prompt::ConfirmSecret => t!(language, "Use it anyway?"),
        Prompt::Start | Prompt::Wait => t!(language, "Room>"),
        Prompt::Gone => "",
    }
}

pub fn ask(page: &mut Page, prompt: Prompt) {
    if prompt != Prompt::Gone {
        page.push(text(page.language, prompt));
        page.push(" ");
    }
}
