//! Finds what a page lacks of a room, by comparing the room with what was last sent.

use crate::app::api::{BoardKind, BoardView, RosterChange, Scene};
use crate::app::services::Services;
use crate::app::words::{self, Deck};
use crate::room::{MemberId, Overview, Room, RosterLine, Viewer};
use std::sync::Arc;
use std::time::Instant;

/// The members as a room's viewers last saw them, in order of id. It is the same for all of them.
#[derive(Default)]
pub struct Roster(Vec<RosterLine>);

impl Roster {
    /// `None` if nothing has changed. It stays empty in a room that nobody draws.
    pub fn catch_up(&mut self, room: &Room, is_drawn: bool) -> Option<Arc<RosterChange>> {
        let new = if is_drawn { room.view(Viewer::Spectator).roster() } else { Vec::new() };
        let old = std::mem::replace(&mut self.0, new);
        let changed = self.0.iter().filter(|line| find(&old, line.member.id) != Some(line));
        let gone = old.iter().map(|line| line.member.id).filter(|id| find(&self.0, *id).is_none());
        let (changed, gone): (Vec<_>, Vec<_>) = (changed.cloned().collect(), gone.collect());
        let is_same = changed.is_empty() && gone.is_empty();
        (!is_same).then(|| Arc::new(RosterChange { changed, gone, ..RosterChange::default() }))
    }

    /// One member's line with their count as it is now. The roster stays as the others have it.
    pub fn recount(&self, room: &Room, id: MemberId) -> Option<Arc<RosterChange>> {
        let mut line = find(&self.0, id)?.clone();
        line.member.progress = room.progress(id);
        Some(Arc::new(RosterChange { changed: vec![line], ..RosterChange::default() }))
    }

    fn whole(&self) -> Arc<RosterChange> {
        Arc::new(RosterChange { changed: self.0.clone(), ..RosterChange::default() })
    }
}

fn find(lines: &[RosterLine], id: MemberId) -> Option<&RosterLine> {
    lines.binary_search_by_key(&id, |line| line.member.id).ok().map(|at| &lines[at])
}

/// A room just after a change.
pub struct Moment<'a> {
    pub room: &'a Room,
    pub roster: &'a Roster,
    pub roster_change: Option<Arc<RosterChange>>,
    pub deck: &'a Deck,
    pub services: &'a Services,
    pub now: Instant,
}

/// What one viewer has been sent of a room.
#[derive(Default)]
pub struct Drawn(Option<Overview>);

impl Drawn {
    /// Shows what the viewer lacks, which at first is everything.
    pub fn catch_up(&mut self, moment: &Moment, viewer: Viewer, mut show: impl FnMut(Scene)) {
        let view = moment.room.view(viewer);
        let (old, new) = (self.0.take(), view.overview());
        if old.as_ref() != Some(&new) {
            show(Scene::Room(Box::new(new.clone()), moment.now));
        }
        match (&old, &moment.roster_change) {
            (None, _) => show(Scene::Roster(moment.roster.whole())),
            (Some(_), Some(change)) => show(Scene::Roster(change.clone())),
            (Some(_), None) => {}
        }
        if let (None, Some(end)) = (&old, view.fresh_results()) {
            show(Scene::Results(end.clone()));
        }
        // A board outlasts its round on the screen, so only a new one is news.
        if old.is_none_or(|old| old.round != new.round || !old.has_board && new.has_board) {
            let board = view.masked_board().cloned();
            show(Scene::Board(board.map(|board| {
                let keyboard = words::keyboard(
                    moment.deck.list(),
                    &board,
                    &moment.services.solver().dictionary,
                );
                Box::new(BoardView { board, kind: BoardKind::Room, keyboard })
            })));
        }
        self.0 = Some(new);
    }
}
