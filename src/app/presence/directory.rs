//! Who is connected. The limits on players are checked here.

use super::bans::Bans;
use super::connection::{CloseReason, Connection, Link, Protocol};
use crate::base::address::{Address, ConnectionId};
use crate::base::clock::Now;
use crate::base::language::Language;
use crate::base::rate::count_down;
use parking_lot::Mutex;
use std::collections::HashMap;
use std::net::SocketAddr;
use std::sync::Arc;

#[derive(Debug, Clone, Copy)]
pub struct Capacity {
    pub players: usize,
    /// Zero is no limit.
    pub per_address: usize,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum NoPlace {
    ServerFull,
    AddressFull,
    NoThread,
    Banned,
    Draining,
}

pub struct Directory {
    capacity: Capacity,
    pub bans: Bans,
    index: Mutex<Index>,
}

#[derive(Default)]
struct Index {
    connections: HashMap<ConnectionId, Arc<Connection>>,
    per_address: HashMap<Address, usize>,
    arrivals: u64,
}

/// A player's place. Dropping it frees the place, also in a panic.
pub struct Admission {
    directory: Arc<Directory>,
    pub connection: Arc<Connection>,
}

impl Directory {
    pub fn new(capacity: Capacity) -> Arc<Self> {
        Arc::new(Self { capacity, bans: Bans::default(), index: Mutex::default() })
    }

    pub fn admit(
        self: &Arc<Self>,
        peer: SocketAddr,
        protocol: Protocol,
        language: Language,
        link: &Arc<impl Link + 'static>,
    ) -> Result<Admission, NoPlace> {
        let address = Address::from(peer.ip());
        let mut index = self.index.lock();
        // Under the lock, so that a new ban either sees this connection or keeps it out.
        if self.bans.cover(peer.ip(), Now::read_clock().unix_seconds) {
            return Err(NoPlace::Banned);
        }
        if index.connections.len() >= self.capacity.players {
            return Err(NoPlace::ServerFull);
        }
        if index.per_address.get(&address) == Some(&self.capacity.per_address) {
            return Err(NoPlace::AddressFull);
        }
        *index.per_address.entry(address).or_default() += 1;
        index.arrivals += 1;
        let id = ConnectionId(index.arrivals);
        let link = Some(Arc::downgrade(link) as _);
        let connection = Arc::new(Connection::new(id, peer, protocol, language, link));
        index.connections.insert(id, connection.clone());
        Ok(Admission { directory: self.clone(), connection })
    }

    pub fn count(&self) -> usize {
        self.index.lock().connections.len()
    }

    pub fn arrivals(&self) -> u64 {
        self.index.lock().arrivals
    }

    pub fn capacity(&self) -> Capacity {
        self.capacity
    }

    /// In order of arrival.
    pub fn all(&self) -> Vec<Arc<Connection>> {
        let mut all: Vec<Arc<Connection>> =
            self.index.lock().connections.values().cloned().collect();
        all.sort_by_key(|connection| connection.id);
        all
    }

    pub fn close_all(&self, reason: CloseReason) {
        for connection in self.all() {
            connection.close(reason);
        }
    }

    pub fn get(&self, id: ConnectionId) -> Option<Arc<Connection>> {
        self.index.lock().connections.get(&id).cloned()
    }
}

impl Drop for Admission {
    fn drop(&mut self) {
        let mut index = self.directory.index.lock();
        index.connections.remove(&self.connection.id);
        count_down(&mut index.per_address, &self.connection.address());
    }
}
