//! All that waits for the writer goes in one transaction, so a round's results and the room or
//! visit that they came from are stored together or not at all.

use super::attempts::{self, AttemptRow, Occasion, is_of_removed_name};
use super::health::Health;
use super::keeping::Table;
use super::pending::{Pending, Promise};
use super::space::Space;
use super::writer::Commit;
use super::{Error, PlayerId, Result, results};
use crate::base::clock::Uptime;
use crate::base::limits;
use crate::game::Outcome;
use rusqlite::Transaction;
use serde::Serialize;
use std::collections::HashMap;

/// It runs on the writer's thread, and not at all if a newer row replaces this one.
type Encode = Box<dyn Fn() -> String + Send>;
/// With its Unix time.
type TimedResult = (PlayerId, Outcome, u64);

#[derive(Default)]
pub struct Batch {
    /// `None` deletes the row.
    pub(super) rows: HashMap<(Table, String), Option<Encode>>,
    pub(super) attempts: HashMap<Occasion, AttemptRow>,
    pub(super) waiters: Vec<(Promise, Option<TimedResult>)>,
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

    pub(super) fn is_empty(&self) -> bool {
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
    pub(super) fn commit(
        mut self,
        commit: &mut Commit,
        space: &Space,
        health: &Health,
    ) -> Option<Self> {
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
