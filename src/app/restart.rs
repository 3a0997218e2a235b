//! A stop that keeps rooms, visits and reports, and the start that brings them back.

use super::App;
use super::rooms::seat::room_is_kept;
use super::rooms::{By, LiveRoom};
use super::session::{Returning, Visits};
use crate::base::clock::Now;
use std::sync::Arc;

impl App {
    /// For a start, before anyone is let in.
    pub fn restore<T: Default>(self: &Arc<Self>, visits: &Visits<T>, now: Now) {
        let (Some(records), lobby) = (&self.services.records, &self.lobby) else { return };
        let clock = match records.start_keeping(now.instant) {
            Ok(clock) => clock,
            Err(why) => return log::warn!("rooms and visits will not outlast a restart: {why}"),
        };
        // Seats refer to visitors, and sessions to seats.
        let returning = Returning::read(self, records, clock, now);
        lobby.restore(clock, now);
        if !self.services.public_rooms {
            for shared in lobby.all() {
                shared.change(By::Server, now, |live| live.room.shut_out_strangers(now.instant));
            }
        }
        let waiting = returning.wait_in(visits, lobby);
        self.reports.restore();
        self.forget_old(now);
        if lobby.rooms() + waiting > 0 {
            log::info!("event=restore rooms={} visits={waiting}", lobby.rooms());
        }
    }

    /// For a stop, while the players are still connected.
    pub fn prepare_to_stop(&self, now: Now) {
        let lobby = &self.lobby;
        match self.services.keeper() {
            None => lobby.give_up_on_absent(now),
            Some(records) => {
                for shared in lobby.all().iter().filter(|it| records.is_keeping_room(it.code())) {
                    shared.change(By::Server, now, say_room_is_kept);
                }
            }
        }
    }

    /// For a stop, once they have gone. It waits for the disk, but not for long.
    pub fn stop<T>(&self, visits: &Visits<T>, now: Now) {
        visits.save_news(now);
        self.lobby.save_changed(now);
        self.services.records.iter().for_each(|records| records.stop(now.instant));
    }
}

fn say_room_is_kept(LiveRoom { seats, code, .. }: &mut LiveRoom) {
    for seat in seats.values_mut() {
        let is_claimed = seat.visitor.scorebook.player().is_some();
        seat.say(room_is_kept(code, &seat.ticket, is_claimed).only_in_terminal());
    }
}
