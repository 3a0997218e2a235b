//! Gets commits onto the disk itself, so that they outlast a power cut.
//!
//! SQLite could sync each one, but every save would then queue behind the disk. This thread syncs
//! the write-ahead log for many at once, and only a new key waits for it.

use super::health::{Health, Result};
use super::pending::Promise;
use crate::base::limits;
use std::fs::File;
use std::path::Path;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::{Arc, mpsc};
use std::time::Instant;
use std::{io, thread};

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
