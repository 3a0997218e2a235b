//! Joins each protocol to a connection, and encodes what it says.

use super::outbox::Outbox;
use crate::app::App;
use crate::app::directory::{CloseReason, Connection};
use crate::base::clock::Now;
use crate::base::{limits, text};
use crate::conversation::{Conversation, Flow, Link};
use crate::prose::render::connection::last_words;
use crate::telnet::{self, Decoder, Input};
use crate::terse::{Ending, Terse};
use std::sync::Arc;
use std::time::{Duration, Instant};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Protocol {
    Telnet,
    Terse,
}

impl Protocol {
    /// As in the log.
    pub fn port_name(self) -> &'static str {
        match self {
            Self::Telnet => "telnet",
            Self::Terse => "bots",
        }
    }

    pub fn encode(self, text: &str) -> Vec<u8> {
        let is_long = text.len() > 256;
        let mut bytes = Vec::with_capacity(if is_long { limits::UNCACHED_BYTES } else { 0 });
        match self {
            Self::Telnet => telnet::encode(text.as_bytes(), &mut bytes),
            Self::Terse => bytes.extend_from_slice(text.as_bytes()),
        }
        bytes
    }

    /// Says why the server hangs up. The terse protocol has no words for that.
    pub fn last_words(self, reason: CloseReason) -> Vec<u8> {
        let words = last_words(reason).filter(|_| self == Self::Telnet);
        words.map_or(Vec::new(), |words| self.encode(&format!("\n{words}\n")))
    }

    /// Leaves the greeting in the outbox.
    pub fn greet(
        self,
        app: Arc<App>,
        connection: Arc<Connection>,
        outbox: &Arc<Outbox>,
        mut secrets: fastrand::Rng,
    ) -> Box<dyn Dialogue> {
        match self {
            Self::Telnet => {
                let link = Arc::new(TelnetLink(outbox.clone()));
                let conversation =
                    Conversation::begin(app, connection, link, secrets, Now::read_clock());
                Box::new(Prose { decoder: Decoder::default(), conversation, was_too_long: false })
            }
            Self::Terse => {
                app.services.count_round();
                let (solver, mut opening) = (app.services.solver(), String::new());
                let terse = Terse::begin(solver.dictionary.draw(None, &mut secrets), &mut opening);
                outbox.reply(opening.into_bytes());
                Box::new(terse)
            }
        }
    }
}

/// What one read came to.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Heard {
    NoLine,
    Line,
    End(CloseReason),
}

pub trait Dialogue: Send {
    fn hear(&mut self, bytes: &[u8], now: Now, outbox: &Outbox) -> Heard;
    /// Where the protocol allows it.
    fn warn_of_idling(&mut self, _left: Duration) {}
    /// The last moment at which the player had nothing to do but wait for others.
    fn waited_until(&self, _now: Instant) -> Option<Instant> {
        None
    }
    /// The connection has ended, with or without a goodbye.
    fn hang_up(&mut self, _now: Now) {}
}

struct Prose {
    decoder: Decoder,
    conversation: Conversation,
    was_too_long: bool,
}

impl Prose {
    /// Any web page can make its visitor's browser post lines to this port. It can also make the
    /// request's first line too long to be read, and then the second gives it away.
    fn is_http(&mut self, input: &Input) -> bool {
        let was_too_long = std::mem::replace(&mut self.was_too_long, *input == Input::TooLong);
        let Input::Line(line) = input else { return false };
        text::is_http_request(line) || was_too_long && line.starts_with("Host: ")
    }
}

impl Dialogue for Prose {
    fn hear(&mut self, bytes: &[u8], now: Now, outbox: &Outbox) -> Heard {
        let decoded = self.decoder.decode(bytes);
        if !decoded.replies.is_empty() {
            outbox.reply(decoded.replies);
        }
        let mut heard = Heard::NoLine;
        for (index, input) in decoded.inputs.into_iter().enumerate() {
            if index > 0
                && (outbox.flush(limits::BATCH_BYTES).is_err() || outbox.closed().is_some())
            {
                break;
            }
            if self.is_http(&input) {
                return Heard::End(CloseReason::Http);
            }
            if matches!(input, Input::Line(_) | Input::NotUtf8 | Input::TooLong) {
                heard = Heard::Line;
            }
            // An earlier line of the same read may have paused.
            let now = if index == 0 { now } else { Now::read_clock() };
            if self.conversation.hear(input, now) == Flow::Leave {
                return Heard::End(CloseReason::Goodbye);
            }
        }
        heard
    }

    fn warn_of_idling(&mut self, left: Duration) {
        self.conversation.warn_of_idling(left);
    }

    fn waited_until(&self, now: Instant) -> Option<Instant> {
        self.conversation.waited_until(now)
    }

    fn hang_up(&mut self, now: Now) {
        self.conversation.hang_up(now);
    }
}

struct TelnetLink(Arc<Outbox>);

impl Link for TelnetLink {
    fn reply(&self, text: &str) {
        self.0.reply(Protocol::Telnet.encode(text));
    }

    fn post(&self, text: &str) {
        self.0.post(Protocol::Telnet.encode(text));
    }

    fn is_behind(&self) -> bool {
        self.0.unsent() > limits::BEHIND_BYTES
    }

    fn pause(&self, time: Duration) {
        self.0.pause(time);
    }

    fn hold(&self) {
        self.0.hold();
    }

    fn release(&self) {
        self.0.release();
    }
}

impl Dialogue for Terse {
    fn hear(&mut self, bytes: &[u8], _: Now, outbox: &Outbox) -> Heard {
        let mut scores = String::new();
        self.receive(bytes, &mut scores);
        let is_silent = scores.is_empty();
        outbox.reply(scores.into_bytes());
        match self.ending() {
            Some(Ending::Http) => Heard::End(CloseReason::Http),
            Some(Ending::Won | Ending::TooLong) => Heard::End(CloseReason::Goodbye),
            None if is_silent => Heard::NoLine,
            None => Heard::Line,
        }
    }
}
