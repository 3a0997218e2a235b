//! What the server itself has to say about a connection.

use crate::app::presence::{CloseReason, NoPlace};
use crate::base::limits;
use crate::prose::page::{Page, say, span};
use crate::telnet::Input;
use std::time::Duration;

pub const GOODBYE: &str = "Goodbye! Thanks for playing.";
pub const BANNED: &str = "The operator of this server has banned your address.";
pub const HOW_TO_LEAVE: &str = "To leave, type /quit or press Ctrl-C again.";

pub fn no_place(why: NoPlace) -> &'static str {
    match why {
        NoPlace::ServerFull | NoPlace::NoThread => {
            "Sorry, this server is full right now. Please try again soon."
        }
        NoPlace::Draining => super::operator::NO_NEW_ROUND,
        NoPlace::Banned => BANNED,
        NoPlace::AddressFull => {
            "Sorry, too many players are here from your address. Please try again soon."
        }
    }
}

/// `None` where it has been said already, or would not be read.
pub fn last_words(reason: CloseReason) -> Option<&'static str> {
    match reason {
        CloseReason::EndOfInput => Some(GOODBYE),
        CloseReason::Idle => Some("You've been idle for a long time, so goodbye for now!"),
        CloseReason::Shutdown => {
            Some("The server is shutting down. Goodbye, and thanks for playing!")
        }
        CloseReason::Kicked => Some("The operator of this server has disconnected you."),
        CloseReason::Banned => Some(BANNED),
        CloseReason::Panic => Some("Sorry, something went wrong on my side. Please connect again."),
        CloseReason::TooMuchHeld => {
            Some("Sorry, your address has too much going on here, so this game must end.")
        }
        CloseReason::Http => Some("This port is not for browsers."),
        CloseReason::Replaced => Some("This game has moved to another window."),
        CloseReason::TooLarge => Some("That was too much to send at once."),
        CloseReason::Garbled => Some("I couldn't read what was sent."),
        CloseReason::Goodbye | CloseReason::Dropped | CloseReason::NotReading => None,
    }
}

pub fn idle_warning(page: &mut Page, left: Duration) {
    say!(page, "\nAre you still there? Press Enter within {} to keep playing.", span(left));
}

/// The reply to an input that is not a line.
pub fn signal(page: &mut Page, input: &Input) {
    match input {
        Input::Line(_) => {}
        Input::NotUtf8 => page.line("I couldn't read that. Is your terminal set to UTF-8?"),
        Input::TooLong => {
            say!(page, "That line is too long for me. I read up to {} bytes.", limits::LINE_BYTES)
        }
        Input::AreYouThere => page.line("\nStill here, yes."),
        Input::Interrupt => say!(page, "\n{HOW_TO_LEAVE}"),
        Input::Eof => page.line(""),
    }
}
