//! Bounds and small helpers that every other module may use.

pub mod address;
pub mod limits;
pub mod pace;
pub mod text;
pub mod throttle;
pub mod token;
