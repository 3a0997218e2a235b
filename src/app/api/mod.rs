//! What a front end and a session say to each other: commands in, and updates out.
//!
//! It is only types, and uses nothing else in `app`.

pub mod command;
pub mod scene;
pub mod situation;
pub mod update;
