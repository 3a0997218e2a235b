//! Accepts connections on both ports, and gives each a thread. All the rest happens on that thread.

use super::connection::Caller;
use super::dialogue::Protocol;
use super::linger;
use super::outbox::Outbox;
use crate::app::App;
use crate::app::directory::NoPlace;
use crate::base::limits;
use crate::base::recurring::RecurringTrouble;
use crate::prose::render::connection::no_place;
use log::Level;
use parking_lot::Mutex;
use std::io::{self, ErrorKind};
use std::net::{SocketAddr, TcpListener, TcpStream};
use std::sync::Arc;
use std::time::Duration;

/// Retrying at once when descriptors have run out would spin.
const BACK_OFF: Duration = Duration::from_millis(100);

pub struct Acceptor {
    pub app: Arc<App>,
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
                    let outbox = Outbox::new(socket);
                    if let Err(why) = self.admit(outbox.clone(), peer, protocol) {
                        self.refuse(&outbox, peer, protocol, why);
                    }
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

    fn admit(
        &self,
        outbox: Arc<Outbox>,
        peer: SocketAddr,
        protocol: Protocol,
    ) -> Result<(), NoPlace> {
        let to_close = outbox.clone();
        let close = move |reason| to_close.close(protocol.last_words(reason), reason);
        let admission = self.app.directory.admit(peer, close)?;
        let (app, secrets) = (self.app.clone(), self.secrets.lock().fork());
        let caller = Caller { outbox, protocol, admission, idle_timeout: self.idle_timeout };
        let greet = move |caller: &Caller| {
            protocol.greet(app, caller.admission.connection.clone(), &caller.outbox, secrets)
        };
        let thread = std::thread::Builder::new().stack_size(limits::STACK_BYTES);
        thread.spawn(|| caller.serve(greet)).map(drop).map_err(|_| NoPlace::NoThread)
    }

    fn refuse(&self, outbox: &Outbox, peer: SocketAddr, protocol: Protocol, why: NoPlace) {
        let reason = match why {
            NoPlace::ServerFull => "max-players",
            NoPlace::AddressFull => "max-per-address",
            NoPlace::NoThread => "no-threads",
        };
        self.refusals.log(Level::Warn, format_args!("event=refuse peer={peer} reason={reason}"));
        outbox.post(protocol.encode(&format!("{}\n", no_place(why))));
        linger::close(&outbox.socket);
    }
}
