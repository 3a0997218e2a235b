//! All the rooms of a server, by their codes.

use super::bots;
use super::live_room::{LiveRoom, SharedRoom};
use super::services::Services;
use crate::base::clock::Now;
use crate::base::rate::AddressAllowances;
use crate::base::{limits, token};
use crate::room::Room;
use parking_lot::Mutex;
use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

pub struct Lobby {
    rooms: Mutex<BTreeMap<String, SharedRoom>>,
    pub(super) wrong_codes: AddressAllowances,
    pub(super) openings: AddressAllowances,
    /// A job for the bots holds a clone. There is one at a time, so bots cannot crowd hints out.
    bots_thinking: Arc<()>,
    /// Wakes whoever calls `tick`, who may sleep while there are no rooms.
    on_open: Box<dyn Fn() + Send + Sync>,
}

impl Lobby {
    pub fn new(on_open: impl Fn() + Send + Sync + 'static) -> Self {
        Self {
            rooms: Mutex::default(),
            wrong_codes: AddressAllowances::new(limits::WRONG_CODES),
            openings: AddressAllowances::new(limits::OPENING_ROOMS),
            bots_thinking: Arc::default(),
            on_open: Box::new(on_open),
        }
    }

    pub fn rooms(&self) -> usize {
        self.rooms.lock().len()
    }

    /// `room` must have its host already, or the next tick would close it.
    pub(super) fn open(&self, room: Room, services: &Arc<Services>) -> Option<SharedRoom> {
        let mut rooms = self.rooms.lock();
        if rooms.len() >= limits::ROOMS {
            return None;
        }
        let code =
            std::iter::repeat_with(token::room_code).find(|code| !rooms.contains_key(code))?;
        let shared = LiveRoom::new(room, code.clone(), services.clone());
        rooms.insert(code, shared.clone());
        (self.on_open)();
        Some(shared)
    }

    pub(super) fn find(&self, code: &str) -> Option<SharedRoom> {
        self.rooms.lock().get(code).cloned()
    }

    /// A copy, since no room is ever locked while the list is.
    pub(super) fn all(&self) -> Vec<SharedRoom> {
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
        let mut due = Vec::new();
        for shared in self.all() {
            let mut live = shared.lock();
            live.room.tick(now.instant);
            live.deliver(now);
            due.extend(
                live.room.due_bots(now.instant).into_iter().map(|bot| (bot, shared.clone())),
            );
            if live.room.is_closed() {
                self.rooms.lock().remove(&live.code);
            }
        }
        if due.is_empty() || Arc::strong_count(&self.bots_thinking) > 1 {
            return;
        }
        due.sort_by_key(|((since, ..), _)| *since);
        due.truncate(limits::BOT_MOVES_PER_TICK);
        let (thinking, solver) = (self.bots_thinking.clone(), services.solver());
        (services.workers)(Box::new(move || {
            for ((_, bot, level), shared) in due {
                bots::make_move(&shared, bot, level, &solver, now);
            }
            drop(thinking);
        }));
    }
}
