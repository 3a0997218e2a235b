//! Lines to commands.

mod answers;
mod arguments;
mod choice;
pub mod commands;
pub mod mistake;

use crate::app::command::{Command, Reply, RoomCommand};
use crate::app::situation::Situation;
use crate::app::update::Prompt;
use crate::base::text;
use crate::game::{Feedback, Game, Heat};
use mistake::Mistake;

/// What a line means after `prompt`, if anything. A plain guess does not ask for the `situation`.
pub fn line(
    typed: &str,
    prompt: Prompt,
    situation: impl Fn() -> Situation,
) -> Result<Option<Command>, Mistake> {
    if let Some(command) = text::unquote(typed).strip_prefix('/') {
        return commands::parse(command, &situation()).map(Some);
    }
    Ok(Some(match prompt {
        Prompt::PlayAgain if typed.is_empty() => Command::PlayAgain,
        _ if typed.is_empty() => return Ok(None),
        Prompt::PlayAgain if yes_or_no(typed)? => Command::PlayAgain,
        Prompt::PlayAgain | Prompt::Gone => Command::Quit,
        Prompt::Guess(_) | Prompt::Start | Prompt::Wait => Command::Guess(typed.to_owned()),
        Prompt::ChooseSecret => RoomCommand::ChooseSecret(typed.to_owned()).into(),
        Prompt::ConfirmSecret => RoomCommand::ConfirmSecret(yes_or_no(typed)?).into(),
        Prompt::WordLength => {
            match choice::words(typed.trim_end_matches("letters").trim(), &situation())? {
                Game::Words(Some(length)) => Command::Reply(Reply::Length(length)),
                _ => return Ok(None),
            }
        }
        Prompt::Feedback { rules, is_first } => match answers::parse(typed, rules) {
            // After the first number, a bare "no" does not say whether it is nearer.
            Some(feedback) if is_first || feedback != Feedback::Heat(Heat::First) => {
                Command::Reply(Reply::Feedback(feedback))
            }
            _ => return Err(Mistake::NotFeedback { typed: typed.to_owned(), rules, is_first }),
        },
        Prompt::TrueSecret => Command::Reply(Reply::Secret(typed.to_owned())),
    }))
}

fn yes_or_no(typed: &str) -> Result<bool, Mistake> {
    match text::unquote(typed).trim_end_matches(['!', '.']).to_lowercase().as_str() {
        "y" | "yes" => Ok(true),
        "n" | "no" => Ok(false),
        _ => Err(Mistake::YesOrNo),
    }
}
