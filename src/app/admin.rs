//! What whoever runs the server can see and do.

use super::App;
use super::player::account::replace_name;
use super::presence::Visitor;
use super::puzzles::Contents;
use super::rooms::{By, LiveRoom};
use super::services::announce;
use crate::base::address::ConnectionId;
use crate::base::clock::Now;
use crate::base::limits;
use crate::control;
use crate::records::{self, ListedPuzzle, Records};
use crate::room::{Viewer, closed_by_operator};
use crate::say::json::Tone;
use crate::say::sentence::Sentence;
use std::collections::HashMap;
use std::sync::Arc;

impl App {
    pub fn players(&self, now: Now) -> Vec<control::Player> {
        let visitors = self.visitors_by_connection();
        let players = self.services.directory.all().into_iter().map(|it| control::Player {
            id: it.id.0,
            name: visitors.get(&it.id).map(|it| it.name()),
            address: it.peer.ip(),
            port: it.protocol.port_name().to_owned(),
            room: visitors.get(&it.id).and_then(|it| it.room()),
            idle_seconds: it.idle_time(now.instant).as_secs(),
        });
        players.collect()
    }

    /// A program on the bots' port is no visitor.
    pub fn visitors_by_connection(&self) -> HashMap<ConnectionId, Arc<Visitor>> {
        self.services
            .visitors
            .all()
            .into_iter()
            .filter_map(|it| Some((it.connection()?.id, it)))
            .collect()
    }

    /// The fullest first.
    pub fn rooms(&self) -> Vec<control::Room> {
        let mut rooms =
            Vec::from_iter(self.lobby.all().into_iter().filter_map(|it| it.look(describe)));
        rooms.sort_by(|a, b| b.members.len().cmp(&a.members.len()).then(a.code.cmp(&b.code)));
        rooms
    }

    pub fn listed_puzzles(&self, records: &Records) -> records::Result<Vec<control::Puzzle>> {
        let mut all = Vec::new();
        for it in records.puzzles(None, limits::PUZZLES_FOR_THE_OPERATOR)? {
            let (words, notes) = Contents::parse(&it.contents)?.list.entries.into_iter().unzip();
            let ListedPuzzle {
                code,
                owner,
                is_closed: closed,
                entrants: players,
                set_at: set,
                played_at: played,
                ..
            } = it;
            all.push(control::Puzzle { code, owner, words, notes, players, closed, set, played });
        }
        Ok(all)
    }

    /// Reports, puzzles and rows that were set aside.
    pub fn forget_old(&self, now: Now) {
        self.reports.forget_old(now.unix_seconds);
        if let Some(records) = &self.services.records {
            records.forget_old_puzzles(now.unix_seconds);
            records.forget_set_aside(now.unix_seconds);
        }
    }

    pub fn running_rounds(&self, now: Now) -> usize {
        // An empty class's round could wait for hours.
        let is_running = |it: &LiveRoom| {
            !it.room.is_between_rounds()
                && !it.room.is_closed()
                && (it.is_attended() || !it.room.is_class())
        };
        self.services.directory.all().iter().filter(|it| it.is_playing_alone(now.instant)).count()
            + self.lobby.all().into_iter().filter(|it| it.look(is_running)).count()
    }

    /// Whether some host may still want a room's results. The server may not be coming back.
    pub fn has_results_to_save(&self) -> bool {
        let has_some = |live: &LiveRoom| {
            let has_results = !live.room.view(Viewer::Spectator).results().is_empty();
            live.is_attended() && has_results && !live.room.is_open_race()
        };
        self.lobby.all().into_iter().any(|it| it.look(has_some))
    }

    /// Answers how many people were in it. `None` if there is no such room.
    pub fn close_room(&self, code: &str, now: Now) -> Option<usize> {
        Some(self.lobby.take(code)?.change(By::Server, now, |live| {
            live.room.close(closed_by_operator(), now.instant);
            live.seats.len()
        }))
    }

    /// Answers how many people were told.
    pub fn announce(&self, news: &Sentence) -> usize {
        let mut people = 0;
        for visitor in self.services.visitors.all() {
            people += usize::from(visitor.show(|page| announce(page, news)));
        }
        people
    }

    /// Whoever is online under a name that has left the records becomes a guest under another.
    pub fn withdraw_name(&self, name: &str, now: Now) {
        self.services.directory.bans.forget_name(name);
        for holder in self.services.visitors.holders_of(name) {
            if holder.connection().is_none() {
                holder.state.lock().has_lost_name = true;
            } else {
                holder.state.lock().has_lost_claim = true;
                replace_name(&self.lobby, &holder, now, |page, old, new| {
                    let why = sentence!(
                        "The operator has removed the name {old} and its results. You are now the guest {new}.",
                        old,
                        new
                    );
                    page.notice(Tone::Operator, why)
                });
            }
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
