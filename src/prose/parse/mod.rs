//! Lines to commands.

pub mod answers;
pub mod arguments;
pub mod choice;
pub mod commands;
pub mod meaning;

use crate::app::api::{Command, Reply, RoomCommand, Situation};
use crate::app::solo::reverse::how_to_answer;
use crate::base::language::Language;
use crate::base::text;
use crate::game::{Feedback, Game, Heat};
use crate::say::phrases::{self, slash_tip};
use crate::say::prompts::Prompt;
use crate::say::sentence::{Refusal, quoted};
use meaning::{Meaning, Reading, Topic};

/// What a line means after `prompt`. A plain guess does not ask for the `situation`.
pub fn line(
    language: Language,
    typed: &str,
    prompt: Prompt,
    situation: impl Fn() -> Situation,
) -> Result<Reading, Refusal> {
    if let Some(command) = text::unquote(typed).strip_prefix('/') {
        return commands::parse(language, command, &situation());
    }
    let is_expected = is_expected(typed, prompt);
    if !is_expected && let Some(meant) = phrases::command(language, typed) {
        let at = situation();
        return Ok(match (meant.as_str(), prompt) {
            ("start", Prompt::PlayAgain) => Command::PlayAgain.into(),
            ("start", _) if at.alone() => Topic::Started.into(),
            _ => Reading {
                meaning: commands::parse(language, &meant, &at)?.meaning,
                remark: Some(sentence!("I take that as: /{command}", command = meant)),
            },
        });
    }
    let yes_or_no = |typed| {
        phrases::yes_or_no(language, typed).ok_or_else(|| refusal!("Please type yes or no."))
    };
    let command = match prompt {
        Prompt::PlayAgain if typed.is_empty() => Command::PlayAgain,
        _ if typed.is_empty() => return Ok(Meaning::Nothing.into()),
        Prompt::PlayAgain if yes_or_no(typed)? => Command::PlayAgain,
        Prompt::PlayAgain | Prompt::Gone => Command::Quit,
        Prompt::Guess(_) if !is_expected && phrases::is_stuck(language, typed) => {
            return Ok(Topic::Stuck.into());
        }
        Prompt::Guess(_) if !is_expected => Command::Guess(phrases::guess(language, typed)),
        Prompt::Guess(_) | Prompt::Start | Prompt::Wait => Command::Guess(typed.to_owned()),
        Prompt::ChooseSecret => Command::InRoom(RoomCommand::ChooseSecret(typed.to_owned())),
        Prompt::ConfirmSecret => Command::InRoom(RoomCommand::ConfirmSecret(yes_or_no(typed)?)),
        Prompt::WordLength => {
            match choice::words(&phrases::length(language, typed), &situation())? {
                Game::Words(Some(length)) => Command::Reply(Reply::Length(length)),
                _ => return Ok(Meaning::Nothing.into()),
            }
        }
        Prompt::Feedback { rules, is_first } => match answers::parse(language, typed, rules) {
            // After the first number, a bare "no" does not say whether it is nearer.
            Some(feedback) if is_first || feedback != Feedback::Heat(Heat::First) => {
                Command::Reply(Reply::Feedback(feedback))
            }
            _ => {
                let why = slash_tip(language, typed)
                    .then(sentence!("I didn't understand {typed}.", typed = quoted(typed)));
                return Err(why.then(how_to_answer(rules, is_first)).into());
            }
        },
        Prompt::TrueSecret => Command::Reply(Reply::Secret(typed.to_owned())),
    };
    Ok(command.into())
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
