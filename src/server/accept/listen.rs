//! Opens the listening sockets, or takes them over from systemd.

use crate::app::presence::Protocol;
use crate::base::limits;
use crate::server::options::Options;
use anyhow::{Context, anyhow};
use socket2::{Domain, Socket, Type};
use std::io;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, TcpListener};

pub struct Listener {
    pub protocol: Protocol,
    pub address: SocketAddr,
    pub socket: TcpListener,
}

/// Must run before any thread starts, since taking systemd's sockets edits the environment.
pub fn open_all(options: &Options) -> anyhow::Result<Vec<Listener>> {
    let mut all = inherited()?;
    for Listener { address, .. } in &all {
        if let Some(wanted) = options.bind.filter(|wanted| *wanted != address.ip()) {
            log::warn!("-b {wanted} does not apply to {address}, a socket that systemd passed");
        }
    }
    let every_interface = [Ipv6Addr::UNSPECIFIED.into(), Ipv4Addr::UNSPECIFIED.into()];
    let addresses: &[IpAddr] = options.bind.as_ref().map_or(&every_interface, std::slice::from_ref);
    for (protocol, port) in [
        (Protocol::Telnet, Some(options.port)),
        (Protocol::Terse, options.bot_port),
        (Protocol::Web, options.web_port),
    ] {
        if let Some(port) = port.filter(|_| all.iter().all(|it| it.protocol != protocol)) {
            all.push(Listener::new(protocol, listen_on_first(addresses, port)?)?);
        }
    }
    all.sort_by_key(|listener| listener.protocol);
    Ok(all)
}

impl Listener {
    fn new(protocol: Protocol, socket: TcpListener) -> anyhow::Result<Self> {
        Ok(Self { protocol, address: socket.local_addr().context("cannot listen")?, socket })
    }

    pub fn announce(&self) {
        let whom = match self.protocol {
            Protocol::Telnet => "",
            Protocol::Terse => " for bots",
            Protocol::Web => " for browsers",
        };
        log::info!("listening{whom} on {}", self.address);
    }
}

/// Sockets are named "telnet", "bots" or "web". Others are for telnet, and after that for bots.
fn inherited() -> anyhow::Result<Vec<Listener>> {
    let names = std::env::var("LISTEN_FDNAMES").unwrap_or_default();
    let mut passed = listenfd::ListenFd::from_env();
    let mut all: Vec<Listener> = Vec::new();
    for index in 0..passed.len() {
        let has = |protocol| all.iter().any(|it| it.protocol == protocol);
        let protocol = match names.split(':').nth(index) {
            Some("telnet") => Protocol::Telnet,
            Some("bots") => Protocol::Terse,
            Some("web") => Protocol::Web,
            _ if has(Protocol::Telnet) && !has(Protocol::Terse) => Protocol::Terse,
            _ => Protocol::Telnet,
        };
        let socket =
            passed.take_tcp_listener(index).context("cannot use a socket that systemd passed")?;
        all.extend(socket.map(|socket| Listener::new(protocol, socket)).transpose()?);
    }
    Ok(all)
}

/// Moves on from an address that this machine lacks, but not from a port that is busy.
pub fn listen_on_first(addresses: &[IpAddr], port: u16) -> anyhow::Result<TcpListener> {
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
