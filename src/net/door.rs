//! Gives a connection its place and its thread, or turns it away.

use super::player_thread::PlayerThread;
use super::{Outbox, Proxies, dialogue, outbox};
use crate::base::rate::count_down;
use crate::base::{Address, Language, PeerTrouble, limits};
use crate::session::App;
use crate::visit::{NoPlace, Protocol};
use parking_lot::Mutex;
use std::collections::HashMap;
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

pub const MAX_REQUESTS: &str = "max-requests";

pub struct Door {
    pub app: Arc<App>,
    pub idle_timeout: Duration,
    /// Forked for each connection, so a seed repeats the secrets in order of arrival.
    pub secrets: Mutex<fastrand::Rng>,
    pub refusals: PeerTrouble,
    pub proxies: Proxies,
    /// For web requests, and for connections whose PROXY header has not come yet.
    pub requests: Arc<RequestLimit>,
}

impl Door {
    pub fn receive(self: &Arc<Self>, outbox: Arc<Outbox>, peer: SocketAddr) {
        if !self.proxies.expects_header(peer) {
            return self.let_in(outbox, peer);
        }
        let (door, own) = (self.clone(), outbox.clone());
        let await_header = |place| {
            spawn(move || {
                if let Some(peer) = door.proxies.read_header(&own.socket, peer) {
                    door.let_in(own, peer);
                }
                drop(place);
            })
        };
        if let Err(why) = self.requests.enter().map_or(Err(NoPlace::ServerFull), await_header) {
            self.refuse(&outbox, peer, MAX_REQUESTS, outbox.no_place(self.language(), why));
        }
    }

    fn let_in(&self, outbox: Arc<Outbox>, peer: SocketAddr) {
        let started = self.admit(&outbox, peer, self.language()).and_then(|player| {
            let (app, secrets) = (self.app.clone(), self.secrets.lock().fork());
            spawn(move || player.serve(|it| dialogue::greet(app, it, secrets)))
        });
        if let Err(why) = started {
            self.turn_away(&outbox, peer, self.language(), why);
        }
    }

    pub fn admit(
        &self,
        outbox: &Arc<Outbox>,
        peer: SocketAddr,
        language: Language,
    ) -> Result<PlayerThread, NoPlace> {
        // A person may be coming back to a running round. A program can only be starting one.
        if outbox.protocol == Protocol::Terse && self.app.services.is_draining() {
            return Err(NoPlace::Draining);
        }
        let admission =
            self.app.services.registry.admit(peer, outbox.protocol, language, outbox)?;
        let (outbox, idle_timeout) = (outbox.clone(), self.idle_timeout);
        Ok(PlayerThread { outbox, admission, idle_timeout })
    }

    pub fn language(&self) -> Language {
        self.app.services.language
    }

    pub fn turn_away(&self, outbox: &Outbox, peer: SocketAddr, language: Language, why: NoPlace) {
        self.refuse(outbox, peer, why.name_in_log(), outbox.no_place(language, why));
    }

    pub fn refuse(
        &self,
        outbox: &Outbox,
        peer: SocketAddr,
        reason: &'static str,
        last_words: Vec<u8>,
    ) {
        self.log_refusal(peer, reason);
        outbox.post_bytes(last_words);
        outbox::close(&outbox.socket);
    }

    pub fn log_refusal(&self, peer: SocketAddr, reason: &'static str) {
        if ![NoPlace::Banned, NoPlace::Draining].map(NoPlace::name_in_log).contains(&reason) {
            self.app.services.limits_met.count(reason);
        }
        self.refusals.log(peer, format_args!("reason={reason}"));
    }
}

pub fn spawn(serve: impl FnOnce() + Send + 'static) -> Result<(), NoPlace> {
    let thread = std::thread::Builder::new().stack_size(limits::STACK_BYTES);
    thread.spawn(serve).map(drop).map_err(|_| NoPlace::NoThread)
}

pub struct RequestLimit {
    most: usize,
    per_address: usize,
    counts: Mutex<Counts>,
}

#[derive(Default)]
struct Counts {
    all: usize,
    by_address: HashMap<Address, usize>,
}

/// Dropping it frees the place.
pub struct Place {
    limit: Arc<RequestLimit>,
    address: Option<Address>,
}

impl RequestLimit {
    pub fn new(most: usize, per_address: usize) -> Arc<Self> {
        Arc::new(Self { most, per_address, counts: Mutex::default() })
    }

    pub fn enter(self: &Arc<Self>) -> Option<Place> {
        let mut counts = self.counts.lock();
        if counts.all == self.most {
            return None;
        }
        counts.all += 1;
        Some(Place { limit: self.clone(), address: None })
    }
}

impl Place {
    /// Counts it against an address, once that is known. Answers false if it has too many.
    #[must_use]
    pub fn give_to(&mut self, address: Address) -> bool {
        if self.address.is_none() {
            let mut counts = self.limit.counts.lock();
            let count = counts.by_address.entry(address).or_default();
            if *count == self.limit.per_address {
                return false;
            }
            *count += 1;
            self.address = Some(address);
        }
        true
    }
}

impl Drop for Place {
    fn drop(&mut self) {
        let mut counts = self.limit.counts.lock();
        counts.all -= 1;
        if let Some(address) = &self.address {
            count_down(&mut counts.by_address, address);
        }
    }
}
