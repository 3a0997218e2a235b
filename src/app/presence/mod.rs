//! Who is on the server: their connections, names and results so far, and who is kept out.
//!
//! It may use `api`.

pub mod bans;
pub mod connection;
pub mod directory;
pub mod names;
pub mod scorebook;
