//! Who is connected, under what name, and in which room. The limits on players are checked here.

use super::bans::Bans;
use super::connection::{CloseReason, Connection};
use crate::base::address::{Address, ConnectionId};
use crate::base::clock::Now;
use crate::base::name::{self, Look};
use crate::base::rate::count_down;
use parking_lot::Mutex;
use std::collections::{BTreeSet, HashMap};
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
    /// By `name::key`, so that no two have the same name in any letter case. A visit that waits for
    /// its browser has a name here but no connection.
    names: HashMap<String, ConnectionId>,
    looks: BTreeSet<(Look, ConnectionId)>,
    /// How many rooms know each name as that of someone who is cut off or kicked.
    reserved: HashMap<String, usize>,
    per_address: HashMap<Address, usize>,
    visits: u64,
}

/// A player's place. Dropping it frees the place, also in a panic.
pub struct Admission {
    directory: Arc<Directory>,
    pub connection: Arc<Connection>,
}

/// Keeps a name from being invented for someone else, until it is dropped.
pub struct Reservation {
    directory: Arc<Directory>,
    key: String,
}

impl Directory {
    pub fn new(capacity: Capacity) -> Arc<Self> {
        Arc::new(Self { capacity, bans: Bans::default(), index: Mutex::default() })
    }

    /// `close` ends the connection from any thread.
    pub fn admit(
        self: &Arc<Self>,
        peer: SocketAddr,
        port: &'static str,
        close: impl Fn(CloseReason) + Send + Sync + 'static,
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
        index.visits += 1;
        let id = ConnectionId(index.visits);
        let connection = Arc::new(Connection::new(id, peer, port, Box::new(close)));
        index.connections.insert(id, connection.clone());
        Ok(Admission { directory: self.clone(), connection })
    }

    pub fn count(&self) -> usize {
        self.index.lock().connections.len()
    }

    pub fn visits(&self) -> u64 {
        self.index.lock().visits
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

    pub fn holder_of(&self, name: &str) -> Option<Arc<Connection>> {
        let index = self.index.lock();
        index.connections.get(index.names.get(&name::key(name))?).cloned()
    }

    /// By name or by id. A name has a letter in it, so a number is an id.
    pub fn find(&self, typed: &str) -> Option<Arc<Connection>> {
        match typed.parse() {
            Ok(id) => self.index.lock().connections.get(&ConnectionId(id)).cloned(),
            Err(_) => self.holder_of(typed),
        }
    }

    /// A visit that waits for its browser then finds that the name has gone.
    pub fn forget_name(&self, name: &str) {
        self.index.lock().names.remove(&name::key(name));
    }

    /// Answers false if another connection has the name.
    #[must_use]
    pub fn take_name(&self, taker: &Connection, name: &str) -> bool {
        let mut index = self.index.lock();
        let holder = index.names.get(&name::key(name));
        let is_free =
            holder.is_none_or(|id| *id == taker.id || !index.connections.contains_key(id));
        if is_free {
            index.give_name(taker, name);
        }
        is_free
    }

    /// Whether another connection has a different name that looks like this one.
    pub fn has_look_alike(&self, asker: &Connection, name: &str) -> bool {
        let (look, key) = (Look::of(name), name::key(name));
        let index = self.index.lock();
        let mut alike = index.looks.range((look, ConnectionId(0))..=(look, ConnectionId(u64::MAX)));
        alike.any(|(_, id)| {
            *id != asker.id
                && index.connections.contains_key(id)
                && index.names.get(&key) != Some(id)
        })
    }

    pub fn is_reserved(&self, name: &str) -> bool {
        self.index.lock().reserved.contains_key(&name::key(name))
    }

    pub fn reserve(self: &Arc<Self>, name: &str) -> Reservation {
        let key = name::key(name);
        *self.index.lock().reserved.entry(key.clone()).or_default() += 1;
        Reservation { directory: self.clone(), key }
    }

    /// Takes a name for its rightful owner, even from another connection.
    pub fn seize_name(&self, owner: &Connection, name: &str) {
        self.index.lock().give_name(owner, name);
    }

    /// For a visit that has a new connection. Its name is lost if anyone has had it meanwhile.
    pub fn hand_over_name(&self, old: &Connection, new: &Connection) {
        let (mut index, name) = (self.index.lock(), old.name());
        let holder = index.names.get_mut(&name::key(&name)).filter(|id| **id == old.id);
        let has_lost_name = holder.is_none();
        if let Some(id) = holder {
            *id = new.id;
        }
        let look = Look::of(&name);
        if index.looks.remove(&(look, old.id)) {
            index.looks.insert((look, new.id));
        }
        let has_lost_claim = old.take_lost_claim();
        let mut new = new.whereabouts.lock();
        (new.name, new.has_lost_name, new.has_lost_claim) = (name, has_lost_name, has_lost_claim);
    }

    pub fn release_name(&self, holder: &Connection) {
        self.index.lock().release_name(holder);
    }
}

impl Index {
    fn give_name(&mut self, to: &Connection, name: &str) {
        self.release_name(to);
        self.looks.insert((Look::of(name), to.id));
        let loser = self.names.insert(name::key(name), to.id);
        if let Some(loser) = loser.and_then(|id| self.connections.get(&id)) {
            loser.whereabouts.lock().has_lost_name = true;
        }
        let mut whereabouts = to.whereabouts.lock();
        (whereabouts.name, whereabouts.has_lost_name) = (name.to_owned(), false);
    }

    fn release_name(&mut self, holder: &Connection) {
        self.looks.remove(&(Look::of(&holder.name()), holder.id));
        let key = name::key(&holder.name());
        if self.names.get(&key) == Some(&holder.id) {
            self.names.remove(&key);
        }
    }
}

impl Drop for Admission {
    fn drop(&mut self) {
        let mut index = self.directory.index.lock();
        index.connections.remove(&self.connection.id);
        count_down(&mut index.per_address, &self.connection.address());
    }
}

impl Drop for Reservation {
    fn drop(&mut self) {
        count_down(&mut self.directory.index.lock().reserved, &self.key);
    }
}
