//! The few threads that do slow work for players, in lanes that take turns.

use crate::base::{limits, start_thread};
use crate::process;
use crate::visit::{Job, Lane, Workers};
use parking_lot::{Condvar, Mutex};
use std::collections::{HashMap, VecDeque};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::thread;

/// It holds one job at most for each player and each bot.
#[derive(Default)]
struct Queue {
    turns: VecDeque<Lane>,
    lanes: HashMap<Lane, VecDeque<Job>>,
}

impl Queue {
    fn push(&mut self, lane: Lane, job: Job) {
        let jobs = self.lanes.entry(lane).or_default();
        if jobs.is_empty() {
            self.turns.push_back(lane);
        }
        jobs.push_back(job);
    }

    fn pop(&mut self) -> Option<Job> {
        let lane = self.turns.pop_front()?;
        let jobs = self.lanes.get_mut(&lane)?;
        let job = jobs.pop_front();
        if jobs.is_empty() {
            self.lanes.remove(&lane);
        } else {
            self.turns.push_back(lane);
        }
        job
    }
}

/// Starts a thread for every other core. They have the players' own priority, since they take
/// rooms' locks, and at a lower one any busy program would starve them.
pub fn start_workers() -> anyhow::Result<Workers> {
    let shared: Arc<(Mutex<Queue>, Condvar)> = Arc::default();
    let cores = thread::available_parallelism().map_or(1, usize::from);
    for _ in 0..(cores / 2).clamp(1, limits::WORKER_THREADS) {
        let shared = shared.clone();
        start_thread("hints", move || work(&shared.0, &shared.1))?;
    }
    Ok(Box::new(move |lane, job| {
        let (queue, filled) = &*shared;
        queue.lock().push(lane, job);
        filled.notify_one();
    }))
}

fn work(queue: &Mutex<Queue>, filled: &Condvar) {
    process::join_batch_class();
    loop {
        let mut queue = queue.lock();
        match queue.pop() {
            Some(job) => {
                drop(queue);
                let _ = catch_unwind(AssertUnwindSafe(job));
            }
            None => filled.wait(&mut queue),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::net::IpAddr;

    #[test]
    fn lanes_take_turns() {
        let [crowd, other] = [1, 2].map(|last| IpAddr::from([192, 0, 2, last]).into());
        let (mut queue, done) = (Queue::default(), Arc::new(Mutex::new(String::new())));
        for (lane, marks) in
            [(Lane::Hints(crowd), "abcd"), (Lane::Bots(crowd), "123"), (Lane::Hints(other), "X")]
        {
            for mark in marks.chars() {
                let done = done.clone();
                queue.push(lane, Box::new(move || done.lock().push(mark)));
            }
        }
        while let Some(job) = queue.pop() {
            job();
        }
        assert_eq!(*done.lock(), "a1Xb2c3d");
        assert!(queue.lanes.is_empty());
    }
}
