//! Ends the visits and rooms that take an address, or the server, beyond its memory.

use super::presence::{CloseReason, Connection};
use super::rooms::{By, LiveRoom, SharedRoom};
use super::session::Visits;
use super::{App, load};
use crate::base::clock::Now;
use crate::base::recurring::logged;
use crate::base::token::TokenDigest;
use std::sync::Arc;

enum Holder {
    Connected(Arc<Connection>),
    Waiting(TokenDigest),
    Room(SharedRoom),
}

impl App {
    /// It may wait for the disk.
    pub fn shed_surplus<T>(&self, visits: &Visits<T>, now: Now) {
        let connections = self.services.directory.all().into_iter();
        let connected = connections.filter_map(|it| Some((it.load()?, Holder::Connected(it))));
        let waiting = visits.loads().into_iter().map(|(load, it)| (load, Holder::Waiting(it)));
        let rooms = self
            .lobby
            .all()
            .into_iter()
            .filter_map(|it| Some((it.look(LiveRoom::load)?, Holder::Room(it))));
        for (load, holder) in load::surplus(connected.chain(waiting).chain(rooms).collect()) {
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
