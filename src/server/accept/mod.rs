//! From a listening socket to a player's thread: who is let in, and who is turned away.
//!
//! It may use `options`, `process` and `socket`.

pub mod acceptor;
pub mod capacity;
pub mod door;
pub mod listen;
pub mod proxy;
pub mod request_limit;
