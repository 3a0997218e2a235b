//! Names, results, leaderboards, puzzles and the games that are going on, in one SQLite file.
//!
//! One thread does all the writing, in order. Reading has connections of its own, so a locked or
//! slow disk delays nothing but saves.

mod archive;
mod attempts;
mod bans;
mod batch;
mod daily;
mod file;
mod health;
mod keeping;
mod leaderboards;
mod looks;
mod names;
mod pending;
mod puzzles;
mod results;
mod shares;
mod space;
mod sync;
#[cfg(test)]
mod tests;
mod unsaved;
mod writer;

pub use crate::base::clock::Day;
pub use archive::Archive;
pub use attempts::{AttemptRow, Occasion};
pub use bans::Ban;
pub use batch::Batch;
pub use file::OpenError;
pub use health::{Error, Result};
pub use keeping::Table;
pub use leaderboards::{DailyWin, Leaderboard, OwnPlace, Ranking};
pub use puzzles::{Entering, Entrant, EntrantId, ListedPuzzle, PuzzleRow, Unplaced};
pub use results::{Stats, Streak, Tally};
pub use shares::{KEYED_ROW_BYTES, Payer};
pub use space::Need;

use crate::base::limits;
use crate::base::token::TokenDigest;
use health::Health;
use parking_lot::{Mutex, RwLock};
use rusqlite::{Connection, OpenFlags, ToSql, Transaction};
use serde::{Deserialize, Serialize};
use shares::Shares;
use space::Space;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;
use sync::Syncer;
use writer::Writer;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct PlayerId(i64);

pub struct Records {
    pub shares: Shares,
    space: Arc<Space>,
    writer: Writer,
    unsaved: Arc<Mutex<unsaved::Unsaved>>,
    keeper: RwLock<Option<keeping::Keeper>>,
    /// Each greeting looks a name up, and must not queue behind a leaderboard.
    names: Mutex<Connection>,
    listings: Mutex<Connection>,
    looks: Mutex<looks::Looks>,
    health: Arc<Health>,
}

impl Records {
    pub fn open(folder: &Path, most_bytes: u64) -> std::result::Result<Self, OpenError> {
        let path = file::create(folder)?;
        let is_small = path.metadata().is_ok_and(|file| file.len() <= limits::CHECKED_AT_START);
        let connection = file::open(&path, file::Purpose::Serving { thorough: is_small })?;
        if is_small {
            // If it fails, the next removal tries again.
            let _ = space::make_shrinkable(&connection);
        }
        space::create_spare(&path);
        let reader = || {
            let reader = file::connect(&path, OpenFlags::SQLITE_OPEN_READ_ONLY)?;
            // This opens its descriptors now, while there are some to be had.
            reader.query_row("SELECT count(*) FROM sqlite_schema", [], |_| Ok(()))?;
            reader.busy_timeout(Duration::ZERO)?;
            Ok(Mutex::new(reader))
        };
        let reader =
            || reader().map_err(|error: rusqlite::Error| OpenError::unwritable(&path, error));
        let health: Arc<Health> = Arc::default();
        let (names, listings) = (reader()?, reader()?);
        let writer = Syncer::start(&path, health.clone())
            .and_then(|syncer| Writer::start(connection, health.clone(), syncer))
            .map_err(|error| OpenError::unwritable(&path, error))?;
        let records = Self {
            space: Arc::new(Space { path: path.clone(), most_bytes }),
            shares: Shares::of(most_bytes),
            writer,
            names,
            listings,
            health,
            unsaved: Arc::default(),
            keeper: RwLock::default(),
            looks: Mutex::default(),
        };
        if !is_small {
            let (health, file) = (records.health.clone(), path.clone());
            std::thread::Builder::new()
                .spawn(move || health.check(file))
                .map_err(|error| OpenError::unwritable(&path, error))?;
        }
        Ok(records)
    }

    /// Waits for all earlier writes, and moves them from the log into the file itself.
    pub fn settle(&self) {
        self.store_unsaved_now();
        let checkpoint = |db: &mut Connection, _| {
            file::checkpoint(db);
            Ok(())
        };
        let _ = self.writer.run(limits::SHUTDOWN_GRACE, checkpoint).wait();
    }

    /// The file's size and its bound.
    pub fn bytes(&self) -> (u64, u64) {
        (self.space.path.metadata().map_or(0, |file| file.len()), self.space.most_bytes)
    }

    /// Whether an answer to a puzzle would be kept. One that was let through always is.
    pub fn has_room_for_answers(&self) -> Result<()> {
        const PAGE_BYTES: usize = 4096;
        // Where the records cannot be read, play goes on.
        let gauge = self.read(&self.names, |db| self.space.gauge(db));
        let is_full = gauge.is_ok_and(|mut it| !it.take(Need::Answer, PAGE_BYTES));
        if is_full { Err(self.health.full()) } else { Ok(()) }
    }

    /// A write that players cause, and that makes the file grow by about so many bytes.
    fn add<T: Send + 'static>(
        &self,
        (need, bytes): (Need, usize),
        change: impl FnOnce(&Transaction) -> rusqlite::Result<T> + Send + 'static,
    ) -> Result<T> {
        let space = self.space.clone();
        let if_it_fits = move |db: &Transaction| match space.gauge(db)?.take(need, bytes) {
            true => change(db).and_then(|value| space.check_disk().map(|()| Some(value))),
            false => Ok(None),
        };
        self.writer.write(if_it_fits).wait()?.ok_or_else(|| self.health.full())
    }

    /// For a write whose key is about to be shown: it must outlast a power cut. If that is not
    /// certain in time, the key is never shown and would lock its owner out, so `undo` is run.
    fn secure_key<T, const N: usize>(
        &self,
        written: Result<T>,
        undo: &str,
        hashes: [TokenDigest; N],
    ) -> Result<T> {
        let synced = written.and_then(|value| self.writer.syncer.now().map(|()| value));
        if matches!(synced, Err(Error::Unavailable)) {
            self.execute_later(undo, hashes);
        }
        synced
    }

    /// For a statement whose outcome nobody needs.
    fn execute_later<const N: usize>(&self, sql: &str, values: [impl ToSql + Send + 'static; N]) {
        let sql = sql.to_owned();
        self.writer.later(move |commit| {
            _ = commit(&mut |db| db.execute(&sql, rusqlite::params_from_iter(&values)).map(drop));
        });
    }

    fn read<T>(
        &self,
        from: &Mutex<Connection>,
        query: impl FnOnce(&Connection) -> rusqlite::Result<T>,
    ) -> Result<T> {
        // If the disk hangs, only the reader who has the connection hangs with it.
        let db = from.try_lock_for(limits::SAVE_PATIENCE).ok_or(Error::Unavailable)?;
        query(&db).map_err(|error| self.health.judge(&error))
    }
}

fn rows<T>(
    connection: &Connection,
    sql: &str,
    parameters: impl rusqlite::Params,
) -> rusqlite::Result<Vec<T>>
where
    T: for<'a> TryFrom<&'a rusqlite::Row<'a>, Error = rusqlite::Error>,
{
    connection.prepare_cached(sql)?.query_map(parameters, |row| T::try_from(row))?.collect()
}
