//! Who is best, and where the reader stands.

use super::{Day, PlayerId, Records, Result, rows};
use crate::game::Rules;
use rusqlite::Connection;
use std::collections::BTreeSet;

pub struct Leaderboard<Row> {
    /// Each with its place, which equal results share.
    pub rows: Vec<(usize, Row)>,
    pub own: OwnPlace<Row>,
}

pub enum OwnPlace<Row> {
    Among,
    Below(usize, Row),
    NeedsName,
    NeedsWin,
    /// They have had help with the daily word, or given it up.
    NotToday,
}

pub struct Ranking {
    pub name: String,
    pub played: usize,
    pub won: usize,
    pub guesses: usize,
}

pub struct DailyWin {
    pub name: String,
    pub guesses: usize,
}

impl<Row> Leaderboard<Row> {
    /// `top` is in order, and has each row's player. `look_up` is for a reader who is not in it.
    fn of(
        top: Vec<(i64, Row)>,
        is_equal: fn(&Row, &Row) -> bool,
        reader: Option<PlayerId>,
        look_up: impl FnOnce(i64) -> rusqlite::Result<OwnPlace<Row>>,
    ) -> rusqlite::Result<Self> {
        let own = match reader {
            None => OwnPlace::NeedsName,
            Some(PlayerId(id)) if top.iter().any(|(other, _)| *other == id) => OwnPlace::Among,
            Some(PlayerId(id)) => look_up(id)?,
        };
        let mut rows: Vec<(usize, Row)> = Vec::new();
        for (_, row) in top {
            let equal = rows.last().filter(|(_, above)| is_equal(above, &row));
            rows.push((equal.map_or(rows.len() + 1, |(place, _)| *place), row));
        }
        Ok(Self { rows, own })
    }
}

/// Each count is one stretch of the index.
const RANKINGS_AHEAD: &str = "SELECT
    (SELECT count(*) FROM rankings WHERE game = ?1 AND won > 0 AND (won < 5) < (?2 < 5)) +
    (SELECT count(*) FROM rankings WHERE game = ?1 AND won > 0 AND (won < 5) = (?2 < 5)
        AND 1.0 * guesses / won < 1.0 * ?3 / ?2) +
    (SELECT count(*) FROM rankings WHERE game = ?1 AND won > 0 AND (won < 5) = (?2 < 5)
        AND 1.0 * guesses / won = 1.0 * ?3 / ?2 AND won > ?2)";

fn rankings(
    db: &Connection,
    rest: &str,
    values: impl rusqlite::Params,
) -> rusqlite::Result<Vec<(i64, Ranking)>> {
    let sql = format!(
        "SELECT id, name, played, won, guesses FROM rankings CROSS JOIN players ON id = player
         WHERE game = ? AND won > 0 {rest}"
    );
    let all = rows(db, &sql, values)?.into_iter();
    Ok(all
        .map(|(id, name, played, won, guesses)| (id, Ranking { name, played, won, guesses }))
        .collect())
}

impl Records {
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
    pub fn top(
        &self,
        rules: Rules,
        most: usize,
        reader: Option<PlayerId>,
    ) -> Result<Leaderboard<Ranking>> {
        let game = rules.game().key();
        self.read(&self.listings, |db| {
            let order = "ORDER BY won < 5, 1.0 * guesses / won, won DESC LIMIT ?";
            let is_equal = |a: &Ranking, b: &Ranking| (a.won, a.guesses) == (b.won, b.guesses);
            Leaderboard::of(rankings(db, order, (&game, most))?, is_equal, reader, |id| {
                let Some((_, own)) = rankings(db, "AND player = ?", (&game, id))?.pop() else {
                    return Ok(OwnPlace::NeedsWin);
                };
                let ahead: Vec<(usize,)> = rows(db, RANKINGS_AHEAD, (&game, own.won, own.guesses))?;
                Ok(OwnPlace::Below(ahead[0].0 + 1, own))
            })
        })
    }

    /// Fewest guesses first, and then earliest.
    pub fn daily_top(
        &self,
        Day(day): Day,
        most: usize,
        reader: Option<PlayerId>,
    ) -> Result<Leaderboard<DailyWin>> {
        const ALL: &str = "FROM daily_attempts CROSS JOIN players ON id = player WHERE day = ?";
        const LISTED: &str = "won AND hints = 0";
        self.read(&self.listings, |db| {
            let sql = format!("SELECT id, name, guesses {ALL} AND {LISTED} ORDER BY guesses, updated_at LIMIT ?");
            let top = rows(db, &sql, (day, most))?.into_iter();
            let top = top.map(|(id, name, guesses)| (id, DailyWin { name, guesses })).collect();
            Leaderboard::of(top, |a, b| a.guesses == b.guesses, reader, |id| {
                let sql = format!("SELECT name, guesses, {LISTED}, finished OR hints {ALL} AND player = ?");
                Ok(match rows(db, &sql, (day, id))?.pop() {
                    Some((name, guesses, true, _)) => {
                        let sql = format!("SELECT count(*) FROM daily_attempts WHERE day = ? AND {LISTED} AND guesses < ?");
                        let ahead: Vec<(usize,)> = rows(db, &sql, (day, guesses))?;
                        OwnPlace::Below(ahead[0].0 + 1, DailyWin { name, guesses })
                    }
                    Some((_, _, _, true)) => OwnPlace::NotToday,
                    _ => OwnPlace::NeedsWin,
                })
            })
        })
    }
}
