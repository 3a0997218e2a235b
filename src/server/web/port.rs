//! A connection on the web port, until it has had its file or has said hello.
//!
//! It is no player before that, so a full server still serves the page that says so.

use super::own_address;
use super::request::{Hello, Requests};
use super::websocket::WebSocket;
use crate::app::presence::{CloseReason, Link};
use crate::app::session::{Hold, Visits};
use crate::base::clock::Now;
use crate::conversation::browser::{Browser, Handled, Start};
use crate::server::accept::door::{self, Door, MAX_REQUESTS};
use crate::server::accept::request_limit::Place;
use crate::server::socket::{Dialogue, Heard, Outbox, PlayerThread, linger};
use crate::web::site::PublicUrl;
use crate::web::{http, message};
use std::io::Write;
use std::net::{SocketAddr, TcpStream};
use std::sync::Arc;

pub struct WebPort {
    door: Arc<Door>,
    requests: Requests,
    listening: SocketAddr,
    visits: Arc<Visits<Handled>>,
}

impl WebPort {
    pub fn new(
        door: Arc<Door>,
        visits: Arc<Visits<Handled>>,
        listening: SocketAddr,
        public: Option<PublicUrl>,
    ) -> Arc<Self> {
        let requests = Requests { door: door.clone(), public };
        Arc::new(Self { door, requests, listening, visits })
    }

    pub fn receive(self: &Arc<Self>, outbox: Arc<Outbox>, peer: SocketAddr) {
        let (port, own) = (self.clone(), outbox.clone());
        let is_proxy = self.door.proxies.trusts(peer.ip());
        let started = self.door.requests.enter().is_some_and(|mut place| {
            (is_proxy || place.give_to(peer.ip().into()))
                && door::spawn(move || port.serve(own, peer, place)).is_ok()
        });
        if !started {
            self.door.refuse(&outbox, peer, MAX_REQUESTS, http::too_busy());
        }
    }

    fn serve(&self, outbox: Arc<Outbox>, peer: SocketAddr, mut place: Place) {
        match self.requests.await_hello(&outbox.socket, peer, &mut place) {
            Ok(hello) => self.play(outbox, place, hello),
            Err(last_words) => say_and_close(&outbox.socket, &last_words),
        }
    }

    fn play(&self, outbox: Arc<Outbox>, place: Place, mut hello: Box<Hello>) {
        let (peer, language, link) = (hello.peer, hello.language, Arc::downgrade(&outbox));
        let Some(hold) = self.visits.take(hello.visit.take(), link, language) else {
            return say_and_close(
                &outbox.socket,
                &message::last_words(language, CloseReason::Dropped),
            );
        };
        let player = match self.door.admit(&outbox, peer, language) {
            Ok(player) => player,
            Err(why) => {
                drop(hold);
                let (reason, words) = (door::name_in_log(why), message::no_place(language, why));
                return self.door.refuse(&outbox, peer, reason, words);
            }
        };
        drop(place);
        player.serve(|player| self.greet(player, hello, hold));
    }

    /// Not inlined, so that its stack is free again for the player.
    #[inline(never)]
    fn greet(
        &self,
        player: &PlayerThread,
        hello: Box<Hello>,
        mut hold: Hold<Handled>,
    ) -> Box<dyn Dialogue> {
        let (outbox, language) = (&player.outbox, hello.language);
        let is_local = hello.is_on_localhost
            && hello.peer.ip().is_loopback()
            && self.listening.ip().is_unspecified();
        let start = match hold.resume() {
            Some(absent) => Start::Resumed(absent),
            None => Start::New(self.door.app.clone(), self.door.secrets.lock().fork()),
        };
        let address = match &self.requests.public {
            Some(public) => Some(public.url.clone()),
            None if is_local => own_address::on_network(self.listening.port()),
            None => None,
        };
        let (connection, now) = (player.admission.connection.clone(), Now::read_clock());

        let browser = Browser::begin(start, connection, (&hold.token, address.as_deref()), now);
        let mut socket = Box::new(WebSocket::new(hello.decoder, browser, hold, now));
        // Requests may have come right behind the hello.
        if let Heard::End(reason) = socket.hear(&hello.unread, now, outbox) {
            outbox.close(language, reason);
        }
        socket
    }
}

fn say_and_close(mut socket: &TcpStream, last_words: &[u8]) {
    if socket.write_all(last_words).is_ok() {
        linger::close(socket);
    }
}
