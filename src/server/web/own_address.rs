//! The address to hand out, when the teacher's own is localhost.

use super::port::WebPort;
use std::net::{IpAddr, Ipv4Addr, SocketAddr, UdpSocket};

impl WebPort {
    /// Where others find the page, if the reader's own address for it won't do.
    pub(super) fn address(&self, is_on_localhost: bool) -> Option<String> {
        match &self.public {
            Some(public) => Some(public.url.clone()),
            None if is_on_localhost && self.listening.ip().is_unspecified() => Some(format!(
                "http://{}/",
                SocketAddr::new(network_address()?, self.listening.port())
            )),
            None => None,
        }
    }
}

/// The address that the default route would use. Connecting a UDP socket sends nothing, and unlike
/// listing the interfaces it works in the unit's sandbox.
fn network_address() -> Option<IpAddr> {
    const ANYWHERE: (Ipv4Addr, u16) = (Ipv4Addr::new(192, 0, 2, 1), 9);
    let socket = UdpSocket::bind((Ipv4Addr::UNSPECIFIED, 0)).ok()?;
    socket.connect(ANYWHERE).ok()?;
    Some(socket.local_addr().ok()?.ip())
}
