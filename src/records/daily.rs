//! Each day's word, and each player's attempt at it.

use super::{Error, Records, Result, rows};
use crate::base::clock::Day;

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
}
