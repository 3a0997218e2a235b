//! A room together with its people's connections. It turns the room's notices into their updates.

use super::pacing::{Output, PastUsage, Usage};
use super::recent_chat::RecentChat;
use crate::app::api::scene::{Drawn, Moment, Roster};
use crate::app::api::update::{AccountUpdate, News, Prompt, RoomUpdate, Subscriber, Update};
use crate::app::presence::connection::Connection;
use crate::app::presence::directory::{Directory, Reservation};
use crate::app::presence::scorebook::{Owner, Scorebook};
use crate::app::services::Services;
use crate::app::words::deck::Deck;
use crate::base::address::{Address, ConnectionId};
use crate::base::clock::Now;
use crate::base::rate::Allowance;
use crate::base::token::Token;
use crate::game::Outcome;
use crate::records::PlayerId;
use crate::room::{Event, MemberId, Notice, Presence, Room, RoundEnd, Task, Viewer};
use parking_lot::Mutex;
use std::collections::{BTreeMap, BTreeSet, HashMap, VecDeque};
use std::sync::{Arc, Weak};

pub type SharedRoom = Arc<Mutex<LiveRoom>>;

pub struct LiveRoom {
    pub room: Room,
    pub code: String,
    pub seats: BTreeMap<MemberId, Seat>,
    pub deck: Deck,
    /// For an open race, which has no host to deal.
    pub secrets: fastrand::Rng,
    /// Those who were turned away, to tell them if they are let in.
    pub knockers: VecDeque<(ConnectionId, Weak<dyn Subscriber>)>,
    pub past_usage: PastUsage,
    pub recent_chat: RecentChat,
    /// The claimed names that have left, so that a new connection buys them no second go.
    pub departed: HashMap<PlayerId, MemberId>,
    pub opener: Address,
    /// The bots that have a job with the workers.
    pub thinking: BTreeSet<MemberId>,
    /// Of those who are cut off or kicked, whose names the room refuses to others.
    reservations: BTreeMap<MemberId, Reservation>,
    roster: Roster,
    pace: Allowance,
    services: Arc<Services>,
    directory: Arc<Directory>,
}

pub struct Seat {
    /// `None` while its owner is cut off.
    pub occupant: Option<Occupant>,
    pub scorebook: Arc<Scorebook>,
    /// Of the running round, from the seat's first guess in it.
    pub owner: Option<Owner>,
    pub ticket: Token,
    pub missed: Option<Arc<RoundEnd>>,
    /// It is a projector, and so is told only what everyone may see.
    pub is_projector: bool,
    pub quiet: bool,
    pub ignored: BTreeSet<MemberId>,
}

pub struct Occupant {
    connection: Arc<Connection>,
    subscriber: Arc<dyn Subscriber>,
    /// What they were last asked for.
    prompt: Option<Prompt>,
    /// `None` for a terminal.
    drawn: Option<Drawn>,
    /// It goes out in one piece, before the room's lock is let go.
    unsent: Vec<Update>,
}

impl Occupant {
    pub fn new(connection: Arc<Connection>, subscriber: Arc<dyn Subscriber>, code: &str) -> Self {
        connection.set_room(Some(code.to_owned()));
        let drawn = subscriber.draws().then(Drawn::default);
        Self { connection, subscriber, prompt: None, drawn, unsent: Vec::new() }
    }

    fn draw(&mut self, moment: &Moment, viewer: Viewer) {
        if let Some(drawn) = &mut self.drawn {
            drawn.catch_up(moment, viewer, |scene| self.unsent.push(scene.into()));
        }
    }

    /// The prompt comes first, since it can change how the rest is shown. Answers as `push` does.
    fn send(&mut self, prompt: Prompt) -> usize {
        if self.prompt.replace(prompt) != Some(prompt) {
            self.unsent.insert(0, prompt.into());
        }
        let updates = std::mem::take(&mut self.unsent);
        if updates.is_empty() { 0 } else { self.subscriber.push(&updates) }
    }
}

impl Seat {
    pub fn new(scorebook: Arc<Scorebook>) -> Self {
        let (ticket, ignored) = (Token::ticket(), BTreeSet::new());
        Self {
            occupant: None,
            scorebook,
            owner: None,
            missed: None,
            ticket,
            is_projector: false,
            quiet: false,
            ignored,
        }
    }

    pub fn tell(&mut self, update: impl Into<Update>) {
        if let Some(occupant) = &mut self.occupant {
            occupant.unsent.push(update.into());
        }
    }

    /// Sends the player back to playing alone, where their session will find that it has no seat.
    pub fn vacate(&mut self) {
        self.tell(RoomUpdate::Unseated);
        if let Some(mut occupant) = self.occupant.take() {
            occupant.send(Prompt::PlayAgain);
            // Last, since their session then prompts for itself.
            occupant.connection.set_room(None);
        }
    }

    fn wants(&self, event: &Event, reader: MemberId) -> bool {
        match event {
            _ if self.is_projector => {
                matches!(event, Event::Ended(_) | Event::Closed | Event::ClosedByOperator)
            }
            Event::Knocked { .. } => true,
            Event::Said { by: speaker, .. } if speaker.id != reader => {
                !self.quiet && !self.ignored.contains(&speaker.id)
            }
            _ => !self.quiet || !event.is_minor_for(reader),
        }
    }
}

/// A result on its way to the disk, with the screen that is held until it is there.
struct Unsaved(PlayerId, Outcome, Option<Arc<dyn Subscriber>>);

impl LiveRoom {
    pub fn new(
        room: Room,
        code: String,
        opener: Address,
        services: Arc<Services>,
        directory: Arc<Directory>,
    ) -> SharedRoom {
        let (seats, thinking, reservations, pace, deck) = Default::default();
        let (past_usage, departed, knockers) = Default::default();
        Arc::new(Mutex::new(Self {
            room,
            code,
            seats,
            deck,
            past_usage,
            recent_chat: RecentChat::default(),
            knockers,
            secrets: fastrand::Rng::with_seed(0),
            departed,
            opener,
            thinking,
            reservations,
            roster: Roster::default(),
            pace,
            services,
            directory,
        }))
    }

    pub fn is_seated(&self, member: MemberId, connection: ConnectionId) -> bool {
        let occupant = self.seats.get(&member).and_then(|seat| seat.occupant.as_ref());
        occupant.is_some_and(|occupant| occupant.connection.id == connection)
    }

    pub fn member_on(&self, connection: ConnectionId) -> Option<MemberId> {
        self.seats.keys().copied().find(|member| self.is_seated(*member, connection))
    }

    /// Whether they are still guessing, after a guess that fixed the round's owner.
    pub fn has_begun_round(&self, member: MemberId) -> bool {
        matches!(self.room.task(member), Task::Guess(_))
            && self.seats.get(&member).is_some_and(|seat| seat.owner.is_some())
    }

    /// It comes before the notices that the room has left.
    pub fn tell(&mut self, member: MemberId, update: impl Into<Update>) {
        if let Some(seat) = self.seats.get_mut(&member) {
            seat.tell(update);
        }
    }

    pub fn carry_on(&mut self, now: Now) {
        let Self { room, deck, secrets, services, .. } = self;
        room.carry_on(
            |it| deck.deal(it.game, it.level, &services.solver().dictionary, secrets),
            now.instant,
        );
    }

    /// Must follow every change, under the same lock, so that everyone sees one order.
    pub fn deliver(&mut self, now: Now) -> Output {
        let mut output = Output::default();
        let unsaved = self.count_outcomes(now);
        for notice in self.room.take_notices() {
            self.share(notice);
        }
        let room = &self.room;
        let mut occupants = self.seats.values().filter_map(|seat| seat.occupant.as_ref());
        let is_drawn = occupants.any(|occupant| occupant.drawn.is_some());
        let roster_change = if is_drawn { self.roster.catch_up(room) } else { None };
        let moment = Moment { room, roster: &self.roster, roster_change, now: now.instant };
        for (&id, seat) in &mut self.seats {
            match &mut seat.occupant {
                Some(occupant) if room.presence(id) == Presence::Here => {
                    let viewer =
                        if seat.is_projector { Viewer::Spectator } else { Viewer::Member(id) };
                    occupant.draw(&moment, viewer);
                    output.add_reader(occupant.send(room.task(id).into()));
                }
                Some(_) => {
                    seat.vacate();
                    self.departed.retain(|_, id| room.remembers(*id));
                    self.departed.extend(seat.scorebook.player().map(|player| (player, id)));
                    self.reservations.insert(id, self.directory.reserve(room.true_name(id)));
                }
                None => {}
            }
        }
        self.seats.retain(|id, _| matches!(room.presence(*id), Presence::Here | Presence::Away(_)));
        self.reservations
            .retain(|id, _| matches!(room.presence(*id), Presence::Away(_) | Presence::Kicked));
        for result in unsaved {
            self.save(result, now);
        }
        output
    }

    /// For a change that a player made, who pays for it.
    pub fn deliver_for(&mut self, payer: &mut Usage, now: Now) {
        let output = self.deliver(now);
        let people = self.seats.values().filter(|seat| seat.occupant.is_some()).count();
        payer.pay_for(output, &mut self.pace, people.max(1) as u32, now.instant);
    }

    fn share(&mut self, Notice { to, event }: Notice) {
        if let Event::Started { .. } = event {
            self.services.count_round();
            for seat in self.seats.values_mut() {
                seat.owner = None;
            }
        }
        if let Event::Ended(end) = &event {
            for seat in self.seats.values_mut().filter(|seat| seat.occupant.is_none()) {
                seat.missed = Some(end.clone());
            }
        }
        let (as_text, as_json) = Default::default();
        let (room, news) = (&self.room, Arc::new(News { event, as_text, as_json }));
        for reader in to {
            let Some(seat) = self.seats.get_mut(&reader) else { continue };
            if seat.wants(&news.event, reader) {
                seat.tell(Update::News { news: news.clone(), reader });
            }
            match news.event {
                Event::Started { .. } | Event::Ended(_) | Event::CalledOff => {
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

    /// The room does not wait for the disk. Only a claimed name's own screen does, so that a result
    /// that they have been shown is safe.
    fn count_outcomes(&mut self, now: Now) -> Vec<Unsaved> {
        let mut unsaved = Vec::new();
        for (member, outcome) in self.room.take_outcomes() {
            let Some(seat) = self.seats.get(&member) else { continue };
            let owner = seat.owner.clone().unwrap_or_else(|| seat.scorebook.owner());
            let Some(player) = owner.enter(outcome, now.unix_seconds) else { continue };
            let held = seat.occupant.as_ref().map(|occupant| occupant.subscriber.clone());
            if let Some(subscriber) = &held {
                subscriber.hold();
            }
            unsaved.push(Unsaved(player, outcome, held));
        }
        unsaved
    }

    fn save(&self, Unsaved(player, outcome, held): Unsaved, now: Now) {
        let records = self.services.records.as_ref().expect("a claimed name has records");
        records.save_then(player, outcome, now.unix_seconds, move |saved| {
            let Some(subscriber) = &held else { return };
            if let Err(error) = saved {
                subscriber.push(&[AccountUpdate::NotSaved(error).into()]);
            }
            subscriber.release();
        });
    }
}
