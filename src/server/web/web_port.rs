//! A connection on the web port, until it has had its file or has said hello.
//!
//! It is no player before that, so a full server still serves the page that says so.

use super::waiting::Visits;
use super::websocket::WebSocket;
use crate::app::presence::connection::CloseReason;
use crate::app::presence::directory::NoPlace;
use crate::base::clock::Now;
use crate::base::limits;
use crate::base::token::Token;
use crate::conversation::browser::{Browser, Start};
use crate::server::accept::door::{self, Door, MAX_REQUESTS};
use crate::server::accept::request_limit::Place;
use crate::server::socket::deadline::read_more;
use crate::server::socket::dialogue::{Dialogue, Heard};
use crate::server::socket::linger;
use crate::server::socket::outbox::Outbox;
use crate::server::socket::protocol::Protocol;
use crate::web::frames::{Decoder, Incoming, Wire};
use crate::web::http::{self, Answer, Head};
use crate::web::site::PublicUrl;
use crate::web::{message, request};
use anyhow::Context;
use std::io::{ErrorKind, Write};
use std::net::{IpAddr, Ipv4Addr, SocketAddr, TcpStream, UdpSocket};
use std::sync::Arc;
use std::time::Instant;

pub struct WebPort {
    door: Arc<Door>,
    listening: SocketAddr,
    public: Option<PublicUrl>,
    visits: Arc<Visits>,
}

/// A WebSocket that has said hello.
struct Hello {
    peer: SocketAddr,
    decoder: Decoder,
    unread: Vec<u8>,
    visit: Option<Token>,
    is_on_localhost: bool,
}

/// What to send before closing.
type LastWords = Vec<u8>;

impl WebPort {
    pub fn start(
        door: Arc<Door>,
        listening: SocketAddr,
        public: Option<PublicUrl>,
    ) -> anyhow::Result<Arc<Self>> {
        let visits = Arc::new(Visits::default());
        let (thread, timed) =
            (std::thread::Builder::new().name("visits".to_owned()), visits.clone());
        thread.spawn(move || timed.keep_time()).context("cannot start a thread")?;
        Ok(Arc::new(Self { door, listening, public, visits }))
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
        match self.await_hello(&outbox.socket, peer, &mut place) {
            Ok(hello) => self.play(outbox, place, hello),
            Err(last_words) => say_and_close(&outbox.socket, &last_words),
        }
    }

    /// Reads a request's head, and finds out whose it is.
    fn await_request(
        &self,
        socket: &TcpStream,
        mut peer: SocketAddr,
        place: &mut Place,
        received: &mut Vec<u8>,
        deadline: Instant,
    ) -> Result<(Answer, SocketAddr), LastWords> {
        let proxies = &self.door.proxies;
        let mut count =
            |peer: SocketAddr| match proxies.trusts(peer.ip()) || place.give_to(peer.ip().into()) {
                true => Ok(peer),
                false => {
                    self.door.log_refusal(peer, MAX_REQUESTS);
                    Err(http::too_busy())
                }
            };
        if proxies.expects_header(peer) {
            peer = count(proxies.read_any_header(socket, peer).ok_or_else(Vec::new)?)?;
        }
        loop {
            match read_more(socket, received, deadline) {
                Ok(()) => {}
                // Browsers open spare connections, and would show an error that came on one.
                Err(error) if error.kind() == ErrorKind::WouldBlock && !received.is_empty() => {
                    return Err(http::too_slow());
                }
                Err(_) => return Err(Vec::new()),
            }
            if let Some(Head { answer, forwarded_for }) = http::read(received, self.public.as_ref())
            {
                let peer = proxies.forwarded(peer, &forwarded_for).ok_or_else(http::garbled)?;
                return Ok((answer, count(peer)?));
            }
        }
    }

    /// Not inlined, so that its stack is free again for the player.
    #[inline(never)]
    fn await_hello(
        &self,
        mut socket: &TcpStream,
        peer: SocketAddr,
        place: &mut Place,
    ) -> Result<Box<Hello>, LastWords> {
        let deadline = Instant::now() + limits::REQUEST_TIME;
        socket.set_write_timeout(Some(limits::REQUEST_TIME)).map_err(|_| Vec::new())?;
        let mut received = Vec::with_capacity(limits::UNCACHED_BYTES);
        let (upgrade, peer) =
            match self.await_request(socket, peer, place, &mut received, deadline)? {
                // A WebSocket is refused after its hello, since a page cannot read an HTTP error.
                (Answer::Response(_), peer) if self.is_banned(peer) => {
                    self.door.log_refusal(peer, door::name_in_log(NoPlace::Banned));
                    return Err(http::banned());
                }
                (Answer::Response(response), _) => return Err(response),
                (Answer::WebSocket(upgrade), peer) => (upgrade, peer),
            };
        socket.write_all(&upgrade.response).map_err(|_| Vec::new())?;
        received.drain(..upgrade.head_bytes);
        let mut decoder = Decoder::new();
        loop {
            let mut wire = Wire::new(&received);
            let incoming = decoder.next(&mut wire);
            socket.write_all(&wire.owed).map_err(|_| Vec::new())?;
            received.drain(..received.len() - wire.unread.len());
            let visit = match incoming {
                None if read_more(socket, &mut received, deadline).is_ok() => continue,
                Some(Incoming::SignOfLife) if Instant::now() < deadline => continue,
                Some(Incoming::Text(json)) => {
                    request::hello(&json).map_err(|()| message::no_hello())?
                }
                Some(Incoming::End(reason)) => return Err(message::last_words(reason)),
                Some(Incoming::File(_)) => return Err(message::no_hello()),
                // A slow network is no reason for the page to give up.
                None | Some(Incoming::SignOfLife) => {
                    return Err(message::last_words(CloseReason::Dropped));
                }
            };
            socket.set_read_timeout(None).map_err(|_| Vec::new())?;
            let is_on_localhost = upgrade.is_on_localhost;
            return Ok(Box::new(Hello { peer, decoder, unread: received, visit, is_on_localhost }));
        }
    }

    fn is_banned(&self, peer: SocketAddr) -> bool {
        self.door.app.directory.bans.cover(peer.ip(), Now::read_clock().unix_seconds)
    }

    fn play(&self, outbox: Arc<Outbox>, place: Place, mut hello: Box<Hello>) {
        let peer = hello.peer;
        let Some((claim, waiting)) = self.visits.claim(hello.visit.take(), &outbox) else {
            return say_and_close(&outbox.socket, &message::last_words(CloseReason::Dropped));
        };
        let player = match self.door.admit(&outbox, peer, Protocol::Web) {
            Ok(player) => player,
            Err(why) => {
                if let Some(waiting) = waiting {
                    claim.leave_waiting(waiting, Now::read_clock());
                }
                return self.door.refuse(
                    &outbox,
                    peer,
                    door::name_in_log(why),
                    message::no_place(why),
                );
            }
        };
        drop(place);
        player.serve(|player| {
            let start = match waiting {
                Some(waiting) => Start::Resumed(waiting.visit),
                None => Start::New(self.door.app.clone(), self.door.secrets.lock().fork()),
            };
            let address = self.address(hello.is_on_localhost && peer.ip().is_loopback());
            let (connection, now) = (player.admission.connection.clone(), Now::read_clock());
            let link = Protocol::Web.link(&outbox);
            let browser =
                Browser::begin(start, connection, link, (&claim.token, address.as_deref()), now);
            let mut socket =
                Box::new(WebSocket::new(hello.decoder, browser, claim, peer.ip().into(), now));
            // Requests may have come right behind the hello.
            if let Heard::End(reason) = socket.hear(&hello.unread, now, &outbox) {
                outbox.close(message::last_words(reason), reason);
            }
            socket
        });
    }

    /// Where others find the page, if the reader's own address for it won't do.
    fn address(&self, is_on_localhost: bool) -> Option<String> {
        match &self.public {
            Some(public) => Some(public.url.clone()),
            None if is_on_localhost && self.listening.ip().is_unspecified() => Some(format!(
                "http://{}/",
                SocketAddr::new(network_address()?, self.listening.port())
            )),
            None => None,
        }
    }
}

/// The address that the default route would use. Connecting a UDP socket sends nothing, and unlike
/// listing the interfaces it works in the unit's sandbox.
fn network_address() -> Option<IpAddr> {
    const ANYWHERE: (Ipv4Addr, u16) = (Ipv4Addr::new(192, 0, 2, 1), 9);
    let socket = UdpSocket::bind((Ipv4Addr::UNSPECIFIED, 0)).ok()?;
    socket.connect(ANYWHERE).ok()?;
    Some(socket.local_addr().ok()?.ip())
}

fn say_and_close(mut socket: &TcpStream, last_words: &[u8]) {
    if socket.write_all(last_words).is_ok() {
        linger::close(socket);
    }
}
