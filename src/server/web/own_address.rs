//! The address to hand out, when the teacher's own is localhost.

use std::net::{Ipv4Addr, SocketAddr, UdpSocket};

/// The page at the address that the default route would use. Connecting a UDP socket sends nothing,
/// and unlike listing the interfaces it works in the unit's sandbox.
pub fn on_network(port: u16) -> Option<String> {
    const ANYWHERE: (Ipv4Addr, u16) = (Ipv4Addr::new(192, 0, 2, 1), 9);
    let socket = UdpSocket::bind((Ipv4Addr::UNSPECIFIED, 0)).ok()?;
    socket.connect(ANYWHERE).ok()?;
    Some(format!("http://{}/", SocketAddr::new(socket.local_addr().ok()?.ip(), port)))
}
