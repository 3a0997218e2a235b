//! What an operator can do with the file, also while the server has it open.

use super::{PlayerId, file, names};
use crate::base::name;
use anyhow::{Context, anyhow, bail};
use rusqlite::{Connection, OptionalExtension};
use std::io::{self, Write};
use std::path::Path;
use std::time::Duration;

/// SQLite has no queue for its lock: a server that wants it tries again now and then.
const SERVERS_TURN: Duration = Duration::from_millis(25);

pub struct Archive(Connection);

impl Archive {
    /// Never creates a file, so that a mistyped folder is an error and not an empty list.
    pub fn open(folder: &Path) -> anyhow::Result<Self> {
        let path = file::path_in(folder);
        path.metadata().with_context(|| format!("cannot read {}", path.display()))?;
        Ok(Self(file::open(&path, false)?))
    }

    pub fn list_names(&self, out: &mut dyn Write) -> io::Result<()> {
        self.write_rows("SELECT name FROM players ORDER BY folded", out)
    }

    /// No field can hold a comma, a quote or the start of a formula, so none needs quoting.
    pub fn export(&self, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "name,time,game,mode,guesses,hints,won,ranked")?;
        let sql = "SELECT concat_ws(',', name, strftime('%FT%TZ', time, 'unixepoch'), game, mode,
                                    guesses, hints, won, ranked)
                   FROM (SELECT player, ended_at AS time, game, mode, guesses, hints, won, ranked FROM results
                         UNION ALL
                         SELECT player, updated_at, 'words ' || length(word), 'daily', guesses, hints, won, hints = 0
                         FROM daily_attempts JOIN daily_words USING (day) WHERE guesses > 0)
                   CROSS JOIN players ON id = player";
        self.write_rows(sql, out)
    }

    fn write_rows(&self, sql: &str, out: &mut dyn Write) -> io::Result<()> {
        let mut statement = self.0.prepare(sql).map_err(io::Error::other)?;
        for line in
            statement.query_map([], |row| row.get::<_, String>(0)).map_err(io::Error::other)?
        {
            writeln!(out, "{}", line.map_err(io::Error::other)?)?;
        }
        out.flush()
    }

    pub fn remove(&self, name: &str) -> anyhow::Result<()> {
        let failed = || format!("cannot remove {name}");
        let sql = "SELECT id FROM players WHERE folded = ?";
        let id = self.0.query_row(sql, [name::key(name)], |row| row.get(0));
        let Some(id) = id.optional().with_context(failed)? else {
            bail!("nobody has claimed the name {name}");
        };
        while !names::delete_some(&self.0, PlayerId(id)).with_context(failed)? {
            std::thread::sleep(SERVERS_TURN);
        }
        file::checkpoint(&self.0);
        Ok(())
    }

    /// Writes a consistent copy to a new file.
    pub fn back_up(&self, to: &Path) -> anyhow::Result<()> {
        let failed =
            |error: &dyn std::error::Error| anyhow!("cannot write {}: {error}", to.display());
        file::owner_only().create_new(true).open(to).map_err(|error| failed(&error))?;
        // Absolute, so that SQLite cannot take the name for a URI.
        let absolute = std::path::absolute(to).map_err(|error| failed(&error))?;
        self.0.execute("VACUUM INTO ?", [absolute.to_string_lossy()]).map(drop).map_err(|error| {
            let _ = std::fs::remove_file(to);
            failed(&error)
        })
    }
}
