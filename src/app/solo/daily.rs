//! One word a day, the same for everyone.

use crate::app::api::DailyUpdate;
use crate::app::player::{Account, Visit};
use crate::game::{Round, Secret};
use crate::records::{Attempt, Day, Streak};
use std::time::Duration;

/// The word may have been replaced since an untouched attempt was opened. From now on it stays.
pub fn replacement(visit: &Visit, day: Day, round: &Round) -> Option<Round> {
    let is_untouched = round.board().guesses() == 0 && round.hints == 0;
    let word = is_untouched.then(|| visit.app.daily_words.fix(day))??;
    (word != round.secret().reveal().symbols())
        .then(|| Round::new(Secret::word(&word, visit.app.language)))
}

pub fn keep(visit: &Visit, account: &mut Account, day: Day, round: &Round, finished: bool) {
    if finished {
        summarise(visit, day, round);
    }
    let (round, updated_at) = (round.clone(), visit.now.unix_seconds);
    account.keep_attempt(visit, Attempt { day, round, finished, updated_at });
}

pub fn summarise(visit: &Visit, day: Day, round: &Round) {
    let next_in =
        Duration::from_secs(day.end(&visit.app.zone).saturating_sub(visit.now.unix_seconds));
    visit.show(DailyUpdate::Summary {
        day,
        board: round.board().clone(),
        hints: round.hints,
        next_in,
        streak: streak(visit, day, round),
    });
}

/// With a finished round that may not be stored yet. A guest has none.
fn streak(visit: &Visit, day: Day, round: &Round) -> Option<Streak> {
    let mut stats = visit.app.records().ok()?.stats(visit.player()?).ok()?;
    let board = round.board();
    stats.add_daily(day, board.guesses(), (board.is_won(), true), visit.now.unix_seconds);
    Some(stats.streak(visit.today(), &visit.app.zone))
}
