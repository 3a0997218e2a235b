//! Hands a room's results to their owners, and to the disk.

use super::LiveRoom;
use crate::app::api::{AccountUpdate, Subscriber};
use crate::base::clock::Now;
use crate::game::Outcome;
use crate::records::PlayerId;
use std::sync::Arc;

/// A result on its way to the disk, with the screen that is held until it is there.
pub struct Unsaved(PlayerId, Outcome, Option<Arc<dyn Subscriber>>);

impl LiveRoom {
    /// The room does not wait for the disk. Only a claimed name's own screen does, so that a result
    /// that they have been shown is safe.
    pub(super) fn count_outcomes(&mut self, now: Now) -> Vec<Unsaved> {
        let mut unsaved = Vec::new();
        for (member, outcome) in self.room.take_outcomes() {
            let Some(seat) = self.seats.get(&member) else { continue };
            let owner = seat.owner.clone().unwrap_or_else(|| seat.visitor.scorebook.owner());
            let Some(player) = owner.enter(outcome, now.unix_seconds) else { continue };
            let held = seat.occupant.as_ref().map(|occupant| occupant.subscriber.clone());
            if let Some(subscriber) = &held {
                subscriber.hold();
            }
            unsaved.push(Unsaved(player, outcome, held));
        }
        unsaved
    }

    pub(super) fn save(&self, Unsaved(player, outcome, held): Unsaved, now: Now) {
        let records = self.services.records.as_ref().expect("a claimed name has records");
        records.save_then(player, outcome, now.unix_seconds, move |saved| {
            let Some(subscriber) = &held else { return };
            if let Err(error) = saved {
                subscriber.push(&[AccountUpdate::NotSaved(error).into()]);
            }
            subscriber.release();
        });
    }
}
