//! What both visits and rooms draw on: the words, the records and the workers.

use super::load::Growth;
use crate::base::address::Address;
use crate::base::recurring::LimitsMet;
use crate::dictionary::Dictionary;
use crate::game::Board;
use crate::records::Records;
use crate::say::json::Tone;
use crate::say::page::{COLUMNS, Page, wrap};
use crate::say::sentence::{Refusal, Sentence};
use crate::solver::{Advice, Solver};
use parking_lot::Mutex;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::sync::{Arc, mpsc};

pub type Job = Box<dyn FnOnce() + Send>;
/// Runs work that takes more than an instant. A server gives it to a few threads.
pub type Workers = Box<dyn Fn(Lane, Job) + Send + Sync>;

/// The lanes take turns, so one address has three turns at most however much it asks for.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Lane {
    Hints(Address),
    /// For the rooms that were opened from this address.
    Bots(Address),
    /// Word files, long messages and a puzzle's answers, which take much memory for a moment.
    Reading(Address),
}

pub struct Services {
    pub records: Option<Records>,
    pub growth: Growth,
    pub limits_met: LimitsMet,
    pub(super) workers: Workers,
    solver: Mutex<Arc<Solver>>,
    rounds: AtomicU64,
    draining: AtomicBool,
}

impl Services {
    pub(super) fn new(dictionary: Dictionary, records: Option<Records>, workers: Workers) -> Self {
        let solver = Mutex::new(Arc::new(Solver::new(dictionary, 1)));
        Self {
            records,
            growth: Growth::default(),
            limits_met: LimitsMet::default(),
            workers,
            solver,
            rounds: AtomicU64::new(0),
            draining: AtomicBool::new(false),
        }
    }

    /// The records, if this server keeps its rooms and visits in them.
    pub fn keeper(&self) -> Option<&Records> {
        self.records.as_ref().filter(|records| records.uptime_clock().is_some())
    }

    pub fn count_round(&self) {
        self.rounds.fetch_add(1, Relaxed);
    }

    /// How many rounds have been started.
    pub fn rounds(&self) -> u64 {
        self.rounds.load(Relaxed)
    }

    /// From now on no round starts.
    pub fn drain(&self) {
        self.draining.store(true, Relaxed);
    }

    pub fn is_draining(&self) -> bool {
        self.draining.load(Relaxed)
    }

    /// The solver and its dictionary, which are replaced together.
    pub fn solver(&self) -> Arc<Solver> {
        self.solver.lock().clone()
    }

    pub fn replace_dictionary(&self, dictionary: Dictionary) {
        let new = Arc::new(Solver::new(dictionary, 1));
        // Freeing a large list takes long, so it happens outside the lock.
        let old = std::mem::replace(&mut *self.solver.lock(), new);
        drop(old);
    }

    pub(super) fn think<T: Send + 'static>(
        &self,
        asker: Address,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T, Refusal> {
        self.in_turn(Lane::Hints(asker), work)
    }

    /// Waits for a worker. So each player has one job in the queue at most.
    pub(super) fn in_turn<T: Send + 'static>(
        &self,
        lane: Lane,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T, Refusal> {
        let (done, result) = mpsc::sync_channel(1);
        (self.workers)(lane, Box::new(move || drop(done.send(work()))));
        result.recv().map_err(|_| refusal!("Sorry, I couldn't work that out."))
    }

    pub(super) fn advise(
        &self,
        asker: Address,
        solver: Arc<Solver>,
        board: Board,
    ) -> Result<Option<Advice>, Refusal> {
        self.think(asker, move || solver.advise(&board))
    }
}

pub fn no_records() -> Refusal {
    refusal!("No records are kept here.", tip = "/stats shows this visit.")
}

pub fn no_rooms() -> Refusal {
    refusal!("Playing together needs a server.")
}

pub fn no_puzzles() -> Refusal {
    refusal!("This server keeps no puzzles.")
}

pub fn draining() -> Refusal {
    refusal!("This server is about to stop, so no new round starts. Please come back soon.")
}

/// For what comes from whoever runs the server.
pub fn announce(page: &mut Page, news: &Sentence) {
    if page.is_for_browser() {
        return page.notice(Tone::Operator, news);
    }
    // No player's line can start so.
    let mark = t!(page, "[operator]");
    for line in wrap(&news.text(&page), COLUMNS - mark.chars().count() - 1) {
        page.line(format!("{mark} {line}"));
    }
}

pub fn invite_browsers(link: Option<String>) -> Sentence {
    link.map_or(Sentence::Nothing, |link| {
        sentence!("Or in a browser: {link}", link).only_in_terminal()
    })
}
