//! Finds claimed names by how they look. The index is built on first use, and then caught up.

use super::{Records, Result, rows};
use crate::base::limits;
use crate::base::name::Look;
use std::collections::BTreeSet;

#[derive(Default)]
pub struct Looks {
    /// With their players' ids. Some may have been removed since.
    known: BTreeSet<(Look, i64)>,
    /// Ids only rise, so all up to this one are known.
    last_id: i64,
}

impl Records {
    pub fn has_look_alike(&self, name: &str) -> Result<bool> {
        self.catch_up_on_looks()?;
        let look = Look::of(name);
        let alike =
            Vec::from_iter(self.looks.lock().known.range((look, 0)..=(look, i64::MAX)).copied());
        for (_, id) in alike {
            let sql = "SELECT 1 FROM players WHERE id = ?";
            if self.read(&self.names, |db| db.prepare_cached(sql)?.exists([id]))? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// In steps, so that greetings get their turn at the file.
    fn catch_up_on_looks(&self) -> Result<()> {
        loop {
            let sql = "SELECT id, name FROM players WHERE id > ? ORDER BY id LIMIT ?";
            let after = (self.looks.lock().last_id, limits::ROWS_READ_AT_ONCE);
            let new: Vec<(i64, String)> = self.read(&self.names, |db| rows(db, sql, after))?;
            let Some((last_id, _)) = new.last() else { return Ok(()) };
            let new = Vec::from_iter(new.iter().map(|(id, name)| (Look::of(name), *id)));
            let mut looks = self.looks.lock();
            looks.known.extend(new);
            looks.last_id = looks.last_id.max(*last_id);
        }
    }
}
