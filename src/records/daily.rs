//! Each day's word, and each player's attempt at it.

use super::batch::is_of_removed_name;
use super::{Error, PlayerId, Records, Result, rows};
use crate::base::clock::Day;
use crate::base::limits;
use crate::game::{Guess, Round, Secret};
use rusqlite::{Connection, Transaction};
use std::collections::HashMap;

#[derive(Debug, Clone)]
pub struct Attempt {
    pub day: Day,
    pub round: Round,
    /// Won or given up.
    pub finished: bool,
    pub updated_at: u64,
}

fn store_word(db: &Connection, day: Day, word: &str) -> rusqlite::Result<usize> {
    db.prepare_cached("INSERT OR IGNORE INTO daily_words VALUES (?, ?)")?.execute((day.0, word))
}

/// The whole attempt, so that one save makes up for any that failed or were replaced.
pub struct AttemptRow {
    day: Day,
    word: String,
    board: String,
    guesses: usize,
    hints: usize,
    won: bool,
    finished: bool,
    updated_at: u64,
}

impl AttemptRow {
    pub fn of(&Attempt { day, ref round, finished, updated_at }: &Attempt) -> Self {
        let board: Vec<&str> = round.board().turns().iter().map(|it| it.guess.symbols()).collect();
        let (word, board) = (round.secret().reveal().to_string(), board.join(" "));
        let (guesses, won) = (round.board().guesses(), round.board().is_won());
        Self { day, word, board, guesses, hints: round.hints, won, finished, updated_at }
    }

    pub fn store(&self, db: &Connection, PlayerId(player): PlayerId) -> rusqlite::Result<()> {
        let Self { day, word, board, guesses, hints, won, finished, updated_at } = self;
        store_word(db, *day, word)?;
        let sql = "INSERT INTO daily_attempts VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8)
                   ON CONFLICT DO UPDATE
                   SET (board, guesses, hints, won, finished, updated_at) = (?3, ?4, ?5, ?6, ?7, ?8)
                   WHERE NOT finished AND guesses <= ?4";
        let values = (player, day.0, board, guesses, hints, won, finished, updated_at);
        db.prepare_cached(sql)?.execute(values).map(drop)
    }
}

pub fn store_all(
    db: &Transaction,
    rows: &HashMap<(PlayerId, Day), AttemptRow>,
) -> rusqlite::Result<()> {
    for ((player, _), row) in rows {
        match row.store(db, *player) {
            Err(error) if is_of_removed_name(&error) => {}
            stored => stored?,
        }
    }
    Ok(())
}

impl Records {
    /// The words of the days from `first` on.
    pub fn daily_words(&self, first: Day) -> Result<Vec<(Day, String)>> {
        let sql = "SELECT day, word FROM daily_words WHERE day >= ?";
        let words: Vec<(u64, String)> = self.read(&self.listings, |db| rows(db, sql, [first.0]))?;
        Ok(words.into_iter().map(|(day, word)| (Day(day), word)).collect())
    }

    /// The day's word. `proposal` becomes it if there is none yet, or an unplayed one that may not stay.
    pub fn daily_word(
        &self,
        day: Day,
        proposal: &str,
        may_stay: impl Fn(&str) -> bool,
    ) -> Result<String> {
        let stored = || {
            let sql = "SELECT word FROM daily_words WHERE day = ?";
            self.read(&self.listings, |db| rows::<(String,)>(db, sql, [day.0]))
                .map(|mut words| words.pop().map(|(word,)| word))
        };
        let old = match stored()? {
            Some(word) if may_stay(&word) => return Ok(word),
            old => old,
        };
        let sql = "INSERT INTO daily_words VALUES (?1, ?2) ON CONFLICT DO UPDATE SET word = ?2
                   WHERE word = ?3 AND NOT EXISTS (SELECT 1 FROM daily_attempts WHERE day = ?1)";
        let values = (day.0, proposal.to_owned(), old);
        self.writer.write(move |db| db.execute(sql, values)).wait()?;
        stored()?.ok_or(Error::Unavailable)
    }

    pub fn save_attempt(&self, player: PlayerId, attempt: &Attempt) -> Result<()> {
        let row = AttemptRow::of(attempt);
        self.add(move |db| row.store(db, player)).wait()
    }

    /// Read on the writer's thread, so that it includes guesses that are still on their way to disk.
    pub fn attempt(&self, PlayerId(player): PlayerId, day: Day) -> Result<Option<Attempt>> {
        let sql = "SELECT word, board, hints, finished, updated_at
                   FROM daily_attempts JOIN daily_words USING (day) WHERE player = ? AND day = ?";
        let (health, unsaved) = (self.health.clone(), self.unsaved.clone());
        let read = move |db: &mut Connection, _| {
            let mut found: Vec<(String, String, usize, bool, u64)> =
                rows(db, sql, (player, day.0)).map_err(|error| health.judge(&error))?;
            let stored = found.pop();
            Ok(match unsaved.lock().batch.attempts.get(&(PlayerId(player), day)) {
                Some(it) if stored.as_ref().is_none_or(|(.., finished, _)| !finished) => {
                    Some((it.word.clone(), it.board.clone(), it.hints, it.finished, it.updated_at))
                }
                _ => stored,
            })
        };
        let found = self.writer.run(limits::SAVE_PATIENCE, read).wait()?;
        Ok(found.map(|(word, board, hints, finished, updated_at)| {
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
        self.read(&self.listings, |db| rows(db, sql, (day.0, most)))
    }
}
