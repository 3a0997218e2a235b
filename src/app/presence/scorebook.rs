//! Where one player's results go: into memory for a guest, and to disk for a claimed name.

use crate::base::limits;
use crate::game::Outcome;
use crate::game::saved::SavedOutcome;
use crate::records::PlayerId;
use parking_lot::Mutex;
use serde::{Deserialize, Serialize};
use std::collections::VecDeque;
use std::sync::Arc;

/// Shared with the player's seat, since a room's round can end on any thread.
pub struct Scorebook(Mutex<Owner>);

/// Whose a result is. A round takes its owner at the first guess, and no later login changes it.
#[derive(Clone)]
pub struct Owner(Arc<Mutex<Book>>);

/// Part of the records' format.
#[derive(Serialize, Deserialize)]
pub enum SavedOwner {
    Own,
    /// Whoever the player was before a login or a logout.
    Earlier(Option<PlayerId>),
}

enum Book {
    /// Each result with its time.
    Guest(VecDeque<(Outcome, u64)>),
    Claimed(PlayerId),
}

impl Book {
    fn of(player: Option<PlayerId>) -> Self {
        player.map_or(Self::Guest(VecDeque::new()), Self::Claimed)
    }
}

impl Scorebook {
    pub fn of(player: Option<PlayerId>) -> Self {
        Self(Mutex::new(Owner::new(player)))
    }

    pub fn save_owner(&self, owner: &Owner) -> SavedOwner {
        match Arc::ptr_eq(&owner.0, &self.owner().0) {
            true => SavedOwner::Own,
            false => SavedOwner::Earlier(owner.player()),
        }
    }

    pub fn restore_owner(&self, saved: SavedOwner) -> Owner {
        match saved {
            SavedOwner::Own => self.owner(),
            SavedOwner::Earlier(player) => Owner::new(player),
        }
    }

    pub fn restore_results(&self, saved: Vec<SavedOutcome>) {
        if let Book::Guest(results) = &mut *self.owner().0.lock() {
            results.extend(saved.into_iter().filter_map(SavedOutcome::restore));
        }
    }

    pub fn owner(&self) -> Owner {
        self.0.lock().clone()
    }

    /// Starts afresh as someone else, a claimed name or a guest.
    pub fn belong_to(&self, player: Option<PlayerId>) {
        *self.0.lock() = Owner::new(player);
    }

    /// The same person has claimed a name or lost it, and a running round stays theirs.
    /// Answers the results that they had as a guest.
    pub fn set_claim(&self, player: Option<PlayerId>) -> VecDeque<(Outcome, u64)> {
        match std::mem::replace(&mut *self.owner().0.lock(), Book::of(player)) {
            Book::Guest(results) => results,
            Book::Claimed(_) => VecDeque::new(),
        }
    }

    pub fn player(&self) -> Option<PlayerId> {
        self.owner().player()
    }

    pub fn guest_results(&self) -> Vec<(Outcome, u64)> {
        match &*self.owner().0.lock() {
            Book::Guest(results) => results.iter().copied().collect(),
            Book::Claimed(_) => Vec::new(),
        }
    }
}

impl Owner {
    fn new(player: Option<PlayerId>) -> Self {
        Self(Arc::new(Mutex::new(Book::of(player))))
    }

    pub fn player(&self) -> Option<PlayerId> {
        match *self.0.lock() {
            Book::Guest(_) => None,
            Book::Claimed(player) => Some(player),
        }
    }

    pub fn bytes(&self) -> usize {
        match &*self.0.lock() {
            Book::Guest(results) => 2 * results.capacity() * size_of::<(Outcome, u64)>(),
            Book::Claimed(_) => 0,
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
}
