//! The open rooms: each is a pure `Room` under a lock, joined to its people's screens.
//!
//! It may use `api`, `load`, `services`, `presence` and `words`, and knows nothing of sessions.

mod bots;
mod delivery;
mod drawing;
mod live_room;
mod lobby;
mod pacing;
mod recent_chat;
mod saved;
mod saving;
pub mod seat;
mod shared_room;
pub mod wrong_codes;

pub use live_room::LiveRoom;
pub use lobby::Lobby;
pub use pacing::Usage;
pub use seat::Seat;
pub use shared_room::{By, SharedRoom};
pub use wrong_codes::wrong_code;
