//! Turns a room's notices into its people's updates.

use super::backlog::Said;
use super::drawing::Moment;
use super::results::{self, Results};
use super::seat::{Rendered, Seat};
use super::{Guessed, LiveRoom, RoomMessage};
use crate::base::{Now, limits};
use crate::guessing::{self, Addition};
use crate::room::{Event, MemberId, Notice, Presence};
use crate::say::{Page, Prompt};
use crate::visit::{Output, Subject, Timing};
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
        let is_drawn = occupants.any(|occupant| occupant.connection.is_browser());
        let roster_change = self.roster.catch_up(room, is_drawn);
        let (roster, deck, services) = (&self.roster, &self.deck, &*self.services);
        let mut moment = Moment { room, roster, roster_change, deck, services, now: now.instant };
        for (&id, seat) in &mut self.seats {
            let viewer = (!seat.is_projector).then_some(id);
            match &mut seat.occupant {
                Some(occupant) if room.presence(id) == Presence::Here => {
                    if occupant.connection.is_browser() {
                        moment.draw(occupant, viewer);
                    }
                    output.add_reader(seat.send(room.task(id)));
                }
                Some(_) => seat.vacate(),
                None => {}
            }
        }
        let is_lost = |id: &MemberId, _: &mut Seat| {
            matches!(room.presence(*id), Presence::Gone | Presence::Kicked)
        };
        for (id, seat) in self.seats.extract_if(.., is_lost) {
            self.former.insert(id, (seat.ticket.clone(), seat.claim()));
            self.former.retain(|id, _| room.remembers(*id));
        }
        self.save_if_due(results, now);
        output
    }

    /// Visits only the seats that are told something. Other pages get the new count with the next
    /// whole delivery, which the clock makes several times a second.
    pub(super) fn deliver_misses(&mut self, guesser: MemberId) -> Output {
        let (mut output, mut readers, mut own_line) = (Output::default(), vec![guesser], None);
        for notice in self.room.take_notices() {
            own_line = own_line.or_else(|| self.roster.recount(&self.room, guesser));
            readers.extend(&notice.to);
            self.share(notice);
        }
        // The guesser pays now for the line that the others are sent later.
        output.add_reader(if own_line.is_some() { limits::ROSTER_LINE_BYTES } else { 0 });
        let Self { room, seats, .. } = self;
        let own = seats.get_mut(&guesser).and_then(|seat| seat.occupant.as_mut());
        if let (Some(mut line), Some(own)) = (own_line, own.filter(|it| it.connection.is_browser()))
        {
            line.send(own);
        }
        for id in readers {
            output.add_reader(seats.get_mut(&id).map_or(0, |it| it.send(room.task(id))));
        }
        output
    }

    fn share(&mut self, Notice { to, event }: Notice) {
        let mut said = None;
        match &event {
            &Event::Said { ref by, ref message, is_aside: aside, is_host: host } => {
                let (id, name, text) = (fastrand::u32(..), by.name.clone(), message.clone());
                let line = said.insert(Arc::new(Said { id, name, host, aside, text }));
                for (id, seat) in &mut self.seats {
                    if seat.wants(&event, *id) && (!aside || to.contains(id)) {
                        seat.backlog.add(line.clone(), seat.occupant.is_none());
                    }
                }
            }
            Event::Started(_) => {
                self.services.count_round();
                self.seats.values_mut().for_each(|seat| seat.owner = None);
            }
            Event::Ended(end) => {
                if end.misspellings.is_some() {
                    self.deck.note_spelling(end.right_first_time() < end.placings.len());
                }
                for seat in self.seats.values_mut().filter(|seat| seat.occupant.is_none()) {
                    seat.missed = Some(end.clone());
                }
            }
            Event::TakenBack { had_thinker: false } => self.deck.put_back(),
            Event::MatchBegan(_) => self.seats.values_mut().for_each(|seat| seat.missed = None),
            _ => {}
        }
        let (room, timing, mut rendered) = (&self.room, timing_of(&event), Rendered::default());
        for reader in to {
            let Some(seat) = self.seats.get_mut(&reader) else { continue };
            if seat.wants(&event, reader)
                && let Some(occupant) = &mut seat.occupant
            {
                let mut lines = rendered.get(&occupant.connection, |page| match &said {
                    Some(said) => said.show(page),
                    None => tell(page, &event, room.task(reader)),
                });
                if let Event::Ended(end) = &event
                    && !occupant.connection.is_browser()
                {
                    lines +=
                        &occupant.connection.render(|page| results::own_place(page, end, reader));
                }
                occupant.add(timing, lines);
            }
            match event {
                Event::Started(_)
                | Event::Ended(_)
                | Event::CalledOff
                | Event::TakenBack { .. } => {
                    seat.say(room.view(reader).outlook().only_in_terminal());
                }
                Event::Answered(_)
                    if room.task(reader) == Prompt::Wait && !room.is_between_rounds() =>
                {
                    say!(seat, "Now let's wait for the others to finish.");
                }
                _ => {}
            }
        }
    }
}

fn timing_of(event: &Event) -> Timing {
    match event {
        Event::Answered(_) => Timing::Score,
        Event::Ended(_) => Timing::RoundOver,
        Event::Progressed { by, .. } => Timing::Minor(Subject::Rival(by.id.number())),
        Event::Headway(_) => Timing::Minor(Subject::Round),
        _ if event.is_minor() => Timing::Minor(Subject::Other),
        _ => Timing::News,
    }
}

/// It is the same for all its readers, but for a new host, who is the only one and has this `task`.
fn tell(page: &mut Page, event: &Event, task: Prompt) {
    let language = page.language;
    match event {
        Event::Told(tone, news) | Event::Minor(tone, news) => page.notice(*tone, news),
        Event::Knocked(news) | Event::MatchBegan(news) | Event::Started(news) => page.say(news),
        Event::MadeHost if task == Prompt::Start => {
            say!(page, "You are now the host.", tip = "Type /start for the next round.")
        }
        Event::MadeHost => say!(page, "You are now the host."),
        Event::CalledOff => say!(page, "This round is called off."),
        Event::TakenBack { .. } => {
            say!(page, "Nobody guessed, so that round doesn't count. Its secret is kept for later.")
        }
        Event::Answered(answer) => guessing::answer(page, answer),
        Event::Clued(reason, shape, placed) => guessing::clue(page, reason.clone(), shape, placed),
        Event::MadeEasy(board) => guessing::now_easy(page, board),
        Event::Guessed { is_in_crowd: true, .. } if !page.is_for_browser() => {}
        Event::Guessed { by, answer, .. } => {
            guessing::by_another(page, &by.name, answer);
            let guessed = |text| Guessed {
                member: by.id.number(),
                addition: Addition::of(language, answer, text),
            };
            page.json(|text| RoomMessage::Guessed(guessed(text)));
        }
        // A page draws these from its members' counts.
        Event::Headway(news) => page.tip(news.text(language)),
        Event::Progressed { by, progress, guesses } => {
            page.tip(page.reader().text(results::news_of(by, *progress, *guesses)))
        }
        Event::Ended(end) if page.is_for_browser() => {
            page.json(|_| RoomMessage::Results(Results::of(language, end)))
        }
        Event::Ended(end) => results::round(page, end),
        // It is shown as a `Said`, which has an id.
        Event::Said { .. } => {}
    }
}
