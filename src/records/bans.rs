//! The addresses that the operator keeps out.

use super::{Records, Result, rows};
use ipnet::IpNet;

/// Its times are Unix seconds.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Ban {
    pub range: IpNet,
    pub name: Option<String>,
    pub since: u64,
    pub until: Option<u64>,
}

impl Ban {
    pub fn holds(&self, now: u64) -> bool {
        self.until.is_none_or(|until| now < until)
    }
}

impl Records {
    pub fn bans(&self) -> Result<Vec<Ban>> {
        let sql = "SELECT range, name, since, until FROM bans";
        let stored: Vec<(String, Option<String>, u64, Option<u64>)> =
            self.read(&self.listings, |db| rows(db, sql, []))?;
        let bans = stored.into_iter().filter_map(|(range, name, since, until)| {
            Some(Ban { range: range.parse().ok()?, name, since, until })
        });
        Ok(bans.collect())
    }

    /// Also forgets those that have run out.
    pub fn save_ban(&self, Ban { range, name, since, until }: Ban) -> Result<()> {
        let change = move |db: &rusqlite::Transaction| {
            db.execute("DELETE FROM bans WHERE until <= ?", [since])?;
            let sql = "INSERT OR REPLACE INTO bans VALUES (?, ?, ?, ?)";
            db.execute(sql, (range.to_string(), name, since, until)).map(drop)
        };
        self.writer.write(change).wait()
    }

    pub fn delete_ban(&self, range: IpNet) -> Result<()> {
        let sql = "DELETE FROM bans WHERE range = ?";
        self.writer.write(move |db| db.execute(sql, [range.to_string()]).map(drop)).wait()
    }
}
