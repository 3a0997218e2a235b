//! A browser's visit outlives its connection, and waits under its token to go on in another.
//!
//! A session holds the `App`, so these are kept beside it.

use super::saving::{SavedSeat, SavedVisit, Saving};
use super::{Absence, App, Away, Session};
use crate::base::{Address, Language, Now, Token, TokenDigest, UptimeClock, VisitId, limits};
use crate::features::rooms::{Newcomer, Seating, SharedRoom, show_admission};
use crate::room::Departure;
use crate::store::{Records, Table};
use crate::visit::{CloseReason, Connection, Link, Load};
use parking_lot::{Condvar, Mutex, MutexGuard};
use std::collections::HashMap;
use std::sync::{Arc, Weak};
use std::time::Instant;

/// For its session, its name and its outcomes.
const WAITING_BYTES: usize = 8 << 10;

impl Session {
    /// `has_left` if the page was closed, and did not lose its network.
    pub fn suspend(mut self: Box<Self>, has_left: bool, now: Now) -> Box<Self> {
        self.visit.visitor.state.lock().connection = None;
        self.absence = Some(Absence { since: now.instant, stage: Away::Unnoticed { has_left } });
        self.visit.now = now;
        self.save(Saving::Now);
        self.visit.services.growth.note(0, self.load().bytes);
        self
    }

    fn load(&self) -> Load {
        let (address, bytes) = (self.visit.address(), WAITING_BYTES + self.bytes());
        Load { address, bytes, is_attended: false, is_wanted: self.seating.is_some() }
    }

    fn stage(&self) -> Option<Away> {
        self.absence.map(|it| it.stage)
    }

    fn is_unnoticed(&self) -> bool {
        matches!(self.stage(), Some(Away::Unnoticed { .. }))
    }

    /// When it is to be cut off, and after that, when it ends.
    fn due(&self) -> Option<Instant> {
        Some(
            self.absence?.since
                + if self.is_unnoticed() { limits::RELOAD_GRACE } else { limits::VISIT_KEPT },
        )
    }

    /// Greater for a visit that has more to lose: a seat, then a guess, then more time.
    fn stake(&self) -> impl Ord + use<> {
        let has_guessed = self.solo.board().is_some_and(|board| board.guesses() > 0);
        (self.seating.is_some(), has_guessed, self.absence.map(|it| it.since))
    }

    /// Tells the room, whose round waits a while for someone who has only lost their network.
    pub fn cut_off(&mut self, now: Now) {
        let Some(Absence { since, stage }) = &mut self.absence else { return };
        let until = (*stage == Away::Unnoticed { has_left: false })
            .then(|| *since + limits::OFFLINE_PATIENCE);
        (*stage, self.visit.now) = (Away::CutOff, now);
        self.stop_knocking();
        if let Some(seating) = &self.seating {
            seating.update(&self.visit, |live, me| {
                live.room.expect_back(me, until);
                live.room.depart(me, Departure::CutOff, now.instant);
            });
        }
    }

    /// Shows the new connection how things stand.
    pub(super) fn resume(&mut self, connection: Arc<Connection>, now: Now) {
        self.visit.visitor.state.lock().connection = Some(connection.clone());
        (self.visit.connection, self.visit.now, self.reading) = (connection, now, None);
        let Self { app, visit, solo, seating, .. } = self;
        *seating = seating.take().and_then(|it| {
            Newcomer { visit, lobby: &app.lobby, solo, class: None }.sit_down_again(it)
        });
        self.give_up_what_has_moved();
        self.absence = None;
        self.rename_for_language();
        self.draw();
        self.solo.recap(&self.visit);
        let invitation = self.visit.visitor.state.lock().invitation.take();
        if let Some(code) = invitation {
            self.visit.show(|page| show_admission(page, &code));
        }
        self.prompt();
        self.save(Saving::Now);
    }
}

#[derive(Default)]
pub struct Waiting {
    all: Mutex<HashMap<TokenDigest, Slot>>,
    changed: Condvar,
}

enum Slot {
    /// With its reader's language.
    Held(Weak<dyn Link>, Language),
    Waiting(Box<Session>),
}

/// A connection's hold on a visit. Dropping it lets go, also in a panic.
pub struct Hold {
    waiting: Arc<Waiting>,
    pub token: Token,
    /// What goes on waiting then.
    left: Option<Box<Session>>,
}

impl Slot {
    fn waiting(&self) -> Option<&Session> {
        if let Self::Waiting(absent) = self { Some(absent) } else { None }
    }
}

impl Waiting {
    /// Takes hold of the visit that `token` names, or else of a new one. `None` if its old
    /// connection, which may be dead and not yet known to be, does not let go in time.
    pub fn take(
        self: &Arc<Self>,
        token: Option<Token>,
        link: Weak<dyn Link>,
        language: Language,
    ) -> Option<Hold> {
        let (start, mut all) = (Instant::now(), self.all.lock());
        while let Some(Slot::Held(old, language)) =
            token.as_ref().and_then(|it| all.get(&it.digest()))
        {
            let close_old = |reason| old.upgrade().inspect(|it| it.close(*language, reason));
            close_old(CloseReason::Replaced);
            // Until then it may be saying why it ends. After that it is writing to a peer that is gone.
            let is_stuck = start.elapsed() >= limits::HANDOVER_GRACE;
            if is_stuck {
                close_old(CloseReason::NotReading);
            }
            let patience =
                if is_stuck { limits::HANDOVER_PATIENCE } else { limits::HANDOVER_GRACE };
            if self.changed.wait_until(&mut all, start + patience).timed_out() && is_stuck {
                return None;
            }
        }
        // A banned visit goes on waiting, for an unban.
        let is_free = |Session { visit, .. }: &Session| {
            !visit
                .services
                .registry
                .bans
                .cover(visit.connection.peer.ip(), Now::read_clock().unix_seconds)
        };
        let may_resume =
            |token: &Token| all.get(&token.digest()).and_then(Slot::waiting).is_some_and(is_free);
        let token = token.filter(may_resume).unwrap_or_else(Token::key);
        let left = match all.insert(token.digest(), Slot::Held(link, language)) {
            Some(Slot::Waiting(absent)) => Some(absent),
            _ => None,
        };
        Some(Hold { waiting: self.clone(), token, left })
    }

    /// Brings back the visits of the last run, and the rooms, whose seats refer to them. Answers how
    /// many visits there are.
    pub(super) fn restore(
        &self,
        app: &Arc<App>,
        records: &Records,
        clock: UptimeClock,
        now: Now,
    ) -> usize {
        let (mut sessions, id) = (Vec::new(), |key: &str| key.parse().ok().map(VisitId));
        records.restore(Table::Visits, |key, saved: SavedVisit| {
            saved.restore(id(key)?, app, clock, now).map(|it| sessions.push(it))
        });
        records.restore(Table::GuestResults, |key, results| {
            app.services.registry.visitor(id(key)?).map(|it| it.restore_results(results))
        });
        app.lobby.restore(clock, now);
        // After a crash a room's row may be newer than its visits', so its word on a seat comes first.
        let mut seats: HashMap<VisitId, (Seating, u64)> = HashMap::new();
        for shared in app.lobby.all() {
            shared.look(|live| {
                for (&me, seat) in &live.seats {
                    let seating =
                        Seating { shared: shared.clone(), me, is_projector: seat.is_projector };
                    seats.insert(seat.visitor.id, (seating, seat.last_request));
                }
            });
        }
        // Its player is told why it is gone, as after any absence.
        let lost = |(code, me, is_projector): SavedSeat| {
            let closed = || SharedRoom::closed(&code, &app.services, now);
            Seating { shared: app.lobby.find(&code).unwrap_or_else(closed), me, is_projector }
        };
        let mut all = self.all.lock();
        for (mut session, lost_seat) in sessions {
            let (seating, last_request) = seats.remove(&session.visit.visitor.id).unzip();
            session.seating = seating.or_else(|| lost_seat.map(lost));
            session.visit.last_request = session.visit.last_request.max(last_request.unwrap_or(0));
            all.extend(session.visit.token.map(|token| (token, Slot::Waiting(Box::new(session)))));
        }
        all.len()
    }

    /// Of those that wait.
    pub fn loads(&self) -> Vec<(Load, TokenDigest)> {
        let all = self.all.lock();
        all.iter().filter_map(|(token, slot)| Some((slot.waiting()?.load(), *token))).collect()
    }

    /// Unless it has been resumed meanwhile.
    pub fn end(&self, token: TokenDigest, now: Now) {
        let mut all = self.all.lock();
        if all.get(&token).and_then(Slot::waiting).is_some() {
            let ended = all.remove(&token);
            drop(all);
            abandon(ended, now);
        }
    }

    /// For when the server stops: saves again those that others have changed while they waited.
    pub fn save_news(&self, now: Now) {
        for slot in self.all.lock().values_mut() {
            let Slot::Waiting(absent) = slot else { continue };
            let state = absent.visit.visitor.state.lock();
            let has_news = state.naming.has_losses() || state.invitation.is_some();
            drop(state);
            if has_news {
                absent.visit.now = now;
                absent.save(Saving::Now);
            }
        }
    }

    /// Blocks until `tick` may have something to do.
    pub fn await_tick(&self) {
        let mut all = self.all.lock();
        match all.values().filter_map(Slot::waiting).filter_map(Session::due).min() {
            None => self.changed.wait(&mut all),
            Some(due) => _ = self.changed.wait_until(&mut all, due),
        }
    }

    /// Tells rooms of those who are not back after a moment, and ends the visits that are too old,
    /// which may wait for the disk.
    pub fn tick(&self, now: Now) {
        let is_due = |slot: &Slot| {
            slot.waiting().and_then(Session::due).is_some_and(|due| due <= now.instant)
        };
        let mut all = self.all.lock();
        let due = all.iter().filter(|(_, slot)| is_due(slot));
        for token in Vec::from_iter(due.map(|(token, _)| *token)) {
            match all.get_mut(&token).filter(|slot| is_due(slot)) {
                Some(Slot::Waiting(absent)) if absent.is_unnoticed() => {
                    absent.cut_off(now);
                    MutexGuard::bump(&mut all);
                }
                Some(_) => {
                    let expired = all.remove(&token);
                    MutexGuard::unlocked(&mut all, || abandon(expired, now));
                }
                None => {}
            }
        }
    }
}

impl Hold {
    /// The visit that was waiting, if any. Until this is called, it goes back to waiting at a drop.
    pub fn resume(&mut self) -> Option<Box<Session>> {
        self.left.take()
    }

    pub fn hang_up(mut self, mut absent: Box<Session>, reason: CloseReason, now: Now) {
        if matches!(reason, CloseReason::Goodbye | CloseReason::Panic)
            || absent.visit.connection.is_expelled()
        {
            return absent.hang_up(now);
        }
        let waiting = self.waiting.clone();
        self.left = Some(absent);
        drop(self);
        if reason != CloseReason::Shutdown {
            let crowded_out = crowd_out(&mut waiting.all.lock(), now);
            if let Some(absent) = crowded_out.as_ref().and_then(Slot::waiting) {
                absent.visit.log_limit("waiting-visits");
            }
            abandon(crowded_out, now);
        }
    }
}

impl Drop for Hold {
    fn drop(&mut self) {
        match self.left.take() {
            Some(absent) => {
                self.waiting.all.lock().insert(self.token.digest(), Slot::Waiting(absent))
            }
            None => self.waiting.all.lock().remove(&self.token.digest()),
        };
        self.waiting.changed.notify_all();
    }
}

/// From the address that has the most, so that a loop of visits ends only its own. A school
/// shares one, so of those it is the oldest that has the least to lose.
fn crowd_out(all: &mut HashMap<TokenDigest, Slot>, now: Now) -> Option<Slot> {
    // Just after a restart everyone is waiting, however many they are.
    let waiting = || {
        let all = all.iter().filter_map(|(token, slot)| Some((token, slot.waiting()?)));
        all.filter(|(_, absent)| !matches!(absent.stage(), Some(Away::Restored(until)) if now.instant < until))
    };
    if all.len() <= limits::WAITING_VISITS || waiting().count() <= limits::WAITING_VISITS {
        return None;
    }
    let mut counts: HashMap<Address, usize> = HashMap::new();
    for (_, absent) in waiting() {
        *counts.entry(absent.visit.address()).or_default() += 1;
    }
    let (greediest, _) = counts.into_iter().max_by_key(|(_, count)| *count)?;
    let its_own = waiting().filter(|(_, it)| it.visit.address() == greediest);
    let least = *its_own.min_by_key(|(_, it)| it.stake())?.0;
    all.remove(&least)
}

fn abandon(slot: Option<Slot>, now: Now) {
    if let Some(Slot::Waiting(mut absent)) = slot {
        absent.hang_up(now);
    }
}
