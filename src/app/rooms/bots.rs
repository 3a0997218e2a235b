//! The moves of computer players in rooms.

use super::SharedRoom;
use crate::base::clock::Now;
use crate::base::limits;
use crate::game::{Board, Guess};
use crate::room::{MemberId, Room, Skill, Task, Viewer};
use crate::solver::Solver;
use std::sync::Arc;

const EASY_BOT_WILD_GUESSES: usize = 8;

/// The room is not locked while the bot thinks, so the move is dropped if things have moved on.
pub fn make_move(shared: &SharedRoom, bot: MemberId, skill: Skill, servers: Arc<Solver>, now: Now) {
    let position = |room: &Room| {
        let board = room.view(Viewer::Member(bot)).board()?;
        matches!(room.task(bot), Task::Guess(_)).then(|| (room.rounds(), board.clone()))
    };
    let seen = position(&shared.lock().room);
    let guess = seen.as_ref().and_then(|(_, board)| {
        let solver = shared.lock().deck.solver_for(board, servers);
        bot_guess(&solver, board, skill)
    });
    let mut live = shared.lock();
    live.thinking.remove(&bot);
    if seen.is_some() && position(&live.room) == seen {
        let _ = match guess {
            Some(guess) => live.room.guess(bot, guess, false, now.instant),
            None => live.room.give_up(bot, now.instant),
        };
        live.deliver(now);
    }
}

/// `None` gives up, as a bot does when it does not know the word.
fn bot_guess(solver: &Solver, board: &Board, skill: Skill) -> Option<Guess> {
    let best = solver.advise(board).filter(|_| board.guesses() < limits::BOT_GUESSES)?.guess;
    let mut rng = fastrand::Rng::new();
    // Wild guesses teach it something too, so it takes many to make a bot easy to beat.
    let is_wild = skill == Skill::Easy && board.guesses() < EASY_BOT_WILD_GUESSES;
    Some(if is_wild {
        board.rules().game().draw(&solver.dictionary, &mut rng).reveal().clone()
    } else {
        best
    })
}
