//! Lines to commands.

pub mod answers;

use super::render::help::Topic;
use crate::app::api::Situation;
use crate::app::session::commands::Command;
use crate::app::session::slash;
use crate::app::solo::reverse::how_to_answer;
use crate::base::language::Language;
use crate::base::text;
use crate::game::{Feedback, Heat};
use crate::say::json::GameChoice;
use crate::say::phrases::{self, slash_tip};
use crate::say::prompts::Prompt;
use crate::say::sentence::{Refusal, Sentence, quoted};

/// What a line means after `prompt`, perhaps with a remark. A plain guess does not ask for the `situation`.
pub fn line(
    language: Language,
    typed: &str,
    prompt: Prompt,
    situation: impl Fn() -> Situation,
) -> Result<(Command, Option<Sentence>), Refusal> {
    if let Some(command) = text::unquote(typed).strip_prefix('/') {
        return slash::parse(language, command, &situation());
    }
    let is_expected = is_expected(typed, prompt);
    if !is_expected && let Some(command) = phrases::command(language, typed) {
        let at = situation();
        return Ok(match (command.as_str(), prompt) {
            ("start", Prompt::PlayAgain) => (Command::Again, None),
            ("start", _) if at.alone() => (Command::Help(Topic::Started), None),
            _ => (
                slash::parse(language, &command, &at)?.0,
                Some(sentence!("I take that as: /{command}", command)),
            ),
        });
    }
    let yes_or_no =
        || phrases::yes_or_no(language, typed).ok_or_else(|| refusal!("Please type yes or no."));
    let command = match prompt {
        Prompt::PlayAgain if typed.is_empty() || yes_or_no()? => Command::Again,
        _ if typed.is_empty() => Command::Here,
        Prompt::PlayAgain | Prompt::Gone => Command::Quit,
        Prompt::Guess(_) if !is_expected && phrases::is_stuck(language, typed) => {
            Command::Help(Topic::Stuck)
        }
        Prompt::Guess(_) | Prompt::Start | Prompt::Wait => Command::Guess { text: typed.into() },
        Prompt::ChooseSecret => Command::Secret { text: typed.into() },
        Prompt::ConfirmSecret => Command::Confirm { yes: yes_or_no()? },
        Prompt::WordLength => {
            match slash::words(&phrases::length(language, typed), &situation())? {
                GameChoice::Words { length: Some(length) } => Command::Length { length },
                _ => Command::Here,
            }
        }
        Prompt::Feedback { rules, is_first } => match answers::parse(language, typed, rules) {
            // After the first number, a bare "no" does not say whether it is nearer.
            Some(feedback) if is_first || feedback != Feedback::Heat(Heat::First) => {
                Command::Feedback(feedback)
            }
            _ => {
                let why = sentence!("I didn't understand {typed}.", typed = quoted(typed));
                return Err(slash_tip(language, typed)
                    .then(why)
                    .then(how_to_answer(rules, is_first))
                    .into());
            }
        },
        Prompt::TrueSecret => Command::Reveal { text: typed.into() },
    };
    Ok((command, None))
}

/// Whether a line is what the prompt asks for, and so no phrase.
fn is_expected(typed: &str, prompt: Prompt) -> bool {
    match prompt {
        Prompt::Guess(rules) => rules.guess(typed).is_ok(),
        Prompt::PlayAgain | Prompt::Start | Prompt::Wait => false,
        Prompt::WordLength | Prompt::Feedback { .. } | Prompt::TrueSecret => {
            !typed.contains(['?', ' ']) || typed.contains(char::is_numeric)
        }
        Prompt::ChooseSecret | Prompt::ConfirmSecret | Prompt::Gone => true,
    }
}
