//! Puzzles, and who has entered each.

use super::Contents;
use crate::base::{Day, Token, TokenDigest, limits, name};
use crate::store::{
    AttemptRow, ClassId, EntrantId, Error, KEYED_ROW_BYTES, Need, Occasion, PlayerId, PupilId,
    Records, Result, rows,
};
use rusqlite::OptionalExtension;
use serde::{Deserialize, Serialize};

pub struct PuzzleRow {
    pub key: TokenDigest,
    pub owner: Option<PlayerId>,
    pub contents: String,
    pub is_closed: bool,
    pub homework: Option<Homework>,
}

/// What makes a puzzle a class's.
#[derive(Clone)]
pub struct Homework {
    pub class: ClassId,
    pub title: String,
    pub due: Day,
}

/// The operator's JSON has it too. Its times are Unix seconds.
#[derive(Serialize, Deserialize)]
pub struct ListedPuzzle {
    pub code: String,
    pub owner: Option<String>,
    pub words: Vec<String>,
    pub notes: Vec<String>,
    pub players: usize,
    pub closed: bool,
    pub set: u64,
    pub played: u64,
}

pub struct Entrant {
    pub id: EntrantId,
    pub name: String,
    pub ticket: TokenDigest,
    pub player: Option<PlayerId>,
    pub pupil: Option<PupilId>,
}

impl Entrant {
    /// Its player has erased their name, and no ticket opens it.
    pub fn is_erased(&self) -> bool {
        self.ticket == TokenDigest::default()
    }
}

pub struct Entering {
    pub name: String,
    pub ticket: TokenDigest,
    pub player: Option<PlayerId>,
    pub pupil: Option<PupilId>,
    pub origin: u16,
}

pub enum Unplaced {
    PuzzleFull,
    AddressFull,
}

fn oldest_kept(now: u64) -> u64 {
    now.saturating_sub(limits::PUZZLE_KEPT.as_secs())
}

impl Records {
    /// Fails as for a taken name if the code is in use.
    pub fn add_puzzle(&self, code: &str, puzzle: PuzzleRow, need: Need, now: u64) -> Result<()> {
        let bytes = KEYED_ROW_BYTES + puzzle.contents.len();
        let (class, title, due) = match puzzle.homework {
            Some(Homework { class, title, due }) => (Some(class.0), Some(title), Some(due.0)),
            None => (None, None, None),
        };
        let owner = puzzle.owner.map(|it| it.0);
        let values = (
            code.to_owned(),
            puzzle.key,
            owner,
            puzzle.contents,
            now,
            class,
            title,
            due,
            limits::CLASS_HOMEWORK,
        );
        let sql = "INSERT INTO puzzles SELECT ?1, ?2, ?3, ?4, 0, ?5, ?5, ?6, ?7, ?8
                   WHERE (SELECT count(*) FROM puzzles WHERE class = ?6) < ?9";
        let added = self.add((need, bytes), move |db| db.execute(sql, values));
        let added = added.and_then(|rows| if rows == 0 { Err(Error::ClassFull) } else { Ok(()) });
        self.secure_key(added, "DELETE FROM puzzles WHERE key_hash = ?", [puzzle.key])
    }

    pub fn puzzle(&self, code: &str, now: u64) -> Result<Option<PuzzleRow>> {
        let sql =
            "SELECT key_hash, owner, contents, closed, class, coalesce(title, ''), coalesce(due, 0)
                   FROM puzzles WHERE code = ? AND (played_at > ? OR class IS NOT NULL)";
        let found = self.read(&self.listings, |db| rows(db, sql, (code, oldest_kept(now))))?.pop();
        Ok(found.map(|(key, owner, contents, is_closed, class, title, due)| PuzzleRow {
            key,
            owner: Option::map(owner, PlayerId),
            contents,
            is_closed,
            homework: Option::map(class, |id| Homework {
                class: ClassId(id),
                title,
                due: Day(due),
            }),
        }))
    }

    /// One player's, or everyone's. The latest played come first.
    pub fn puzzles(&self, owner: Option<PlayerId>, most: usize) -> Result<Vec<ListedPuzzle>> {
        let whose = if owner.is_some() { "owner = ?1" } else { "?1 IS NULL" };
        let sql = format!(
            "SELECT code, name, contents, closed, (SELECT count(*) FROM entrants WHERE puzzle = code), set_at, played_at
             FROM puzzles LEFT JOIN players ON id = owner WHERE {whose} ORDER BY played_at DESC LIMIT ?2"
        );
        let all = self.read(&self.listings, |db| rows(db, &sql, (owner.map(|it| it.0), most)))?;
        let listed = |(code, owner, contents, closed, players, set, played)| {
            let (words, notes) =
                Contents::parse(String::as_str(&contents))?.list.into_words_and_notes();
            Ok(ListedPuzzle { code, owner, words, notes, players, closed, set, played })
        };
        all.into_iter().map(listed).collect()
    }

    pub fn entrants(&self, code: &str) -> Result<Vec<Entrant>> {
        self.select_entrants(
            "SELECT id, name, ticket_hash, player, pupil FROM entrants WHERE puzzle = ?",
            code,
        )
    }

    /// The pupils who have not opened a class's homework, as entrants who have no attempts.
    pub fn absentees(&self, code: &str) -> Result<Vec<Entrant>> {
        let sql = "SELECT 0, name, slip_hash, NULL, id FROM pupils JOIN puzzles USING (class)
                   WHERE code = ?1 AND id NOT IN (SELECT pupil FROM entrants WHERE puzzle = ?1)";
        self.select_entrants(sql, code)
    }

    fn select_entrants(&self, sql: &str, code: &str) -> Result<Vec<Entrant>> {
        let entrant = |(id, name, ticket, player, pupil)| Entrant {
            id: EntrantId(id),
            name,
            ticket,
            player: Option::map(player, PlayerId),
            pupil: Option::map(pupil, PupilId),
        };
        Ok(self
            .read(&self.listings, |db| rows(db, sql, [code]))?
            .into_iter()
            .map(entrant)
            .collect())
    }

    /// With whether their level is easy, if they are a pupil of a class.
    pub fn entrant_name(&self, EntrantId(id): EntrantId) -> Result<(String, Option<bool>)> {
        let sql =
            "SELECT name, (SELECT easy FROM pupils WHERE id = pupil) FROM entrants WHERE id = ?";
        self.read(&self.listings, |db| db.query_row(sql, [id], |row| row.try_into()))
    }

    /// Fails as for a taken name if someone of that name has entered.
    pub fn enter_puzzle(
        &self,
        code: &str,
        who: Entering,
    ) -> Result<std::result::Result<EntrantId, Unplaced>> {
        let (code, ticket) = (code.to_owned(), who.ticket);
        let enter = move |db: &rusqlite::Transaction| {
            let sql = "SELECT count(*), count(*) FILTER (WHERE origin = ?2) FROM entrants WHERE puzzle = ?1";
            let (all, own): (usize, usize) =
                db.query_row(sql, (&code, who.origin), |row| row.try_into())?;
            if own >= limits::ENTRANTS_PER_ADDRESS {
                return Ok(Err(Unplaced::AddressFull));
            } else if all >= limits::ENTRANTS {
                return Ok(Err(Unplaced::PuzzleFull));
            }
            let values = (
                &code,
                &who.name,
                name::key(&who.name),
                who.ticket,
                who.player.map(|it| it.0),
                who.origin,
                who.pupil.map(|it| it.0),
            );
            db.execute("INSERT INTO entrants VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)", values)?;
            Ok(Ok(EntrantId(db.last_insert_rowid())))
        };
        self.secure_key(
            self.add((Need::Answer, KEYED_ROW_BYTES), enter),
            "DELETE FROM entrants WHERE ticket_hash = ?",
            [ticket],
        )
    }

    pub fn rename_entrant(
        &self,
        EntrantId(id): EntrantId,
        name: &str,
        player: Option<PlayerId>,
    ) -> Result<bool> {
        let values = (name.to_owned(), name::key(name), player.map(|it| it.0), id);
        let sql = "UPDATE entrants SET (name, folded, player) = (?, ?, ?)
                   WHERE id = ? AND ticket_hash != zeroblob(32)";
        self.change(sql, values)
    }

    /// The old one stops working.
    pub fn replace_ticket(&self, EntrantId(id): EntrantId, ticket: &Token) -> Result<()> {
        self.replace_hash("entrants", "ticket_hash", id, ticket)
    }

    /// Whether their puzzle is closed. `None` if it or their attempt has been removed or erased.
    pub fn is_closed_to(&self, EntrantId(id): EntrantId) -> Result<Option<bool>> {
        let sql = "SELECT closed FROM entrants JOIN puzzles ON code = puzzle
                   WHERE id = ? AND ticket_hash != zeroblob(32)";
        self.read(&self.names, |db| {
            db.prepare_cached(sql)?.query_row([id], |row| row.get(0)).optional()
        })
    }

    /// One for each of its `words`, which is blank if they have not begun it.
    pub fn attempts_of(&self, entrant: EntrantId, words: usize) -> Result<Vec<AttemptRow>> {
        let at = |word| self.attempt_at(Occasion::Puzzle(entrant, word));
        (0..words).map(|word| Ok(at(word)?.unwrap_or_default())).collect()
    }

    pub fn close_puzzle(&self, code: &str, is_closed: bool) -> Result<bool> {
        self.change("UPDATE puzzles SET closed = ? WHERE code = ?", (is_closed, code.to_owned()))
    }

    pub fn change_due_date(&self, code: &str, Day(due): Day) -> Result<bool> {
        self.change("UPDATE puzzles SET due = ? WHERE code = ?", (due, code.to_owned()))
    }

    pub fn remove_entrant(&self, code: &str, name: &str) -> Result<bool> {
        self.scrub(
            "DELETE FROM entrants WHERE puzzle = ? AND folded = ?",
            (code.to_owned(), name::key(name)),
        )
    }

    /// The `second` attempt goes on, under the name of the `first`. Of two goes at a word it keeps the
    /// one that was finished first, so that a second name buys nothing.
    pub fn join_entrants(&self, first: &Entrant, EntrantId(second): EntrantId) -> Result<()> {
        let (ids, name) = ([first.id.0, second], first.name.clone());
        let player = first.player.map(|it| it.0);
        let join = move |db: &rusqlite::Transaction| {
            let sql = "DELETE FROM puzzle_attempts AS own WHERE entrant IN (?1, ?2) AND EXISTS (
                           SELECT 1 FROM puzzle_attempts WHERE entrant IN (?1, ?2) AND word = own.word
                           AND (finished, -updated_at, -entrant) > (own.finished, -own.updated_at, -own.entrant))";
            db.execute(sql, ids)?;
            db.execute("UPDATE puzzle_attempts SET entrant = ?2 WHERE entrant = ?1", ids)?;
            db.execute("DELETE FROM entrants WHERE id = ?", [ids[0]])?;
            let sql = "UPDATE entrants SET (name, folded, player) = (?, ?, coalesce(player, ?)) WHERE id = ?";
            db.execute(sql, (&name, name::key(&name), player, second)).map(drop)
        };
        self.writer.write(join).wait()
    }

    pub fn erase_puzzle(&self, code: &str) -> Result<bool> {
        self.scrub("DELETE FROM puzzles WHERE code = ?", (code.to_owned(),))
    }

    pub fn forget_old_puzzles(&self, now: u64) {
        self.execute_later(
            "DELETE FROM puzzles WHERE played_at <= ? AND class IS NULL",
            [oldest_kept(now)],
        );
    }
}
