//! Who is on the server: their connections, visits, names and results so far, and who is kept out.
//!
//! It may use `api`, `load` and `words`.

mod bans;
mod connection;
mod directory;
mod scorebook;
mod screen;
mod visitor;
mod visitors;

pub use connection::{CloseReason, Connection, Link, OwnRound, Protocol};
pub use directory::{Admission, Capacity, Directory, NoPlace};
pub use scorebook::{Owner, SavedOwner, Scorebook};
pub use screen::{Subject, Timing, Update};
pub use visitor::{LeftRound, Unfinished, Visitor};
pub use visitors::Visitors;
