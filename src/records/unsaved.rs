//! What waits for the writer, and what it could not store.

use super::pending::Pending;
use super::{Batch, Records, Result};
use crate::base::limits;
use crate::base::recurring::RecurringTrouble;
use std::time::Instant;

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
