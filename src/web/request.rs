//! JSON to commands.

use crate::app::session::NewPuzzle;
use crate::app::session::commands::Command;
use crate::base::language::Language;
use crate::base::token::Token;
use crate::base::{limits, text};
use serde::Deserialize;
use std::num::NonZeroU64;
use ts_rs::TS;

pub const VERSION: u32 = 1;

/// The first message.
#[derive(Deserialize, TS)]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum Greeting {
    Hello {
        version: u32,
        visit: Option<String>,
        #[ts(optional)]
        language: Option<String>,
    },
}

/// The visit that a hello wants to resume, and its language. `Err` if it is no hello of our version.
pub fn hello(json: &str) -> Result<(Option<Token>, Option<Language>), ()> {
    if json.len() > limits::LIGHT_MESSAGE_BYTES {
        return Err(());
    }
    match serde_json::from_str(json) {
        Ok(Greeting::Hello { version: VERSION, visit, language }) => {
            Ok((visit.as_deref().map(Token::parse), language.as_deref().and_then(Language::find)))
        }
        _ => Err(()),
    }
}

/// What any request may have.
#[derive(Default, Clone, Copy, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Envelope {
    id: Option<NonZeroU64>,
    pub round_id: Option<u32>,
}

impl Envelope {
    pub fn id(self) -> Option<u64> {
        self.id.map(u64::from)
    }
}

/// One that cannot be read gives the reason, and may still have an id.
pub fn parse(json: &str) -> (Envelope, Result<Command, String>) {
    let (envelope, mut request) = match serde_json::from_str(json) {
        Ok(envelope) => (envelope, serde_json::from_str(json)),
        Err(error) => (Envelope::default(), Err(error)),
    };
    if let Ok(
        Command::List { words, notes, .. } | Command::Puzzle(NewPuzzle { words, notes, .. }),
    ) = &mut request
    {
        for lines in [words, notes].into_iter().flatten() {
            lines.truncate(limits::WORDS_READ);
            lines.shrink_to_fit();
        }
    }
    // The reason quotes what was sent.
    (
        envelope,
        request
            .map_err(|it| it.to_string().replace(text::is_hidden, "").chars().take(200).collect()),
    )
}
