//! A room with its seats as it is stored. This is part of the records' format.

use super::{LiveRoom, Seat};
use crate::app::presence::{SavedOwner, Visitor};
use crate::app::services::Services;
use crate::app::words::SavedDeck;
use crate::base::address::{Address, VisitId};
use crate::base::clock::UptimeClock;
use crate::base::limits;
use crate::base::token::{Token, unguessable_rng};
use crate::game::saved::is_default;
use crate::records::PlayerId;
use crate::room::{MemberId, SavedRoom};
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;
use std::net::IpAddr;
use std::sync::Arc;
use std::time::Instant;

#[derive(Serialize, Deserialize)]
pub struct SavedLiveRoom {
    room: SavedRoom,
    opener: Address,
    deck: SavedDeck,
    seats: Vec<SavedSeat>,
    /// Each with their ticket and their claimed name.
    former: Vec<(MemberId, String, Option<PlayerId>)>,
}

#[derive(Serialize, Deserialize)]
struct SavedSeat {
    member: MemberId,
    visit: VisitId,
    ip: IpAddr,
    /// Not hashed, since `/rejoin` shows it again. It is worth no more than the room beside it.
    ticket: String,
    #[serde(default, skip_serializing_if = "is_default")]
    last_request: u64,
    #[serde(skip_serializing_if = "is_default")]
    player: Option<PlayerId>,
    #[serde(skip_serializing_if = "is_default")]
    former_claim: Option<PlayerId>,
    #[serde(skip_serializing_if = "Option::is_none")]
    owner: Option<SavedOwner>,
    /// The number of the round.
    #[serde(skip_serializing_if = "is_default")]
    missed: Option<usize>,
    #[serde(default, skip_serializing_if = "is_default")]
    is_projector: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    quiet: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    ignored: BTreeSet<MemberId>,
}

impl SavedLiveRoom {
    /// `None` once it has closed.
    pub fn of(live: &LiveRoom, clock: UptimeClock) -> Option<Self> {
        let seat = |(member, seat): (&MemberId, &Seat)| SavedSeat {
            member: *member,
            visit: seat.visitor.id,
            ip: seat.ip,
            ticket: seat.ticket.symbols().to_owned(),
            last_request: seat.last_request,
            player: seat.visitor.scorebook.player(),
            former_claim: seat.former_claim,
            owner: seat.owner.as_ref().map(|it| seat.visitor.scorebook.save_owner(it)),
            missed: seat.missed.as_ref().map(|end| end.round),
            is_projector: seat.is_projector,
            quiet: seat.quiet,
            ignored: seat.ignored.clone(),
        };
        let former = live
            .former
            .iter()
            .map(|(id, (ticket, claim))| (*id, ticket.symbols().to_owned(), *claim));
        Some(Self {
            room: SavedRoom::of(&live.room, clock)?,
            opener: live.opener,
            deck: live.deck.save(),
            seats: live.seats.iter().map(seat).collect(),
            former: former.collect(),
        })
    }

    /// Every seat is empty, and its visit is among the visitors if it was a browser's.
    pub fn restore(
        self,
        code: &str,
        services: &Arc<Services>,
        clock: UptimeClock,
        now: Instant,
    ) -> Option<LiveRoom> {
        let mut live = LiveRoom::new(
            self.room.restore(clock)?,
            code.to_owned(),
            self.opener,
            services.clone(),
        );
        let results = live.room.report().rounds;
        for saved in self.seats {
            let visitor = services
                .visitors
                .get(saved.visit)
                .unwrap_or_else(|| Visitor::new(saved.visit, saved.player));
            let seat = Seat {
                ticket: Token::parse(&saved.ticket),
                last_request: saved.last_request,
                former_claim: saved.former_claim,
                owner: saved.owner.map(|it| visitor.scorebook.restore_owner(it)),
                missed: results.iter().find(|end| Some(end.round) == saved.missed).cloned(),
                is_projector: saved.is_projector,
                quiet: saved.quiet,
                ignored: saved.ignored,
                ..Seat::new(visitor, saved.ip)
            };
            live.seats.insert(saved.member, seat);
        }
        let former =
            self.former.into_iter().map(|(id, ticket, claim)| (id, (Token::parse(&ticket), claim)));
        (live.former, live.deck, live.secrets) =
            (former.collect(), self.deck.into(), unguessable_rng());
        live.grace_until = Some(now + limits::RESTART_GRACE);
        Some(live)
    }
}
