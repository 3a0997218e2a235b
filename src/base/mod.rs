//! Bounds and small helpers that every other module may use.

pub mod address;
pub mod charset;
mod clock;
mod keyboard;
pub mod language;
pub mod limits;
pub mod name;
pub mod rate;
pub mod recurring;
pub mod spelling;
pub mod text;
pub mod token;

pub use address::{Address, ConnectionId, VisitId};
pub use charset::Charset;
pub use clock::{Day, Now, Uptime, UptimeClock};
pub use keyboard::Keyboard;
pub use language::{Language, PerLanguage};
pub use rate::{AddressAllowances, Allowance};
pub use recurring::{PeerTrouble, RecurringTrouble};
pub use token::{Token, TokenDigest};

use anyhow::Context;
use std::collections::VecDeque;

/// After a push. Whoever adds too much pushes out their own oldest, and not others'.
/// Answers what it pushed out.
pub fn trim_fairly<T>(
    queue: &mut VecDeque<T>,
    is_own: impl Fn(&T) -> bool,
    most_own: usize,
    most: usize,
) -> Option<T> {
    if queue.iter().filter(|it| is_own(it)).count() > most_own {
        queue.remove(queue.iter().position(is_own).unwrap_or_default())
    } else if queue.len() > most {
        queue.pop_front()
    } else {
        None
    }
}

pub fn start_thread(name: &str, work: impl FnOnce() + Send + 'static) -> anyhow::Result<()> {
    let thread = std::thread::Builder::new().name(name.to_owned());
    thread.spawn(work).map(drop).context("cannot start a thread")
}
