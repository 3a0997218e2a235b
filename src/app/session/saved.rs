//! A browser's visit as it is stored. This is part of the records' format.
//!
//! It has no key, no token and nothing that the browser was sent.

use super::{Absent, Session, Visits};
use crate::app::App;
use crate::app::player::{Seating, Visit};
use crate::app::presence::{Connection, Protocol, Visitor};
use crate::app::rooms::{Lobby, SharedRoom};
use crate::app::solo::SavedSolo;
use crate::app::solo::daily::{self, Daily};
use crate::app::words::own_list::Reading;
use crate::base::address::{ConnectionId, VisitId};
use crate::base::clock::{Now, Uptime, UptimeClock};
use crate::base::token::TokenDigest;
use crate::game::saved::SavedRound;
use crate::records::{AttemptRow, Day, PlayerId, Records, Table};
use crate::room::MemberId;
use serde::{Deserialize, Serialize};
use std::collections::HashMap;
use std::net::IpAddr;
use std::sync::Arc;
use std::time::Instant;

#[derive(Serialize, Deserialize)]
pub struct SavedVisit {
    token: TokenDigest,
    last_request: u64,
    ip: IpAddr,
    /// `None` while it had a connection.
    absent_since: Option<Uptime>,
    name: String,
    is_name_chosen: bool,
    has_lost_name: bool,
    has_lost_claim: bool,
    player: Option<PlayerId>,
    invitation: Option<String>,
    seat: Option<SavedSeat>,
    solo: SavedSolo,
    /// With whether it is finished, and its time.
    daily_attempt: Option<(Day, SavedRound, bool, u64)>,
}

impl SavedVisit {
    /// `None` for a visit that ends with its connection. It is boxed, and not inlined, since its
    /// copies on the stack would cost every idle browser a page.
    #[inline(never)]
    pub fn of(
        session: &Session,
        absent_since: Option<Instant>,
        clock: UptimeClock,
    ) -> Option<Box<Self>> {
        let Session { visit, solo, seating, .. } = session;
        let (token, name, player) = (visit.token?, visit.name(), visit.player());
        let seat = seating.as_ref().map(|it| (it.shared.code().to_owned(), it.me, it.is_projector));
        let daily_attempt = solo.daily.latest.as_deref().map(|(day, row)| {
            (
                *day,
                SavedRound::of(&row.replay(daily::blank(visit, &row.word))),
                row.finished,
                row.updated_at,
            )
        });
        let solo = SavedSolo::of(solo, &visit.visitor.scorebook);

        let state = visit.visitor.state.lock();
        Some(Box::new(Self {
            token,
            last_request: visit.last_request,
            ip: visit.connection.peer.ip(),
            absent_since: absent_since.map(|it| clock.stamp(it)),
            name,
            is_name_chosen: state.is_name_chosen,
            has_lost_name: state.has_lost_name,
            has_lost_claim: state.has_lost_claim,
            player,
            invitation: state.invitation.clone(),
            seat,
            solo,
            daily_attempt,
        }))
    }

    fn restore(self, id: VisitId, app: &Arc<App>, now: Now) -> Option<Session> {
        let visitor = Visitor::new(id, self.player);
        let (records, mut daily) =
            (app.services.records.as_ref()?, Daily::new(app.daily_words.clone()));
        daily.latest = self.daily_attempt.and_then(|(day, round, finished, updated_at)| {
            Some(Box::new((day, AttemptRow::of(&round.restore()?, finished, updated_at))))
        });
        let solo = self.solo.restore(&visitor.scorebook, daily, records, now.unix_seconds)?;
        app.services.visitors.insert(visitor.clone());
        app.services.visitors.give_name(&visitor, &self.name, self.is_name_chosen);
        if let Some(taking) = solo.taking() {
            app.services.visitors.seize_attempt(&visitor, taking.place.entrant);
        }
        // The name may have been claimed or removed since.
        let is_claimed = records.is_claimed(&self.name);
        let mut state = visitor.state.lock();
        state.has_lost_name = self.has_lost_name || is_claimed == Ok(self.player.is_none());
        (state.has_lost_claim, state.invitation, state.is_kept) =
            (self.has_lost_claim, self.invitation, true);
        drop(state);
        let connection = Connection::new(
            ConnectionId(0),
            (self.ip, 0).into(),
            Protocol::Web,
            app.services.language,
            None,
        );
        let mut visit = Visit::of(visitor, app.services.clone(), Arc::new(connection), now);
        (visit.token, visit.last_request) = (Some(self.token), self.last_request);

        let session = Session {
            visit,
            app: app.clone(),
            solo,
            seating: None,
            unsaved_since: None,
            reading: Reading::default(),
        };
        session.offer_round();
        Some(session)
    }
}

/// The room's code, the member, and whether they are a projector.
type SavedSeat = (String, MemberId, bool);

/// The visits of the last run, which have yet to find their seats.
pub struct Returning(Vec<(Session, Instant, Option<SavedSeat>)>);

impl Returning {
    pub fn read(app: &Arc<App>, records: &Records, clock: UptimeClock, now: Now) -> Self {
        let (mut all, id) = (Vec::new(), |key: &str| key.parse().ok().map(VisitId));
        records.restore(Table::Visits, |key, mut saved: SavedVisit| {
            let since = saved.absent_since.map_or(now.instant, |it| clock.instant(it));
            let seat = saved.seat.take();
            all.push((saved.restore(id(key)?, app, now)?, since, seat));
            Some(())
        });
        records.restore(Table::GuestResults, |key, results| {
            app.services.visitors.get(id(key)?).map(|it| it.scorebook.restore_results(results))
        });
        Self(all)
    }

    /// After a crash a room's row may be newer than its visits', so its word on a seat comes first.
    /// Answers how many there are.
    pub fn wait_in<T: Default>(self, visits: &Visits<T>, lobby: &Lobby) -> usize {
        let mut seats: HashMap<VisitId, (Seating, u64)> = HashMap::new();
        for shared in lobby.all() {
            shared.look(|live| {
                for (&me, seat) in &live.seats {
                    let seating =
                        Seating { shared: shared.clone(), me, is_projector: seat.is_projector };
                    seats.insert(seat.visitor.id, (seating, seat.last_request));
                }
            });
        }
        let count = self.0.len();
        for (mut session, since, lost_seat) in self.0 {
            let visit = &mut session.visit;
            // Its player is told why it is gone, as after any absence.
            let lost = |(code, me, is_projector): SavedSeat| {
                let closed = || SharedRoom::closed(&code, &visit.services, visit.now);
                Seating { shared: lobby.find(&code).unwrap_or_else(closed), me, is_projector }
            };
            let (seating, last_request) = seats.remove(&visit.visitor.id).unzip();
            session.seating = seating.or_else(|| lost_seat.map(lost));
            visit.last_request = visit.last_request.max(last_request.unwrap_or(0));
            if let Some(token) = visit.token {
                visits.insert(token, Absent::restored(session, since));
            }
        }
        count
    }
}
