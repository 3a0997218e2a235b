//! Who is connected, which visits go on, who has which name, and who is kept out.

use super::{CloseReason, Connection, Link, NoPlace, Protocol, Visitor};
use crate::base::rate::count_down;
use crate::base::{Address, ConnectionId, Language, Now, VisitId, name};
use crate::store::{EntrantId, Result};
use ipnet::IpNet;
use parking_lot::{Mutex, RwLock};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::net::{IpAddr, SocketAddr};
use std::sync::Arc;

#[derive(Debug, Clone, Copy)]
pub struct Capacity {
    pub players: usize,
    /// Zero is no limit.
    pub per_address: usize,
}

pub struct Registry {
    pub capacity: Capacity,
    pub bans: Bans,
    index: Mutex<Index>,
}

#[derive(Default)]
struct Index {
    connections: HashMap<ConnectionId, Arc<Connection>>,
    per_address: HashMap<Address, usize>,
    arrivals: u64,
    /// The visits that have not ended, with or without a connection.
    visitors: HashMap<VisitId, Arc<Visitor>>,
    /// By `name::key`. A name need only differ within a room, so it can have several holders.
    names: BTreeSet<(String, VisitId)>,
    attempts: HashMap<EntrantId, VisitId>,
}

/// A player's place. Dropping it frees the place, also in a panic.
pub struct Admission {
    registry: Arc<Registry>,
    pub connection: Arc<Connection>,
}

impl Registry {
    pub fn new(capacity: Capacity) -> Arc<Self> {
        Arc::new(Self { capacity, bans: Bans::default(), index: Mutex::default() })
    }

    /// The limits on players are checked here.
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
        Ok(Admission { registry: self.clone(), connection })
    }

    pub fn count(&self) -> usize {
        self.index.lock().connections.len()
    }

    pub fn arrivals(&self) -> u64 {
        self.index.lock().arrivals
    }

    /// In order of arrival.
    pub fn connections(&self) -> Vec<Arc<Connection>> {
        let mut all: Vec<Arc<Connection>> =
            self.index.lock().connections.values().cloned().collect();
        all.sort_by_key(|connection| connection.id);
        all
    }

    pub fn close_all(&self, reason: CloseReason) {
        for connection in self.connections() {
            connection.close(reason);
        }
    }

    pub fn connection(&self, id: ConnectionId) -> Option<Arc<Connection>> {
        self.index.lock().connections.get(&id).cloned()
    }

    pub fn insert(&self, visitor: Arc<Visitor>) {
        self.index.lock().visitors.insert(visitor.id, visitor);
    }

    pub fn remove(&self, visitor: &Visitor) {
        let mut index = self.index.lock();
        index.names.remove(&(name::key(&visitor.name()), visitor.id));
        index.visitors.remove(&visitor.id);
        let mut state = visitor.state.lock();
        state.connection = None;
        if let Some(entrant) = state.attempt.take() {
            index.attempts.remove(&entrant);
        }
    }

    pub fn visitors(&self) -> Vec<Arc<Visitor>> {
        self.index.lock().visitors.values().cloned().collect()
    }

    pub fn visitor(&self, id: VisitId) -> Option<Arc<Visitor>> {
        self.index.lock().visitors.get(&id).cloned()
    }

    pub fn holders_of(&self, name: &str) -> Vec<Arc<Visitor>> {
        let (key, index) = (name::key(name), self.index.lock());
        let holders = index.names.range((key.clone(), VisitId(0))..=(key, VisitId(u64::MAX)));
        holders.filter_map(|(_, id)| index.visitors.get(id).cloned()).collect()
    }

    pub fn give_name(&self, to: &Visitor, name: &str, is_chosen: bool) {
        let (mut index, mut state) = (self.index.lock(), to.state.lock());
        index.names.remove(&(name::key(&state.naming.name), to.id));
        index.names.insert((name::key(name), to.id));
        state.naming.change(name, is_chosen);
    }

    /// An attempt at a puzzle has one holder, so any other loses it.
    pub fn seize_attempt(&self, holder: &Visitor, entrant: EntrantId) {
        let mut index = self.index.lock();
        if let Some(left) = holder.state.lock().attempt.replace(entrant) {
            index.attempts.remove(&left);
        }
        let old = index.attempts.insert(entrant, holder.id);
        if let Some(old) = old.and_then(|id| index.visitors.get(&id)) {
            old.state.lock().attempt = None;
        }
    }

    pub fn holders_of_attempts(&self, entrants: &[EntrantId]) -> Vec<Arc<Visitor>> {
        let index = self.index.lock();
        entrants
            .iter()
            .filter_map(|it| index.visitors.get(index.attempts.get(it)?).cloned())
            .collect()
    }

    /// Whoever holds one of these loses it.
    pub fn release_attempts(&self, entrants: &[EntrantId]) {
        let mut index = self.index.lock();
        for entrant in entrants {
            if let Some(holder) =
                index.attempts.remove(entrant).and_then(|id| index.visitors.get(&id))
            {
                holder.state.lock().attempt = None;
            }
        }
    }

    /// A claimed name has one holder, so any other loses it.
    pub fn seize_name(&self, owner: &Visitor, name: &str) {
        self.give_name(owner, name, true);
        for other in self.holders_of(name).iter().filter(|it| it.id != owner.id) {
            other.state.lock().naming.lose_name();
        }
    }

    pub fn connected_holders(&self, name: &str) -> Vec<(Arc<Connection>, Arc<Visitor>)> {
        let holders = self.holders_of(name).into_iter();
        holders.filter_map(|it| Some((it.connection()?, it))).collect()
    }
}

impl Drop for Admission {
    fn drop(&mut self) {
        let mut index = self.registry.index.lock();
        index.connections.remove(&self.connection.id);
        count_down(&mut index.per_address, &self.connection.address());
    }
}

#[derive(Default)]
pub struct Bans(RwLock<BTreeMap<IpNet, Ban>>);

impl Bans {
    /// It replaces any ban of the same range.
    pub fn add(&self, ban: Ban) {
        self.0.write().insert(ban.range, ban);
    }

    pub fn remove(&self, range: IpNet) {
        self.0.write().remove(&range);
    }

    /// The bans stay.
    pub fn forget_name(&self, erased: &str) {
        for ban in self.0.write().values_mut() {
            ban.name.take_if(|it| name::is_same(it, erased));
        }
    }

    pub fn all(&self, now: u64) -> Vec<Ban> {
        let mut bans = self.0.write();
        bans.retain(|_, ban| ban.holds(now));
        bans.values().cloned().collect()
    }

    pub fn cover(&self, ip: IpAddr, now: u64) -> bool {
        let bans = self.0.read();
        let mut ranges = std::iter::successors(Some(IpNet::from(ip)), IpNet::supernet);
        !bans.is_empty() && ranges.any(|range| bans.get(&range).is_some_and(|ban| ban.holds(now)))
    }
}

/// The operator's JSON has it too. Its times are Unix seconds.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ban {
    pub range: IpNet,
    pub name: Option<String>,
    pub since: u64,
    pub until: Option<u64>,
}

impl Ban {
    pub fn holds(&self, now: u64) -> bool {
        self.until.is_none_or(|until| now < until)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_ban_covers_its_range_until_it_runs_out() {
        let bans = Bans::default();
        for (range, until) in [("192.0.2.0/25", Some(10)), ("2001:db8::/64", None)] {
            bans.add(Ban { range: range.parse().unwrap(), name: None, since: 0, until });
        }
        let cover = |ip: &str, now| bans.cover(ip.parse().unwrap(), now);
        assert!(cover("192.0.2.127", 9) && cover("2001:db8::ffff", 99));
        assert!(!cover("192.0.2.128", 9) && !cover("192.0.2.1", 10) && !cover("2001:db8:0:1::", 0));
        assert_eq!(bans.all(10).len(), 1);
    }
}
