//! The lock around a room, and the only two ways through it.

use super::{LiveRoom, Usage};
use crate::app::services::Services;
use crate::base::clock::Now;
use crate::game::{Game, Level};
use crate::room::{MemberId, Room};
use crate::say::sentence::Sentence;
use parking_lot::Mutex;
use std::cell::RefCell;
use std::net::{IpAddr, Ipv4Addr};
use std::sync::Arc;

#[derive(Clone)]
pub struct SharedRoom(Arc<Shared>);

struct Shared {
    code: String,
    live: Mutex<LiveRoom>,
}

/// Who makes a change. A player pays for what it sends.
#[derive(Clone, Copy)]
pub enum By<'a> {
    Server,
    Player(&'a RefCell<Usage>),
    /// A player who only presses a key or guesses, as nearly all changes are.
    Guesser(&'a RefCell<Usage>, MemberId),
}

impl SharedRoom {
    pub fn new(live: LiveRoom) -> Self {
        Self(Arc::new(Shared { code: live.code.clone(), live: Mutex::new(live) }))
    }

    /// Stands for a room that had closed before a restart.
    pub fn closed(code: &str, services: &Arc<Services>, now: Now) -> Self {
        let mut room = Room::open_race(Game::Words(None), Level::Normal, now.instant);
        room.close(Sentence::Nothing, now.instant);
        let nobody = IpAddr::from(Ipv4Addr::UNSPECIFIED).into();
        Self::new(LiveRoom::new(room, code.to_owned(), nobody, services.clone()))
    }

    pub fn code(&self) -> &str {
        &self.0.code
    }

    pub fn look<T>(&self, at: impl FnOnce(&LiveRoom) -> T) -> T {
        at(&self.0.live.lock())
    }

    /// Delivers all that follows before letting go, so that everyone sees one order. A change that
    /// fails is delivered too, since a refusal can have news for others.
    pub fn change<T>(&self, by: By, now: Now, change: impl FnOnce(&mut LiveRoom) -> T) -> T {
        let mut live = self.0.live.lock();
        let outcome = change(&mut live);
        live.is_unsaved |= !matches!(by, By::Server);
        let output = match by {
            By::Guesser(_, member) if live.room.has_only_misses() => live.deliver_misses(member),
            _ => live.deliver(now),
        };
        if let By::Player(payer) | By::Guesser(payer, _) = by {
            let people = live.seats.values().filter(|seat| seat.occupant.is_some()).count();
            payer.borrow_mut().pay_for(output, &mut live.pace, people.max(1) as u32, now.instant);
        }
        outcome
    }

    pub fn is_busy(&self) -> bool {
        self.0.live.is_locked()
    }
}
