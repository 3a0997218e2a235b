//! The server as a process: its log, its state folder, its scheduling and its word to systemd.
//!
//! It may use `options`.

pub mod logging;
pub mod scheduling;
pub mod state;
pub mod systemd;
