//! Claimed names and their keys.

use super::{Attempt, PlayerId, Records, Result, daily, results, rows, wait_for};
use crate::base::text;
use crate::base::token::Token;
use crate::game::Outcome;
use sha2::{Digest, Sha256};

/// A key is random and long, so a plain hash hides it as well as a slow one would.
fn hash(key: &Token) -> Vec<u8> {
    Sha256::digest(key.symbols()).to_vec()
}

impl Records {
    pub fn is_claimed(&self, name: &str) -> Result<bool> {
        self.read(&self.names, |db| {
            db.prepare_cached("SELECT 1 FROM players WHERE folded = ?")?
                .exists([text::name_key(name)])
        })
    }

    /// Reserves `name`, along with what was played before, each with its time.
    pub fn claim(
        &self,
        name: &str,
        key: &Token,
        earlier: Vec<(Outcome, u64)>,
        attempt: Option<Attempt>,
        now: u64,
    ) -> Result<PlayerId> {
        let player = (name.to_owned(), text::name_key(name), hash(key), now);
        let change = move |db: &rusqlite::Transaction| {
            db.execute(
                "INSERT INTO players (name, folded, key_hash, claimed_at) VALUES (?, ?, ?, ?)",
                player,
            )?;
            let id = PlayerId(db.last_insert_rowid());
            earlier
                .iter()
                .try_for_each(|(outcome, when)| results::insert(db, id, outcome, *when))?;
            attempt.iter().try_for_each(|attempt| daily::store(db, id, attempt))?;
            Ok(id)
        };
        wait_for(|done| self.write(change, done))
    }

    /// The player, and the name as it was claimed, if the key is right.
    pub fn log_in(&self, name: &str, key: &Token) -> Result<Option<(PlayerId, String)>> {
        let sql = "SELECT id, name FROM players WHERE folded = ? AND key_hash = ?";
        let found: Vec<(i64, String)> =
            self.read(&self.reports, |db| rows(db, sql, (text::name_key(name), hash(key))))?;
        Ok(found.into_iter().next().map(|(id, name)| (PlayerId(id), name)))
    }

    pub fn replace_key(&self, PlayerId(id): PlayerId, key: &Token) -> Result<()> {
        let (sql, hash) = ("UPDATE players SET key_hash = ? WHERE id = ? RETURNING id", hash(key));
        wait_for(|done| self.write(move |db| db.query_row(sql, (hash, id), |_| Ok(())), done))
    }

    /// Removes the name and all its results, from the write-ahead log too.
    pub fn erase(&self, PlayerId(id): PlayerId) -> Result<()> {
        wait_for(|done| {
            self.write(move |db| db.execute("DELETE FROM players WHERE id = ?", [id]), done)
        })?;
        self.settle();
        Ok(())
    }
}
