//! The prompts. Programs rely on them: see `docs/protocol.md` before changing one.

use super::Message;
use super::json::Expected;
use crate::base::Language;
use crate::game::{Round, Rules};

/// What the player is expected to give next.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq)]
pub enum Prompt {
    Guess(Rules),
    /// At a word that is to be spelt.
    Look,
    Spell,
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
    pub fn of(round: &Round) -> Self {
        match round.board().is_spelling {
            true if round.is_in_view() => Self::Look,
            true => Self::Spell,
            false => Self::Guess(round.rules()),
        }
    }

    pub fn is_in_round(self) -> bool {
        matches!(self, Self::Guess(_)) || self.is_for_spelling()
    }

    pub fn is_for_spelling(self) -> bool {
        matches!(self, Self::Look | Self::Spell)
    }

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
        Prompt::Look => t!(language, "Press Enter to cover it:"),
        Prompt::Spell => t!(language, "Spell it:"),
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
    // A page covers the word by itself.
    let prompt = if prompt == Prompt::Look { Prompt::Spell } else { prompt };
    let (expects, rules) = match prompt {
        Prompt::Guess(rules) => (Expected::Guess, Some(rules)),
        Prompt::Look | Prompt::Spell => (Expected::Spelling, None),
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
