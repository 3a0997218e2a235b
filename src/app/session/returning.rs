//! A visit that outlives its connection, as a browser's does, and so comes back with no ticket.

use super::Session;
use super::entering::Newcomer;
use crate::app::App;
use crate::app::api::{AccountUpdate, Entrance, Refusal, RoomUpdate, Subscriber};
use crate::app::player::naming;
use crate::app::presence::{Connection, Reservation};
use crate::base::clock::Now;
use crate::room::{Departure, Presence, Task};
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
        let entrance = if held.is_projector { Entrance::ToProject } else { Entrance::ByTicket };
        let (id, now, me) = (visit.id, visit.now.instant, held.me);
        let mut why_gone = RoomUpdate::ClosedMeanwhile;
        let mut is_confirming = false;
        let newcomer = Newcomer { visit, scorebook: &account.scorebook, solo };
        let seated = newcomer.sit_down(held.shared, entrance, |live| {
            why_gone = match live.seats.get(&me) {
                Some(seat) if !Arc::ptr_eq(&seat.scorebook, &account.scorebook) => {
                    RoomUpdate::SeatMoved
                }
                Some(_) => {
                    if !live.is_seated(me, old.id) {
                        live.room.rejoin(me, id, now);
                    }
                    is_confirming = live.room.task(me) == Task::ConfirmSecret;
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
        } else if is_confirming {
            visit.show(RoomUpdate::SecretUnknown);
        }
    }

    /// A guest's results are the visit's and not the name's, so they stay.
    fn replace_taken_name(&mut self) {
        let Self { visit, account, seating, .. } = self;
        if visit.connection.has_lost_name() && account.player().is_none() {
            let old = visit.name();
            naming::invent(&visit.app, &visit.connection);
            visit.show(AccountUpdate::NameTaken { old, new: visit.name() });
            if let Some(seating) = seating.as_ref().filter(|it| !it.is_projector) {
                seating.rename_if(visit, &visit.name(), || true);
            }
        }
        self.give_up_lost_name();
    }
}

impl Suspended {
    pub fn is_expelled(&self) -> bool {
        self.session.visit.connection.is_expelled()
    }

    pub fn app(&self) -> &App {
        &self.session.visit.app
    }

    /// Greater for a visit that has more to lose: a seat, and then a guess.
    pub fn stake(&self) -> (bool, bool) {
        let Session { seating, solo, .. } = &self.session;
        (seating.is_some(), solo.board().is_some_and(|board| board.guesses() > 0))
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
        visit.connection.subscribe(&subscriber);
        (visit.subscriber, visit.now) = (subscriber, now);
        visit.app.directory.hand_over_name(&old, &visit.connection);
        session.return_to_seat(&old);
        session.replace_taken_name();
        session.draw();
        session.solo.recap(&session.visit);
        session.prompt();
        session
    }

    pub fn abandon(mut self, now: Now) {
        self.session.hang_up(now);
    }
}
