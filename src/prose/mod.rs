//! The dialogue for people: lines in, sentences out. All wording lives here.
//!
//! It does no I/O of its own. Text leaves through a [`Link`] and the time comes in as a [`Now`],
//! so whole games are tested as transcripts.

mod daily;
mod hints;
mod identity;
mod ledger;
pub mod page;
mod parse;
pub mod reading;
pub mod render;
mod reports;
mod reverse;
mod rooms;
mod roster;
mod services;
mod session;
mod solo;
pub mod terse_round;
#[cfg(test)]
mod tests;

use crate::app::moderation;
use parse::{answers, choice, commands};
pub use render::{connection as notices, guessing as wording};
pub use rooms::Lobby;
pub use services::{Job, Services};
pub use session::{Flow, Session};

use std::time::{Duration, Instant, SystemTime};

/// The way to one player's screen. Lines end in LF.
pub trait Link: Send + Sync {
    /// Adds to the answer that the player's own thread is about to send.
    fn reply(&self, text: &str);
    /// Sends from any thread, and never blocks.
    fn post(&self, text: &str);
    /// Makes the player's own thread wait.
    fn pause(&self, time: Duration);
    /// Keeps all text back until `release`, which is called once for each `hold`.
    fn hold(&self) {}
    fn release(&self) {}
}

#[derive(Debug, Clone, Copy)]
pub struct Now {
    pub instant: Instant,
    pub unix_seconds: u64,
}

impl Now {
    pub fn read_clock() -> Self {
        let since_1970 = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
        Self { instant: Instant::now(), unix_seconds: since_1970.as_secs() }
    }
}
