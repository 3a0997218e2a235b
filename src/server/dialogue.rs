//! Joins the two dialogues to a connection.

use super::outbox::Outbox;
use crate::base::limits;
use crate::prose::{Flow, Link, Now, Session};
use crate::telnet::{Decoder, Input};
use crate::terse::Terse;
use std::time::Instant;

/// What one read came to.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Heard {
    NoLine,
    Line,
    Goodbye,
}

pub trait Dialogue: Send {
    fn hear(&mut self, bytes: &[u8], now: Now, outbox: &Outbox) -> Heard;
    /// Tells the player something unasked, where the protocol allows it.
    fn notify(&mut self, _notice: &str) {}
    /// Says why the server is about to hang up, where the protocol allows it.
    fn last_words(&mut self, _words: &str, _outbox: &Outbox) {}
    /// The last moment at which the player had nothing to do but wait for others.
    fn waited_until(&self, _now: Instant) -> Option<Instant> {
        None
    }
    /// The connection has ended, with or without a goodbye.
    fn hang_up(&mut self, _now: Now) {}
}

pub struct Prose {
    pub decoder: Decoder,
    pub session: Session,
}

impl Dialogue for Prose {
    fn hear(&mut self, bytes: &[u8], now: Now, outbox: &Outbox) -> Heard {
        let decoded = self.decoder.decode(bytes);
        outbox.negotiate(&decoded.replies);
        let mut heard = Heard::NoLine;
        for (index, input) in decoded.inputs.into_iter().enumerate() {
            if index > 0
                && (outbox.flush(limits::BATCH_BYTES).is_err() || outbox.closed().is_some())
            {
                break;
            }
            if matches!(input, Input::Line(_) | Input::NotUtf8 | Input::TooLong) {
                heard = Heard::Line;
            }
            // An earlier line of the same read may have paused.
            let now = if index == 0 { now } else { Now::read_clock() };
            if self.session.handle(input, now) == Flow::Leave {
                return Heard::Goodbye;
            }
        }
        heard
    }

    fn notify(&mut self, notice: &str) {
        self.session.notify(notice);
    }

    fn last_words(&mut self, words: &str, outbox: &Outbox) {
        outbox.reply(words);
    }

    fn waited_until(&self, now: Instant) -> Option<Instant> {
        self.session.waited_until(now)
    }

    fn hang_up(&mut self, now: Now) {
        self.session.hang_up(now);
    }
}

impl Dialogue for Terse {
    fn hear(&mut self, bytes: &[u8], _: Now, outbox: &Outbox) -> Heard {
        let mut scores = String::new();
        self.receive(bytes, &mut scores);
        outbox.reply(&scores);
        match scores.is_empty() {
            _ if self.is_over() => Heard::Goodbye,
            true => Heard::NoLine,
            false => Heard::Line,
        }
    }
}
