//! Each day's word, and each player's attempt at it.

use super::attempts::COLUMNS;
use super::{AttemptRow, Error, Occasion, PlayerId, Records, Result, rows};
use crate::base::clock::Day;
use crate::base::language::Language;
use crate::base::limits;
use crate::game::{Round, Secret};
use rusqlite::{Connection, OptionalExtension};

#[derive(Debug, Clone)]
pub struct Attempt {
    pub day: Day,
    pub round: Round,
    /// Won or given up.
    pub finished: bool,
    pub updated_at: u64,
}

impl Attempt {
    pub fn row(&self) -> AttemptRow {
        AttemptRow::of(&self.round, self.finished, self.updated_at)
    }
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
        let (row, occasion) = (attempt.row(), Occasion::Daily(player, attempt.day));
        self.add(move |db| row.store(db, occasion)).wait()
    }

    /// Read on the writer's thread, so that it includes guesses that are still on their way to disk.
    pub fn attempt(
        &self,
        player: PlayerId,
        day: Day,
        language: Language,
    ) -> Result<Option<Attempt>> {
        let sql = format!(
            "SELECT {COLUMNS}, word FROM daily_attempts JOIN daily_words USING (day) WHERE player = ? AND day = ?"
        );
        let (health, unsaved) = (self.health.clone(), self.unsaved.clone());
        let read = move |db: &mut Connection, _| {
            let stored = db.query_row(&sql, (player.0, day.0), |row| {
                Ok(AttemptRow { word: row.get("word")?, ..AttemptRow::read(row)? })
            });
            let stored = stored.optional().map_err(|error| health.judge(&error))?;
            let waiting = unsaved.lock().batch.attempts.get(&Occasion::Daily(player, day)).cloned();
            Ok(waiting.filter(|_| stored.as_ref().is_none_or(|it| !it.finished)).or(stored))
        };
        Ok(self.writer.run(limits::SAVE_PATIENCE, read).wait()?.map(|row| {
            let round = row.replay(Round::new(Secret::word(&row.word, language)));
            Attempt { day, round, finished: row.finished, updated_at: row.updated_at }
        }))
    }
}
