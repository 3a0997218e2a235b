//! What the rest of the server may know of one connection, and how it is ended.

use crate::app::load::Load;
use crate::base::address::{Address, ConnectionId};
use crate::base::language::Language;
use crate::base::limits;
use parking_lot::Mutex;
use std::net::SocketAddr;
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
    /// Its address holds more than its share of memory.
    TooMuchHeld,
    /// An HTTP request on a port that is not for browsers.
    Http,
    /// The visit has gone on in another WebSocket.
    Replaced,
    // A WebSocket's message or frame was unfit.
    TooLarge,
    Garbled,
}

/// Ends a connection from any thread, and says why.
type Close = Box<dyn Fn(CloseReason, Language) + Send + Sync>;

/// How far a player is with a round outside any room.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum OwnRound {
    None,
    Dealt,
    Begun,
}

/// It has a lock of its own, so that its player can write to it at every line.
pub struct Connection {
    pub id: ConnectionId,
    pub peer: SocketAddr,
    /// As in the log.
    pub port: &'static str,
    close: Close,
    state: Mutex<State>,
}

struct State {
    language: Language,
    last_line: Instant,
    own_round: OwnRound,
    is_expelled: bool,
    /// What its visit holds, in bytes, and whether it has a seat.
    held: (usize, bool),
}

impl Connection {
    pub fn new(
        id: ConnectionId,
        peer: SocketAddr,
        port: &'static str,
        language: Language,
        close: Close,
    ) -> Self {
        // A program on the bots' port has a round for as long as it is connected.
        let state = State {
            language,
            last_line: Instant::now(),
            own_round: OwnRound::Dealt,
            is_expelled: false,
            held: (0, false),
        };
        Self { id, peer, port, close, state: Mutex::new(state) }
    }

    pub fn address(&self) -> Address {
        self.peer.ip().into()
    }

    /// What its player reads.
    pub fn language(&self) -> Language {
        self.state.lock().language
    }

    pub fn set_language(&self, language: Language) {
        self.state.lock().language = language;
    }

    pub fn close(&self, reason: CloseReason) {
        (self.close)(reason, self.language());
    }

    /// Closes it for good: no seat is kept, and a browser's visit ends.
    pub fn expel(&self, reason: CloseReason) {
        self.state.lock().is_expelled = true;
        self.close(reason);
    }

    pub fn is_expelled(&self) -> bool {
        self.state.lock().is_expelled
    }

    pub fn heard_line(&self, now: Instant) {
        self.state.lock().last_line = now;
    }

    pub fn idle_time(&self, now: Instant) -> Duration {
        now.saturating_duration_since(self.state.lock().last_line)
    }

    /// Answers the bytes that it held before.
    pub fn hold(&self, bytes: usize, has_seat: bool) -> usize {
        std::mem::replace(&mut self.state.lock().held, (bytes, has_seat)).0
    }

    /// `None` if there is nothing to be gained by ending it.
    pub fn load(&self) -> Option<Load> {
        let State { held: (bytes, is_wanted), is_expelled, .. } = *self.state.lock();
        let load = Load { address: self.address(), bytes, is_attended: true, is_wanted };
        (bytes > 0 && !is_expelled).then_some(load)
    }

    pub fn set_own_round(&self, round: OwnRound) {
        self.state.lock().own_round = round;
    }

    /// Everyone is dealt a round, so one with no guess counts only if its player seems to be there.
    pub fn is_playing_alone(&self, now: Instant) -> bool {
        let round = self.state.lock().own_round;
        round == OwnRound::Begun
            || round == OwnRound::Dealt && self.idle_time(now) < limits::FIRST_GUESS_PATIENCE
    }
}
