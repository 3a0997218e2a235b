//! Giving up a room, a login or the whole visit.

use super::Session;
use crate::app::api::not_in_room;
use crate::app::player::{Seating, logged_out, naming};
use crate::app::rooms::{By, LiveRoom};
use crate::base::limits;
use crate::base::token::Token;
use crate::prose::render::connection;
use crate::room::Departure;
use crate::say::amounts::span;
use crate::say::sentence::{Done, Sentence};

impl Session {
    pub(super) fn leave(&mut self) -> Done {
        if self.solo.taking().is_none() {
            let seating = self.seating.as_ref().ok_or_else(not_in_room)?;
            seating
                .act(&self.visit, |live, me| live.room.ask_to_leave(me, self.visit.now.instant))?;
            let left = has_left(self.is_teacher());
            self.depart(Departure::Left);
            self.visit.say(left);
        }
        self.solo.play(&self.visit, self.solo.game);
        Ok(())
    }

    /// In a class it is as if the connection were cut.
    pub(super) fn quit(&mut self) {
        let Self { visit, seating, .. } = &*self;
        let keeps =
            |it: &&Seating| it.look(visit, |live, me| live.room.keeps_seat(me)) == Some(true);
        if let Some(seating) = seating.as_ref().filter(keeps) {
            visit.say(match self.is_teacher() {
                true => {
                    sentence!("Your class is kept for {time}.", time = span(limits::CLASS_KEPT))
                }
                false => sentence!("Your seat and points are kept for as long as the class is."),
            });
            seating.show_ticket(visit);
            self.depart(Departure::CutOff);
        }
        self.depart(Departure::Left);
        self.solo.reveal_and_stop(&self.visit);
        self.visit.show(|page| page.line(connection::goodbye(page.language)));
    }

    /// The next person at this computer gets nothing of the last one's: no seat, round or list.
    pub(super) fn log_out(&mut self) {
        // The ticket is still on this screen, but for a guest's class it is the only way back.
        let is_needed = self.is_teacher() && self.visit.player().is_none();
        if let Some(seating) = self.seating.as_ref().filter(|_| !is_needed) {
            seating.update(&self.visit, |live, me| {
                live.seats.entry(me).and_modify(|seat| seat.ticket = Token::ticket());
            });
        }
        self.depart(if self.is_teacher() { Departure::CutOff } else { Departure::Left });
        let Self { visit, solo, .. } = self;
        solo.reveal_and_stop(visit);
        solo.deck.set_list(None);
        solo.entered.clear();
        visit.become_stranger();
        solo.daily.change_hands(visit, None);
        naming::invent(&visit.services, &visit.visitor);
        visit.say(logged_out(&visit.name()));
        solo.play(visit, solo.game);
    }

    pub(super) fn is_teacher(&self) -> bool {
        let teaches = |live: &LiveRoom, me| live.room.teacher() == Some(me);
        self.seating.as_ref().and_then(|it| it.look(&self.visit, teaches)) == Some(true)
    }

    pub(super) fn depart(&mut self, how: Departure) {
        let (visit, now) = (&self.visit, self.visit.now.instant);
        if let Some(seating) = self.seating.take() {
            seating.update(visit, |live, me| live.room.depart(me, how, now));
            let (address, usage) = (visit.connection.address(), visit.usage.take());
            seating
                .shared
                .change(By::Server, visit.now, |it| it.past_usage.leave(address, usage, now));
        }
    }
}

pub fn has_left(was_teacher: bool) -> Sentence {
    match was_teacher {
        true => sentence!("You've left, and the class has closed."),
        false => sentence!("You've left the room."),
    }
}
