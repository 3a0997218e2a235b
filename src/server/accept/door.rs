//! Gives a connection its place and its thread, or turns it away.

use super::proxy::Proxies;
use super::request_limit::RequestLimit;
use crate::app::App;
use crate::app::presence::{NoPlace, Protocol};
use crate::base::language::Language;
use crate::base::limits;
use crate::base::recurring::PeerTrouble;
use crate::server::socket::{Outbox, PlayerThread, dialogue, linger};
use parking_lot::Mutex;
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
            self.refuse(
                &outbox,
                peer,
                MAX_REQUESTS,
                outbox.protocol.no_place(self.app.services.language, why),
            );
        }
    }

    fn let_in(&self, outbox: Arc<Outbox>, peer: SocketAddr) {
        let started = self.admit(&outbox, peer, self.app.services.language).and_then(|player| {
            let (app, secrets) = (self.app.clone(), self.secrets.lock().fork());
            spawn(move || player.serve(|it| dialogue::greet(app, it, secrets)))
        });
        if let Err(why) = started {
            self.refuse(
                &outbox,
                peer,
                name_in_log(why),
                outbox.protocol.no_place(self.app.services.language, why),
            );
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
            self.app.services.directory.admit(peer, outbox.protocol, language, outbox)?;
        let (outbox, idle_timeout) = (outbox.clone(), self.idle_timeout);
        Ok(PlayerThread { outbox, admission, idle_timeout })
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
        linger::close(&outbox.socket);
    }

    pub fn log_refusal(&self, peer: SocketAddr, reason: &'static str) {
        if ![NoPlace::Banned, NoPlace::Draining].map(name_in_log).contains(&reason) {
            self.app.services.limits_met.count(reason);
        }
        self.refusals.log(peer, format_args!("reason={reason}"));
    }
}

pub fn name_in_log(why: NoPlace) -> &'static str {
    match why {
        NoPlace::ServerFull => "max-players",
        NoPlace::AddressFull => "max-per-address",
        NoPlace::Draining => "draining",
        NoPlace::Banned => "banned",
        NoPlace::NoThread => "no-threads",
    }
}

pub fn spawn(serve: impl FnOnce() + Send + 'static) -> Result<(), NoPlace> {
    let thread = std::thread::Builder::new().stack_size(limits::STACK_BYTES);
    thread.spawn(serve).map(drop).map_err(|_| NoPlace::NoThread)
}
