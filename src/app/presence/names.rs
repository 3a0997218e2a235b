//! Which connection has which name.

use super::connection::Connection;
use super::directory::{Directory, Index};
use crate::base::address::ConnectionId;
use crate::base::name::{self, Look};
use crate::base::rate::count_down;
use std::sync::Arc;

/// Keeps a name from being invented for someone else, until it is dropped.
pub struct Reservation {
    directory: Arc<Directory>,
    key: String,
}

impl Directory {
    pub fn holder_of(&self, name: &str) -> Option<Arc<Connection>> {
        let index = self.index.lock();
        index.connections.get(index.names.get(&name::key(name))?).cloned()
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

impl Drop for Reservation {
    fn drop(&mut self) {
        count_down(&mut self.directory.index.lock().reserved, &self.key);
    }
}
