//! Rooms, visits and reports, which one server keeps in the file for its next start.

use super::{Batch, Records, file, rows};
use crate::base::{Uptime, UptimeClock, limits};
use serde::de::DeserializeOwned;
use std::fmt;
use std::fs::{File, TryLockError};
use std::time::Instant;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Table {
    Rooms,
    Visits,
    GuestResults,
    Reports,
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Rooms => "rooms",
            Self::Visits => "visits",
            Self::GuestResults => "guest_results",
            Self::Reports => "reports",
        })
    }
}

/// The right to keep rooms in a folder. The system ends the lock when the process dies.
pub struct Keeper {
    _lock: File,
    clock: UptimeClock,
}

impl Records {
    /// The uptime goes on from where it stood. Fails if another server is keeping its rooms here.
    pub fn start_keeping(&self, now: Instant) -> anyhow::Result<UptimeClock> {
        let lock = file::owner_only().create(true).open(self.space.path.with_extension("lock"))?;
        lock.try_lock().map_err(|error| match error {
            TryLockError::WouldBlock => {
                anyhow::anyhow!("another server keeps its own in the state folder")
            }
            TryLockError::Error(error) => error.into(),
        })?;
        let sql = "SELECT milliseconds FROM uptime";
        let stood = self.listings.lock().query_row(sql, [], |row| row.get(0))?;
        let clock = UptimeClock(now, Uptime(stood));
        *self.keeper.write() = Some(Keeper { _lock: lock, clock });
        Ok(clock)
    }

    /// `None` unless this server keeps rooms.
    pub fn uptime_clock(&self) -> Option<UptimeClock> {
        self.keeper.read().as_ref().map(|keeper| keeper.clock)
    }

    /// As `save`, and it stores the time too if this server keeps rooms.
    pub fn keep<T>(&self, now: Instant, fill: impl FnOnce(&mut Batch) -> T) -> T {
        let uptime = self.uptime_clock().map(|clock| clock.stamp(now));
        self.save(|batch| {
            batch.uptime = batch.uptime.max(uptime);
            fill(batch)
        })
    }

    /// Stores the time, and waits for all that came before. What ends from now on stays in the file.
    pub fn stop(&self, now: Instant) {
        self.keep(now, |_| {});
        self.unsaved.lock().is_closed = true;
        self.settle();
        if self.keeper.write().take().is_some() {
            self.warn_of_unsaved();
        }
    }

    /// Gives each row to `restore`. One that it cannot use is set aside, for a later release to read.
    pub fn restore<T: DeserializeOwned>(
        &self,
        table: Table,
        mut restore: impl FnMut(&str, T) -> Option<()>,
    ) {
        let sql = format!(
            "SELECT key, CAST(json AS BLOB), FALSE FROM {table} UNION ALL
             SELECT key, CAST(json AS BLOB), TRUE FROM set_aside
             WHERE source = '{table}' AND key NOT IN (SELECT key FROM {table})"
        );
        let all = self.read(&self.listings, |db| rows::<(String, Vec<u8>, bool)>(db, &sql, []));
        for (key, json, is_set_aside) in all.unwrap_or_default() {
            let restored = serde_json::from_slice(&json).ok().and_then(|row| restore(&key, row));
            match (restored, is_set_aside) {
                (None, false) => {
                    log::warn!("event=not-restored table={table} key={key:?}");
                    self.move_row(key, [
                        format!("INSERT INTO set_aside SELECT '{table}', key, json, unixepoch() FROM {table} WHERE key = ?"),
                        format!("DELETE FROM {table} WHERE key = ?"),
                    ]);
                }
                (Some(()), true) => self.move_row(key, [
                    format!("INSERT OR IGNORE INTO {table} SELECT key, json FROM set_aside WHERE source = '{table}' AND key = ?"),
                    format!("DELETE FROM set_aside WHERE source = '{table}' AND key = ?"),
                ]),
                _ => {}
            }
        }
    }

    fn move_row(&self, key: String, steps: [String; 2]) {
        self.writer.later(move |commit| {
            _ = commit(&mut |db| steps.iter().try_for_each(|sql| db.execute(sql, [&key]).map(drop)))
        });
    }

    /// They hold names and addresses, so not for ever.
    pub fn forget_set_aside(&self, now: u64) {
        let sql = "DELETE FROM set_aside WHERE since + iif(source = 'reports', ?, ?) <= ?";
        let times = [limits::REPORT_KEPT.as_secs(), limits::SET_ASIDE_KEPT.as_secs(), now];
        self.execute_later(sql, times);
    }
}
