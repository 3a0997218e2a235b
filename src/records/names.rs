//! Claimed names and their keys.

use super::attempts::AttemptRow;
use super::shares::{KEYED_ROW_BYTES, Payer, RESULT_BYTES};
use super::{Need, Occasion, PlayerId, Records, Result, file, results, rows};
use crate::base::clock::Day;
use crate::base::token::{Token, TokenDigest};
use crate::base::{limits, name};
use crate::game::Outcome;
use rusqlite::{Connection, OpenFlags};

impl Records {
    pub fn is_claimed(&self, name: &str) -> Result<bool> {
        self.read(&self.names, |db| {
            db.prepare_cached("SELECT 1 FROM players WHERE folded = ?")?.exists([name::key(name)])
        })
    }

    /// Each with its number of results, the most first. It reads much, so on a connection of its own.
    pub fn names(&self) -> rusqlite::Result<Vec<(String, u64)>> {
        let sql = "SELECT name, (SELECT coalesce(sum(rounds), 0) FROM tallies WHERE player = id)
                              + (SELECT count(*) FROM daily_attempts WHERE player = id AND guesses > 0)
                   FROM players ORDER BY 2 DESC, folded";
        rows(&file::connect(&self.space.path, OpenFlags::SQLITE_OPEN_READ_ONLY)?, sql, [])
    }

    /// Reserves `name`, along with what was played before, each with its time.
    pub fn claim(
        &self,
        name: &str,
        key: &Token,
        earlier: Vec<(Outcome, u64)>,
        attempt: Option<(Day, AttemptRow)>,
        payer: Payer,
        now: u64,
    ) -> Result<PlayerId> {
        let player = (name.to_owned(), name::key(name), key.digest(), now);

        let bytes = KEYED_ROW_BYTES
            + RESULT_BYTES * earlier.len()
            + attempt.as_ref().map_or(0, |(_, row)| row.bytes());
        self.shares.result_bytes.spend(payer, bytes)?;
        let change = move |db: &rusqlite::Transaction| {
            db.execute(
                "INSERT INTO players (name, folded, key_hash, claimed_at) VALUES (?, ?, ?, ?)",
                player,
            )?;
            let id = PlayerId(db.last_insert_rowid());
            earlier
                .iter()
                .try_for_each(|(outcome, when)| results::insert(db, id, outcome, *when))?;
            attempt.map(|(day, row)| row.store(db, Occasion::Daily(id, day))).transpose()?;
            Ok(id)
        };
        let (claimed, key) = (self.add((Need::Ordinary, bytes), change), key.digest());
        self.secure_key(claimed, "DELETE FROM players WHERE key_hash = ?", [key])
    }

    /// The player, and the name as it was claimed, if the key is right.
    pub fn log_in(&self, name: &str, key: &Token) -> Result<Option<(PlayerId, String)>> {
        let sql = "SELECT id, name FROM players WHERE folded = ? AND key_hash = ?";
        let found: Vec<(i64, String)> =
            self.read(&self.names, |db| rows(db, sql, (name::key(name), key.digest())))?;
        Ok(found.into_iter().next().map(|(id, name)| (PlayerId(id), name)))
    }

    pub fn replace_key(&self, PlayerId(id): PlayerId, key: &Token) -> Result<()> {
        self.replace_hash("players", "key_hash", id, key)
    }

    /// Fails as for a removed name if there is no such row.
    pub(super) fn replace_hash(
        &self,
        table: &str,
        column: &str,
        id: i64,
        key: &Token,
    ) -> Result<()> {
        let sql = format!("SELECT {column} FROM {table} WHERE id = ? AND {column} != zeroblob(32)");
        let old: TokenDigest =
            self.read(&self.names, |db| db.query_row(&sql, [id], |row| row.get(0)))?;
        let (sql, new) =
            (format!("UPDATE {table} SET {column} = ? WHERE id = ? RETURNING id"), key.digest());
        let replaced =
            self.writer.write(move |db| db.query_row(&sql, (new, id), |_| Ok(()))).wait();
        let undo = format!("UPDATE {table} SET {column} = ? WHERE {column} = ?");
        self.secure_key(replaced, &undo, [old, new])
    }

    /// Removes the name and all its results, from the write-ahead log too.
    pub fn erase(&self, player: PlayerId) -> Result<()> {
        while !self
            .writer
            .write(move |db| delete_some(db, player, limits::RESULTS_DELETED_AT_ONCE))
            .wait()?
        {}
        self.settle();
        Ok(())
    }
}

/// One short step in removing a name. Answers whether it is gone.
pub fn delete_some(db: &Connection, PlayerId(id): PlayerId, most: usize) -> rusqlite::Result<bool> {
    let sql = "DELETE FROM results WHERE id IN (SELECT id FROM results WHERE player = ? LIMIT ?)";
    if db.execute(sql, (id, most))? == most {
        return Ok(false);
    }
    // The operator's tasks also work on a file from before there were bans.
    if db.table_exists(None, "bans")? {
        let sql = "UPDATE bans SET name = NULL WHERE name = (SELECT name FROM players WHERE id = ?) COLLATE NOCASE";
        db.execute(sql, [id])?;
    }
    // Whoever set a puzzle still sees that an attempt was made, or erasing would buy a second go.
    if db.table_exists(None, "entrants")? {
        let sql = "UPDATE puzzle_attempts SET board = ''
                   WHERE entrant IN (SELECT id FROM entrants WHERE player = ?)";
        db.execute(sql, [id])?;
        let sql = "UPDATE entrants SET (name, folded) = (format('(erased-%d)', id), format('(erased-%d)', id)),
                                       ticket_hash = zeroblob(32), player = NULL WHERE player = ?";
        db.execute(sql, [id])?;
    }
    db.execute("DELETE FROM players WHERE id = ?", [id]).map(|_| true)
}
