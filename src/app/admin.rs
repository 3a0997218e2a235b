//! What whoever runs the server can see and do.

use super::api::OperatorUpdate;
use super::player::naming;
use super::rooms::{LiveRoom, SharedRoom};
use super::{App, Lobby};
use crate::app::rooms::By;
use crate::base::clock::Now;
use crate::control;
use crate::room::{Event, Viewer};

impl App {
    pub fn players(&self, now: Now) -> Vec<control::Player> {
        let players = self.directory.all().into_iter().map(|it| control::Player {
            id: it.id.0,
            name: Some(it.name()).filter(|name| !name.is_empty()),
            address: it.peer.ip(),
            port: it.port.to_owned(),
            room: it.room(),
            idle_seconds: it.idle_time(now.instant).as_secs(),
        });
        players.collect()
    }

    /// The fullest first.
    pub fn rooms(&self) -> Vec<control::Room> {
        let mut rooms = Vec::from_iter(self.all_rooms().filter_map(|it| it.look(describe)));
        rooms.sort_by(|a, b| b.members.len().cmp(&a.members.len()).then(a.code.cmp(&b.code)));
        rooms
    }

    pub fn running_rounds(&self, now: Now) -> usize {
        let is_running = |it: &LiveRoom| !it.room.is_between_rounds() && !it.room.is_closed();
        self.directory.all().iter().filter(|it| it.is_playing_alone(now.instant)).count()
            + self.all_rooms().filter(|it| it.look(is_running)).count()
    }

    /// Whether some host may still want a room's results, which end with the server.
    pub fn has_results_to_save(&self) -> bool {
        let has_some = |live: &LiveRoom| {
            let is_attended = live.seats.values().any(|seat| seat.occupant.is_some());
            let has_results = !live.room.view(Viewer::Spectator).results().is_empty();
            is_attended && has_results && !live.room.is_open_race()
        };
        self.all_rooms().any(|it| it.look(has_some))
    }

    fn all_rooms(&self) -> impl Iterator<Item = SharedRoom> {
        self.lobby.iter().flat_map(Lobby::all)
    }

    /// Answers how many people were in it. `None` if there is no such room.
    pub fn close_room(&self, code: &str, now: Now) -> Option<usize> {
        Some(self.lobby.as_ref()?.take(code)?.change(By::Server, now, |live| {
            live.room.close(Event::ClosedByOperator, now.instant);
            live.seats.len()
        }))
    }

    /// Answers how many people were told.
    pub fn announce(&self, update: &OperatorUpdate) -> usize {
        let mut people = 0;
        for connection in self.directory.all() {
            people += usize::from(connection.tell(update.clone()));
        }
        people
    }

    /// Whoever is online under a name that has left the records becomes a guest under another.
    pub fn withdraw_name(&self, name: &str, now: Now) {
        let Some(holder) = self.directory.holder_of(name) else {
            return self.directory.forget_name(name);
        };
        let old = holder.name();
        naming::invent(self, &holder);
        holder.whereabouts.lock().has_lost_claim = true;
        holder.tell(OperatorUpdate::RemovedName { old, new: holder.name() });
        if let Some(shared) = holder.room().and_then(|code| self.lobby.as_ref()?.find(&code)) {
            shared.change(By::Server, now, |live| {
                if let Some(member) = live.member_on(holder.id) {
                    let _ = live.room.rename(member, &holder.name());
                }
            });
        }
    }
}

fn describe(LiveRoom { room, code, .. }: &LiveRoom) -> Option<control::Room> {
    let view = room.view(Viewer::Spectator);
    let members = view.members();
    (!room.is_closed()).then(|| control::Room {
        code: code.clone(),
        host: members.iter().find(|it| it.is_host).map(|it| it.name.clone()),
        mode: room.settings().mode.name().to_owned(),
        game: room.settings().game.key(),
        round: room.rounds(),
        playing: !room.is_between_rounds(),
        public: view.is_public(),
        locked: view.is_locked(),
        members: members.iter().map(|it| room.true_name(it.id).to_owned()).collect(),
    })
}
