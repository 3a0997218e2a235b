//! Finds what a page lacks of a room, by comparing the room with what was last sent.

use super::seat::{Occupant, Rendered};
use crate::app::presence::Timing;
use crate::app::services::Services;
use crate::app::words::{self, Deck};
use crate::room::{MemberId, MemberView, Room, Viewer};
use crate::say::page::Page;
use crate::web::board::{BoardKind, DrawnBoard, RoundMessage};
use crate::web::room::{DrawnMember, Results, RoomMessage};
use std::time::Instant;

/// The members as a room's viewers last saw them, in order of id. It is the same for all of them.
#[derive(Default)]
pub struct Roster(Vec<MemberView>);

#[derive(Default)]
pub struct RosterChange {
    changed: Vec<MemberView>,
    gone: Vec<MemberId>,
    rendered: Rendered,
}

impl Roster {
    /// `None` if nothing has changed. It stays empty in a room that nobody draws.
    pub fn catch_up(&mut self, room: &Room, is_drawn: bool) -> Option<RosterChange> {
        let new = if is_drawn { room.view(Viewer::Spectator).members() } else { Vec::new() };
        let old = std::mem::replace(&mut self.0, new);
        let changed = self.0.iter().filter(|line| find(&old, line.id) != Some(line));
        let gone = old.iter().map(|line| line.id).filter(|id| find(&self.0, *id).is_none());
        let (changed, gone): (Vec<_>, Vec<_>) = (changed.cloned().collect(), gone.collect());
        let is_same = changed.is_empty() && gone.is_empty();
        (!is_same).then(|| RosterChange { changed, gone, ..RosterChange::default() })
    }

    /// One member's line with their count as it is now. The roster stays as the others have it.
    pub fn recount(&self, room: &Room, id: MemberId) -> Option<RosterChange> {
        let line = MemberView { progress: room.progress(id), ..find(&self.0, id)?.clone() };
        Some(RosterChange { changed: vec![line], ..RosterChange::default() })
    }
}

fn find(lines: &[MemberView], id: MemberId) -> Option<&MemberView> {
    lines.binary_search_by_key(&id, |line| line.id).ok().map(|at| &lines[at])
}

impl RosterChange {
    pub fn send(&mut self, to: &mut Occupant) {
        let Self { changed, gone, rendered } = self;
        to.add(
            Timing::Reply,
            rendered.get(&to.connection, |page| draw_members(page, changed, gone)),
        );
    }
}

fn draw_members(page: &mut Page, changed: &[MemberView], gone: &[MemberId]) {
    let changed = changed.iter().map(|it| DrawnMember::of(page.language, it)).collect();
    page.json(|_| RoomMessage::Members {
        changed,
        gone: gone.iter().map(|id| id.number()).collect(),
    });
}

/// A room just after a change.
pub struct Moment<'a> {
    pub room: &'a Room,
    pub roster: &'a Roster,
    pub roster_change: Option<RosterChange>,
    pub deck: &'a Deck,
    pub services: &'a Services,
    pub now: Instant,
}

impl Moment<'_> {
    /// Shows what the page lacks, which at first is everything.
    pub fn draw(&mut self, to: &mut Occupant, viewer: Viewer) {
        let (view, language) = (self.room.view(viewer), to.connection.language());
        let (old, new) = (to.drawn.take(), view.overview());
        if old.as_ref() != Some(&new) {
            to.show(|page| {
                page.json(|_| RoomMessage::Room(view.worded(new.clone(), language, self.now)))
            });
        }
        if old.is_none() {
            to.show(|page| draw_members(page, &self.roster.0, &[]));
            if let Some(end) = view.fresh_results() {
                to.show(|page| page.json(|_| RoomMessage::Results(Results::of(language, end))));
            }
        } else if let Some(change) = &mut self.roster_change {
            change.send(to);
        }
        // A board outlasts its round on the screen, so only a new one is news.
        if old.is_none_or(|old| old.round != new.round || !old.has_board && new.has_board) {
            let board = view.masked_board().map(|board| {
                let keyboard =
                    words::keyboard(self.deck.list(), board, &self.services.solver().dictionary);
                DrawnBoard::of(language, board, BoardKind::Room, keyboard)
            });
            to.show(|page| page.json(|_| RoundMessage::Board { board }));
        }
        to.drawn = Some(new);
    }
}
