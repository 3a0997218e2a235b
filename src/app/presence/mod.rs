//! Who is on the server: their connections, names and results so far, and who is kept out.
//!
//! It may use `api`.

mod bans;
mod connection;
mod directory;
mod names;
mod scorebook;

pub use connection::{CloseReason, Connection, OwnRound};
pub use directory::{Admission, Capacity, Directory, NoPlace};
pub use names::Reservation;
pub use scorebook::{Owner, Scorebook};
