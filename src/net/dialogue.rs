//! What a connection's thread asks of a protocol, and the two protocols that are lines of text.

use super::Outbox;
use super::player_thread::{Dialogue, Heard, PlayerThread};
use crate::base::{Now, text};
use crate::session::{App, Conversation, Flow};
use crate::telnet::{Decoder, Input};
use crate::terse::{Ending, Terse};
use crate::visit::{CloseReason, Link, Protocol};
use std::sync::Arc;
use std::time::{Duration, Instant};

/// Leaves the greeting in the outbox.
pub fn greet(
    app: Arc<App>,
    player: &PlayerThread,
    mut secrets: fastrand::Rng,
) -> Box<dyn Dialogue> {
    let (outbox, connection) = (&player.outbox, player.admission.connection.clone());
    if outbox.protocol == Protocol::Telnet {
        let conversation = Conversation::begin(app, connection, secrets, Now::read_clock());
        return Box::new(Prose { decoder: Decoder::default(), conversation, was_too_long: false });
    }
    app.services.count_round();
    let (solver, mut opening) = (app.services.solver(), String::new());
    let secret = solver.dictionary.draw(None, &mut secrets);
    let terse =
        Terse::begin(secret, solver.dictionary.casing, solver.dictionary.language, &mut opening);
    outbox.reply(&opening);
    Box::new(terse)
}

struct Prose {
    decoder: Decoder,
    conversation: Conversation,
    was_too_long: bool,
}

impl Prose {
    fn next_input(&mut self, bytes: &mut &[u8]) -> Option<Input> {
        let connection = self.conversation.connection();
        let terminal = connection.terminal();
        let input = self.decoder.next_input(bytes, terminal.charset);
        match &input {
            _ if !terminal.echo => {}
            Some(Input::Line(line)) => connection.echo(line, true),
            Some(Input::NotUtf8 | Input::TooLong) => connection.echo("", true),
            _ => connection.echo(&self.decoder.half_typed(), false),
        }
        input
    }

    /// Any web page can make its visitor's browser post lines to this port. It can also make the
    /// request's first line too long to be read, and then the second gives it away.
    fn is_http(&mut self, input: &Input) -> bool {
        let was_too_long = std::mem::replace(&mut self.was_too_long, *input == Input::TooLong);
        let Input::Line(line) = input else { return false };
        text::is_http_request(line) || was_too_long && line.starts_with("Host: ")
    }
}

impl Dialogue for Prose {
    fn hear(&mut self, mut bytes: &[u8], now: Now, outbox: &Outbox) -> Heard {
        let refusals = self.decoder.refusals(bytes);
        if !refusals.is_empty() {
            outbox.reply_bytes(refusals);
        }
        let mut heard = Heard::NoLine;
        for index in 0.. {
            let Some(input) = self.next_input(&mut bytes) else { break };
            if index > 0 && !outbox.flush() {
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
        self.conversation.session.waited_until(now)
    }

    fn hang_up(mut self: Box<Self>, reason: CloseReason, now: Now) {
        // A round that the server itself breaks off is not held against the player.
        if reason != CloseReason::Shutdown {
            self.conversation.hang_up(now);
        }
    }
}

impl Dialogue for Terse {
    fn hear(&mut self, bytes: &[u8], _: Now, outbox: &Outbox) -> Heard {
        let mut scores = String::new();
        self.receive(bytes, &mut scores);
        let is_silent = scores.is_empty();
        outbox.reply(&scores);
        match self.ending() {
            Some(Ending::Http) => Heard::End(CloseReason::Http),
            Some(Ending::Won | Ending::TooLong) => Heard::End(CloseReason::Goodbye),
            None if is_silent => Heard::NoLine,
            None => Heard::Line,
        }
    }
}
