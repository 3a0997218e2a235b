//! Accepts connections on both ports, and gives each a thread.

use super::connection::Connection;
use super::dialogue::{Dialogue, Prose};
use super::linger;
use super::outbox::{Outbox, Protocol};
use super::players::{NoPlace, Players};
use crate::base::limits;
use crate::base::recurring::RecurringTrouble;
use crate::prose::{Link, Now, Services, Session, notices};
use crate::telnet::Decoder;
use crate::terse::Terse;
use log::Level;
use parking_lot::Mutex;
use std::io::{self, ErrorKind};
use std::net::{SocketAddr, TcpListener, TcpStream};
use std::sync::Arc;
use std::time::Duration;

/// Retrying at once when descriptors have run out would spin.
const BACK_OFF: Duration = Duration::from_millis(100);

pub struct Acceptor {
    pub services: Arc<Services>,
    pub players: Arc<Players>,
    pub idle_timeout: Duration,
    /// Forked for each connection, so a seed repeats the secrets in order of arrival.
    pub secrets: Mutex<fastrand::Rng>,
    pub refusals: RecurringTrouble,
}

impl Acceptor {
    pub async fn run(&self, listener: TcpListener, protocol: Protocol) {
        let listener = async_std::net::TcpListener::from(listener);
        let failures = RecurringTrouble::default();
        loop {
            let accepted: io::Result<(TcpStream, SocketAddr)> =
                listener.accept().await.and_then(|(socket, peer)| Ok((socket.try_into()?, peer)));
            match accepted {
                Ok((socket, peer)) => {
                    let peer = SocketAddr::new(peer.ip().to_canonical(), peer.port());
                    self.admit(Outbox::new(socket, protocol), peer);
                }
                // The client gave up first. Nothing is wrong here.
                Err(error) if error.kind() == ErrorKind::ConnectionAborted => {}
                // Shortages and network faults pass, so none is fatal.
                Err(error) => {
                    failures
                        .log(Level::Warn, format_args!("event=accept-failed error=\"{error}\""));
                    async_std::task::sleep(BACK_OFF).await;
                }
            }
            // A flood on one port must not starve the other port, or the signals.
            async_std::task::yield_now().await;
        }
    }

    fn admit(&self, outbox: Arc<Outbox>, peer: SocketAddr) {
        let (sentence, reason) = match self.players.admit(peer, &outbox) {
            Err(NoPlace::ServerFull) => (notices::SERVER_FULL, "max-players"),
            Err(NoPlace::AddressFull) => (notices::ADDRESS_FULL, "max-per-address"),
            Ok(admission) => {
                // The greeting and the log line are made here, to keep an idle player's stack
                // shallow. The hold keeps the thread from ending before its arrival is logged.
                let (id, dialogue) = (admission.id(), self.greet(&outbox, peer));
                let idle_timeout = self.idle_timeout;
                let connection =
                    Connection { outbox: outbox.clone(), admission, dialogue, idle_timeout };
                let thread = std::thread::Builder::new().stack_size(limits::STACK_BYTES);
                outbox.hold();
                if thread.spawn(|| connection.run()).is_ok() {
                    let port =
                        if outbox.protocol() == Protocol::Telnet { "telnet" } else { "bots" };
                    log::info!("event=arrive id={id} peer={peer} port={port}");
                    return outbox.release();
                }
                outbox.discard();
                outbox.release();
                (notices::SERVER_FULL, "no-threads")
            }
        };
        self.refusals.log(Level::Warn, format_args!("event=refuse peer={peer} reason={reason}"));
        outbox.post(sentence);
        linger::close(&outbox.socket);
    }

    fn greet(&self, outbox: &Arc<Outbox>, peer: SocketAddr) -> Box<dyn Dialogue> {
        let mut secrets = self.secrets.lock().fork();
        match outbox.protocol() {
            Protocol::Telnet => {
                let (services, link) = (self.services.clone(), outbox.clone());
                let session =
                    Session::begin(services, link, peer.ip().into(), secrets, Now::read_clock());
                Box::new(Prose { decoder: Decoder::default(), session })
            }
            Protocol::Terse => {
                self.services.count_round();
                let mut opening = String::new();
                let solver = self.services.solver();
                let terse = Terse::begin(solver.dictionary.draw(None, &mut secrets), &mut opening);
                outbox.reply(&opening);
                Box::new(terse)
            }
        }
    }
}
