//! A visit that outlives its connection, as a browser's does, and so comes back with no ticket.

use super::App;
use super::command::Refusal;
use super::directory::{Connection, Reservation};
use super::entering::Newcomer;
use super::session::Session;
use super::update::{Entrance, RoomUpdate, Subscriber};
use crate::base::clock::Now;
use crate::room::{Departure, Presence};
use std::sync::Arc;
use std::time::Instant;

/// A session with no connection. Its room goes on as if the player were there, until `cut_off`.
pub struct Suspended {
    session: Session,
    /// Anyone may choose the name meanwhile, such as its owner on another device.
    _name: Reservation,
}

impl Session {
    pub fn suspend(self) -> Suspended {
        Suspended { _name: self.visit.app.directory.reserve(&self.visit.name()), session: self }
    }

    /// Takes the seat back, or says why it is gone.
    fn return_to_seat(&mut self, old: &Connection) {
        let Self { visit, account, solo, seating } = self;
        let Some(held) = seating.take() else { return };
        let is_projector = held.shared.lock().seats.get(&held.me).is_some_and(|it| it.is_projector);
        let entrance = if is_projector { Entrance::ToProject } else { Entrance::ByTicket };
        let (id, now, me) = (visit.connection.id, visit.now.instant, held.me);
        let mut why_gone = RoomUpdate::ClosedMeanwhile;
        let newcomer = Newcomer { visit, scorebook: &account.scorebook, solo };
        let seated = newcomer.sit_down(held.shared, entrance, |live| {
            why_gone = match live.seats.get(&me) {
                Some(seat) if !Arc::ptr_eq(&seat.scorebook, &account.scorebook) => {
                    RoomUpdate::SeatMoved
                }
                Some(_) => {
                    if live.is_seated(me, old.id) {
                        live.room.reconnect(me, id);
                    } else {
                        live.room.rejoin(me, id, now);
                    }
                    return Ok(me);
                }
                None if live.room.presence(me) == Presence::Kicked => RoomUpdate::Kicked,
                None => RoomUpdate::SeatExpired,
            };
            Err(Refusal::NotInRoom)
        });
        *seating = seated.ok();
        if seating.is_none() {
            visit.show(why_gone);
        }
    }
}

impl Suspended {
    pub fn app(&self) -> &App {
        &self.session.visit.app
    }

    /// Tells the room, whose round then waits for the player `until` then, or as for anyone.
    pub fn cut_off(&mut self, until: Option<Instant>, now: Now) {
        let Session { visit, seating, .. } = &mut self.session;
        visit.now = now;
        if let Some(seating) = seating {
            seating.update(visit, |live, me| {
                live.room.expect_back(me, until);
                live.room.depart(me, Departure::CutOff, now.instant);
            });
        }
    }

    /// Shows the new subscriber how things stand.
    pub fn resume(
        self,
        connection: Arc<Connection>,
        subscriber: Arc<dyn Subscriber>,
        now: Now,
    ) -> Session {
        let mut session = self.session;
        let visit = &mut session.visit;
        let old = std::mem::replace(&mut visit.connection, connection);
        (visit.subscriber, visit.now) = (subscriber, now);
        visit.app.directory.hand_over_name(&old, &visit.connection);
        session.return_to_seat(&old);
        session.give_up_lost_name();
        session.draw();
        session.prompt();
        session
    }

    pub fn abandon(mut self, now: Now) {
        self.session.hang_up(now);
    }
}
