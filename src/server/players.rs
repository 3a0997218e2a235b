//! Who is connected. The limits on players are checked here and nowhere else.

use super::outbox::{Outbox, Protocol};
use crate::base::address::Address;
use crate::prose::notices;
use parking_lot::Mutex;
use std::collections::HashMap;
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Instant;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum NoPlace {
    ServerFull,
    AddressFull,
}

pub struct Players {
    most: usize,
    /// Zero is no limit.
    most_per_address: usize,
    present: Mutex<Present>,
}

#[derive(Default)]
struct Present {
    outboxes: HashMap<u64, Arc<Outbox>>,
    per_address: HashMap<Address, usize>,
    visits: u64,
}

/// A player's place. Dropping it frees the place, also in a panic.
pub struct Admission {
    players: Arc<Players>,
    id: u64,
    peer: SocketAddr,
    arrived: Instant,
    /// Why the visit ended, for the log. `None` for one that never got a thread.
    pub reason: Option<&'static str>,
}

impl Players {
    pub fn new(most: usize, most_per_address: usize) -> Arc<Self> {
        Arc::new(Self { most, most_per_address, present: Mutex::default() })
    }

    pub fn admit(
        self: &Arc<Self>,
        peer: SocketAddr,
        outbox: &Arc<Outbox>,
    ) -> Result<Admission, NoPlace> {
        let address = Address::from(peer.ip());
        let mut present = self.present.lock();
        if present.outboxes.len() >= self.most {
            return Err(NoPlace::ServerFull);
        }
        if present.per_address.get(&address) == Some(&self.most_per_address) {
            return Err(NoPlace::AddressFull);
        }
        *present.per_address.entry(address).or_default() += 1;
        present.visits += 1;
        let id = present.visits;
        present.outboxes.insert(id, outbox.clone());
        Ok(Admission { players: self.clone(), id, peer, arrived: Instant::now(), reason: None })
    }

    pub fn count(&self) -> usize {
        self.present.lock().outboxes.len()
    }

    pub fn visits(&self) -> u64 {
        self.present.lock().visits
    }

    pub fn say_goodbye(&self) {
        let outboxes: Vec<Arc<Outbox>> = self.present.lock().outboxes.values().cloned().collect();
        for outbox in outboxes {
            // The terse protocol has no words for it.
            let goodbye =
                if outbox.protocol() == Protocol::Telnet { notices::STOPPING } else { "" };
            outbox.close(goodbye, "shutdown");
        }
    }
}

impl Admission {
    pub fn id(&self) -> u64 {
        self.id
    }
}

impl Drop for Admission {
    fn drop(&mut self) {
        if let Some(reason) = self.reason {
            let (id, peer, seconds) = (self.id, self.peer, self.arrived.elapsed().as_secs());
            log::info!("event=depart id={id} peer={peer} seconds={seconds} reason={reason}");
        }
        let address = Address::from(self.peer.ip());
        let mut present = self.players.present.lock();
        present.outboxes.remove(&self.id);
        match present.per_address.get_mut(&address) {
            Some(count @ 2..) => *count -= 1,
            _ => drop(present.per_address.remove(&address)),
        }
    }
}
