//! Bounds the file, and keeps enough of the disk free that a name can always be removed.
//!
//! Removing writes to the log before it frees anything. So results are refused while a little room
//! is still left, and a spare file holds some more against other programs that fill the disk.

use super::file;
use crate::base::limits;
use rusqlite::{Connection, ErrorCode, ffi};
use std::io::Write;
use std::path::{Path, PathBuf};

const INCREMENTAL: u64 = 2;

pub struct Space {
    pub path: PathBuf,
    pub most_bytes: u64,
}

struct Disk {
    free: u64,
    /// What results must leave free.
    reserve: u64,
}

impl Disk {
    /// `None` where the system does not tell.
    #[cfg(unix)]
    fn of(path: &Path) -> Option<Self> {
        let disk = rustix::fs::statvfs(path).ok().filter(|it| it.f_blocks > 0)?;
        let reserve = limits::DISK_RESERVE.min(disk.f_blocks.saturating_mul(disk.f_frsize) / 8);
        Some(Self { free: disk.f_bavail.saturating_mul(disk.f_frsize), reserve })
    }

    #[cfg(not(unix))]
    fn of(_: &Path) -> Option<Self> {
        None
    }
}

/// What room is wanted for. Each stops earlier than the next, and so cannot take that one's room.
#[derive(Clone, Copy)]
pub enum Need {
    /// Results alone, daily attempts and challenges.
    Solo,
    /// Names, puzzles, visits, reports and results in rooms.
    Ordinary,
    Room,
    Answer,
}

/// The bytes in use, with an estimate of what a transaction has added since.
pub struct Gauge {
    used: u64,
    most: u64,
}

impl Gauge {
    /// Counts the bytes if they fit.
    pub fn take(&mut self, need: Need, bytes: usize) -> bool {
        let percent = match need {
            Need::Solo => 60,
            Need::Ordinary => 80,
            Need::Room => 92,
            Need::Answer => 100,
        };
        let usable = self.most.saturating_sub(limits::EMPTY_RECORDS_BYTES);
        let fits = self.used + bytes as u64 <= limits::EMPTY_RECORDS_BYTES + usable / 100 * percent;
        self.used += if fits { bytes as u64 } else { 0 };
        fits
    }
}

impl Space {
    pub fn gauge(&self, db: &Connection) -> rusqlite::Result<Gauge> {
        Ok(Gauge { used: bytes_in_use(db)?, most: self.most_bytes })
    }

    /// For the end of a transaction that adds something, which then fails as on a full disk.
    pub fn check_disk(&self) -> rusqlite::Result<()> {
        if Disk::of(&self.path).is_none_or(|disk| disk.free >= disk.reserve) {
            return Ok(());
        }
        let why = Some("the disk is nearly full".to_owned());
        Err(rusqlite::Error::SqliteFailure(ffi::Error::new(ffi::SQLITE_FULL), why))
    }
}

fn bytes_in_use(db: &Connection) -> rusqlite::Result<u64> {
    Ok(pragma(db, "page_count")?.saturating_sub(pragma(db, "freelist_count")?)
        * pragma(db, "page_size")?)
}

fn pragma(db: &Connection, name: &str) -> rusqlite::Result<u64> {
    db.prepare_cached(&format!("PRAGMA {name}"))?.query_row([], |row| row.get(0))
}

pub fn is_full(error: &rusqlite::Error) -> bool {
    error.sqlite_error_code() == Some(ErrorCode::DiskFull)
}

fn spare_file(path: &Path) -> PathBuf {
    path.with_extension("spare")
}

/// Only the server creates it, so that it never belongs to root.
pub fn create_spare(path: &Path) {
    let _ = file::owner_only().create(true).open(spare_file(path));
    fill_spare(path);
}

fn fill_spare(path: &Path) {
    if let Some(disk) = Disk::of(path).filter(|disk| disk.free > disk.reserve)
        && let Ok(mut spare) = file::owner_only().open(spare_file(path))
        && spare.metadata().is_ok_and(|it| it.len() == 0)
    {
        // Zeros would take no room on a disk that compresses.
        let mut noise = vec![0; disk.reserve as usize / 2];
        fastrand::fill(&mut noise);
        let _ = spare.write_all(&noise);
    }
}

pub fn with_spare_room<T>(path: &Path, work: impl FnOnce() -> T) -> T {
    let _ = file::owner_only().open(spare_file(path)).and_then(|spare| spare.set_len(0));
    let outcome = work();
    fill_spare(path);
    outcome
}

/// Repeats `step` until it answers true. On a full disk the steps get smaller, until one fits.
pub fn in_steps(
    db: &Connection,
    path: &Path,
    step: impl Fn(usize) -> rusqlite::Result<bool>,
) -> rusqlite::Result<()> {
    let mut size = limits::RESULTS_DELETED_AT_ONCE;
    loop {
        if Disk::of(path).is_some_and(|disk| disk.free < limits::TIGHT_DISK) {
            file::checkpoint(db);
        }
        match step(size) {
            Ok(true) => return Ok(()),
            Ok(false) => std::thread::sleep(limits::SERVERS_TURN),
            Err(error) if is_full(&error) && size > 1 => size /= 2,
            Err(error) => return Err(error),
        }
    }
}

/// A file of version 1 cannot shrink, until it has been rewritten once.
pub fn make_shrinkable(db: &Connection) -> rusqlite::Result<()> {
    match pragma(db, "auto_vacuum")? == INCREMENTAL {
        true => Ok(()),
        false => db.execute_batch("PRAGMA auto_vacuum = INCREMENTAL; VACUUM"),
    }
}

/// Gives the file's empty pages back to the disk.
pub fn shrink(db: &Connection, path: &Path) -> rusqlite::Result<()> {
    make_shrinkable(db)?;
    in_steps(db, path, |pages| {
        // It frees a page for each row that is read.
        db.pragma(None, "incremental_vacuum", pages as i64, |_| Ok(()))?;
        Ok(pragma(db, "freelist_count")? == 0)
    })?;
    // Pages that were shared with others' results are only half empty. There may be no room for this.
    if bytes_in_use(db)? <= limits::REWRITTEN_BYTES {
        let _ = db.execute_batch("VACUUM");
    }
    Ok(())
}
