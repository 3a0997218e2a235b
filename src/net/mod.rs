//! Sockets and players' threads. This file opens the ports, or takes them over from systemd, and accepts.

mod dialogue;
pub mod door;
pub mod outbox;
mod player_thread;
pub mod proxy;
#[cfg(test)]
mod tests;
mod web_port;
mod websocket;

pub use door::{Door, RequestLimit};
pub use outbox::Outbox;
pub use proxy::Proxies;
pub use web_port::WebPort;

use crate::base::{RecurringTrouble, limits};
use crate::process::Options;
use crate::visit::Protocol;
use anyhow::{Context, anyhow};
use log::Level;
use proxy::canonical;
use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
use socket2::{Domain, Socket, Type};
use std::io::{self, ErrorKind};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, TcpListener, TcpStream};
use std::path::Path;
use std::time::Duration;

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

/// Retrying at once when descriptors have run out would spin.
const BACK_OFF: Duration = Duration::from_millis(100);

pub async fn accept_forever(listener: TcpListener, receive: impl Fn(TcpStream, SocketAddr)) {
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

/// A stack and a signal stack, each with a guard page.
const MAPPINGS_PER_THREAD: u64 = 4;
const RESERVED_MAPPINGS: u64 = 1024;
const LINUX_DEFAULT_MAPPINGS: u64 = 65_530;

/// Raises the descriptor limit, and lowers `wanted` to what fits.
pub fn players_that_fit(wanted: usize, takes_requests: bool) -> usize {
    let requests = if takes_requests { limits::REQUESTS as u64 } else { 0 };
    let reserved = limits::RESERVED_DESCRIPTORS as u64 + requests;
    let Rlimit { current, maximum } = getrlimit(Resource::Nofile);
    let needed = (wanted as u64).saturating_add(reserved).min(maximum.unwrap_or(u64::MAX));
    if current.is_some_and(|current| current < needed) {
        // A refusal shows in the limit that is read back below.
        let _ = setrlimit(Resource::Nofile, Rlimit { current: Some(needed), maximum });
    }
    let (name, mappings) = mapping_limit(Path::new("/proc/sys/vm/max_map_count"));
    let threads = mappings.saturating_sub(RESERVED_MAPPINGS) / MAPPINGS_PER_THREAD;
    let less_reserve = |limit: u64| limit.saturating_sub(reserved.min(limit / 2));
    let bounds = [
        ("open files", getrlimit(Resource::Nofile).current.map(less_reserve)),
        ("processes", getrlimit(Resource::Nproc).current.map(less_reserve)),
        (name, Some(threads - requests.min(threads / 2))),
    ];
    match bounds.into_iter().filter_map(|(name, most)| Some((most?, name))).min() {
        Some((most, name)) if most < wanted as u64 => {
            log::warn!("lowering max-players from {wanted} to {most}, to fit the limit on {name}");
            most as usize
        }
        _ => wanted,
    }
}

/// A thread that starts with no mapping left aborts the process, so an unknown limit is not none.
fn mapping_limit(file: &Path) -> (&'static str, u64) {
    match std::fs::read_to_string(file).ok().and_then(|text| text.trim().parse().ok()) {
        Some(limit) => ("memory mappings", limit),
        None => ("memory mappings (hidden, so taken as Linux's default)", LINUX_DEFAULT_MAPPINGS),
    }
}
