//! The parts of one visit that do not depend on the game: its name, its account and its seat.
//!
//! It may use `App` and all that `App` holds.

pub mod account;
pub mod naming;
pub mod room_commands;
mod seating;
pub mod visit;

pub use account::{erased, logged_in, logged_out, lost_name, say_name};
pub use seating::Seating;
pub use visit::{NamedRound, Unsaved, Visit, chatting_too_fast, not_logged_in};
