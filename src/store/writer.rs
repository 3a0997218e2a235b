//! The thread that does all the writing, the wait for it, which always ends, and the sync after it.

use super::{Error, Health, Result, file, space};
use crate::base::limits;
use rusqlite::{Connection, Transaction, TransactionBehavior, ffi};
use std::fs::File;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::{Relaxed, SeqCst};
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

const TIME_TO_COMMIT: Duration = Duration::from_millis(100);

/// A job that has been queued.
#[must_use]
pub struct Pending<T> {
    pub(super) outcome: mpsc::Receiver<Result<T>>,
    pub(super) deadline: Instant,
}

impl Pending<()> {
    pub fn refused(why: Error) -> Self {
        let (promise, pending) = Promise::new();
        promise.keep(Err(why));
        pending
    }
}

impl<T> Pending<T> {
    pub fn wait(self) -> Result<T> {
        let left = self.deadline.saturating_duration_since(Instant::now());
        self.outcome.recv_timeout(left).unwrap_or(Err(Error::Unavailable))
    }
}

/// The writer's end of a [`Pending`] that a job shares with others.
pub struct Promise {
    done: mpsc::SyncSender<Result<()>>,
    deadline: Instant,
}

impl Promise {
    pub fn new() -> (Self, Pending<()>) {
        let (done, outcome) = mpsc::sync_channel(1);
        let deadline = Instant::now() + limits::SAVE_PATIENCE;
        (Self { done, deadline }, Pending { outcome, deadline })
    }

    pub fn is_late(&self) -> bool {
        Instant::now() + TIME_TO_COMMIT >= self.deadline
    }

    pub fn keep(self, outcome: Result<()>) {
        let _ = self.done.send(outcome);
    }
}

// SQLite could sync each one, but every save would then queue behind the disk. This thread syncs
// the write-ahead log for many at once, and only a new key waits for it.

#[derive(Clone)]
pub struct Syncer {
    /// Each with whoever waits for it.
    wishes: mpsc::SyncSender<Option<Promise>>,
    /// So that a run of commits wakes the thread once.
    is_due: Arc<AtomicBool>,
}

impl Syncer {
    /// The file must be open. SQLite has no lock on its log, so another descriptor does no harm.
    pub fn start(path: &Path, health: Arc<Health>) -> io::Result<Self> {
        // If the file is a link, the log is beside what it leads to.
        let mut log = path.canonicalize()?.into_os_string();
        log.push("-wal");
        let log = File::open(log)?;
        let (wishes, wished) = mpsc::sync_channel(limits::WAITING_SAVES);
        let syncer = Self { wishes, is_due: Arc::default() };
        let is_due = syncer.is_due.clone();
        let work = move || keep_syncing(&log, &wished, &is_due, &health);
        thread::Builder::new().name("sync".to_owned()).spawn(work).map(|_| syncer)
    }

    pub fn soon(&self) {
        if !self.is_due.swap(true, SeqCst) {
            let _ = self.wishes.try_send(None);
        }
    }

    /// Waits until all that has been committed is safe, but not for long.
    pub fn now(&self) -> Result<()> {
        let (promise, pending) = Promise::new();
        let _ = self.wishes.try_send(Some(promise));
        pending.wait()
    }
}

fn keep_syncing(
    log: &File,
    wishes: &mpsc::Receiver<Option<Promise>>,
    is_due: &AtomicBool,
    health: &Health,
) {
    let mut rested = Instant::now();
    while let Ok(first) = wishes.recv() {
        let rest = rested.saturating_duration_since(Instant::now());
        let mut waiting = Vec::from_iter(first.or_else(|| wishes.recv_timeout(rest).ok()?));
        waiting.extend(wishes.try_iter().flatten());
        is_due.store(false, SeqCst);
        rested = Instant::now() + limits::SYNC_EVERY;
        let synced = log.sync_data().map_err(|error| health.fail(error));
        for promise in waiting {
            promise.keep(synced);
        }
    }
}
