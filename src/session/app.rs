//! What all visits share, across a stop and a start, and within the memory that there is.

use super::waiting::Waiting;
use crate::base::recurring::logged;
use crate::base::{Now, RecurringTrouble, TokenDigest};
use crate::features::daily::DailyWords;
use crate::features::reports::Reports;
use crate::features::rooms::{By, LiveRoom, Lobby, SharedRoom, room_is_kept};
use crate::visit::{CloseReason, Connection, Services, services};
use parking_lot::Mutex;
use std::sync::Arc;

/// What all the players of one server share: the services, and what each feature keeps.
pub struct App {
    pub services: Arc<Services>,
    pub lobby: Lobby,
    pub reports: Reports,
    pub daily_words: Arc<DailyWords>,
    shed: RecurringTrouble,
}

impl App {
    pub fn new(services: Services) -> Arc<Self> {
        let services = Arc::new(services);
        Arc::new(Self {
            lobby: Lobby::new(services.clone()),
            reports: Reports::new(services.clone()),
            daily_words: Arc::new(match services.has_rooms {
                true => DailyWords::Drawn(Mutex::default()),
                false => DailyWords::ByDate,
            }),
            shed: RecurringTrouble::default(),
            services,
        })
    }

    /// For a start, before anyone is let in.
    pub fn restore(self: &Arc<Self>, visits: &Waiting, now: Now) {
        let (Some(records), lobby) = (&self.services.records, &self.lobby) else { return };
        let clock = match records.start_keeping(now.instant) {
            Ok(clock) => clock,
            Err(why) => return log::warn!("rooms and visits will not outlast a restart: {why}"),
        };
        let waiting = visits.restore(self, records, clock, now);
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
            None => lobby.change_all(now, |live| live.room.give_up_on_absent(now.instant)),
            Some(records) => {
                for shared in lobby.all().iter().filter(|it| records.is_keeping_room(it.code())) {
                    shared.change(By::Server, now, say_room_is_kept);
                }
            }
        }
    }

    /// For a stop, once they have gone. It waits for the disk, but not for long.
    pub fn stop(&self, visits: &Waiting, now: Now) {
        visits.save_news(now);
        // Each that has changed is then due.
        self.lobby.change_all(now, |live| live.saved_at = None);
        self.services.records.iter().for_each(|records| records.stop(now.instant));
    }

    /// It may wait for the disk.
    pub fn shed_surplus(&self, visits: &Waiting, now: Now) {
        let connections = self.services.registry.connections().into_iter();
        let connected = connections.filter_map(|it| Some((it.load()?, Holder::Connected(it))));
        let waiting = visits.loads().into_iter().map(|(load, it)| (load, Holder::Waiting(it)));
        let rooms = self
            .lobby
            .all()
            .into_iter()
            .filter_map(|it| Some((it.look(LiveRoom::load)?, Holder::Room(it))));
        for (load, holder) in services::surplus(connected.chain(waiting).chain(rooms).collect()) {
            let range = load.address.range();
            self.shed
                .log(log::Level::Warn, format_args!("event=too-much-held range={}", logged(range)));
            self.services.limits_met.count("too-much-held");
            match holder {
                Holder::Connected(connection) => connection.expel(CloseReason::TooMuchHeld),
                Holder::Waiting(token) => visits.end(token, now),
                Holder::Room(room) => room.change(By::Server, now, |live| {
                    live.room.close(
                        sentence!("I'm short of memory, so the room has closed."),
                        now.instant,
                    )
                }),
            }
        }
    }
}

fn say_room_is_kept(LiveRoom { seats, code, .. }: &mut LiveRoom) {
    for seat in seats.values_mut() {
        let is_claimed = seat.visitor.player().is_some();
        seat.say(room_is_kept(code, &seat.ticket, is_claimed).only_in_terminal());
    }
}

enum Holder {
    Connected(Arc<Connection>),
    Waiting(TokenDigest),
    Room(SharedRoom),
}
