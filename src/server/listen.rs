//! Opens the listening sockets, or takes them over from systemd.

use super::options::Options;
use crate::base::limits;
use anyhow::{Context, anyhow, bail};
use socket2::{Domain, Socket, Type};
use std::io;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, TcpListener};

pub struct Listeners {
    pub telnet: TcpListener,
    pub bots: Option<TcpListener>,
    pub web: Option<TcpListener>,
}

impl Listeners {
    /// Must run before any thread starts, since taking systemd's sockets edits the environment.
    pub fn open(options: &Options) -> anyhow::Result<Self> {
        let [telnet, bots, web] = inherited()?;
        let every_interface = [Ipv6Addr::UNSPECIFIED.into(), Ipv4Addr::UNSPECIFIED.into()];
        let addresses: &[IpAddr] =
            options.bind.as_ref().map_or(&every_interface, std::slice::from_ref);
        let open = |port: u16| listen_on_first(addresses, port);
        Ok(Self {
            telnet: telnet.map_or_else(|| open(options.port), Ok)?,
            bots: bots.map(Ok).or_else(|| options.bot_port.map(open)).transpose()?,
            web: web.map(Ok).or_else(|| options.web_port.map(open)).transpose()?,
        })
    }
}

/// The sockets named "telnet", "bots" and "web". Those with other names are the first two, in order.
fn inherited() -> anyhow::Result<[Option<TcpListener>; 3]> {
    let names = std::env::var("LISTEN_FDNAMES").unwrap_or_default();
    let mut passed = listenfd::ListenFd::from_env();
    let (mut telnet, mut bots, mut web) = (None, None, None);
    for index in 0..passed.len() {
        let slot = match names.split(':').nth(index) {
            Some("bots") => &mut bots,
            Some("web") => &mut web,
            name if name == Some("telnet") || telnet.is_none() => &mut telnet,
            _ => &mut bots,
        };
        if slot.is_some() {
            bail!("systemd passed more than one socket for the same port");
        }
        *slot =
            passed.take_tcp_listener(index).context("cannot use the socket that systemd passed")?;
    }
    Ok([telnet, bots, web])
}

/// Moves on from an address that this machine lacks, but not from a port that is busy.
fn listen_on_first(addresses: &[IpAddr], port: u16) -> anyhow::Result<TcpListener> {
    let mut failure = anyhow!("there is no address to listen on");
    for address in addresses.iter().map(|ip| SocketAddr::new(*ip, port)) {
        let error = match listen(address) {
            Ok(listener) => return Ok(listener),
            Err(error) => error,
        };
        failure = anyhow!("cannot listen on {address}: {error}");
        if error.kind() == io::ErrorKind::AddrInUse {
            break;
        }
    }
    Err(failure)
}

fn listen(address: SocketAddr) -> io::Result<TcpListener> {
    let socket = Socket::new(Domain::for_address(address), Type::STREAM, None)?;
    if address.is_ipv6() {
        socket.set_only_v6(false)?;
    }
    socket.set_reuse_address(true)?;
    socket.bind(&address.into())?;
    socket.listen(limits::BACKLOG)?;
    Ok(socket.into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_address_that_the_machine_lacks_falls_back() {
        let addresses = ["2001:db8::1".parse().unwrap(), Ipv4Addr::LOCALHOST.into()];
        let listener = listen_on_first(&addresses, 0).unwrap();
        assert_eq!(listener.local_addr().unwrap().ip(), Ipv4Addr::LOCALHOST);
    }
}
