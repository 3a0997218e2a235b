//! The moves of computer players in rooms.

use super::{By, LiveRoom, SharedRoom};
use crate::app::services::{Lane, Services};
use crate::base::clock::Now;
use crate::base::limits;
use crate::game::{Board, Guess};
use crate::room::{MemberId, Skill, Viewer};
use crate::say::prompts::Prompt;
use crate::solver::Solver;
use std::sync::Arc;

const EASY_BOT_WILD_GUESSES: usize = 8;

/// Gives the workers a job for each bot whose move it is.
pub fn wake(shared: &SharedRoom, services: &Services, now: Now) {
    let (due, opener) = shared.look(|live| (live.room.due_bots(now.instant), live.opener));
    for (bot, skill) in due {
        if shared.change(By::Server, now, |live| live.thinking.insert(bot)) {
            let (shared, solver) = (shared.clone(), services.solver());
            let job = move || make_move(&shared, bot, skill, solver, now);
            (services.workers)(Lane::Bots(opener), Box::new(job));
        }
    }
}

/// The room is not locked while the bot thinks, so the move is dropped if things have moved on.
fn make_move(shared: &SharedRoom, bot: MemberId, skill: Skill, servers: Arc<Solver>, now: Now) {
    let position = |LiveRoom { room, .. }: &LiveRoom| {
        let board = room.view(Viewer::Member(bot)).board()?;
        matches!(room.task(bot), Prompt::Guess(_)).then(|| (room.rounds(), board.clone()))
    };
    let seen = shared.look(position);
    let guess = seen.as_ref().and_then(|(_, board)| {
        bot_guess(&shared.look(|live| live.deck.solver_for(board, servers)), board, skill)
    });
    shared.change(By::Server, now, |live| {
        live.thinking.remove(&bot);
        let _ = match guess {
            _ if seen.is_none() || position(live) != seen => return,
            Some(guess) => live.room.guess(bot, guess, false, now.instant),
            None => live.room.give_up(bot, now.instant),
        };
    });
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
