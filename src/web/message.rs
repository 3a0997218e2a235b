//! Every message that the server sends.

use super::frames;
use crate::app::presence::{CloseReason, NoPlace};
use crate::base::language::Language;
use crate::prose::render::connection;
use crate::say::json::{Message, json_line};
use tungstenite::protocol::frame::coding::CloseCode;

/// The frames that end a connection.
pub fn last_words(language: Language, reason: CloseReason) -> Vec<u8> {
    let (name, code) = match reason {
        CloseReason::Goodbye | CloseReason::EndOfInput => ("goodbye", CloseCode::Normal),
        CloseReason::Idle => ("idle", CloseCode::Normal),
        CloseReason::Replaced => ("replaced", CloseCode::Normal),
        CloseReason::Shutdown => ("shutdown", CloseCode::Away),
        CloseReason::Kicked => ("kicked", CloseCode::Policy),
        CloseReason::Banned => ("banned", CloseCode::Policy),
        CloseReason::Dropped | CloseReason::NotReading => ("retry", CloseCode::Again),
        CloseReason::TooMuchHeld => ("full", CloseCode::Again),
        CloseReason::Panic => ("fault", CloseCode::Error),
        CloseReason::TooLarge => ("tooLarge", CloseCode::Size),
        CloseReason::Garbled | CloseReason::Http => ("garbled", CloseCode::Protocol),
    };
    closing(name, connection::last_words(language, reason).unwrap_or_default(), code)
}

pub fn no_place(language: Language, why: NoPlace) -> Vec<u8> {
    match why {
        NoPlace::Banned => last_words(language, CloseReason::Banned),
        _ => closing("full", connection::no_place(language, why), CloseCode::Again),
    }
}

pub fn no_hello() -> Vec<u8> {
    closing(
        "version",
        r#"The first message must be {"type":"hello","version":1}."#,
        CloseCode::Policy,
    )
}

fn closing(reason: &'static str, text: &str, code: CloseCode) -> Vec<u8> {
    let mut wire = Vec::new();
    frames::encode(&json_line(&Message::Closed { reason, text }), &mut wire);
    frames::close(code, &mut wire);
    wire
}
