//! What an operator can do with the file, also while the server has it open.

use super::{PlayerId, file, names, rows, space};
use crate::base::{limits, name};
use anyhow::{Context, anyhow, bail};
use rusqlite::{Connection, OpenFlags, OptionalExtension};
use std::fs::File;
use std::io::{self, Write};
use std::path::Path;

pub struct Archive(Connection);

impl Archive {
    /// Never creates a file, so that a mistyped folder is an error and not an empty list.
    pub fn open(folder: &Path) -> anyhow::Result<Self> {
        let path = file::path_in(folder);
        path.metadata().with_context(|| format!("cannot read {}", path.display()))?;
        Ok(Self(file::open(&path, file::Purpose::Task)?))
    }

    pub fn list_names(&self, out: &mut dyn Write) -> io::Result<()> {
        let sql = "SELECT name FROM players ORDER BY folded";
        for (name,) in rows::<(String,)>(&self.0, sql, []).map_err(io::Error::other)? {
            writeln!(out, "{name}")?;
        }
        out.flush()
    }

    /// No field can hold a comma, a quote or the start of a formula, so none needs quoting.
    pub fn export(&self, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "name,time,game,mode,guesses,hints,won,ranked")?;
        let results = "SELECT id AS major, 0 AS minor, player, ended_at AS time, game, mode,
                              guesses, hints, won, ranked FROM results";
        let daily = "SELECT player AS major, day AS minor, player, updated_at AS time, 'words ' || length(word) AS game,
                            'daily' AS mode, guesses, hints, won, hints = 0 AS ranked
                     FROM daily_attempts JOIN daily_words USING (day) WHERE guesses > 0";
        self.export_rows(results, out)?;
        self.export_rows(daily, out)?;
        out.flush()
    }

    /// No read is open while `out` is waited for, since the write-ahead log would grow for as long.
    fn export_rows(&self, source: &str, out: &mut dyn Write) -> io::Result<()> {
        let sql = format!(
            "SELECT major, minor, concat_ws(',', name, strftime('%FT%TZ', time, 'unixepoch'), game, mode,
                                            guesses, hints, won, ranked)
             FROM ({source}) CROSS JOIN players ON id = player
             WHERE (major, minor) > (?, ?) ORDER BY major, minor LIMIT {}",
            limits::ROWS_READ_AT_ONCE
        );
        let mut after = (0, 0);
        loop {
            let part: Vec<(i64, i64, String)> =
                rows(&self.0, &sql, after).map_err(io::Error::other)?;
            if part.is_empty() {
                return Ok(());
            }
            for (major, minor, line) in part {
                writeln!(out, "{line}")?;
                after = (major, minor);
            }
        }
    }

    /// It works on a full disk too, where even opening the file needs room.
    pub fn remove(folder: &Path, name: &str) -> anyhow::Result<()> {
        let path = file::path_in(folder);
        space::with_spare_room(&path, || {
            let Self(db) = Self::open(folder)?;
            let failed = || format!("cannot remove {name}");
            let sql = "SELECT id FROM players WHERE folded = ?";
            let id = db.query_row(sql, [name::key(name)], |row| row.get(0));
            let Some(id) = id.optional().with_context(failed)? else {
                bail!("nobody has claimed the name {name}");
            };
            space::in_steps(&db, &path, |most| names::delete_some(&db, PlayerId(id), most))
                .with_context(failed)?;
            if let Err(error) = space::shrink(&db, &path) {
                log::warn!("the file keeps its size, but new results can use the room: {error}");
            }
            file::checkpoint(&db);
            Ok(())
        })
    }

    /// Writes a consistent copy to a new file.
    pub fn back_up(&self, to: &Path) -> anyhow::Result<()> {
        let failed =
            |error: &dyn std::error::Error| anyhow!("cannot write {}: {error}", to.display());
        file::owner_only().create_new(true).open(to).map_err(|error| failed(&error))?;
        // Absolute, so that SQLite cannot take the name for a URI.
        let absolute = std::path::absolute(to).map_err(|error| failed(&error))?;
        let copied = self.0.execute("VACUUM INTO ?", [absolute.to_string_lossy()]);
        copied.and_then(|_| leave_out_games(&absolute)).map_err(|error| {
            let _ = std::fs::remove_file(to);
            failed(&error)
        })
    }

    /// SQLite writes only to files, so this makes a nameless one.
    pub fn copy(&self) -> anyhow::Result<File> {
        let folder = tempfile::tempdir().context("cannot make a temporary folder")?;
        let path = file::path_in(folder.path());
        self.back_up(&path)?;
        File::open(&path).with_context(|| format!("cannot read {}", path.display()))
    }
}

/// A backup outlives rooms and visits, and would bring back rounds that have been counted.
fn leave_out_games(backup: &Path) -> rusqlite::Result<()> {
    let db = file::connect(backup, OpenFlags::SQLITE_OPEN_READ_WRITE)?;
    for table in ["rooms", "visits", "guest_results", "set_aside"] {
        if db.table_exists(None, table)? {
            db.execute(&format!("DELETE FROM {table}"), [])?;
        }
    }
    db.execute_batch("VACUUM")
}
