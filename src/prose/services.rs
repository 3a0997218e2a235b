//! What all the players of one server share.

use super::Lobby;
use super::roster::Roster;
use crate::base::limits;
use crate::base::rate::AddressAllowances;
use crate::dictionary::Dictionary;
use crate::game::{Board, Game};
use crate::records::{Day, Records};
use crate::solver::{Advice, Solver};
use parking_lot::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, mpsc};

pub type Job = Box<dyn FnOnce() + Send>;

pub struct Services {
    solver: Mutex<Arc<Solver>>,
    pub first_game: Game,
    /// The operator's words for the welcome.
    pub motd: String,
    /// Runs work that takes more than an instant. A server gives it to a few threads.
    pub workers: Box<dyn Fn(Job) + Send + Sync>,
    /// Offline there are no rooms.
    pub lobby: Option<Arc<Lobby>>,
    pub records: Option<Arc<Records>>,
    pub chat: bool,
    pub(super) roster: Roster,
    pub(super) claims: AddressAllowances,
    pub(super) wrong_keys: AddressAllowances,
    pub(super) daily_word: Mutex<Option<(Day, String)>>,
    visits: AtomicU64,
    rounds: AtomicU64,
}

impl Services {
    pub fn new(dictionary: Dictionary, first_game: Game) -> Self {
        Self {
            solver: Mutex::new(Arc::new(Solver::new(dictionary, 1))),
            first_game,
            motd: String::new(),
            workers: Box::new(|job| job()),
            lobby: None,
            records: None,
            chat: true,
            roster: Roster::default(),
            claims: AddressAllowances::new(limits::CLAIMS),
            wrong_keys: AddressAllowances::new(limits::WRONG_KEYS),
            daily_word: Mutex::default(),
            visits: AtomicU64::new(0),
            rounds: AtomicU64::new(0),
        }
    }

    pub(super) fn next_visit(&self) -> u64 {
        self.visits.fetch_add(1, Relaxed)
    }

    pub fn count_round(&self) {
        self.rounds.fetch_add(1, Relaxed);
    }

    /// How many rounds have been started.
    pub fn rounds(&self) -> u64 {
        self.rounds.load(Relaxed)
    }

    /// The solver and its dictionary, which are replaced together.
    pub fn solver(&self) -> Arc<Solver> {
        self.solver.lock().clone()
    }

    pub fn replace_dictionary(&self, dictionary: Dictionary) {
        *self.solver.lock() = Arc::new(Solver::new(dictionary, 1));
    }

    /// Waits for a worker. So each player has one job in the queue at most, and they take turns.
    pub(super) fn think<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T, String> {
        let (done, result) = mpsc::sync_channel(1);
        (self.workers)(Box::new(move || drop(done.send(work()))));
        result.recv().map_err(|_| "Sorry, I couldn't work that out.".to_owned())
    }

    pub(super) fn advise(&self, board: Board) -> Result<Option<Advice>, String> {
        let solver = self.solver();
        self.think(move || solver.advise(&board))
    }
}
