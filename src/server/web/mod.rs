//! The web port: requests for the page, and the WebSockets that become players.
//!
//! It may use `socket` and `accept`.

mod own_address;
pub mod port;
mod request;

pub mod websocket;
