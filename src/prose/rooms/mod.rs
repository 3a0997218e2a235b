//! The dialogue in rooms.

mod announce;
mod chat;
mod entering;
mod hosting;
mod listings;
mod lobby;
mod playing;
mod table;

pub use lobby::Lobby;
pub use table::SECRET_PROMPT;

use super::commands::Done;
use super::session::{Activity, Session};
use crate::room::{MemberId, RoomRefusal};
use parking_lot::Mutex;
use std::sync::Arc;
use std::time::Instant;
use table::Table;

/// A session's hold on its seat. The room can take the seat away at any time.
#[derive(Clone)]
pub struct Seating {
    table: Arc<Mutex<Table>>,
    member: MemberId,
}

/// Lets `?` turn a refusal into its sentence.
impl From<RoomRefusal> for String {
    fn from(refusal: RoomRefusal) -> Self {
        match refusal {
            RoomRefusal::Full => "Sorry, that room is full.",
            RoomRefusal::Locked => "That room is locked. Its host can open it with /lock.",
            RoomRefusal::Kicked => {
                "The host removed you from that room, so you can't come back in."
            }
            RoomRefusal::NameTaken => {
                "That room has a seat under your name. Use your ticket, or another /name."
            }
            RoomRefusal::NotHost => "Only the host can do that. /who shows who that is.",
            RoomRefusal::OnlyStandingIn => {
                "That's the real host, and you're only standing in for them."
            }
            RoomRefusal::RoundRunning => {
                "That has to wait until this round is over. The host can /end it."
            }
            RoomRefusal::NoRound => "No round is being played right now.",
            RoomRefusal::NoGuesser => {
                "There's nobody to guess yet. Wait for a friend to join, or add a /bot."
            }
            RoomRefusal::NotYourTurn => "You're not guessing right now.",
            RoomRefusal::HintsOff => "Hints are off in race and thinker rounds, to keep them fair.",
            RoomRefusal::TooManyBots => "That's enough bots for one room.",
        }
        .to_owned()
    }
}

impl Session {
    pub(super) fn seating(&self) -> Option<&Seating> {
        match &self.activity {
            Activity::InRoom(seating) => Some(seating),
            _ => None,
        }
    }

    pub(super) fn require_solo(&self) -> Done {
        match self.seating() {
            Some(_) => Err("That's for playing on your own. Type /leave first.".to_owned()),
            None => Ok(()),
        }
    }

    /// Acts under the room's lock, and queues all the text that follows before letting go, so that
    /// everyone sees one order.
    fn at_table<T>(
        &mut self,
        act: impl FnOnce(&mut Table, MemberId) -> Result<T, String>,
    ) -> Result<T, String> {
        let outside = || {
            "You're not in a room. /host opens one, and /rooms lists the public ones.".to_owned()
        };
        let Seating { table, member } = self.seating().ok_or_else(outside)?.clone();
        let mut table = table.lock();
        if !table.is_seated(member, self.visit) {
            self.activity = Activity::Resting(None);
            return Err(outside());
        }
        table.page(member).push(self.page.as_str());
        self.page.clear();
        let outcome = act(&mut table, member);
        table.deliver(&self.services, self.now);
        if !table.is_seated(member, self.visit) {
            self.activity = Activity::Resting(None);
        }
        outcome
    }

    /// The player has pressed Enter, so the news that was waiting can be shown.
    pub(super) fn begin_answer_in_room(&mut self) {
        let now = self.now.instant;
        let _ = self.at_table(|table, me| {
            table.begin_answer(me, now);
            Ok(())
        });
    }

    /// Sends the page and the room's prompt. Answers false if the player has no seat.
    pub(super) fn finish_answer_in_room(&mut self) -> bool {
        let finished = self.at_table(|table, me| {
            table.finish_answer(me);
            Ok(())
        });
        finished.is_ok()
    }

    pub(super) fn rename_seat(&mut self, name: &str) -> Done {
        match self.seating() {
            Some(_) => self.at_table(|table, me| Ok(table.room.rename(me, name)?)),
            None => Ok(()),
        }
    }

    /// The last moment at which the player had nothing to do but wait for others.
    pub fn waited_until(&self, now: Instant) -> Option<Instant> {
        let Seating { table, member } = self.seating()?;
        let table = table.lock();
        Some(table.room.waited_until(*member, now)).filter(|_| table.is_seated(*member, self.visit))
    }
}
