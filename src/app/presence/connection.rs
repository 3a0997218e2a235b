//! What the rest of the server may know of one connection, and how it is ended.

use crate::app::api::{Subscriber, Update};
use crate::base::address::{Address, ConnectionId};
use crate::base::limits;
use parking_lot::Mutex;
use std::net::SocketAddr;
use std::sync::{Arc, Weak};
use std::time::{Duration, Instant};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum CloseReason {
    Goodbye,
    EndOfInput,
    Dropped,
    Idle,
    NotReading,
    Shutdown,
    // By the operator.
    Kicked,
    Banned,
    Panic,
    /// An HTTP request on a port that is not for browsers.
    Http,
    /// The visit has gone on in another WebSocket.
    Replaced,
    // A WebSocket's message or frame was unfit.
    TooLarge,
    Garbled,
}

/// How far a player is with a round outside any room.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum OwnRound {
    None,
    Dealt,
    Begun,
}

/// One connection's entry. It has a lock of its own, so that its player can read it at every line.
pub struct Connection {
    pub id: ConnectionId,
    pub peer: SocketAddr,
    /// As in the log.
    pub port: &'static str,
    close: Box<dyn Fn(CloseReason) + Send + Sync>,
    pub whereabouts: Mutex<Whereabouts>,
}

pub struct Whereabouts {
    /// Empty on the bots' port.
    pub name: String,
    /// The name's owner has come back on another connection.
    pub has_lost_name: bool,
    /// The operator has removed the claimed name, and the session has yet to notice.
    pub has_lost_claim: bool,
    room: Option<String>,
    /// A program on the bots' port has none.
    subscriber: Option<Weak<dyn Subscriber>>,
    last_line: Instant,
    own_round: OwnRound,
    is_expelled: bool,
}

impl Connection {
    /// `close` ends the connection from any thread.
    pub fn new(
        id: ConnectionId,
        peer: SocketAddr,
        port: &'static str,
        close: Box<dyn Fn(CloseReason) + Send + Sync>,
    ) -> Self {
        let whereabouts = Mutex::new(Whereabouts {
            name: String::new(),
            has_lost_name: false,
            has_lost_claim: false,
            room: None,
            subscriber: None,
            last_line: Instant::now(),
            // A program on the bots' port has one for as long as it is connected.
            own_round: OwnRound::Dealt,
            is_expelled: false,
        });
        Self { id, peer, port, close, whereabouts }
    }

    pub fn close(&self, reason: CloseReason) {
        (self.close)(reason);
    }

    /// Closes it for good: no seat is kept, and a browser's visit ends.
    pub fn expel(&self, reason: CloseReason) {
        self.whereabouts.lock().is_expelled = true;
        self.close(reason);
    }

    pub fn is_expelled(&self) -> bool {
        self.whereabouts.lock().is_expelled
    }

    pub fn subscribe(&self, subscriber: &Arc<dyn Subscriber>) {
        self.whereabouts.lock().subscriber = Some(Arc::downgrade(subscriber));
    }

    /// From any thread. Answers whether there is a person to tell.
    pub fn tell(&self, update: impl Into<Update>) -> bool {
        let subscriber = self.whereabouts.lock().subscriber.as_ref().and_then(Weak::upgrade);
        subscriber.map(|it| it.push(&[update.into()])).is_some()
    }

    pub fn heard_line(&self, now: Instant) {
        self.whereabouts.lock().last_line = now;
    }

    pub fn idle_time(&self, now: Instant) -> Duration {
        now.saturating_duration_since(self.whereabouts.lock().last_line)
    }

    pub fn set_own_round(&self, round: OwnRound) {
        self.whereabouts.lock().own_round = round;
    }

    /// Everyone is dealt a round, so one with no guess counts only if its player seems to be there.
    pub fn is_playing_alone(&self, now: Instant) -> bool {
        let round = self.whereabouts.lock().own_round;
        round == OwnRound::Begun
            || round == OwnRound::Dealt && self.idle_time(now) < limits::FIRST_GUESS_PATIENCE
    }

    pub fn take_lost_claim(&self) -> bool {
        std::mem::take(&mut self.whereabouts.lock().has_lost_claim)
    }

    pub fn address(&self) -> Address {
        self.peer.ip().into()
    }

    pub fn name(&self) -> String {
        self.whereabouts.lock().name.clone()
    }

    pub fn has_lost_name(&self) -> bool {
        self.whereabouts.lock().has_lost_name
    }

    /// The code of the room in which it has a seat.
    pub fn room(&self) -> Option<String> {
        self.whereabouts.lock().room.clone()
    }

    /// For the room, under its lock.
    pub fn set_room(&self, code: Option<String>) {
        self.whereabouts.lock().room = code;
    }
}
