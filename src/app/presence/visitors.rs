//! The visits that have not ended, with or without a connection, and which has which name.

use super::{Connection, Scorebook, Visitor};
use crate::app::api::Subscriber;
use crate::base::address::VisitId;
use crate::base::name::{self, Look};
use crate::base::rate::count_down;
use crate::base::token::unguessable_rng;
use parking_lot::Mutex;
use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

#[derive(Default)]
pub struct Visitors(Mutex<Index>);

#[derive(Default)]
struct Index {
    all: HashMap<VisitId, Arc<Visitor>>,
    /// By `name::key`, so that no two have the same name in any letter case.
    names: HashMap<String, VisitId>,
    looks: BTreeSet<(Look, VisitId)>,
    /// How many rooms know each name as that of someone who is cut off or kicked.
    reserved: HashMap<String, usize>,
}

/// Keeps a name from being invented for someone else, until it is dropped.
pub struct Reservation(Arc<Visitors>, String);

impl Visitors {
    pub fn add(
        &self,
        connection: Arc<Connection>,
        subscriber: Arc<dyn Subscriber>,
    ) -> Arc<Visitor> {
        let (id, scorebook) = (VisitId(unguessable_rng().u64(..)), Scorebook::guest());
        let visitor = Arc::new(Visitor { id, scorebook, state: Mutex::default() });
        visitor.state.lock().line = Some((connection, subscriber));
        self.0.lock().all.insert(id, visitor.clone());
        visitor
    }

    pub fn remove(&self, visitor: &Visitor) {
        let mut index = self.0.lock();
        index.release_name(visitor);
        index.all.remove(&visitor.id);
        visitor.state.lock().line = None;
    }

    pub fn all(&self) -> Vec<Arc<Visitor>> {
        self.0.lock().all.values().cloned().collect()
    }

    pub fn get(&self, id: VisitId) -> Option<Arc<Visitor>> {
        self.0.lock().all.get(&id).cloned()
    }

    pub fn holder_of(&self, name: &str) -> Option<Arc<Visitor>> {
        let index = self.0.lock();
        index.all.get(index.names.get(&name::key(name))?).cloned()
    }

    /// Answers false if someone who is connected has the name. One who is away loses it, since
    /// the taker may be the same person on another device.
    #[must_use]
    pub fn take_name(&self, taker: &Visitor, name: &str) -> bool {
        let mut index = self.0.lock();
        let holder = index.names.get(&name::key(name));
        let is_free = holder.is_none_or(|id| *id == taker.id || !index.is_connected(id));
        if is_free {
            index.give_name(taker, name);
        }
        is_free
    }

    /// Takes a name for its rightful owner, even from someone who is connected.
    pub fn seize_name(&self, owner: &Visitor, name: &str) {
        self.0.lock().give_name(owner, name);
    }

    /// Whether someone else who is connected has a different name that looks like this one.
    pub fn has_look_alike(&self, asker: VisitId, name: &str) -> bool {
        let (look, key) = (Look::of(name), name::key(name));
        let index = self.0.lock();
        let mut alike = index.looks.range((look, VisitId(0))..=(look, VisitId(u64::MAX)));
        alike.any(|(_, id)| {
            *id != asker && index.is_connected(id) && index.names.get(&key) != Some(id)
        })
    }

    pub fn is_in_use(&self, name: &str) -> bool {
        let (key, index) = (name::key(name), self.0.lock());
        index.names.contains_key(&key) || index.reserved.contains_key(&key)
    }

    pub fn reserve(self: &Arc<Self>, name: &str) -> Reservation {
        *self.0.lock().reserved.entry(name::key(name)).or_default() += 1;
        Reservation(self.clone(), name::key(name))
    }
}

impl Index {
    fn is_connected(&self, id: &VisitId) -> bool {
        self.all.get(id).is_some_and(|it| it.connection().is_some())
    }

    fn give_name(&mut self, to: &Visitor, name: &str) {
        self.release_name(to);
        self.looks.insert((Look::of(name), to.id));
        if let Some(loser) =
            self.names.insert(name::key(name), to.id).and_then(|id| self.all.get(&id))
        {
            loser.state.lock().has_lost_name = true;
        }
        let mut state = to.state.lock();
        (state.name, state.has_lost_name) = (name.to_owned(), false);
    }

    fn release_name(&mut self, holder: &Visitor) {
        self.looks.remove(&(Look::of(&holder.name()), holder.id));
        let key = name::key(&holder.name());
        if self.names.get(&key) == Some(&holder.id) {
            self.names.remove(&key);
        }
    }
}

impl Drop for Reservation {
    fn drop(&mut self) {
        count_down(&mut self.0.0.lock().reserved, &self.1);
    }
}
