//! Reads a request in time: it is answered with a file, or becomes a WebSocket that says hello.

use crate::app::presence::{CloseReason, NoPlace};
use crate::base::clock::Now;
use crate::base::language::Language;
use crate::base::limits;
use crate::base::token::Token;
use crate::server::accept::door::{self, Door, MAX_REQUESTS};
use crate::server::accept::request_limit::Place;
use crate::server::socket::deadline::read_more;
use crate::web::frames::{Decoder, Incoming, Wire};
use crate::web::http::{self, Answer, Head};
use crate::web::site::PublicUrl;
use crate::web::{message, request};
use std::io::{ErrorKind, Write};
use std::net::{SocketAddr, TcpStream};
use std::sync::Arc;
use std::time::Instant;

/// A WebSocket that has said hello.
pub struct Hello {
    pub peer: SocketAddr,
    pub decoder: Decoder,
    pub unread: Vec<u8>,
    pub visit: Option<Token>,
    pub language: Language,
    pub is_on_localhost: bool,
}

/// What to send before closing.
pub type LastWords = Vec<u8>;

pub struct Requests {
    pub door: Arc<Door>,
    pub public: Option<PublicUrl>,
}

impl Requests {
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
            let is_draining = self.door.app.services.is_draining();
            if let Some(Head { answer, forwarded_for }) = http::read(
                received,
                self.public.as_ref(),
                self.door.app.services.language,
                is_draining,
            ) {
                let peer = proxies.forwarded(peer, &forwarded_for).ok_or_else(http::garbled)?;
                return Ok((answer, count(peer)?));
            }
        }
    }

    /// Not inlined, so that its stack is free again for the player.
    #[inline(never)]
    pub(super) fn await_hello(
        &self,
        mut socket: &TcpStream,
        peer: SocketAddr,
        place: &mut Place,
    ) -> Result<Box<Hello>, LastWords> {
        let (deadline, language) =
            (Instant::now() + limits::REQUEST_TIME, self.door.app.services.language);
        socket.set_write_timeout(Some(limits::REQUEST_TIME)).map_err(|_| Vec::new())?;
        let mut received = Vec::with_capacity(limits::UNCACHED_BYTES);
        let (upgrade, peer) =
            match self.await_request(socket, peer, place, &mut received, deadline)? {
                // A WebSocket is refused after its hello, since a page cannot read an HTTP error.
                (Answer::Response(_), peer) if self.is_banned(peer) => {
                    self.door.log_refusal(peer, door::name_in_log(NoPlace::Banned));
                    return Err(http::banned(language));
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
            let (visit, wish) = match incoming {
                None if read_more(socket, &mut received, deadline).is_ok() => continue,
                Some(Incoming::SignOfLife) if Instant::now() < deadline => continue,
                Some(Incoming::Text(json)) => {
                    request::hello(&json).map_err(|()| message::no_hello())?
                }
                Some(Incoming::End(reason)) => return Err(message::last_words(language, reason)),
                Some(Incoming::File(_)) => return Err(message::no_hello()),
                // A slow network is no reason for the page to give up.
                None | Some(Incoming::SignOfLife) => {
                    return Err(message::last_words(language, CloseReason::Dropped));
                }
            };
            socket.set_read_timeout(None).map_err(|_| Vec::new())?;
            let (language, is_on_localhost) = (wish.unwrap_or(language), upgrade.is_on_localhost);
            return Ok(Box::new(Hello {
                peer,
                decoder,
                unread: received,
                visit,
                language,
                is_on_localhost,
            }));
        }
    }

    fn is_banned(&self, peer: SocketAddr) -> bool {
        self.door.app.services.directory.bans.cover(peer.ip(), Now::read_clock().unix_seconds)
    }
}
