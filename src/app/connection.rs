//! What the rest of the server may know of one connection, and how it is ended.

use crate::base::address::{Address, ConnectionId};
use parking_lot::Mutex;
use std::net::SocketAddr;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum CloseReason {
    Goodbye,
    EndOfInput,
    Dropped,
    Idle,
    NotReading,
    Shutdown,
    Panic,
    /// An HTTP request on a port that is not for browsers.
    Http,
    /// The visit has gone on in another WebSocket.
    Replaced,
    // A WebSocket's message or frame was unfit.
    TooLarge,
    Garbled,
}

/// One connection's entry. It has a lock of its own, so that its player can read it at every line.
pub struct Connection {
    pub id: ConnectionId,
    pub peer: SocketAddr,
    pub(super) close: Box<dyn Fn(CloseReason) + Send + Sync>,
    pub(super) whereabouts: Mutex<Whereabouts>,
}

#[derive(Default)]
pub(super) struct Whereabouts {
    /// Empty on the bots' port.
    pub name: String,
    /// The name's owner has come back on another connection.
    pub has_lost_name: bool,
    pub room: Option<String>,
}

impl Connection {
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
    pub(super) fn set_room(&self, code: Option<String>) {
        self.whereabouts.lock().room = code;
    }
}
