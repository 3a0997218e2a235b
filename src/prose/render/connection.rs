//! What the server itself has to say about a connection.

use crate::app::presence::{CloseReason, NoPlace};
use crate::base::language::Language;
use crate::base::limits;
use crate::say::amounts::span;
use crate::say::page::Page;
use crate::telnet::Input;
use std::time::Duration;

pub fn goodbye(language: Language) -> &'static str {
    t!(language, "Goodbye! Thanks for playing.")
}

pub fn how_to_leave(language: Language) -> &'static str {
    t!(language, "To leave, type /quit or press Ctrl-C again.")
}

pub fn no_place(language: Language, why: NoPlace) -> &'static str {
    match why {
        NoPlace::ServerFull | NoPlace::NoThread => {
            t!(language, "Sorry, this server is full right now. Please try again soon.")
        }
        NoPlace::Draining => t!(
            language,
            "This server is about to stop, so no new round starts. Please come back soon."
        ),
        NoPlace::Banned => t!(language, "The operator of this server has banned your address."),
        NoPlace::AddressFull => {
            t!(
                language,
                "Sorry, too many players are here from your address. Please try again soon."
            )
        }
    }
}

/// `None` where it has been said already, or would not be read.
pub fn last_words(language: Language, reason: CloseReason) -> Option<&'static str> {
    match reason {
        CloseReason::EndOfInput => Some(goodbye(language)),
        CloseReason::Idle => {
            Some(t!(language, "You've been idle for a long time, so goodbye for now!"))
        }
        CloseReason::Shutdown => {
            Some(t!(language, "The server is shutting down. Goodbye, and thanks for playing!"))
        }
        CloseReason::Kicked => {
            Some(t!(language, "The operator of this server has disconnected you."))
        }
        CloseReason::Banned => Some(no_place(language, NoPlace::Banned)),
        CloseReason::Panic => {
            Some(t!(language, "Sorry, something went wrong on my side. Please connect again."))
        }
        CloseReason::TooMuchHeld => Some(t!(
            language,
            "Sorry, your address has too much going on here, so this game must end."
        )),
        CloseReason::Http => Some(t!(language, "This port is not for browsers.")),
        CloseReason::Replaced => Some(t!(language, "This game has moved to another window.")),
        CloseReason::TooLarge => Some(t!(language, "That was too much to send at once.")),
        CloseReason::Garbled => Some(t!(language, "I couldn't read what was sent.")),
        CloseReason::Goodbye | CloseReason::Dropped | CloseReason::NotReading => None,
    }
}

pub fn idle_warning(page: &mut Page, left: Duration) {
    page.line("");
    say!(
        page,
        "Are you still there? Press Enter within {time} to keep playing.",
        time = span(left)
    );
}

/// The reply to an input that is not a line.
pub fn signal(page: &mut Page, input: &Input) {
    match input {
        Input::Line(_) => {}
        Input::NotUtf8 => say!(page, "I couldn't read that. Is your terminal set to UTF-8?"),
        Input::TooLong => {
            say!(
                page,
                "That line is too long for me. I read up to {most} bytes.",
                most = limits::LINE_BYTES
            )
        }
        Input::AreYouThere => page.line(format!("\n{}", t!(page, "Still here, yes."))),
        Input::Interrupt => page.line(format!("\n{}", how_to_leave(page.language))),
        Input::Eof => page.line(""),
    }
}
