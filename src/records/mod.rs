//! Names, results and leaderboards, in one SQLite file.
//!
//! One thread does all the writing, in order. Reading has connections of its own, so a locked or
//! slow disk delays nothing but saves.

mod daily;
mod file;
mod health;
mod names;
mod operator;
mod results;
#[cfg(test)]
mod tests;

pub use daily::{Attempt, Day};
pub use file::OpenError;
pub use health::{Error, Result};
pub use operator::Archive;
pub use results::{Ranking, Stats, Tally};

use crate::base::limits;
use health::Health;
use parking_lot::Mutex;
use rusqlite::{Connection, OpenFlags, Transaction, TransactionBehavior};
use std::path::Path;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct PlayerId(i64);

type Job = Box<dyn FnOnce(&mut Connection) + Send>;

pub struct Records {
    writer: mpsc::Sender<Job>,
    /// Each greeting looks a name up, and must not queue behind a report.
    names: Mutex<Connection>,
    reports: Mutex<Connection>,
    health: Arc<Health>,
}

impl Records {
    pub fn open(folder: &Path) -> std::result::Result<Self, OpenError> {
        let path = file::create(folder)?;
        let is_small = path.metadata().is_ok_and(|file| file.len() <= limits::CHECKED_AT_START);
        let mut connection = file::open(&path, is_small)?;
        let reader = || {
            let reader = file::connect(&path, OpenFlags::SQLITE_OPEN_READ_ONLY)?;
            // This opens its descriptors now, while there are some to be had.
            reader.query_row("SELECT count(*) FROM sqlite_schema", [], |_| Ok(()))?;
            reader.busy_timeout(Duration::ZERO)?;
            Ok(Mutex::new(reader))
        };
        let reader =
            || reader().map_err(|error: rusqlite::Error| OpenError::unwritable(&path, error));
        let (writer, jobs) = mpsc::channel::<Job>();
        let records = Self { writer, names: reader()?, reports: reader()?, health: Arc::default() };

        let thread = || std::thread::Builder::new().name("records".to_owned());
        thread()
            .spawn(move || jobs.iter().for_each(|job| job(&mut connection)))
            .map_err(|error| OpenError::unwritable(&path, error))?;
        if !is_small {
            let (health, file) = (records.health.clone(), path.clone());
            thread()
                .spawn(move || health.check(file))
                .map_err(|error| OpenError::unwritable(&path, error))?;
        }
        Ok(records)
    }

    /// Waits for all earlier writes, and moves them from the log into the file itself.
    pub fn settle(&self) {
        wait_for(|done| {
            let _ = self.writer.send(Box::new(|connection| {
                let _ = connection.busy_timeout(Duration::from_millis(100));
                done(
                    connection
                        .execute_batch("PRAGMA wal_checkpoint(TRUNCATE)")
                        .map_err(|_| Error::Unavailable),
                );
            }));
        })
        .ok();
    }

    /// Returns at once. `then` runs on the writer's thread, after the commit or the failure.
    fn write<T>(
        &self,
        change: impl FnOnce(&Transaction) -> rusqlite::Result<T> + Send + 'static,
        then: impl FnOnce(Result<T>) + Send + 'static,
    ) {
        // Counted from now, so that a queue behind a lock fails together and not one by one.
        let deadline = Instant::now() + limits::SAVE_PATIENCE;
        let health = self.health.clone();
        let _ = self.writer.send(Box::new(move |connection| {
            let commit = || {
                connection.busy_timeout(deadline.saturating_duration_since(Instant::now()))?;
                let transaction =
                    connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
                let value = change(&transaction)?;
                transaction.commit().map(|()| value)
            };
            then(match health.damaged.load(Relaxed) {
                true => Err(Error::Unavailable),
                false => commit().map_err(|error| health.judge(&error)),
            });
        }));
    }

    fn read<T>(
        &self,
        from: &Mutex<Connection>,
        query: impl FnOnce(&Connection) -> rusqlite::Result<T>,
    ) -> Result<T> {
        query(&from.lock()).map_err(|error| self.health.judge(&error))
    }
}

/// Turns a call that reports back later into one that waits.
pub fn wait_for<T: Send + 'static>(
    start: impl FnOnce(Box<dyn FnOnce(Result<T>) + Send>),
) -> Result<T> {
    let (sender, outcome) = mpsc::sync_channel(1);
    start(Box::new(move |result| drop(sender.send(result))));
    outcome.recv().unwrap_or(Err(Error::Unavailable))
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
