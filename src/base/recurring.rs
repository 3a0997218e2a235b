//! Brakes for warnings that could flood the log.

use crate::base::limits;
use crate::base::rate::{AddressAllowances, Allowance};
use parking_lot::Mutex;
use std::fmt::Display;
use std::net::SocketAddr;
use std::time::Instant;

/// Logs one kind of trouble at most once in a while, with how often it has happened in all.
#[derive(Default)]
pub struct RecurringTrouble(Mutex<(Option<Instant>, u64)>);

impl RecurringTrouble {
    pub fn log(&self, level: log::Level, message: impl Display) {
        let (logged, total) = &mut *self.0.lock();
        *total += 1;
        if logged.is_none_or(|when| when.elapsed() >= limits::REPEATED_WARNING) {
            *logged = Some(Instant::now());
            log::log!(level, "{message} total={total}");
        }
    }
}

/// Trouble that peers cause. Each address gets a few lines of its own, for fail2ban to count.
pub struct PeerTrouble {
    event: &'static str,
    each: AddressAllowances,
    all: Mutex<(Allowance, u64)>,
}

impl PeerTrouble {
    pub fn new(event: &'static str) -> Self {
        Self {
            event,
            each: AddressAllowances::new(limits::LOGGED_FOR_AN_ADDRESS),
            all: Mutex::default(),
        }
    }

    /// `detail` is a key and its value.
    pub fn log(&self, peer: SocketAddr, detail: impl Display) {
        let now = Instant::now();
        let is_due = self.each.allows(peer.ip().into(), now);
        let mut all = self.all.lock();
        all.1 += 1;
        let (is_due, total) = (is_due && all.0.allows(limits::LOGGED_IN_ALL, now), all.1);
        drop(all);
        if is_due {
            log::warn!("event={} peer={peer} {detail} total={total}", self.event);
        }
    }

    pub fn total(&self) -> u64 {
        self.all.lock().1
    }
}
