//! What a front end and a session say to each other: commands in, and updates out.
//!
//! It is only types, and uses nothing else in `app`.

mod puzzle;
mod situation;

pub use puzzle::*;
pub use situation::*;
