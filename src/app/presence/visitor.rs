//! What other threads may know of one visit, and the way to its player.

use super::{Connection, Scorebook};
use crate::app::words::OwnList;
use crate::base::address::VisitId;
use crate::game::saved::SavedOutcome;
use crate::game::{Game, Round};
use crate::records::{Batch, EntrantId, PlayerId, Table};
use crate::say::page::Page;
use parking_lot::Mutex;
use serde::Serialize;
use std::sync::Arc;

/// A seat keeps it after the visit has ended, for the results that are still to come.
pub struct Visitor {
    pub id: VisitId,
    pub scorebook: Scorebook,
    pub state: Mutex<VisitorState>,
}

#[derive(Default)]
pub struct VisitorState {
    pub(super) name: String,
    /// Its player chose it. An invented one can be changed unasked.
    pub is_name_chosen: bool,
    /// Someone else has claimed the name or logged in to it, and the session has yet to notice.
    pub has_lost_name: bool,
    /// The same, for a claimed name that the operator has removed.
    pub has_lost_claim: bool,
    /// The code of the room in which it sits. The room sets it, under its own lock.
    pub room: Option<String>,
    /// The code of a room whose host has let it in, to be told again if it loses its connection.
    pub invitation: Option<String>,
    /// The attempt at a puzzle that it alone may go on with.
    pub attempt: Option<EntrantId>,
    pub unfinished: Unfinished,
    /// It has a row in the records. This changes only while a batch is being filled.
    pub is_kept: bool,
    /// `None` while a browser is away.
    pub connection: Option<Arc<Connection>>,
}

/// A claimed name's round alone, between two commands, for a login elsewhere to take up.
#[derive(Default)]
pub enum Unfinished {
    #[default]
    None,
    Offered(Box<LeftRound>),
    Taken,
}

pub struct LeftRound {
    pub game: Game,
    pub round: Round,
    /// That its secret is from.
    pub list: Option<OwnList>,
}

impl Visitor {
    pub fn new(id: VisitId, player: Option<PlayerId>) -> Arc<Self> {
        Arc::new(Self { id, scorebook: Scorebook::of(player), state: Mutex::default() })
    }

    pub fn save_guest_results(&self, batch: &mut Batch) {
        if self.state.lock().is_kept {
            match Vec::from_iter(self.scorebook.guest_results().iter().map(SavedOutcome::of)) {
                none if none.is_empty() => batch.delete(Table::GuestResults, self.id.0),
                results => batch.put(Table::GuestResults, self.id.0, results),
            }
        }
    }

    pub fn put_rows(&self, batch: &mut Batch, visit: impl Serialize + Send + 'static) {
        self.state.lock().is_kept = true;
        batch.put(Table::Visits, self.id.0, visit);
        self.save_guest_results(batch);
    }

    pub fn delete_rows(&self, batch: &mut Batch) {
        if std::mem::take(&mut self.state.lock().is_kept) {
            batch.delete(Table::Visits, self.id.0);
            batch.delete(Table::GuestResults, self.id.0);
        }
    }

    pub fn take_unfinished(&self) -> Option<Box<LeftRound>> {
        let unfinished = &mut self.state.lock().unfinished;
        match std::mem::replace(unfinished, Unfinished::Taken) {
            Unfinished::Offered(round) => return Some(round),
            other => *unfinished = other,
        }
        None
    }

    pub fn name(&self) -> String {
        self.state.lock().name.clone()
    }

    pub fn room(&self) -> Option<String> {
        self.state.lock().room.clone()
    }

    pub fn connection(&self) -> Option<Arc<Connection>> {
        self.state.lock().connection.clone()
    }

    /// Answers whether it has a connection to be told on.
    pub fn show(&self, write: impl FnOnce(&mut Page)) -> bool {
        self.connection().map(|it| it.show(write)).is_some()
    }
}
