//! A room together with its people's connections.

use super::Seat;
use super::drawing::Roster;
use super::pacing::PastUsage;
use super::recent_chat::RecentChat;
use crate::app::api::Update;
use crate::app::services::Services;
use crate::app::words::Deck;
use crate::base::address::{Address, VisitId};
use crate::base::clock::Now;
use crate::base::rate::Allowance;
use crate::records::PlayerId;
use crate::room::{MemberId, Room, Task};
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::Arc;

pub struct LiveRoom {
    pub room: Room,
    pub code: String,
    pub seats: BTreeMap<MemberId, Seat>,
    pub deck: Deck,
    /// For an open race, which has no host to deal.
    pub secrets: fastrand::Rng,
    pub past_usage: PastUsage,
    pub recent_chat: RecentChat,
    /// The claimed names that have left, so that a new connection buys them no second go.
    pub departed: HashMap<PlayerId, MemberId>,
    pub opener: Address,
    /// The bots that have a job with the workers.
    pub thinking: BTreeSet<MemberId>,
    pub(super) roster: Roster,
    pub(super) pace: Allowance,
    pub(super) services: Arc<Services>,
}

impl LiveRoom {
    pub fn new(room: Room, code: String, opener: Address, services: Arc<Services>) -> Self {
        let (seats, thinking, pace, deck) = Default::default();
        let (past_usage, departed) = Default::default();
        Self {
            room,
            code,
            seats,
            deck,
            past_usage,
            recent_chat: RecentChat::default(),

            secrets: fastrand::Rng::with_seed(0),
            departed,
            opener,
            thinking,

            roster: Roster::default(),
            pace,
            services,
        }
    }

    pub fn is_seated(&self, member: MemberId, visit: VisitId) -> bool {
        self.seats.get(&member).is_some_and(|it| it.visitor.id == visit && it.occupant.is_some())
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
}
