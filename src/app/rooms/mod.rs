//! The open rooms: each is a pure `Room` under a lock, joined to its people's screens.
//!
//! It may use `api`, `services`, `presence` and `words`, and knows nothing of sessions.

pub mod bots;
mod delivery;
mod drawing;
pub mod live_room;
pub mod lobby;
pub mod pacing;
pub mod recent_chat;
mod saving;
pub mod seat;
