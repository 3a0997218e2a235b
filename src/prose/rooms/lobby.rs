//! All the rooms of a server, by their codes.

use super::table::Table;
use crate::base::rate::AddressAllowances;
use crate::base::{limits, token};
use crate::game::{Board, Guess};
use crate::prose::{Now, Services};
use crate::room::{Level, MemberId, Room, Stage, Task};
use crate::solver::Solver;
use parking_lot::Mutex;
use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

const EASY_BOT_WILD_GUESSES: usize = 8;

pub struct Lobby {
    tables: Mutex<BTreeMap<String, Arc<Mutex<Table>>>>,
    pub(super) wrong_codes: AddressAllowances,
    pub(super) openings: AddressAllowances,
    /// A job for the bots holds a clone. There is one at a time, so bots cannot crowd hints out.
    bots_thinking: Arc<()>,
    /// Wakes whoever calls `tick`, who may sleep while there are no rooms.
    on_open: Box<dyn Fn() + Send + Sync>,
}

impl Lobby {
    pub fn new(on_open: impl Fn() + Send + Sync + 'static) -> Self {
        Self {
            tables: Mutex::default(),
            wrong_codes: AddressAllowances::new(limits::WRONG_CODES),
            openings: AddressAllowances::new(limits::OPENING_ROOMS),
            bots_thinking: Arc::default(),
            on_open: Box::new(on_open),
        }
    }

    pub fn rooms(&self) -> usize {
        self.tables.lock().len()
    }

    /// `room` must have its host already, or the next tick would close it.
    pub(super) fn open(&self, room: Room, public: bool) -> Option<Arc<Mutex<Table>>> {
        let mut tables = self.tables.lock();
        if tables.len() >= limits::ROOMS {
            return None;
        }
        let code =
            std::iter::repeat_with(token::room_code).find(|code| !tables.contains_key(code))?;
        let table = Table::new(room, code.clone(), public);
        tables.insert(code, table.clone());
        (self.on_open)();
        Some(table)
    }

    pub(super) fn find(&self, code: &str) -> Option<Arc<Mutex<Table>>> {
        self.tables.lock().get(code).cloned()
    }

    /// A copy, since no room is ever locked while the list is.
    pub(super) fn all(&self) -> Vec<Arc<Mutex<Table>>> {
        self.tables.lock().values().cloned().collect()
    }

    /// For when the server stops: those who were cut off before then have left their rounds.
    pub fn give_up_on_absent(&self, services: &Services, now: Now) {
        for table in self.all() {
            let mut table = table.lock();
            table.room.give_up_on_absent(Duration::ZERO, now.instant);
            table.deliver(services, now);
        }
    }

    /// Runs every room's clock and bots, and frees the rooms that have closed.
    pub fn tick(&self, services: &Arc<Services>, now: Now) {
        let mut bots = Vec::new();
        for shared in self.all() {
            let mut table = shared.lock();
            table.room.tick(now.instant);
            table.deliver(services, now);
            bots.extend(
                table.room.due_bots(now.instant).into_iter().map(|due| (due, shared.clone())),
            );
            if table.room.stage() == Stage::Closed {
                self.tables.lock().remove(&table.code);
            }
        }
        if bots.is_empty() || Arc::strong_count(&self.bots_thinking) > 1 {
            return;
        }
        bots.sort_by_key(|((since, ..), _)| *since);
        bots.truncate(limits::BOT_MOVES_PER_TICK);
        let (thinking, shared) = (self.bots_thinking.clone(), services.clone());
        (services.workers)(Box::new(move || {
            bots.iter()
                .for_each(|((_, bot, level), table)| move_bot(table, *bot, *level, &shared, now));
            drop(thinking);
        }));
    }
}

/// The room is not locked while the bot thinks, so the move is dropped if things have moved on.
fn move_bot(table: &Mutex<Table>, bot: MemberId, level: Level, services: &Services, now: Now) {
    let view = |room: &Room| {
        let board = room
            .view(crate::room::Viewer::Member(bot))
            .board()
            .filter(|_| matches!(room.task(bot), Task::Guess(_)))?;
        Some((room.rounds(), board.clone()))
    };
    let Some(seen) = view(&table.lock().room) else { return };
    let guess = bot_guess(&services.solver(), &seen.1, level);
    let mut table = table.lock();
    if view(&table.room) == Some(seen) {
        let _ = match guess {
            Some(guess) => table.room.guess(bot, guess, now.instant),
            None => table.room.give_up(bot, now.instant),
        };
        table.deliver(services, now);
    }
}

/// `None` gives up, as a bot does when it does not know the word.
fn bot_guess(solver: &Solver, board: &Board, level: Level) -> Option<Guess> {
    let best = solver.advise(board).filter(|_| board.guesses() < limits::BOT_GUESSES)?.guess;
    let mut rng = fastrand::Rng::new();
    // Wild guesses teach it something too, so it takes many to make a bot easy to beat.
    let is_wild = level == Level::Easy && board.guesses() < EASY_BOT_WILD_GUESSES;
    Some(if is_wild {
        board.rules().game().draw(&solver.dictionary, &mut rng).reveal().clone()
    } else {
        best
    })
}
