//! The words that pupils have yet to learn, and when each comes back.

use super::Practice;
use crate::base::{Day, limits, text};
use crate::game::{SpellingTest, ToSpell};
use crate::room::Pupil;
use crate::say::Refusal;
use crate::store::{self, ClassId, Error, PupilId, Records, rows};
use crate::visit::Visit;
use crate::words::Draft;

pub struct Misspelt {
    pub to_spell: ToSpell,
    /// On how many days it has been right first time since.
    pub right_days: usize,
    due: Day,
}

/// Those that are due. With none due it takes the others, so that practice is always there.
pub fn practice_for(visit: &Visit, pupil: &Pupil) -> Result<Practice, Refusal> {
    let mut words = coming_back(visit, pupil)?;
    match words.first().map(|it| it.due) {
        Some(next) if next > visit.today() => {
            say!(visit, "None of your words is due today, but practice never hurts.")
        }
        _ => words.retain(|it| it.due <= visit.today()),
    }
    let words = words.into_iter().take(limits::WORDS_PRACTISED).map(|it| it.to_spell);
    Practice::of(words.collect(), Some(pupil)).ok_or_else(|| {
        refusal!("You have no missed words to practise, {name}. Well done!", name = pupil.name)
    })
}

/// What comes before the `homework`. Its own words are left out, since they are about to be tested.
pub fn revision_for(
    visit: &Visit,
    pupil: &Pupil,
    homework: &Draft,
) -> Result<Option<Practice>, Refusal> {
    if homework.spelling_test.is_some_and(|it| !it.repeat) {
        return Ok(None);
    }
    let own = Vec::from_iter(homework.entries.iter().map(|it| text::fold(it.written())));
    let is_due =
        |it: &Misspelt| it.due <= visit.today() && !own.contains(&text::fold(&it.to_spell.word));
    let words = coming_back(visit, pupil)?.into_iter().filter(is_due).map(|it| it.to_spell);
    Ok(Practice::of(words.take(limits::REVISED_IN_HOMEWORK).collect(), Some(pupil)))
}

/// The longest due comes first.
fn coming_back(visit: &Visit, pupil: &Pupil) -> Result<Vec<Misspelt>, Refusal> {
    let mut words = visit.records()?.misspelt_by(pupil.id)?;
    words.retain(|it| it.to_spell.test.repeat);
    words.sort_by_key(|it| it.due);
    Ok(words)
}

/// Away from its lesson, nobody dictates it.
fn parse(json: &str) -> store::Result<ToSpell> {
    let stored: ToSpell = serde_json::from_str(json).map_err(|_| Error::Unavailable)?;
    Ok(ToSpell { test: SpellingTest { dictate: false, ..stored.test }, ..stored })
}

impl Records {
    /// The latest tried come first.
    pub fn misspelt_by(&self, PupilId(pupil): PupilId) -> store::Result<Vec<Misspelt>> {
        let sql = "SELECT to_spell, right_days, tried_on FROM misspelt_words WHERE pupil = ?
                   ORDER BY tried_on DESC, folded LIMIT ?";
        let all =
            self.read(&self.listings, |db| rows(db, sql, (pupil, limits::MISSPELT_WORDS_READ)))?;
        let misspelt = |(json, right_days, tried_on): (String, usize, u64)| {
            let wait = limits::DAYS_TO_COME_BACK.get(right_days).ok_or(Error::Unavailable)?;
            Ok(Misspelt { to_spell: parse(&json)?, right_days, due: Day(tried_on + wait) })
        };
        all.into_iter().map(misspelt).collect()
    }

    /// Those that the most pupils missed at their last try come first.
    pub fn weak_words(&self, ClassId(class): ClassId) -> store::Result<Vec<ToSpell>> {
        let sql = "SELECT to_spell, max(tried_on) FROM misspelt_words JOIN pupils ON pupil = id WHERE class = ?
                   GROUP BY misspelt_words.folded ORDER BY sum(right_days = 0) DESC, count(*) DESC, 2 DESC LIMIT ?";
        let all: Vec<(String, u64)> =
            self.read(&self.listings, |db| rows(db, sql, (class, limits::WORDS_PRACTISED)))?;
        all.iter().map(|(json, _)| parse(json)).collect()
    }
}
