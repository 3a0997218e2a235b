//! The web port: requests for the page, and the WebSockets that become players.
//!
//! It may use `socket` and `accept`.

pub mod waiting;
pub mod web_port;
pub mod websocket;
