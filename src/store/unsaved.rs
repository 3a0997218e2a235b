//! What waits for the writer, and what it could not store.

use super::batch::{Attempts, Stored};
use super::writer::Pending;
use super::{AttemptRow, Batch, Occasion, Records, Result, Table};
use crate::base::{RecurringTrouble, limits};
use std::collections::HashSet;
use std::sync::Arc;
use std::time::Instant;

#[derive(Default)]
pub struct Unsaved {
    pub(super) batch: Batch,
    /// Of the batch that the writer has taken.
    being_written: Arc<Attempts>,
    /// Their latest state had no room.
    rooms_left_out: HashSet<String>,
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

    fn finish(&mut self, batch: &mut Batch, stored: Option<Stored>) {
        self.being_written = Arc::default();
        self.busy_since = self.is_queued.then(Instant::now);
        self.failed = stored.is_none().then(Instant::now);
        if let Some(Stored { rooms_left_out, .. }) = stored {
            self.rooms_left_out
                .retain(|code| !batch.rows.contains_key(&(Table::Rooms, code.clone())));
            if !rooms_left_out.is_empty() {
                self.trouble.log(log::Level::Error, "event=rooms-not-saved");
            }
            return self.rooms_left_out.extend(rooms_left_out);
        }
        // What has come meanwhile goes on top.
        let newer = std::mem::replace(&mut self.batch, std::mem::take(batch));
        self.batch.rows.extend(newer.rows);
        for (occasion, row) in Arc::unwrap_or_clone(newer.attempts) {
            let _ = self.batch.add_attempt(occasion, row);
        }
        (self.batch.waiters, self.batch.uptime) =
            (newer.waiters, self.batch.uptime.max(newer.uptime));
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

    /// Whether a restart would bring the room back as it was last saved.
    pub fn is_keeping_room(&self, code: &str) -> bool {
        let waiting = self.unsaved.lock();
        !waiting.is_failing() && !waiting.rooms_left_out.contains(code)
    }

    /// The latest that has yet to reach the file.
    pub(super) fn waiting_attempt(&self, occasion: Occasion) -> Option<AttemptRow> {
        let waiting = self.unsaved.lock();
        waiting.batch.attempts.get(&occasion).or(waiting.being_written.get(&occasion)).cloned()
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
            let mut batch = std::mem::take(&mut waiting.batch);
            (waiting.is_queued, waiting.being_written) = (false, batch.attempts.clone());
            drop(waiting);
            let stored = batch.commit(commit, &space, &health);
            unsaved.lock().finish(&mut batch, stored);
        });
    }

    /// A last try at all that is waiting.
    pub(super) fn store_unsaved_now(&self) {
        self.unsaved.lock().failed = None;
        self.store_unsaved();
    }

    pub(super) fn warn_of_unsaved(&self) {
        let waiting = self.unsaved.lock();
        if waiting.busy_since.is_some()
            || waiting.failed.is_some()
            || !waiting.rooms_left_out.is_empty()
        {
            waiting.trouble.log(log::Level::Error, "event=rooms-not-saved");
        }
    }
}
