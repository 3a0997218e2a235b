//! The prompts. Programs rely on them: see `docs/protocol.md` before changing one.

use super::Message;
use super::json::Expected;
use crate::base::Language;
use crate::game::Rules;

/// What the player is expected to give next.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq)]
pub enum Prompt {
    Guess(Rules),
    PlayAgain,
    /// Between a puzzle's words.
    NextWord,
    // While the computer guesses
    WordLength,
    Feedback {
        rules: Rules,
        is_first: bool,
    },
    TrueSecret,
    // In a room
    ChooseSecret,
    ConfirmSecret,
    Start,
    #[default]
    Wait,
    // The visit is over.
    Gone,
}

impl Prompt {
    pub fn is_between_solo_rounds(self) -> bool {
        matches!(self, Self::PlayAgain | Self::NextWord)
    }
}

/// Less the space that follows it.
pub fn text(language: Language, prompt: Prompt) -> &'static str {
    match prompt {
        Prompt::Guess(Rules::Word(_)) => t!(language, "Your guess?"),
        Prompt::Guess(Rules::Digits(_)) => t!(language, "Enter your guess:"),
        Prompt::Guess(Rules::Number(_)) => t!(language, "Enter a number:"),
        Prompt::PlayAgain => t!(language, "Play again?"),
        Prompt::NextWord => t!(language, "Next word?"),
        Prompt::WordLength => t!(language, "How many letters?"),
        Prompt::Feedback { .. } => t!(language, "Your answer?"),
        Prompt::TrueSecret => t!(language, "What was it?"),
        Prompt::ChooseSecret => t!(language, "Your secret?"),
        Prompt::ConfirmSecret => t!(language, "Use it anyway?"),
        Prompt::Start | Prompt::Wait => t!(language, "Room>"),
        Prompt::Gone => "",
    }
}

pub fn ask(language: Language, prompt: Prompt, line: &mut String) {
    if prompt != Prompt::Gone {
        line.extend([text(language, prompt), " "]);
    }
}

pub fn message(language: Language, prompt: Prompt) -> Message<'static> {
    let (expects, rules) = match prompt {
        Prompt::Guess(rules) => (Expected::Guess, Some(rules)),
        Prompt::PlayAgain | Prompt::NextWord => (Expected::Again, None),
        Prompt::WordLength => (Expected::Length, None),
        Prompt::Feedback { rules, .. } if rules.length().is_some() => {
            (Expected::Score, Some(rules))
        }
        Prompt::Feedback { rules, is_first: true } => (Expected::YesOrNo, Some(rules)),
        Prompt::Feedback { rules, .. } => (Expected::Heat, Some(rules)),
        Prompt::TrueSecret => (Expected::Reveal, None),
        Prompt::ChooseSecret => (Expected::Secret, None),
        Prompt::ConfirmSecret => (Expected::Confirm, None),
        Prompt::Start => (Expected::Start, None),
        Prompt::Wait | Prompt::Gone => (Expected::Nothing, None),
    };
    Message::Prompt { expects, game: rules.map(Into::into), text: text(language, prompt) }
}
