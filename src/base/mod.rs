//! Bounds and small helpers that every other module may use.

pub mod address;
pub mod clock;
pub mod language;
pub mod limits;
pub mod name;
pub mod queue;
pub mod rate;
pub mod recurring;
pub mod text;
pub mod token;
