//! The dialogue for people: lines to commands, and updates to sentences.
//!
//! It has no lock and never waits. `conversation` joins it to a session.

pub mod parse;
pub mod reading;
pub mod recognising;
pub mod render;
pub mod terse_round;
