//! Turns a room's notices into its people's updates.

use super::drawing::Moment;
use super::pacing::Output;
use super::{LiveRoom, Seat};
use crate::app::api::{News, RoomUpdate, Update};
use crate::base::clock::Now;
use crate::base::limits;
use crate::room::{Event, MemberId, Notice, Presence, Task, Viewer};
use std::sync::Arc;

impl LiveRoom {
    pub(super) fn deliver(&mut self, now: Now) -> Output {
        let mut output = Output::default();
        let notices = self.room.take_notices();
        let results = self.count_results(&notices, now);
        for notice in notices {
            self.share(notice);
        }
        let room = &self.room;
        let mut occupants = self.seats.values().filter_map(|seat| seat.occupant.as_ref());
        let is_drawn = occupants.any(|occupant| occupant.drawn.is_some());
        let roster_change = self.roster.catch_up(room, is_drawn);
        let (roster, deck, services) = (&self.roster, &self.deck, &*self.services);
        let moment = Moment { room, roster, roster_change, deck, services, now: now.instant };
        for (&id, seat) in &mut self.seats {
            match seat.occupant {
                Some(_) if room.presence(id) == Presence::Here => {
                    seat.draw(&moment, id);
                    output.add_reader(seat.send(room.task(id).into()));
                }
                Some(_) => seat.vacate(),
                None => {}
            }
        }
        let is_lost = |id: &MemberId, _: &mut Seat| {
            matches!(room.presence(*id), Presence::Gone | Presence::Kicked)
        };
        for (id, seat) in self.seats.extract_if(.., is_lost) {
            self.former.retain(|id, _| room.remembers(*id));
            self.former.insert(id, (seat.ticket.clone(), seat.claim()));
        }
        self.save_if_due(results, now);
        output
    }

    /// Visits only the seats that are told something. Other pages get the new count with the next
    /// whole delivery, which the clock makes several times a second.
    pub(super) fn deliver_misses(&mut self, guesser: MemberId, now: Now) -> Output {
        let (mut output, mut readers, mut own_line) = (Output::default(), vec![guesser], None);
        for notice in self.room.take_notices() {
            own_line = own_line.or_else(|| self.roster.recount(&self.room, guesser));
            readers.extend(&notice.to);
            self.share(notice);
        }
        // The guesser pays now for the line that the others are sent later.
        output.add_reader(if own_line.is_some() { limits::ROSTER_LINE_BYTES } else { 0 });
        let Self { room, roster, seats, deck, services, .. } = self;
        if let Some(seat) = seats.get_mut(&guesser) {
            let (roster_change, now) = (own_line, now.instant);
            seat.draw(&Moment { room, roster, roster_change, deck, services, now }, guesser);
        }
        for id in readers {
            output.add_reader(seats.get_mut(&id).map_or(0, |it| it.send(room.task(id).into())));
        }
        output
    }

    fn share(&mut self, Notice { to, event }: Notice) {
        match &event {
            Event::Started { .. } => {
                self.services.count_round();
                self.seats.values_mut().for_each(|seat| seat.owner = None);
            }
            Event::Ended(end) => {
                for seat in self.seats.values_mut().filter(|seat| seat.occupant.is_none()) {
                    seat.missed = Some(end.clone());
                }
            }
            Event::TakenBack { had_thinker: false } => self.deck.put_back(),
            Event::Match(Some(_)) => self.seats.values_mut().for_each(|seat| seat.missed = None),
            _ => {}
        }
        let (as_text, as_json) = Default::default();
        let (room, news) = (&self.room, Arc::new(News { event, as_text, as_json }));
        for reader in to {
            let Some(seat) = self.seats.get_mut(&reader) else { continue };
            if seat.wants(&news.event, reader) {
                seat.tell(Update::News { news: news.clone(), reader });
            }
            match news.event {
                Event::Started { .. }
                | Event::Ended(_)
                | Event::CalledOff
                | Event::TakenBack { .. } => {
                    seat.tell(RoomUpdate::Outlook(room.view(Viewer::Member(reader)).outlook()));
                }
                Event::Answered(_)
                    if room.task(reader) == Task::Wait && !room.is_between_rounds() =>
                {
                    seat.tell(RoomUpdate::OthersStillGuess);
                }
                _ => {}
            }
        }
    }
}
