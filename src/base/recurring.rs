//! A brake for warnings that could flood the log.

use crate::base::limits;
use parking_lot::Mutex;
use std::fmt::Display;
use std::time::Instant;

/// Logs one kind of trouble at most once in a while, with how often it has happened in all.
#[derive(Default)]
pub struct RecurringTrouble(Mutex<(Option<Instant>, u64)>);

impl RecurringTrouble {
    pub fn log(&self, level: log::Level, message: impl Display) {
        let (logged, total) = &mut *self.0.lock();
        *total += 1;
        if logged.is_none_or(|when| when.elapsed() >= limits::REPEATED_WARNING) {
            *logged = Some(Instant::now());
            log::log!(level, "{message} total={total}");
        }
    }

    pub fn total(&self) -> u64 {
        self.0.lock().1
    }
}
