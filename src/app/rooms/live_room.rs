//! A room together with its people's connections.

use super::Seat;
use super::drawing::Roster;
use super::pacing::PastUsage;
use super::recent_chat::RecentChat;
use crate::app::load::Load;
use crate::app::presence::Visitor;
use crate::app::services::Services;
use crate::app::words::Deck;
use crate::base::address::{Address, VisitId};
use crate::base::clock::Now;
use crate::base::limits;
use crate::base::rate::Allowance;
use crate::base::token::Token;
use crate::records::PlayerId;
use crate::room::{Departure, MemberId, Presence, Room};
use crate::say::page::Page;
use crate::say::prompts::Prompt;
use std::collections::{BTreeMap, BTreeSet};
use std::net::IpAddr;
use std::sync::Arc;
use std::time::Instant;

const EMPTY_ROOM_BYTES: usize = 16 << 10;

pub struct LiveRoom {
    pub room: Room,
    pub code: String,
    pub seats: BTreeMap<MemberId, Seat>,
    pub deck: Deck,
    /// For an open race, which has no host to deal.
    pub secrets: fastrand::Rng,
    pub past_usage: PastUsage,
    pub recent_chat: RecentChat,
    /// What tells those who have lost their seats, for as long as the room remembers them.
    pub(super) former: BTreeMap<MemberId, (Token, Option<PlayerId>)>,
    pub opener: Address,
    /// The bots that have a job with the workers.
    pub thinking: BTreeSet<MemberId>,
    pub(super) roster: Roster,
    pub(super) pace: Allowance,
    pub(super) services: Arc<Services>,
    pub(super) is_unsaved: bool,
    pub(super) saved_at: Option<Instant>,
    /// Its bytes at that time.
    pub(super) weighed: usize,
    /// After a restart, those who were here are taken to be so until then.
    pub(super) grace_until: Option<Instant>,
}

impl LiveRoom {
    pub fn new(room: Room, code: String, opener: Address, services: Arc<Services>) -> Self {
        let (seats, thinking, pace, deck) = Default::default();
        let (past_usage, former) = Default::default();
        Self {
            room,
            code,
            seats,
            deck,
            past_usage,
            recent_chat: RecentChat::default(),
            secrets: fastrand::Rng::with_seed(0),
            former,
            opener,
            thinking,
            roster: Roster::default(),
            pace,
            services,
            is_unsaved: false,
            saved_at: None,
            weighed: 0,
            grace_until: None,
        }
    }

    pub fn is_seated(&self, member: MemberId, visit: VisitId) -> bool {
        self.seats.get(&member).is_some_and(|it| it.visitor.id == visit && it.occupant.is_some())
    }

    pub fn is_attended(&self) -> bool {
        self.seats.values().any(|seat| seat.occupant.is_some())
    }

    pub(super) fn bytes(&self) -> usize {
        let seats: usize = self.seats.values().map(Seat::bytes).sum();
        let chat: usize = self.recent_chat.lines().iter().map(|it| 256 + it.text.capacity()).sum();
        EMPTY_ROOM_BYTES + self.room.bytes() + self.deck.bytes() + seats + chat
    }

    /// It counts against the address that opened it. `None` once it has closed.
    pub fn load(&self) -> Option<Load> {
        (!self.room.is_closed()).then(|| Load {
            address: self.opener,
            bytes: self.bytes(),
            is_attended: self.is_attended(),
            is_wanted: self.room.is_class(),
        })
    }

    /// They may have lost their seat since.
    pub fn holder_of(&self, ticket: &Token) -> Option<MemberId> {
        let seated = self.seats.iter().map(|(id, seat)| (id, &seat.ticket));
        let mut all = seated.chain(self.former.iter().map(|(id, (ticket, _))| (id, ticket)));
        all.find(|(_, own)| *own == ticket).map(|(id, _)| *id)
    }

    /// So that a new connection buys a claimed name no second go.
    pub fn former_member(&self, player: PlayerId) -> Option<MemberId> {
        self.former.iter().rfind(|(_, (_, claim))| *claim == Some(player)).map(|(id, _)| *id)
    }

    /// Whether they are still guessing, after a guess that fixed the round's owner.
    pub fn has_begun_round(&self, member: MemberId) -> bool {
        matches!(self.room.task(member), Prompt::Guess(_))
            && self.seats.get(&member).is_some_and(|seat| seat.owner.is_some())
    }

    pub fn take_seat(&mut self, member: MemberId, visitor: &Arc<Visitor>, ip: IpAddr) -> Seat {
        self.former.remove(&member);
        let seat = self.seats.remove(&member);
        seat.map_or_else(
            || Seat::new(visitor.clone(), ip),
            |seat| Seat { ip, last_request: 0, ..seat },
        )
    }

    /// It comes before the notices that the room has left.
    pub fn show(&mut self, member: MemberId, write: impl FnOnce(&mut Page)) {
        if let Some(seat) = self.seats.get_mut(&member) {
            seat.show(write);
        }
    }

    pub(super) fn tick(&mut self, now: Instant) {
        if self.grace_until.take_if(|until| now >= *until).is_some() {
            self.stop_awaiting(|_| true, now);
        }
        self.room.tick(now);
        self.mind_saving();
    }

    /// Cuts off those who have not come back since a restart, if `is_meant` by their name.
    pub fn stop_awaiting(&mut self, is_meant: impl Fn(&str) -> bool, now: Instant) {
        for (&id, seat) in &self.seats {
            if seat.occupant.is_none()
                && self.room.presence(id) == Presence::Here
                && is_meant(self.room.name(id))
            {
                self.room
                    .expect_back(id, Some(now + limits::OFFLINE_PATIENCE - limits::RESTART_GRACE));
                self.room.depart(id, Departure::CutOff, now);
            }
        }
    }

    pub fn carry_on(&mut self, now: Now) {
        let Self { room, deck, secrets, services, .. } = self;
        room.carry_on(
            |it| deck.deal(it.game, it.level, &services.solver().dictionary, secrets),
            now.instant,
        );
    }
}
