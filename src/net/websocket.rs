//! A browser's connection, from its hello on.

use super::Outbox;
use super::player_thread::{Dialogue, Heard};
use crate::base::{Now, limits};
use crate::session::{Hold, Session, Sign};
use crate::visit::{CloseReason, Link};
use crate::web::{Decoder, Incoming, Wire, frames};
use std::time::{Duration, Instant};

pub struct WebSocket {
    decoder: Decoder,
    session: Box<Session>,
    hold: Hold,
    /// When the last whole message came. One that trickles in does not keep the connection.
    heard: Instant,
    /// It sent a close frame, as a page does that is closed or reloaded.
    has_left: bool,
}

impl WebSocket {
    pub fn new(decoder: Decoder, session: Box<Session>, hold: Hold, now: Now) -> Self {
        Self { decoder, session, hold, heard: now.instant, has_left: false }
    }

    fn hear_messages(&mut self, wire: &mut Wire, mut now: Now, outbox: &Outbox) -> Heard {
        let (mut heard, mut is_first) = (Heard::NoLine, true);
        while let Some(incoming) = self.decoder.next(wire) {
            if !std::mem::take(&mut is_first) {
                if !outbox.flush() {
                    break;
                }
                // An earlier message of the same read may have paused.
                now = Now::read_clock();
            }
            self.heard = now.instant;
            let sign = match incoming {
                Incoming::Text(json) => self.session.hear(&json, now),
                Incoming::File(bytes) => self.session.hear_file(&bytes, now),
                Incoming::SignOfLife => Sign::Automatic,
                Incoming::End(reason) => {
                    self.has_left = true;
                    return Heard::End(reason);
                }
            };
            match sign {
                Sign::Automatic => {}
                Sign::Activity => heard = Heard::Line,
                Sign::Goodbye => return Heard::End(CloseReason::Goodbye),
            }
        }
        heard
    }
}

impl Dialogue for WebSocket {
    fn hear(&mut self, bytes: &[u8], now: Now, outbox: &Outbox) -> Heard {
        let mut wire = Wire::new(bytes);
        let heard = self.hear_messages(&mut wire, now, outbox);
        self.session.save_if_due(now);
        let silence = now.instant.saturating_duration_since(self.heard);
        if silence >= 2 * limits::PING_AFTER {
            return Heard::End(CloseReason::Dropped);
        } else if silence >= limits::PING_AFTER && bytes.is_empty() {
            frames::ping(&mut wire.owed);
        }
        if !wire.owed.is_empty() {
            outbox.reply_bytes(wire.owed);
        }
        heard
    }

    fn waited_until(&self, now: Instant) -> Option<Instant> {
        self.session.waited_until(now)
    }

    fn hang_up(self: Box<Self>, reason: CloseReason, now: Now) {
        if reason == CloseReason::TooLarge {
            self.session.visit.log_limit("message-size");
        }
        let has_left = self.has_left || matches!(reason, CloseReason::Idle | CloseReason::Banned);
        self.hold.hang_up(self.session.suspend(has_left, now), reason, now);
    }

    fn patience(&self) -> Option<Duration> {
        Some(if self.session.unsaved_since.is_some() {
            limits::SAVE_EVERY
        } else {
            limits::PING_AFTER
        })
    }
}
