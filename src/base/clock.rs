//! The time, which is passed in so that tests can set it.

use std::time::{Duration, Instant, SystemTime};

#[derive(Debug, Clone, Copy)]
pub struct Now {
    pub instant: Instant,
    pub unix_seconds: u64,
}

impl Now {
    pub fn after(self, time: Duration) -> Self {
        Self { instant: self.instant + time, unix_seconds: self.unix_seconds + time.as_secs() }
    }

    pub fn read_clock() -> Self {
        let since_1970 = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
        Self { instant: Instant::now(), unix_seconds: since_1970.as_secs() }
    }
}
