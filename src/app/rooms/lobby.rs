//! All the rooms of a server, by their codes.

use super::{LiveRoom, SharedRoom, bots};
use crate::app::presence::Directory;
use crate::app::services::{Lane, Services};
use crate::base::address::Address;
use crate::base::clock::Now;
use crate::base::rate::AddressAllowances;
use crate::base::{limits, token};
use crate::room::Room;
use parking_lot::Mutex;
use std::collections::BTreeMap;
use std::sync::{Arc, Weak};
use std::time::Duration;

pub struct Lobby {
    rooms: Mutex<BTreeMap<String, SharedRoom>>,
    /// It is locked before any room, for as long as it takes to find someone a seat.
    pub open_races: Mutex<Vec<Weak<Mutex<LiveRoom>>>>,
    pub wrong_codes: AddressAllowances,
    pub entries: AddressAllowances,
    pub openings: AddressAllowances,
    /// Wakes whoever calls `tick`, who may sleep while there are no rooms.
    on_open: Box<dyn Fn() + Send + Sync>,
}

impl Lobby {
    pub fn new(on_open: impl Fn() + Send + Sync + 'static) -> Self {
        Self {
            rooms: Mutex::default(),
            open_races: Mutex::default(),
            wrong_codes: AddressAllowances::new(limits::WRONG_CODES),
            entries: AddressAllowances::new(limits::ENTRIES),
            openings: AddressAllowances::new(limits::OPENING_ROOMS),
            on_open: Box::new(on_open),
        }
    }

    pub fn rooms(&self) -> usize {
        self.rooms.lock().len()
    }

    /// `room` must have its host already, or the next tick would close it.
    pub fn open(
        &self,
        room: Room,
        opener: Address,
        services: &Arc<Services>,
        directory: &Arc<Directory>,
    ) -> Option<SharedRoom> {
        let mut rooms = self.rooms.lock();
        if rooms.len() >= limits::ROOMS {
            return None;
        }
        let code =
            std::iter::repeat_with(token::room_code).find(|code| !rooms.contains_key(code))?;
        let shared = LiveRoom::new(room, code.clone(), opener, services.clone(), directory.clone());
        rooms.insert(code, shared.clone());
        (self.on_open)();
        Some(shared)
    }

    pub fn find(&self, code: &str) -> Option<SharedRoom> {
        self.rooms.lock().get(code).cloned()
    }

    pub fn take(&self, code: &str) -> Option<SharedRoom> {
        self.rooms.lock().remove(code)
    }

    /// A copy, since no room is ever locked while the list is.
    pub fn all(&self) -> Vec<SharedRoom> {
        self.rooms.lock().values().cloned().collect()
    }

    /// For when the server stops: those who were cut off before then have left their rounds.
    pub fn give_up_on_absent(&self, now: Now) {
        for shared in self.all() {
            let mut live = shared.lock();
            live.room.give_up_on_absent(Duration::ZERO, now.instant);
            live.deliver(now);
        }
    }

    /// Runs every room's clock and bots, and frees the rooms that have closed.
    pub fn tick(&self, services: &Services, now: Now) {
        for shared in self.all() {
            // One room must not delay the next. A busy one is ticked by its members' own lines.
            let Some(mut live) = shared.try_lock() else { continue };
            live.room.tick(now.instant);
            live.deliver(now);
            if live.room.is_open_race() && !services.is_draining() {
                live.carry_on(now);
                live.deliver(now);
            }
            if live.room.is_closed() {
                self.rooms.lock().remove(&live.code);
            }
            let mut due = live.room.due_bots(now.instant);
            due.retain(|(bot, _)| !live.thinking.contains(bot));
            live.thinking.extend(due.iter().map(|(bot, _)| bot));
            let lane = Lane::Bots(live.opener);
            drop(live);
            for (bot, skill) in due {
                let (shared, solver) = (shared.clone(), services.solver());
                let job = move || bots::make_move(&shared, bot, skill, solver, now);
                (services.workers)(lane, Box::new(job));
            }
        }
    }
}
