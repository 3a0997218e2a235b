//! A browser's visit outlives its connection, and waits under its token to go on in another.
//!
//! A session holds the `App`, so these are kept beside it.

use super::saving::{SavedSeat, SavedVisit, Saving};
use super::{App, Session};
use crate::base::{Address, Language, Now, Token, TokenDigest, UptimeClock, VisitId, limits};
use crate::features::accounts::replace_name;
use crate::features::lists::Reading;
use crate::features::rooms::{
    Entrance, Lobby, Newcomer, Seating, SharedRoom, not_in_room, seat_moved, show_admission,
    show_removal, unknown_secret,
};
use crate::room::{Departure, Presence, on_own_again};
use crate::say::{Page, Prompt, Tone};
use crate::store::{Records, Table};
use crate::visit::{CloseReason, Connection, Link, Load};
use parking_lot::{Condvar, Mutex, MutexGuard};
use std::collections::HashMap;
use std::sync::{Arc, Weak};
use std::time::Instant;

/// For its session, its name and the outcomes that its front end remembers.
const WAITING_BYTES: usize = 8 << 10;

/// A session with no connection.
pub struct Absent<T> {
    session: Session,
    /// What its front end needs to go on.
    pub memory: T,
    since: Instant,
    stage: Stage,
}

enum Stage {
    /// Its room goes on as if the player were there. Unless the page was closed, it is expected back.
    Unnoticed {
        has_left: bool,
    },
    CutOff,
    /// It is from before a restart, and its browser may be on its way until then.
    Restored(Instant),
}

impl Session {
    pub fn suspend<T>(mut self, memory: T, has_left: bool, now: Now) -> Box<Absent<T>> {
        self.visit.visitor.state.lock().connection = None;
        self.visit.now = now;
        self.save(Saving::Now { absent_since: Some(now.instant) });
        self.visit.services.growth.note(0, WAITING_BYTES + self.bytes());
        let stage = Stage::Unnoticed { has_left };
        Box::new(Absent { session: self, memory, since: now.instant, stage })
    }

    /// Sits down again, or says why the seat is gone.
    fn sit_down_again(&mut self) {
        let Self { app, visit, solo, seating, .. } = self;
        let Some(Seating { shared, me, is_projector }) = seating.take() else { return };
        let entrance = if is_projector { Entrance::ToProject } else { Entrance::ByTicket };
        let (id, now) = (visit.visitor.id, visit.now.instant);
        let (mut why_gone, mut is_confirming) =
            (Some(on_own_again(sentence!("The room closed while you were away."))), false);
        let seated =
            Newcomer { visit, lobby: &app.lobby, solo }.sit_down(shared, entrance, |live| {
                why_gone = match live.seats.get(&me) {
                    Some(seat) if seat.visitor.id == id => {
                        if live.room.presence(me) != Presence::Here {
                            live.room.rejoin(me, id, now);
                        }
                        is_confirming = live.room.task(me) == Prompt::ConfirmSecret;
                        return Ok(me);
                    }
                    Some(_) => Some(seat_moved()),
                    None if live.room.presence(me) == Presence::Kicked => None,
                    None => Some(on_own_again(sentence!(
                        "You were away for too long to keep your seat."
                    ))),
                };
                Err(not_in_room())
            });
        *seating = seated.ok();
        if seating.is_none() {
            visit.show(|page| match why_gone {
                Some(why) => page.notice(Tone::Parting, why),
                None => show_removal(page),
            });
        } else if is_confirming {
            visit.say(unknown_secret());
        }
    }
}

impl<T> Absent<T> {
    /// Its room does the waiting for it.
    pub(super) fn restored(session: Session, since: Instant) -> Box<Self>
    where
        T: Default,
    {
        let stage = Stage::Restored(session.visit.now.instant + limits::RESTART_GRACE);
        Box::new(Self { session, memory: T::default(), since, stage })
    }

    /// Saves it again if others have changed it while it waited.
    pub(super) fn save_news(&mut self, now: Now) {
        let state = self.session.visit.visitor.state.lock();
        let has_news = state.has_lost_name || state.has_lost_claim || state.invitation.is_some();
        drop(state);
        if has_news {
            self.session.visit.now = now;
            self.session.save(Saving::Now { absent_since: Some(self.since) });
        }
    }

    pub fn last_request(&self) -> u64 {
        self.session.last_request()
    }

    pub fn app(&self) -> &App {
        &self.session.app
    }

    pub(super) fn log_limit(&self, name: &'static str) {
        self.session.log_limit(name);
    }

    pub(super) fn is_expelled(&self) -> bool {
        self.session.visit.connection.is_expelled()
    }

    pub(super) fn is_banned(&self, now: Now) -> bool {
        self.app()
            .services
            .directory
            .bans
            .cover(self.session.visit.connection.peer.ip(), now.unix_seconds)
    }

    pub(super) fn address(&self) -> Address {
        self.session.visit.connection.address()
    }

    pub(super) fn load(&self) -> Load {
        let (bytes, is_wanted) =
            (WAITING_BYTES + self.session.bytes(), self.session.seating.is_some());
        Load { address: self.address(), bytes, is_attended: false, is_wanted }
    }

    pub(super) fn is_cut_off(&self) -> bool {
        !matches!(self.stage, Stage::Unnoticed { .. })
    }

    pub(super) fn is_on_its_way(&self, now: Now) -> bool {
        matches!(self.stage, Stage::Restored(until) if now.instant < until)
    }

    /// When it is to be cut off, and after that, when it ends.
    pub(super) fn due(&self) -> Instant {
        self.since + if self.is_cut_off() { limits::VISIT_KEPT } else { limits::RELOAD_GRACE }
    }

    /// Greater for a visit that has more to lose: a seat, then a guess, then more time.
    pub(super) fn stake(&self) -> (bool, bool, Instant) {
        let Session { seating, solo, .. } = &self.session;
        (seating.is_some(), solo.board().is_some_and(|board| board.guesses() > 0), self.since)
    }

    /// Tells the room, whose round waits a while for someone who has only lost their network.
    pub fn cut_off(&mut self, now: Now) {
        let is_expected = matches!(self.stage, Stage::Unnoticed { has_left: false });
        let Session { visit, seating, .. } = &mut self.session;
        (self.stage, visit.now) = (Stage::CutOff, now);
        if let Some(seating) = seating {
            seating.update(visit, |live, me| {
                live.room
                    .expect_back(me, is_expected.then(|| self.since + limits::OFFLINE_PATIENCE));
                live.room.depart(me, Departure::CutOff, now.instant);
            });
        }
    }

    /// Shows the new connection how things stand.
    pub fn resume(self, connection: Arc<Connection>, now: Now) -> (Session, T) {
        let mut session = self.session;
        let visit = &mut session.visit;
        visit.visitor.state.lock().connection = Some(connection.clone());
        (visit.connection, visit.now) = (connection, now);
        session.reading = Reading::default();
        session.sit_down_again();
        let visit = &session.visit;
        // A guest's results are the visit's and not the name's, so they stay.
        if visit.player().is_none() && visit.visitor.state.lock().has_lost_name {
            let why = |page: &mut Page, old: &str, new: &str| {
                say!(
                    page,
                    "Someone claimed the name {old} while you were away, so you are now {new}.",
                    old,
                    new
                )
            };
            replace_name(&session.app.lobby, &visit.visitor, now, why);
        }
        session.give_up_what_has_moved();
        session.rename_for_language();
        session.draw();
        session.solo.recap(&session.visit);
        let invitation = session.visit.visitor.state.lock().invitation.take();
        if let Some(code) = invitation {
            session.visit.show(|page| show_admission(page, &code));
        }
        session.prompt();
        session.save(Saving::Now { absent_since: None });
        (session, self.memory)
    }

    pub(super) fn abandon(mut self, now: Now) {
        self.session.hang_up(now);
    }
}

#[derive(Default)]
pub struct Visits<T> {
    all: Mutex<HashMap<TokenDigest, Slot<T>>>,
    changed: Condvar,
}

enum Slot<T> {
    /// With its reader's language.
    Held(Weak<dyn Link>, Language),
    Waiting(Box<Absent<T>>),
}

/// A connection's hold on a visit. Dropping it lets go, also in a panic.
pub struct Hold<T> {
    visits: Arc<Visits<T>>,
    pub token: Token,
    /// What goes on waiting then.
    left: Option<Box<Absent<T>>>,
}

impl<T> Slot<T> {
    fn waiting(&self) -> Option<&Absent<T>> {
        if let Self::Waiting(absent) = self { Some(absent) } else { None }
    }
}

impl<T> Visits<T> {
    /// Takes hold of the visit that `token` names, or else of a new one. `None` if its old
    /// connection, which may be dead and not yet known to be, does not let go in time.
    pub fn take(
        self: &Arc<Self>,
        token: Option<Token>,
        link: Weak<dyn Link>,
        language: Language,
    ) -> Option<Hold<T>> {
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
        let is_free = |it: &Absent<T>| !it.is_banned(Now::read_clock());
        let may_resume =
            |token: &Token| all.get(&token.digest()).and_then(Slot::waiting).is_some_and(is_free);
        let token = token.filter(may_resume).unwrap_or_else(Token::key);
        let left = match all.insert(token.digest(), Slot::Held(link, language)) {
            Some(Slot::Waiting(absent)) => Some(absent),
            _ => None,
        };
        Some(Hold { visits: self.clone(), token, left })
    }

    pub(super) fn insert(&self, token: TokenDigest, absent: Box<Absent<T>>) {
        self.all.lock().insert(token, Slot::Waiting(absent));
        self.changed.notify_all();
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

    /// For when the server stops.
    pub fn save_news(&self, now: Now) {
        for slot in self.all.lock().values_mut() {
            if let Slot::Waiting(absent) = slot {
                absent.save_news(now);
            }
        }
    }

    /// Blocks until `tick` may have something to do.
    pub fn await_tick(&self) {
        let mut all = self.all.lock();
        match all.values().filter_map(Slot::waiting).map(Absent::due).min() {
            None => self.changed.wait(&mut all),
            Some(due) => _ = self.changed.wait_until(&mut all, due),
        }
    }

    /// Tells rooms of those who are not back after a moment, and ends the visits that are too old,
    /// which may wait for the disk.
    pub fn tick(&self, now: Now) {
        let is_due = |slot: &Slot<T>| slot.waiting().is_some_and(|it| it.due() <= now.instant);
        let mut all = self.all.lock();
        let due = all.iter().filter(|(_, slot)| is_due(slot));
        for token in Vec::from_iter(due.map(|(token, _)| *token)) {
            match all.get_mut(&token).filter(|slot| is_due(slot)) {
                Some(Slot::Waiting(absent)) if !absent.is_cut_off() => {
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

impl<T> Hold<T> {
    /// The visit that was waiting, if any. Until this is called, it goes back to waiting at a drop.
    pub fn resume(&mut self) -> Option<Box<Absent<T>>> {
        self.left.take()
    }

    pub fn hang_up(mut self, absent: Box<Absent<T>>, reason: CloseReason, now: Now) {
        if matches!(reason, CloseReason::Goodbye | CloseReason::Panic) || absent.is_expelled() {
            return absent.abandon(now);
        }
        let visits = self.visits.clone();
        self.left = Some(absent);
        drop(self);
        if reason != CloseReason::Shutdown {
            let crowded_out = crowd_out(&mut visits.all.lock(), now);
            if let Some(absent) = crowded_out.as_ref().and_then(Slot::waiting) {
                absent.log_limit("waiting-visits");
            }
            abandon(crowded_out, now);
        }
    }
}

impl<T> Drop for Hold<T> {
    fn drop(&mut self) {
        match self.left.take() {
            Some(absent) => {
                self.visits.all.lock().insert(self.token.digest(), Slot::Waiting(absent))
            }
            None => self.visits.all.lock().remove(&self.token.digest()),
        };
        self.visits.changed.notify_all();
    }
}

/// From the address that has the most, so that a loop of visits ends only its own. A school
/// shares one, so of those it is the oldest that has the least to lose.
fn crowd_out<T>(all: &mut HashMap<TokenDigest, Slot<T>>, now: Now) -> Option<Slot<T>> {
    // Just after a restart everyone is waiting, however many they are.
    let waiting = || {
        let all = all.iter().filter_map(|(token, slot)| Some((token, slot.waiting()?)));
        all.filter(|(_, absent)| !absent.is_on_its_way(now))
    };
    if all.len() <= limits::WAITING_VISITS || waiting().count() <= limits::WAITING_VISITS {
        return None;
    }
    let mut counts: HashMap<Address, usize> = HashMap::new();
    for (_, absent) in waiting() {
        *counts.entry(absent.address()).or_default() += 1;
    }
    let (greediest, _) = counts.into_iter().max_by_key(|(_, count)| *count)?;
    let its_own = waiting().filter(|(_, it)| it.address() == greediest);
    let least = *its_own.min_by_key(|(_, it)| it.stake())?.0;
    all.remove(&least)
}

fn abandon<T>(slot: Option<Slot<T>>, now: Now) {
    if let Some(Slot::Waiting(absent)) = slot {
        absent.abandon(now);
    }
}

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
