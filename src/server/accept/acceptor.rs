//! Accepts the connections of one port. All the rest happens on each one's own thread.

use super::proxy::canonical;
use crate::base::recurring::RecurringTrouble;
use log::Level;
use std::io::{self, ErrorKind};
use std::net::{SocketAddr, TcpListener, TcpStream};
use std::time::Duration;

/// Retrying at once when descriptors have run out would spin.
const BACK_OFF: Duration = Duration::from_millis(100);

/// It never returns.
pub async fn run(listener: TcpListener, receive: impl Fn(TcpStream, SocketAddr)) {
    let listener = async_std::net::TcpListener::from(listener);
    let failures = RecurringTrouble::default();
    loop {
        let accepted: io::Result<(TcpStream, SocketAddr)> =
            listener.accept().await.and_then(|(socket, peer)| Ok((socket.try_into()?, peer)));
        match accepted {
            Ok((socket, peer)) => receive(socket, canonical(peer)),
            // The client gave up first. Nothing is wrong here.
            Err(error) if error.kind() == ErrorKind::ConnectionAborted => {}
            // Shortages and network faults pass, so none is fatal.
            Err(error) => {
                failures.log(Level::Warn, format_args!("event=accept-failed error=\"{error}\""));
                async_std::task::sleep(BACK_OFF).await;
            }
        }
        // A flood on one port must not starve the other ports, or the signals.
        async_std::task::yield_now().await;
    }
}
