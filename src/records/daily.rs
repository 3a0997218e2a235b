//! Each day's word, and each player's attempt at it.

use super::{Error, PlayerId, Records, Result, rows, wait_for};
use crate::game::{Guess, Round, Secret};
use rusqlite::Connection;

/// Days since 1 January 1970, in UTC.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Day(pub u64);

impl Day {
    pub const SECONDS: u64 = 24 * 60 * 60;

    pub fn at(unix_seconds: u64) -> Self {
        Self(unix_seconds / Self::SECONDS)
    }
}

#[derive(Debug, Clone)]
pub struct Attempt {
    pub day: Day,
    pub round: Round,
    /// Won or given up.
    pub finished: bool,
    pub updated_at: u64,
}

fn store_word(db: &Connection, day: Day, word: &str) -> rusqlite::Result<usize> {
    db.execute("INSERT OR IGNORE INTO daily_words VALUES (?, ?)", (day.0, word))
}

/// Writes the whole attempt each time, so that one save makes up for any that failed.
pub fn store(
    db: &Connection,
    PlayerId(player): PlayerId,
    attempt: &Attempt,
) -> rusqlite::Result<()> {
    let Attempt { day, round, finished, updated_at } = attempt;
    store_word(db, *day, round.secret().reveal().symbols())?;
    let board: Vec<&str> = round.board().turns().iter().map(|turn| turn.guess.symbols()).collect();
    let sql =
        "INSERT INTO daily_attempts VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8) ON CONFLICT DO UPDATE
               SET (board, guesses, hints, won, finished, updated_at) = (?3, ?4, ?5, ?6, ?7, ?8)
               WHERE NOT finished AND guesses <= ?4";
    let (guesses, won) = (round.board().guesses(), round.board().is_won());
    db.execute(
        sql,
        (player, day.0, board.join(" "), guesses, round.hints, won, finished, updated_at),
    )?;
    Ok(())
}

impl Records {
    /// The day's word. `proposal` becomes it if there is none yet.
    pub fn daily_word(&self, day: Day, proposal: &str) -> Result<String> {
        let stored = || {
            let sql = "SELECT word FROM daily_words WHERE day = ?";
            self.read(&self.reports, |db| rows::<(String,)>(db, sql, [day.0]))
                .map(|mut words| words.pop())
        };
        if let Some((word,)) = stored()? {
            return Ok(word);
        }
        let proposal = proposal.to_owned();
        wait_for(|done| self.write(move |db| store_word(db, day, &proposal), done))?;
        stored()?.map(|(word,)| word).ok_or(Error::Unavailable)
    }

    pub fn save_attempt(
        &self,
        player: PlayerId,
        attempt: Attempt,
        then: impl FnOnce(Result<()>) + Send + 'static,
    ) {
        self.write(move |db| store(db, player, &attempt), then);
    }

    /// Read on the writer's thread, so that it includes guesses that are still on their way to disk.
    pub fn attempt(&self, PlayerId(player): PlayerId, day: Day) -> Result<Option<Attempt>> {
        let sql = "SELECT word, board, hints, finished, updated_at
                   FROM daily_attempts JOIN daily_words USING (day) WHERE player = ? AND day = ?";
        let health = self.health.clone();
        let mut found: Vec<(String, String, usize, bool, u64)> = wait_for(|done| {
            let _ = self.writer.send(Box::new(move |db| {
                done(rows(db, sql, (player, day.0)).map_err(|error| health.judge(&error)));
            }));
        })?;
        Ok(found.pop().map(|(word, board, hints, finished, updated_at)| {
            let mut round = Round::new(Secret::word(&word));
            round.hints = hints;
            let guesses: Vec<Guess> =
                board.split_whitespace().flat_map(|it| round.rules().guess(it)).collect();
            guesses.into_iter().for_each(|guess| _ = round.guess(guess));
            Attempt { day, round, finished, updated_at }
        }))
    }

    /// Names and their guesses: fewest first, and then earliest.
    pub fn daily_top(&self, day: Day, most: usize) -> Result<Vec<(String, usize)>> {
        let sql = "SELECT name, guesses FROM daily_attempts CROSS JOIN players ON id = player
                   WHERE day = ? AND won AND hints = 0 ORDER BY guesses, updated_at LIMIT ?";
        self.read(&self.reports, |db| rows(db, sql, (day.0, most)))
    }
}
