//! Reading that must be over by a certain time, however slowly the bytes trickle in.

use crate::base::limits;
use std::io::{self, ErrorKind, Read};
use std::net::TcpStream;
use std::time::Instant;

/// Makes the next read fail with `WouldBlock` at the deadline.
pub fn set(socket: &TcpStream, deadline: Instant) -> io::Result<()> {
    let left = deadline.checked_duration_since(Instant::now()).filter(|left| !left.is_zero());
    socket.set_read_timeout(Some(left.ok_or(ErrorKind::WouldBlock)?))
}

pub fn read_more(
    mut socket: &TcpStream,
    received: &mut Vec<u8>,
    deadline: Instant,
) -> io::Result<()> {
    set(socket, deadline)?;
    let mut buffer = vec![0; limits::UNCACHED_BYTES];
    match socket.read(&mut buffer) {
        Ok(0) => return Err(ErrorKind::UnexpectedEof.into()),
        Ok(count) => received.extend(&buffer[..count]),
        Err(error) if error.kind() == ErrorKind::Interrupted => {}
        Err(error) => return Err(error),
    }
    Ok(())
}
