//! The visits that have not ended, with or without a connection, and which has which name.

use super::{Connection, Visitor};
use crate::base::address::VisitId;
use crate::base::name;
use crate::base::token::unguessable_rng;
use crate::records::EntrantId;
use parking_lot::Mutex;
use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

#[derive(Default)]
pub struct Visitors(Mutex<Index>);

#[derive(Default)]
struct Index {
    all: HashMap<VisitId, Arc<Visitor>>,
    /// By `name::key`. A name need only differ within a room, so it can have several holders.
    names: BTreeSet<(String, VisitId)>,
    attempts: HashMap<EntrantId, VisitId>,
}

impl Visitors {
    pub fn add(&self, connection: Arc<Connection>) -> Arc<Visitor> {
        let visitor = Visitor::new(VisitId(unguessable_rng().u64(..)), None);
        visitor.state.lock().connection = Some(connection);
        self.insert(visitor.clone());
        visitor
    }

    pub fn insert(&self, visitor: Arc<Visitor>) {
        self.0.lock().all.insert(visitor.id, visitor);
    }

    pub fn remove(&self, visitor: &Visitor) {
        let mut index = self.0.lock();
        index.names.remove(&(name::key(&visitor.name()), visitor.id));
        index.all.remove(&visitor.id);
        let mut state = visitor.state.lock();
        state.connection = None;
        if let Some(entrant) = state.attempt.take() {
            index.attempts.remove(&entrant);
        }
    }

    pub fn all(&self) -> Vec<Arc<Visitor>> {
        self.0.lock().all.values().cloned().collect()
    }

    pub fn get(&self, id: VisitId) -> Option<Arc<Visitor>> {
        self.0.lock().all.get(&id).cloned()
    }

    pub fn holders_of(&self, name: &str) -> Vec<Arc<Visitor>> {
        let (key, index) = (name::key(name), self.0.lock());
        let holders = index.names.range((key.clone(), VisitId(0))..=(key, VisitId(u64::MAX)));
        holders.filter_map(|(_, id)| index.all.get(id).cloned()).collect()
    }

    pub fn give_name(&self, to: &Visitor, name: &str, is_chosen: bool) {
        let (mut index, mut state) = (self.0.lock(), to.state.lock());
        index.names.remove(&(name::key(&state.name), to.id));
        index.names.insert((name::key(name), to.id));
        (state.name, state.is_name_chosen, state.has_lost_name) =
            (name.to_owned(), is_chosen, false);
    }

    /// An attempt at a puzzle has one holder, so any other loses it.
    pub fn seize_attempt(&self, holder: &Visitor, entrant: EntrantId) {
        let mut index = self.0.lock();
        if let Some(left) = holder.state.lock().attempt.replace(entrant) {
            index.attempts.remove(&left);
        }
        let old = index.attempts.insert(entrant, holder.id);
        if let Some(old) = old.and_then(|id| index.all.get(&id)) {
            old.state.lock().attempt = None;
        }
    }

    /// A claimed name has one holder, so any other loses it.
    pub fn seize_name(&self, owner: &Visitor, name: &str) {
        self.give_name(owner, name, true);
        for other in self.holders_of(name).iter().filter(|it| it.id != owner.id) {
            other.state.lock().has_lost_name = true;
        }
    }

    pub fn connected_holders(&self, name: &str) -> Vec<(Arc<Connection>, Arc<Visitor>)> {
        let holders = self.holders_of(name).into_iter();
        holders.filter_map(|it| Some((it.connection()?, it))).collect()
    }
}
