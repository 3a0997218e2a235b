//! A visit that outlives its connection, as a browser's does, and so comes back with no ticket.

use super::Session;
use super::entering::{Entrance, Newcomer};
use super::saving::Saving;
use crate::app::App;
use crate::app::api::not_in_room;
use crate::app::load::Load;
use crate::app::player::Seating;
use crate::app::player::account::replace_name;
use crate::app::player::room_commands::unknown_secret;
use crate::app::presence::Connection;
use crate::app::rooms::seat::{seat_moved, show_admission, show_removal};
use crate::app::words::own_list::Reading;
use crate::base::address::Address;
use crate::base::clock::Now;
use crate::base::limits;
use crate::room::{Departure, Presence, on_own_again};
use crate::say::json::Tone;
use crate::say::page::Page;
use crate::say::prompts::Prompt;
use std::sync::Arc;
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
