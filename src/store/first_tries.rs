//! What a pupil's first try does to the words that they have yet to learn. It is stored with its attempt.

use super::{KEYED_ROW_BYTES, Occasion};
use crate::base::{Day, limits, text};
use crate::game::{Round, ToSpell};
use rusqlite::{Connection, OptionalExtension};

#[derive(Clone)]
pub struct FirstTry {
    pub to_spell: ToSpell,
    is_right: bool,
    day: Day,
}

impl FirstTry {
    /// Of a round with a move in it, if that is a spelling test.
    pub fn of(round: &Round, day: Day) -> Option<Box<Self>> {
        let to_spell = round.to_spell()?.clone();
        Some(Box::new(Self { to_spell, is_right: round.is_right_first_time(), day }))
    }

    /// At most this much of the file.
    pub fn bytes(&self) -> usize {
        let ToSpell { word, sentence, .. } = &self.to_spell;
        if self.is_right { 0 } else { KEYED_ROW_BYTES + 2 * word.len() + sentence.len() }
    }

    /// It comes again with each later move of its attempt, and counts once.
    pub(super) fn store(&self, db: &Connection, occasion: Occasion) -> rusqlite::Result<()> {
        let Some(pupil) = pupil_at(db, occasion)? else { return Ok(()) };
        let (folded, Day(day)) = (text::fold(&self.to_spell.word), self.day);
        if self.is_right {
            let sql = "UPDATE misspelt_words SET right_days = right_days + 1, tried_on = ?3
                       WHERE pupil = ?1 AND folded = ?2 AND tried_on < ?3";
            db.prepare_cached(sql)?.execute((pupil, &folded, day))?;
            let sql =
                "DELETE FROM misspelt_words WHERE pupil = ? AND folded = ? AND right_days >= ?";
            db.prepare_cached(sql)?.execute((pupil, &folded, limits::DAYS_TO_COME_BACK.len()))?;
        } else {
            let sql =
                "INSERT INTO misspelt_words SELECT id, ?2, ?3, 0, ?4 FROM pupils WHERE id = ?1
                       ON CONFLICT DO UPDATE SET (to_spell, right_days, tried_on) = (?3, 0, ?4)
                       WHERE tried_on <= ?4";
            let json = serde_json::to_string(&self.to_spell).expect("it has no maps");
            db.prepare_cached(sql)?.execute((pupil, folded, json, day))?;
        }
        Ok(())
    }
}

fn pupil_at(db: &Connection, occasion: Occasion) -> rusqlite::Result<Option<i64>> {
    match occasion {
        Occasion::Lesson(pupil, ..) | Occasion::Practice(pupil, _) => Ok(Some(pupil.0)),
        Occasion::Puzzle(entrant, _) => {
            let sql = "SELECT pupil FROM entrants WHERE id = ? AND pupil IS NOT NULL";
            db.prepare_cached(sql)?.query_row([entrant.0], |row| row.get(0)).optional()
        }
        Occasion::Daily(..) => Ok(None),
    }
}
