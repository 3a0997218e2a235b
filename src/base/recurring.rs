//! What keeps the log in bounds: brakes for warnings that could flood it, and hiding addresses.

use super::{AddressAllowances, Allowance, limits};
use parking_lot::Mutex;
use std::collections::BTreeMap;
use std::fmt::Display;
use std::net::SocketAddr;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Instant;

/// There is one log for the process, and so one setting.
static IS_ANONYMOUS: AtomicBool = AtomicBool::new(false);

pub fn make_log_anonymous() {
    IS_ANONYMOUS.store(true, Relaxed);
}

/// Every player's address or range goes through this on its way to the log.
pub fn logged(address: impl Display) -> impl Display {
    std::fmt::from_fn(
        move |f| if IS_ANONYMOUS.load(Relaxed) { f.write_str("-") } else { address.fmt(f) },
    )
}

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
            log::warn!("event={} peer={} {detail} total={total}", self.event, logged(peer));
        }
    }

    pub fn total(&self) -> u64 {
        self.all.lock().1
    }
}

/// How often each limit has refused someone. Each has its own lines in the log, so that a trivial
/// one hides no grave one.
#[derive(Default)]
pub struct LimitsMet(Mutex<BTreeMap<&'static str, Arc<PeerTrouble>>>);

impl LimitsMet {
    pub fn log(&self, name: &'static str, peer: SocketAddr) {
        self.of(name).log(peer, format_args!("name={name}"));
    }

    /// For one that is in the log as another event.
    pub fn count(&self, name: &'static str) {
        self.of(name).all.lock().1 += 1;
    }

    pub fn totals(&self) -> BTreeMap<String, u64> {
        self.0.lock().iter().map(|(name, it)| (name.to_string(), it.total())).collect()
    }

    fn of(&self, name: &'static str) -> Arc<PeerTrouble> {
        self.0.lock().entry(name).or_insert_with(|| Arc::new(PeerTrouble::new("limit"))).clone()
    }
}
