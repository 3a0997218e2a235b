//! All that waits for the writer goes in one transaction, so a round's results and the room or
//! visit that they came from are stored together or not at all.

use super::attempts::{self, AttemptRow, Occasion, is_of_removed_name};
use super::health::Health;
use super::keeping::Table;
use super::pending::{Pending, Promise};
use super::space::Space;
use super::writer::Commit;
use super::{Error, PlayerId, Records, Result, results};
use crate::base::clock::Uptime;
use crate::base::limits;
use crate::base::recurring::RecurringTrouble;
use crate::game::Outcome;
use rusqlite::Transaction;
use serde::Serialize;
use std::collections::HashMap;
use std::time::Instant;

/// It runs on the writer's thread, and not at all if a newer row replaces this one.
type Encode = Box<dyn Fn() -> String + Send>;
/// With its Unix time.
type TimedResult = (PlayerId, Outcome, u64);

#[derive(Default)]
pub struct Batch {
    /// `None` deletes the row.
    rows: HashMap<(Table, String), Option<Encode>>,
    pub(super) attempts: HashMap<Occasion, AttemptRow>,
    waiters: Vec<(Promise, Option<TimedResult>)>,
    pub(super) uptime: Option<Uptime>,
}

impl Batch {
    pub fn put(&mut self, table: Table, key: impl ToString, row: impl Serialize + Send + 'static) {
        let encode = move || serde_json::to_string(&row).expect("its maps have plain keys");
        self.rows.insert((table, key.to_string()), Some(Box::new(encode)));
    }

    pub fn delete(&mut self, table: Table, key: impl ToString) {
        self.rows.insert((table, key.to_string()), None);
    }

    pub fn add_attempt(&mut self, occasion: Occasion, row: AttemptRow) {
        if self.attempts.len() < limits::WAITING_SAVES {
            self.attempts.insert(occasion, row);
        }
    }

    /// A result that is too late is dropped, since its player has been told so.
    pub fn add_result(&mut self, player: PlayerId, outcome: Outcome, now: u64) -> Pending<()> {
        self.add_waiter(Some((player, outcome, now)))
    }

    pub fn committed(&mut self) -> Pending<()> {
        self.add_waiter(None)
    }

    fn add_waiter(&mut self, result: Option<(PlayerId, Outcome, u64)>) -> Pending<()> {
        let (promise, pending) = Promise::new();
        if self.waiters.len() < limits::WAITING_SAVES {
            self.waiters.push((promise, result));
        }
        pending
    }

    fn is_empty(&self) -> bool {
        self.rows.is_empty()
            && self.attempts.is_empty()
            && self.waiters.is_empty()
            && self.uptime.is_none()
    }

    fn store_deletions(&self, db: &Transaction) -> rusqlite::Result<()> {
        for ((table, key), _) in self.rows.iter().filter(|(_, row)| row.is_none()) {
            db.prepare_cached(&format!("DELETE FROM {table} WHERE key = ?"))?.execute([key])?;
        }
        Ok(())
    }

    /// Leaves in `verdicts` what each waiter is to be told.
    fn store(
        &self,
        db: &Transaction,
        health: &Health,
        verdicts: &mut Vec<Result<()>>,
    ) -> rusqlite::Result<()> {
        self.store_deletions(db)?;
        for ((table, key), encode) in &self.rows {
            let Some(encode) = encode else { continue };
            let sql =
                format!("INSERT INTO {table} VALUES (?1, ?2) ON CONFLICT DO UPDATE SET json = ?2");
            db.prepare_cached(&sql)?.execute((key, encode()))?;
        }
        if let Some(Uptime(now)) = self.uptime {
            let sql = "UPDATE uptime SET milliseconds = max(milliseconds, ?)";
            db.prepare_cached(sql)?.execute([now])?;
        }
        attempts::store_all(db, &self.attempts)?;
        for (promise, result) in &self.waiters {
            verdicts.push(match result {
                None => Ok(()),
                Some(_) if promise.is_late() => Err(Error::Unavailable),
                Some((player, outcome, now)) => match results::insert(db, *player, outcome, *now) {
                    Err(error) if is_of_removed_name(&error) => Err(health.judge(&error)),
                    stored => Ok(stored?),
                },
            });
        }
        Ok(())
    }

    /// Answers what is to be tried again.
    fn commit(mut self, commit: &mut Commit, space: &Space, health: &Health) -> Option<Self> {
        let mut verdicts = Vec::new();
        let stored =
            commit(&mut |db| self.store(db, health, &mut verdicts).and_then(|()| space.check(db)));
        let mut verdicts = verdicts.into_iter();
        for (promise, _) in std::mem::take(&mut self.waiters) {
            promise.keep(stored.and(verdicts.next().unwrap_or(Err(Error::Unavailable))));
        }
        stored.err()?;
        // What has ended must go even from records that are full.
        if self.rows.values().any(Option::is_none)
            && commit(&mut |db| self.store_deletions(db)).is_ok()
        {
            self.rows.retain(|_, row| row.is_some());
        }
        Some(self)
    }
}

#[derive(Default)]
pub struct Unsaved {
    pub(super) batch: Batch,
    is_queued: bool,
    /// The server is stopping, and nothing may follow the last picture of its rooms.
    pub(super) is_closed: bool,
    /// Since when the writer has owed a batch.
    busy_since: Option<Instant>,
    /// When the last batch failed, if it did.
    failed: Option<Instant>,
    trouble: RecurringTrouble,
}

impl Unsaved {
    fn is_failing(&self) -> bool {
        self.failed.is_some()
            || self.busy_since.is_some_and(|it| it.elapsed() > limits::SAVE_PATIENCE)
    }

    fn warn(&self) {
        if !self.batch.rows.is_empty() {
            self.trouble.log(log::Level::Error, "event=rooms-not-saved");
        }
    }

    fn finish(&mut self, failed: Option<Batch>) {
        self.busy_since = self.is_queued.then(Instant::now);
        self.failed = failed.is_some().then(Instant::now);
        let Some(Batch { mut rows, mut attempts, uptime, .. }) = failed else { return };
        rows.extend(self.batch.rows.drain());
        attempts.extend(self.batch.attempts.drain());
        (self.batch.rows, self.batch.attempts) = (rows, attempts);
        self.batch.uptime = self.batch.uptime.max(uptime);
        self.warn();
    }
}

impl Records {
    /// Never waits. Nothing else comes between the changes that `fill` makes.
    pub fn save<T>(&self, fill: impl FnOnce(&mut Batch) -> T) -> T {
        let mut waiting = self.unsaved.lock();
        if waiting.is_closed {
            return fill(&mut Batch::default());
        }
        let filled = fill(&mut waiting.batch);
        drop(waiting);
        self.store_unsaved();
        filled
    }

    /// Returns at once. `then` is told within the time that `pending` would have waited.
    pub fn when_saved(
        &self,
        pending: Pending<()>,
        then: impl Fn(Result<()>) + Send + Sync + 'static,
    ) {
        self.writer.when_done(pending, then);
    }

    /// While it is, nobody should wait for the disk who need not.
    pub fn is_failing(&self) -> bool {
        self.unsaved.lock().is_failing()
    }

    /// One job stores all that is waiting, so a crowd puts one job ahead of anyone else's.
    pub fn store_unsaved(&self) {
        let mut waiting = self.unsaved.lock();
        if waiting.is_failing() {
            waiting.warn();
        }
        let is_resting = waiting.batch.waiters.is_empty()
            && waiting.failed.is_some_and(|it| it.elapsed() < limits::SAVE_RETRY);
        if waiting.is_queued || is_resting || waiting.batch.is_empty() {
            return;
        }
        let (unsaved, space, health) =
            (self.unsaved.clone(), self.space.clone(), self.health.clone());
        waiting.busy_since.get_or_insert_with(Instant::now);
        waiting.is_queued = self.writer.later(move |commit| {
            let mut waiting = unsaved.lock();
            let batch = std::mem::take(&mut waiting.batch);
            waiting.is_queued = false;
            drop(waiting);
            let failed = batch.commit(commit, &space, &health);
            unsaved.lock().finish(failed);
        });
    }

    /// A last try at all that is waiting.
    pub(super) fn store_unsaved_now(&self) {
        self.unsaved.lock().failed = None;
        self.store_unsaved();
    }

    pub(super) fn warn_of_unsaved(&self) {
        let waiting = self.unsaved.lock();
        if waiting.busy_since.is_some() || waiting.failed.is_some() {
            waiting.trouble.log(log::Level::Error, "event=rooms-not-saved");
        }
    }
}
