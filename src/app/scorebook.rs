//! Where one player's results go: into memory for a guest, and to disk for a claimed name.

use crate::base::limits;
use crate::game::Outcome;
use crate::records::PlayerId;
use parking_lot::Mutex;
use std::collections::VecDeque;

/// Shared with the player's seat, since a room's round can end on any thread.
pub struct Scorebook(Mutex<Book>);

enum Book {
    /// Each result with its time.
    Guest(VecDeque<(Outcome, u64)>),
    Claimed(PlayerId),
}

impl Scorebook {
    pub fn guest() -> Self {
        Self(Mutex::new(Book::Guest(VecDeque::new())))
    }

    /// Starts afresh, as a claimed name or as a guest.
    pub fn belong_to(&self, player: Option<PlayerId>) {
        *self.0.lock() = player.map_or(Book::Guest(VecDeque::new()), Book::Claimed);
    }

    pub fn player(&self) -> Option<PlayerId> {
        match *self.0.lock() {
            Book::Guest(_) => None,
            Book::Claimed(player) => Some(player),
        }
    }

    /// Keeps a guest's result. For a claimed name it answers whose it is, and the caller saves it.
    #[must_use]
    pub fn enter(&self, outcome: Outcome, now: u64) -> Option<PlayerId> {
        match &mut *self.0.lock() {
            Book::Claimed(player) => return Some(*player),
            Book::Guest(results) => {
                if results.len() == limits::GUEST_RESULTS {
                    results.pop_front();
                }
                results.push_back((outcome, now));
            }
        }
        None
    }

    pub fn guest_results(&self) -> Vec<(Outcome, u64)> {
        match &*self.0.lock() {
            Book::Guest(results) => results.iter().copied().collect(),
            Book::Claimed(_) => Vec::new(),
        }
    }
}
