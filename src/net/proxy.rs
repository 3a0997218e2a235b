//! A connection's first bytes: who is really behind a trusted proxy, and reading against a deadline.

use crate::base::recurring::logged;
use crate::base::{RecurringTrouble, limits};
use ipnet::IpNet;
use proxy_header::{Error, ParseConfig, ProxyHeader};
use std::io::{self, ErrorKind, Read};
use std::net::{IpAddr, SocketAddr, TcpStream};
use std::time::Instant;

/// How the two versions of the header start, as far as tells them from an HTTP request.
const SIGNATURES: [&[u8]; 2] = [b"PROXY ", b"\r\n\r\n\0"];

pub struct Proxies {
    trusted: Vec<IpNet>,
    send_headers: bool,
    failures: RecurringTrouble,
}

impl Proxies {
    pub fn new(trusted: Vec<IpNet>, send_headers: bool) -> anyhow::Result<Self> {
        anyhow::ensure!(
            !send_headers || !trusted.is_empty(),
            "--proxy-protocol needs --trust-proxy"
        );
        Ok(Self { trusted, send_headers, failures: RecurringTrouble::default() })
    }

    pub fn trusts(&self, ip: IpAddr) -> bool {
        self.trusted.iter().any(|range| range.contains(&ip))
    }

    pub fn expects_header(&self, peer: SocketAddr) -> bool {
        self.send_headers && self.trusts(peer.ip())
    }

    /// Takes the PROXY header off the socket, and answers whom it names. `None` ends the connection.
    pub fn read_header(&self, socket: &TcpStream, proxy: SocketAddr) -> Option<SocketAddr> {
        match read_header(socket) {
            // A proxy's own health check names nobody.
            Ok(peer) => return Some(peer.map_or(proxy, canonical)),
            Err(error) if error.kind() == ErrorKind::UnexpectedEof => {}
            Err(error) if error.kind() == ErrorKind::WouldBlock => self.log_failure(proxy, "late"),
            Err(_) => self.log_failure(proxy, "garbled"),
        }
        None
    }

    /// The same for the web port, where a proxy that speaks HTTP sends none.
    pub fn read_any_header(&self, socket: &TcpStream, proxy: SocketAddr) -> Option<SocketAddr> {
        let mut start = [0; 6];
        set_deadline(socket, Instant::now() + limits::REQUEST_TIME).ok()?;
        let count = socket.peek(&mut start).ok()?;
        let is_header =
            SIGNATURES.iter().any(|it| it.iter().zip(&start[..count]).all(|(a, b)| a == b));
        if is_header { self.read_header(socket, proxy) } else { Some(proxy) }
    }

    /// Each proxy adds its own peer at the right, and whatever is left of a stranger may be made up.
    pub fn forwarded(&self, mut peer: SocketAddr, forwarded_for: &str) -> Option<SocketAddr> {
        for hop in forwarded_for.rsplit(',').map(str::trim).filter(|hop| !hop.is_empty()) {
            if !self.trusts(peer.ip()) {
                break;
            }
            let Ok(next) = hop.parse().or_else(|_| hop.parse().map(|ip| SocketAddr::new(ip, 0)))
            else {
                self.log_failure(peer, "garbled");
                return None;
            };
            peer = canonical(next);
        }
        Some(peer)
    }

    /// Not as a refusal, for which fail2ban would ban the proxy.
    fn log_failure(&self, proxy: SocketAddr, reason: &str) {
        self.failures.log(
            log::Level::Warn,
            format_args!("event=proxy-header proxy={} reason={reason}", logged(proxy)),
        );
    }
}

/// An IPv4 peer of a socket for both versions comes as an IPv6 address.
pub fn canonical(peer: SocketAddr) -> SocketAddr {
    SocketAddr::new(peer.ip().to_canonical(), peer.port())
}

/// It peeks, so that the player's own first bytes stay on the socket.
fn read_header(mut socket: &TcpStream) -> io::Result<Option<SocketAddr>> {
    let due = Instant::now() + limits::PROXY_HEADER_TIME;
    let (mut bytes, mut taken) = (vec![0; limits::PROXY_HEADER_BYTES], 0);
    while taken < bytes.len() {
        set_deadline(socket, due)?;
        let seen = match socket.peek(&mut bytes[taken..]) {
            Ok(0) => return Err(ErrorKind::UnexpectedEof.into()),
            Err(error) if error.kind() == ErrorKind::Interrupted => continue,
            count => taken + count?,
        };
        match ProxyHeader::parse(&bytes[..seen], ParseConfig::default()) {
            Ok((header, length)) => {
                let peer = header.proxied_address().map(|it| it.source);
                socket.read_exact(&mut bytes[taken..length])?;
                return socket.set_read_timeout(None).map(|()| peer);
            }
            Err(Error::BufferTooShort) => socket.read_exact(&mut bytes[taken..seen])?,
            Err(_) => break,
        }
        taken = seen;
    }
    Err(ErrorKind::InvalidData.into())
}

/// Makes the next read fail with `WouldBlock` at the deadline.
fn set_deadline(socket: &TcpStream, deadline: Instant) -> io::Result<()> {
    let left = deadline.checked_duration_since(Instant::now()).filter(|left| !left.is_zero());
    socket.set_read_timeout(Some(left.ok_or(ErrorKind::WouldBlock)?))
}

pub fn read_more(
    mut socket: &TcpStream,
    received: &mut Vec<u8>,
    deadline: Instant,
) -> io::Result<()> {
    set_deadline(socket, deadline)?;
    let mut buffer = vec![0; limits::UNCACHED_BYTES];
    match socket.read(&mut buffer) {
        Ok(0) => return Err(ErrorKind::UnexpectedEof.into()),
        Ok(count) => received.extend(&buffer[..count]),
        Err(error) if error.kind() == ErrorKind::Interrupted => {}
        Err(error) => return Err(error),
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn forwarded_for_is_believed_from_the_right_up_to_the_first_stranger() {
        let proxies = Proxies::new(vec!["10.0.0.0/8".parse().unwrap()], false).unwrap();
        for (peer, header, real) in [
            ("10.0.0.1:1", "", Some("10.0.0.1:1")),
            ("10.0.0.1:1", "made up, 198.51.100.1, 192.0.2.7, 10.0.0.2", Some("192.0.2.7:0")),
            ("10.0.0.1:1", "[2001:db8::7]:9", Some("[2001:db8::7]:9")),
            ("10.0.0.1:1", "::ffff:192.0.2.7", Some("192.0.2.7:0")),
            ("10.0.0.1:1", "192.0.2.7, unknown", None),
            ("192.0.2.7:1", "198.51.100.1", Some("192.0.2.7:1")),
        ] {
            let found = proxies.forwarded(peer.parse().unwrap(), header);
            assert_eq!(found.map(|it| it.to_string()).as_deref(), real, "{header}");
        }
    }
}
