//! One player's socket and thread: reading, writing, timing out and closing.
//!
//! It uses nothing else in `server`.

pub mod deadline;
pub mod dialogue;
mod idle;
pub mod linger;
mod outbox;
mod player_thread;
mod protocol;

pub use dialogue::{Dialogue, Heard};
pub use outbox::Outbox;
pub use player_thread::PlayerThread;
