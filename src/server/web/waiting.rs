//! Browsers' visits by their tokens, so that one whose connection has ended can go on in another.

use crate::app::presence::CloseReason;
use crate::base::address::Address;
use crate::base::clock::Now;
use crate::base::limits;
use crate::base::token::Token;
use crate::conversation::browser::Absent;
use crate::server::socket::{Outbox, Protocol};
use parking_lot::{Condvar, Mutex, MutexGuard};
use std::collections::HashMap;
use std::net::Shutdown;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Weak};
use std::time::Instant;

#[derive(Default)]
pub struct Visits {
    all: Mutex<All>,
    changed: Condvar,
}

#[derive(Default)]
struct All {
    connected: HashMap<Token, Weak<Outbox>>,
    waiting: HashMap<Token, Waiting>,
}

pub struct Waiting {
    pub visit: Box<Absent>,
    address: Address,
    since: Instant,
    /// The page was closed, and did not lose its network.
    has_left: bool,
    is_cut_off: bool,
}

/// A connection's claim to a visit. Dropping it ends the claim, also in a panic.
pub struct Claim {
    visits: Arc<Visits>,
    pub token: Token,
}

impl Waiting {
    pub fn new(visit: Box<Absent>, address: Address, has_left: bool, since: Instant) -> Self {
        Self { visit, address, since, has_left, is_cut_off: false }
    }

    fn due(&self) -> Instant {
        self.since + if self.is_cut_off { limits::VISIT_KEPT } else { limits::RELOAD_GRACE }
    }
}

impl Visits {
    /// The visit that `token` names, or else a claim to a new one. `None` if its old connection,
    /// which may be dead and not yet known to be, does not let go in time.
    pub fn claim(
        self: &Arc<Self>,
        token: Option<Token>,
        outbox: &Arc<Outbox>,
    ) -> Option<(Claim, Option<Waiting>)> {
        let start = Instant::now();
        let mut all = self.all.lock();
        while let Some(old) = token.as_ref().and_then(|token| all.connected.get(token)) {
            // Until then it may be saying why it ends. After that it is writing to a peer that is gone.
            let is_stuck = start.elapsed() >= limits::HANDOVER_GRACE;
            if let Some(old) = old.upgrade() {
                old.close(Protocol::Web.last_words(CloseReason::Replaced), CloseReason::Replaced);
                if is_stuck {
                    let _ = old.socket.shutdown(Shutdown::Write);
                }
            }
            let patience =
                if is_stuck { limits::HANDOVER_PATIENCE } else { limits::HANDOVER_GRACE };
            if self.changed.wait_until(&mut all, start + patience).timed_out() && is_stuck {
                return None;
            }
        }
        let (token, waiting) = match token.and_then(|token| all.waiting.remove_entry(&token)) {
            Some((token, waiting)) => (token, Some(waiting)),
            None => (Token::key(), None),
        };
        all.connected.insert(token.clone(), Arc::downgrade(outbox));
        Some((Claim { visits: self.clone(), token }, waiting))
    }

    /// For a thread of its own, since ending a visit may wait for the disk.
    pub fn keep_time(&self) {
        loop {
            let mut all = self.all.lock();
            match all.waiting.values().map(Waiting::due).min() {
                None => self.changed.wait(&mut all),
                Some(due) => _ = self.changed.wait_until(&mut all, due),
            }
            drop(all);
            // A fault in one visit must not stop the clock for good.
            let _ = catch_unwind(AssertUnwindSafe(|| self.tick(Now::read_clock())));
        }
    }

    /// Tells rooms of those who are not back after a moment, and ends the visits that are too old.
    pub fn tick(&self, now: Now) {
        let mut all = self.all.lock();
        let due = all.waiting.iter().filter(|(_, waiting)| waiting.due() <= now.instant);
        for token in due.map(|(token, _)| token.clone()).collect::<Vec<Token>>() {
            match all.waiting.get_mut(&token).filter(|it| it.due() <= now.instant) {
                Some(waiting) if !waiting.is_cut_off => {
                    waiting.is_cut_off = true;
                    let until = waiting.since + limits::OFFLINE_PATIENCE;
                    waiting.visit.session.cut_off((!waiting.has_left).then_some(until), now);
                    MutexGuard::bump(&mut all);
                }
                Some(_) => {
                    let expired = all.waiting.remove(&token);
                    MutexGuard::unlocked(&mut all, || abandon(expired, now));
                }
                None => {}
            }
        }
    }
}

impl Claim {
    pub fn leave_waiting(self, waiting: Waiting, now: Now) {
        let mut all = self.visits.all.lock();
        all.waiting.insert(self.token.clone(), waiting);
        let crowded_out = all.crowd_out();
        drop(all);
        drop(self);
        abandon(crowded_out, now);
    }
}

impl Drop for Claim {
    fn drop(&mut self) {
        self.visits.all.lock().connected.remove(&self.token);
        self.visits.changed.notify_all();
    }
}

impl All {
    /// From the address that has the most, so that a loop of visits ends only its own. A school
    /// shares one, so of those it is the oldest that has the least to lose.
    fn crowd_out(&mut self) -> Option<Waiting> {
        if self.waiting.len() <= limits::WAITING_VISITS {
            return None;
        }
        let mut counts: HashMap<Address, usize> = HashMap::new();
        for waiting in self.waiting.values() {
            *counts.entry(waiting.address).or_default() += 1;
        }
        let (greediest, _) = counts.into_iter().max_by_key(|(_, count)| *count)?;
        let its_own = self.waiting.iter().filter(|(_, it)| it.address == greediest);
        let oldest = its_own.min_by_key(|(_, it)| (it.visit.session.stake(), it.since))?.0.clone();
        self.waiting.remove(&oldest)
    }
}

fn abandon(waiting: Option<Waiting>, now: Now) {
    if let Some(waiting) = waiting {
        waiting.visit.session.abandon(now);
    }
}
