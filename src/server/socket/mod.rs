//! One player's socket and thread: reading, writing, timing out and closing.
//!
//! It uses nothing else in `server`.

pub mod deadline;
pub mod dialogue;
pub mod idle;
pub mod linger;
pub mod outbox;
pub mod player_thread;
pub mod protocol;
