//! Finished rounds, and the statistics that they add up to.

use super::{Day, PlayerId, Records, Result, rows};
use crate::game::{Mode, Outcome, Rules};
use jiff::tz::TimeZone;
use rusqlite::Connection;
use std::collections::{BTreeMap, BTreeSet};

/// One player's rounds of one game.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub played: usize,
    /// In all rounds, won or not.
    pub guesses: usize,
    /// How many wins took each number of guesses.
    pub wins: BTreeMap<usize, usize>,
}

impl Tally {
    pub fn add(&mut self, guesses: usize, won: bool, rounds: usize) {
        self.played += rounds;
        self.guesses += guesses * rounds;
        if won {
            *self.wins.entry(guesses).or_default() += rounds;
        }
    }
}

#[derive(Debug, Default, PartialEq, Eq)]
pub struct Stats {
    pub games: BTreeMap<Rules, Tally>,
    pub daily: Tally,
    /// Each with the time of its win.
    days_won: BTreeMap<Day, u64>,
    last_given_up: Option<Day>,
}

impl Stats {
    pub fn add_daily(
        &mut self,
        day: Day,
        guesses: usize,
        (won, finished): (bool, bool),
        when: u64,
    ) {
        self.daily.add(guesses, won, usize::from(guesses > 0));
        self.days_won.extend(won.then_some((day, when)));
        self.last_given_up = self.last_given_up.max((finished && !won).then_some(day));
    }

    /// Wins on days in a row. Today breaks it only once its word is given up. A win also covers the
    /// day on which it fell in `zone`, so that a change of zone leaves no gap.
    pub fn streak(&self, today: Day, zone: &TimeZone) -> Streak {
        let wins = self.days_won.iter();
        let covered: BTreeSet<Day> =
            wins.flat_map(|(day, when)| [*day, Day::at(*when, zone)]).collect();
        let covered = Vec::from_iter(covered);
        let mut streak = Streak { current: 0, longest: 0 };
        for run in covered.chunk_by(|a, b| a.0 + 1 == b.0) {
            let (first, last) = (run[0], run[run.len() - 1]);
            let wins = self.days_won.range(first..=last).count();
            streak.longest = streak.longest.max(wins);
            if last.0 + 1 >= today.0 && self.last_given_up != Some(today) {
                streak.current += wins;
            }
        }
        streak
    }
}

/// In days.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Streak {
    pub current: usize,
    pub longest: usize,
}

pub fn insert(
    db: &Connection,
    PlayerId(player): PlayerId,
    outcome: &Outcome,
    ended_at: u64,
) -> rusqlite::Result<()> {
    let Outcome { rules, mode, guesses, hints, won, .. } = *outcome;
    let sql = "INSERT INTO results (player, game, mode, guesses, hints, won, ranked, ended_at)
               VALUES (?, ?, ?, ?, ?, ?, ?, ?)";
    let mode = mode.map_or("solo", Mode::name);
    db.prepare_cached(sql)?.execute((
        player,
        rules.game().key(),
        mode,
        guesses,
        hints,
        won,
        outcome.ranks(),
        ended_at,
    ))?;
    Ok(())
}

impl Records {
    pub fn stats(&self, PlayerId(player): PlayerId) -> Result<Stats> {
        self.read(&self.listings, |db| {
            let mut stats = Stats::default();
            let sql = "SELECT game, guesses, won, rounds FROM tallies WHERE player = ?";
            for (game, guesses, won, rounds) in
                rows::<(String, usize, bool, usize)>(db, sql, [player])?
            {
                if let Some(rules) = Rules::from_key(&game) {
                    stats.games.entry(rules).or_default().add(guesses, won, rounds);
                }
            }
            let sql =
                "SELECT day, guesses, won, finished, updated_at FROM daily_attempts WHERE player = ?";
            for (day, guesses, won, finished, when) in rows(db, sql, [player])? {
                stats.add_daily(Day(day), guesses, (won, finished), when);
            }
            Ok(stats)
        })
    }
}
