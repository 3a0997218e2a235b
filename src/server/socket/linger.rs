//! Closes a socket without losing its last words.
//!
//! Closing with input still unread resets the connection, which can destroy what was last sent.

use crate::base::limits;
use async_std::{future, io, task};
use std::net::{Shutdown, TcpStream};
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

static LINGERING: AtomicUsize = AtomicUsize::new(0);

/// Ends the output now, and discards input in the background until the other side closes too.
pub fn close(socket: &TcpStream) {
    if socket.shutdown(Shutdown::Write).is_err()
        || LINGERING.load(Relaxed) >= limits::LINGERING_SOCKETS
    {
        return;
    }
    let Ok(socket) = socket.try_clone() else { return };
    LINGERING.fetch_add(1, Relaxed);
    task::spawn(async move {
        let mut socket = async_std::net::TcpStream::from(socket);
        let mut rest = io::ReadExt::take(&mut socket, limits::OUTBOX_BYTES as u64);
        let _ = future::timeout(limits::LINGER, io::copy(&mut rest, &mut io::sink())).await;
        LINGERING.fetch_sub(1, Relaxed);
    });
}
