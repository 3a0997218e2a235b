//! The parts of one visit that do not depend on the game: its name, its account and its seat.
//!
//! It may use `App` and all that `App` holds.

pub mod account;
pub mod naming;
pub mod room_commands;
pub mod seating;
pub mod visit;
