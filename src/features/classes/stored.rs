//! Classes, their pupils and their lists.

use super::Class;
use super::lists::SavedList;
use super::owning::OwnClass;
use crate::base::token::Slip;
use crate::base::{Token, limits, name};
use crate::room::Pupil;
use crate::store::{
    ClassId, EntrantId, Error, KEYED_ROW_BYTES, Need, PlayerId, PupilId, Records, Result, rows,
};
use rusqlite::{Params, Transaction};

/// A pupil as their teacher sees them.
pub struct Enrolled {
    pub pupil: Pupil,
    pub has_joined: bool,
}

fn oldest_kept(now: u64) -> u64 {
    now.saturating_sub(limits::CLASS_KEPT.as_secs())
}

impl Records {
    /// Fails as for a taken name if the code is in use.
    pub fn add_class(
        &self,
        code: &str,
        key: &Token,
        owner: Option<PlayerId>,
        title: &str,
        now: u64,
    ) -> Result<()> {
        let values = (code.to_owned(), key.digest(), owner.map(|it| it.0), title.to_owned(), now);
        let sql = "INSERT INTO classes VALUES (NULL, ?, ?, ?, ?, NULL, ?)";
        let added = self
            .add((Need::Ordinary, KEYED_ROW_BYTES), move |db| db.execute(sql, values).map(drop));
        self.secure_key(added, "DELETE FROM classes WHERE key_hash = ?", [key.digest()])
    }

    pub fn class(&self, code: &str, now: u64) -> Result<Option<Class>> {
        self.class_where("code = ?", (code, oldest_kept(now)))
    }

    fn class_where(&self, test: &str, values: impl Params) -> Result<Option<Class>> {
        let sql = format!(
            "SELECT id, code, title, key_hash, owner, lesson FROM classes WHERE {test} AND used_at > ?"
        );
        let found = self.read(&self.names, |db| rows(db, &sql, values))?.pop();
        Ok(found.map(|(id, code, title, key, owner, lesson)| Class {
            id: ClassId(id),
            code,
            title,
            key,
            owner: Option::map(owner, PlayerId),
            lesson,
        }))
    }

    /// One player's, or everyone's. The latest used come first.
    pub fn classes(&self, owner: Option<PlayerId>, most: usize, now: u64) -> Result<Vec<OwnClass>> {
        let whose = if owner.is_some() { "owner = ?1" } else { "?1 IS NULL" };
        let sql = format!(
            "SELECT code, title, (SELECT count(*) FROM pupils WHERE class = classes.id), used_at
             FROM classes WHERE {whose} AND used_at > ?2 ORDER BY used_at DESC LIMIT ?3"
        );
        let values = (owner.map(|it| it.0), oldest_kept(now), most);
        let all = self.read(&self.listings, |db| rows(db, &sql, values))?;
        Ok(all
            .into_iter()
            .map(|(code, title, pupils, used)| OwnClass { code, title, pupils, used })
            .collect())
    }

    /// It is written once a day at most.
    pub fn note_use(&self, ClassId(id): ClassId, now: u64) {
        let sql = "UPDATE classes SET used_at = ?2 WHERE id = ?1 AND used_at / 86400 < ?2 / 86400";
        self.execute_later(sql, [id, now as i64]);
    }

    pub fn note_lesson(&self, ClassId(id): ClassId, code: &str) -> Result<bool> {
        self.change("UPDATE classes SET lesson = ? WHERE id = ?", (code.to_owned(), id))
    }

    pub fn rename_class(&self, ClassId(id): ClassId, title: &str) -> Result<bool> {
        self.change("UPDATE classes SET title = ? WHERE id = ?", (title.to_owned(), id))
    }

    /// A class that a guest made becomes the `player`'s.
    pub fn replace_class_key(
        &self,
        ClassId(id): ClassId,
        key: &Token,
        player: Option<PlayerId>,
    ) -> Result<()> {
        let sql = "UPDATE classes SET owner = coalesce(owner, ?) WHERE id = ?";
        self.change(sql, (player.map(|it| it.0), id))?;
        self.replace_hash("classes", "key_hash", id, key)
    }

    pub fn erase_class(&self, code: &str) -> Result<bool> {
        self.scrub("DELETE FROM classes WHERE code = ?", (code.to_owned(),))
    }

    pub fn forget_old_classes(&self, now: u64) {
        self.execute_later("DELETE FROM classes WHERE used_at <= ?", [oldest_kept(now)]);
    }

    /// In the order of their names.
    pub fn roster(&self, ClassId(id): ClassId) -> Result<Vec<Enrolled>> {
        let mut all = self.pupils_where("class = ?", [id])?;
        all.sort_by_cached_key(|it| name::order(&it.pupil.name));
        Ok(all)
    }

    fn pupils_where(&self, test: &str, values: impl Params) -> Result<Vec<Enrolled>> {
        let sql = format!("SELECT id, name, easy, has_joined FROM pupils WHERE {test}");
        let enrolled = |(id, name, is_easy, has_joined)| Enrolled {
            pupil: Pupil { id: PupilId(id), name, is_easy },
            has_joined,
        };
        Ok(self.read(&self.names, |db| rows(db, &sql, values))?.into_iter().map(enrolled).collect())
    }

    pub fn holder_of_slip(&self, Slip(slip): &Slip, now: u64) -> Result<Option<(Class, Enrolled)>> {
        let test = "id = (SELECT class FROM pupils WHERE slip_hash = ?)";
        let class = self.class_where(test, (slip.digest(), oldest_kept(now)))?;
        Ok(class.zip(self.pupils_where("slip_hash = ?", [slip.digest()])?.pop()))
    }

    pub fn note_joining(&self, PupilId(id): PupilId) -> Result<bool> {
        self.change("UPDATE pupils SET has_joined = 1 WHERE id = ?", [id])
    }

    /// Gives each of these names a new slip, and adds those that the class lacks.
    pub fn give_slips(&self, ClassId(class): ClassId, names: &[String]) -> Result<Vec<Slip>> {
        let names = names.to_vec();
        let size = (Need::Ordinary, KEYED_ROW_BYTES * names.len());
        let give = move |db: &Transaction| {
            let sql = "INSERT INTO pupils (class, name, folded, slip_hash) VALUES (?1, ?2, ?3, ?4)
                       ON CONFLICT (class, folded) DO UPDATE SET slip_hash = ?4, has_joined = 0";
            let mut slips = Vec::new();
            for name in &names {
                let slip = unused_slip(db)?;
                db.prepare_cached(sql)?.execute((class, name, name::key(name), slip.0.digest()))?;
                slips.push(slip);
            }
            Ok(slips)
        };
        let slips = self.add(size, give)?;
        // They are about to be printed, so they must outlast a power cut.
        self.writer.syncer.now().map(|()| slips)
    }

    /// Fails as for a taken name if a classmate has it.
    pub fn change_pupil(&self, Pupil { id, name, is_easy }: &Pupil) -> Result<bool> {
        let sql = "UPDATE pupils SET (name, folded, easy) = (?, ?, ?) WHERE id = ?";
        self.change(sql, (name.clone(), name::key(name), *is_easy, id.0))
    }

    pub fn erase_pupil(&self, PupilId(id): PupilId) -> Result<bool> {
        self.scrub("DELETE FROM pupils WHERE id = ?", [id])
    }

    pub fn entrants_of(&self, PupilId(id): PupilId) -> Result<Vec<EntrantId>> {
        let ids = self
            .read(&self.listings, |db| rows(db, "SELECT id FROM entrants WHERE pupil = ?", [id]))?;
        Ok(ids.into_iter().map(|(id,)| EntrantId(id)).collect())
    }

    /// The latest saved come first.
    pub fn saved_lists(&self, ClassId(id): ClassId) -> Result<Vec<SavedList>> {
        let sql = "SELECT title, words FROM class_lists WHERE class = ? ORDER BY rowid DESC";
        let all = self.read(&self.listings, |db| rows(db, sql, [id]))?;
        Ok(all.into_iter().map(|(title, words)| SavedList { title, words }).collect())
    }

    /// As JSON.
    pub fn saved_list(&self, ClassId(id): ClassId, title: &str) -> Result<Option<String>> {
        let sql = "SELECT list FROM class_lists WHERE class = ? AND folded = ?";
        Ok(self
            .read(&self.listings, |db| rows(db, sql, (id, name::key(title))))?
            .pop()
            .map(|(it,)| it))
    }

    pub fn title_of_list(&self, ClassId(id): ClassId, json: &str) -> Result<Option<String>> {
        let sql = "SELECT title FROM class_lists WHERE class = ? AND list = ? ORDER BY rowid";
        Ok(self.read(&self.listings, |db| rows(db, sql, (id, json)))?.pop().map(|(it,)| it))
    }

    /// It replaces one of that title.
    pub fn save_list(
        &self,
        ClassId(id): ClassId,
        SavedList { title, words }: SavedList,
        json: String,
    ) -> Result<()> {
        let size = (Need::Ordinary, KEYED_ROW_BYTES + json.len());
        let sql = "REPLACE INTO class_lists SELECT ?1, ?2, ?3, ?4, ?5
                   WHERE (SELECT count(*) FROM class_lists WHERE class = ?1 AND folded != ?2) < ?6";
        let values = (id, name::key(&title), title, words, json, limits::CLASS_LISTS);
        let rows = self.add(size, move |db| db.execute(sql, values))?;
        if rows == 0 { Err(Error::ClassFull) } else { Ok(()) }
    }

    pub fn forget_list(&self, ClassId(id): ClassId, title: &str) -> Result<bool> {
        self.change(
            "DELETE FROM class_lists WHERE class = ? AND folded = ?",
            (id, name::key(title)),
        )
    }
}

fn unused_slip(db: &Transaction) -> rusqlite::Result<Slip> {
    loop {
        let slip = Slip::new();
        if !db
            .prepare_cached("SELECT 1 FROM pupils WHERE slip_hash = ?")?
            .exists([slip.0.digest()])?
        {
            return Ok(slip);
        }
    }
}
