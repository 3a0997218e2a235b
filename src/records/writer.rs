//! The thread that does all the writing, in order.

use super::health::{Error, Health, Result};
use super::pending::{Pending, TIME_TO_COMMIT};
use super::sync::Syncer;
use super::{file, space};
use crate::base::limits;
use rusqlite::{Connection, Transaction, TransactionBehavior, ffi};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};
use std::{io, thread};

type Job<State> = Box<dyn FnOnce(&mut State) + Send>;

type Change<'a> = dyn FnMut(&Transaction) -> rusqlite::Result<()> + 'a;
pub type Commit<'a> = dyn FnMut(&mut Change) -> Result<()> + 'a;

pub struct Writer {
    jobs: mpsc::SyncSender<Job<Connection>>,
    /// Waits on behalf of rooms. The writer cannot, since it may be the one that hangs.
    messenger: mpsc::SyncSender<Job<()>>,
    health: Arc<Health>,
    pub syncer: Syncer,
}

impl Writer {
    pub fn start(connection: Connection, health: Arc<Health>, syncer: Syncer) -> io::Result<Self> {
        Ok(Self {
            jobs: spawn("records", connection)?,
            messenger: spawn("saved", ())?,
            health,
            syncer,
        })
    }

    /// The job is given the time that is left, and is dropped if its waiter has given up by then.
    pub fn run<T: Send + 'static>(
        &self,
        patience: Duration,
        job: impl FnOnce(&mut Connection, Duration) -> Result<T> + Send + 'static,
    ) -> Pending<T> {
        let (done, outcome) = mpsc::sync_channel(1);
        // Counted from now, so that a queue behind a lock fails together and not one by one.
        let deadline = Instant::now() + patience;
        self.queue(move |db| {
            if let Some(left) = deadline.checked_duration_since(Instant::now()) {
                let _ = done.send(job(db, left));
            }
        });
        Pending { outcome, deadline }
    }

    pub fn write<T: Send + 'static>(
        &self,
        change: impl FnOnce(&Transaction) -> rusqlite::Result<T> + Send + 'static,
    ) -> Pending<T> {
        let health = self.health.clone();
        let latest = Instant::now() + limits::SAVE_PATIENCE - TIME_TO_COMMIT;
        // A lock that comes at the last moment is too late: the player is told that nothing was saved.
        let in_time = move |db: &Transaction| match Instant::now() < latest {
            true => change(db),
            false => Err(rusqlite::Error::SqliteFailure(ffi::Error::new(ffi::SQLITE_BUSY), None)),
        };
        self.run(limits::SAVE_PATIENCE, move |db, left| commit(db, left, &health, in_time))
    }

    /// Nobody waits for this job, so it runs however late. Answers whether it was queued.
    pub fn later(&self, job: impl FnOnce(&mut Commit) + Send + 'static) -> bool {
        // It waits for a lock only as long as the jobs behind it do.
        let (health, deadline) = (self.health.clone(), Instant::now() + limits::SAVE_PATIENCE);
        self.queue(move |db| {
            let left = || deadline.saturating_duration_since(Instant::now());
            job(&mut |change| commit(db, left(), &health, change));
        })
    }

    /// Never blocks, and always calls `then`, in the order in which it was asked to.
    pub fn when_done(
        &self,
        pending: Pending<()>,
        then: impl Fn(Result<()>) + Send + Sync + 'static,
    ) {
        let then = Arc::new(then);
        let later = then.clone();
        if self.messenger.try_send(Box::new(move |()| later(pending.wait()))).is_err() {
            then(Err(Error::Unavailable));
        }
    }

    fn queue(&self, job: impl FnOnce(&mut Connection) + Send + 'static) -> bool {
        let syncer = self.syncer.clone();
        let job = move |db: &mut Connection| {
            job(db);
            syncer.soon();
        };
        self.jobs.try_send(Box::new(job)).is_ok()
    }
}

fn commit<T>(
    db: &mut Connection,
    patience: Duration,
    health: &Health,
    change: impl FnOnce(&Transaction) -> rusqlite::Result<T>,
) -> Result<T> {
    if health.damaged.load(Relaxed) {
        return Err(Error::Unavailable);
    }
    let transact = || {
        db.busy_timeout(patience)?;
        let transaction = db.transaction_with_behavior(TransactionBehavior::Immediate)?;
        let value = change(&transaction)?;
        transaction.commit().map(|()| value)
    };
    let outcome = transact();
    if outcome.as_ref().is_err_and(space::is_full) {
        // The log may be what takes the room.
        file::checkpoint(db);
    }
    outcome.map_err(|error| health.judge(&error))
}

/// A panic costs one job.
fn spawn<State: Send + 'static>(
    name: &str,
    mut state: State,
) -> io::Result<mpsc::SyncSender<Job<State>>> {
    let (queue, jobs) = mpsc::sync_channel::<Job<State>>(limits::WAITING_SAVES);
    thread::Builder::new().name(name.to_owned()).spawn(move || {
        for job in jobs {
            let _ = catch_unwind(AssertUnwindSafe(|| job(&mut state)));
        }
    })?;
    Ok(queue)
}
