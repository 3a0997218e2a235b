//! Finished rounds, and the statistics and leaderboards that they add up to.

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
}

impl Stats {
    pub fn add_daily(&mut self, day: Day, guesses: usize, won: bool, when: u64) {
        self.daily.add(guesses, won, 1);
        self.days_won.extend(won.then_some((day, when)));
    }

    /// Wins on days in a row. Today does not break it before it is over. A win also covers the day
    /// on which it fell in `zone`, so that a change of zone leaves no gap.
    pub fn streak(&self, today: Day, zone: &TimeZone) -> usize {
        let wins = self.days_won.iter();
        let covered: BTreeSet<Day> =
            wins.flat_map(|(day, when)| [*day, Day::at(*when, zone)]).collect();
        let gap = (0..today.0).rev().map(Day).find(|day| !covered.contains(day));
        self.days_won.range(gap.unwrap_or(Day(0))..).count()
    }
}

#[derive(Debug, PartialEq, Eq)]
pub struct Ranking {
    pub name: String,
    pub played: usize,
    pub won: usize,
    pub guesses: usize,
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
                "SELECT day, guesses, won, updated_at FROM daily_attempts WHERE player = ? AND guesses > 0";
            for (day, guesses, won, when) in rows(db, sql, [player])? {
                stats.add_daily(Day(day), guesses, won, when);
            }
            Ok(stats)
        })
    }

    /// The games that have a leaderboard.
    pub fn ranked_games(&self) -> Result<BTreeSet<Rules>> {
        // Hops from one game to the next in the index, where DISTINCT would read all of it.
        let sql = "WITH RECURSIVE games (game) AS (
                       SELECT min(game) FROM rankings WHERE won > 0 UNION ALL
                       SELECT (SELECT min(game) FROM rankings WHERE won > 0 AND game > games.game)
                       FROM games WHERE game NOT NULL)
                   SELECT game FROM games WHERE game NOT NULL";
        let keys: Vec<(String,)> = self.read(&self.listings, |db| rows(db, sql, []))?;
        Ok(keys.iter().filter_map(|(key,)| Rules::from_key(key)).collect())
    }

    /// By guesses for each win. Those with fewer than five wins come last, since they may be lucky.
    pub fn top(&self, rules: Rules, most: usize) -> Result<Vec<Ranking>> {
        let sql = "SELECT name, played, won, guesses FROM rankings CROSS JOIN players ON id = player
                   WHERE game = ? AND won > 0 ORDER BY won < 5, 1.0 * guesses / won, won DESC LIMIT ?";
        let top = self.read(&self.listings, |db| rows(db, sql, (rules.game().key(), most)))?;
        Ok(top
            .into_iter()
            .map(|(name, played, won, guesses)| Ranking { name, played, won, guesses })
            .collect())
    }
}
