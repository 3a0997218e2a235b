//! The wait for the disk, which always ends.

use super::health::{Error, Result};
use crate::base::limits;
use std::sync::mpsc;
use std::time::{Duration, Instant};

pub const TIME_TO_COMMIT: Duration = Duration::from_millis(100);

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
