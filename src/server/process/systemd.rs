//! Keeps systemd informed. The sd-notify crate cannot reach a socket with an abstract name.

use socket2::{Domain, SockAddr, Socket, Type};
use std::io;

#[derive(Clone, Copy)]
pub enum State {
    Ready,
    Reloading,
    Stopping,
}

/// Does nothing outside systemd.
pub fn notify(state: State) {
    let Ok(name) = std::env::var("NOTIFY_SOCKET") else { return };
    let message = match state {
        State::Ready => "READY=1",
        State::Reloading => "RELOADING=1",
        State::Stopping => "STOPPING=1",
    };
    if let Err(error) = send(&name, message) {
        log::warn!("cannot notify systemd: {error}");
    }
}

fn send(name: &str, message: &str) -> io::Result<()> {
    let path = name.strip_prefix('@').map_or(name.to_owned(), |rest| format!("\0{rest}"));
    let socket = Socket::new(Domain::UNIX, Type::DGRAM, None)?;
    socket.send_to(message.as_bytes(), &SockAddr::unix(path)?).map(drop)
}
