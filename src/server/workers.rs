//! The few threads that work out hints, so that a crowd asking cannot slow anyone's guesses.

use super::scheduling::{self, Class};
use crate::app::services::{Job, Workers};
use crate::base::limits;
use anyhow::Context;
use async_std::channel;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::thread;

/// Starts a thread for every other core. Jobs run in the order in which they come.
pub fn start() -> anyhow::Result<Workers> {
    let (queue, jobs) = channel::unbounded::<Job>();
    let cores = thread::available_parallelism().map_or(1, usize::from);
    for _ in 0..(cores / 2).clamp(1, limits::WORKER_THREADS) {
        let jobs = jobs.clone();
        let work = move || {
            scheduling::join(Class::Background);
            while let Ok(job) = jobs.recv_blocking() {
                let _ = catch_unwind(AssertUnwindSafe(job));
            }
        };
        thread::Builder::new()
            .name("hints".to_owned())
            .spawn(work)
            .context("cannot start a thread")?;
    }
    Ok(Box::new(move |job| drop(queue.try_send(job))))
}
