//! Chooses each day's word.

use crate::app::services::Services;
use crate::base::clock::Day;
use crate::base::token;
use parking_lot::Mutex;
use std::collections::{BTreeMap, HashMap};

const YEAR: u64 = 366;

pub enum DailyWords {
    /// Drawn with the system's randomness and then stored, so that neither the source nor a seed
    /// tells it, and a restart does not change it.
    Drawn(Mutex<Drawn>),
    /// Offline nothing is stored, so the date alone decides.
    ByDate,
}

#[derive(Default)]
pub struct Drawn {
    /// The last year's.
    words: BTreeMap<Day, String>,
    last_played: Option<Day>,
}

impl DailyWords {
    /// A word that has been taken off the list is replaced, unless someone has played it.
    pub fn of(&self, day: Day, services: &Services) -> String {
        let dictionary = &services.solver().dictionary;
        let pool = dictionary.pool(None);
        let Self::Drawn(drawn) = self else {
            let mut order: Vec<&String> = pool.collect();
            fastrand::Rng::with_seed(0).shuffle(&mut order);
            return order[day.0 as usize % order.len()].clone();
        };
        let (records, first) = (services.records.as_ref(), Day(day.0.saturating_sub(YEAR)));
        let is_new_day = !drawn.lock().words.contains_key(&day);
        let stored = records.filter(|_| is_new_day).and_then(|it| it.daily_words(first).ok());

        let mut known = drawn.lock();
        known.words.extend(stored.unwrap_or_default());
        known.words.retain(|day, _| *day >= first);
        let is_played = known.last_played >= Some(day);
        let may_stay = |word: &str| is_played || dictionary.contains(word);
        let kept = known.words.get(&day).filter(|word| may_stay(word)).cloned();
        let proposal = kept.unwrap_or_else(|| least_used(pool, &known.words));
        known.words.insert(day, proposal.clone());
        drop(known);
        let stored = records.and_then(|it| it.daily_word(day, &proposal, may_stay).ok());
        let word = stored.unwrap_or(proposal);
        drawn.lock().words.insert(day, word.clone());
        if !may_stay(&word) {
            // The records know of an attempt from before the restart.
            self.fix(day);
        }
        word
    }

    /// From now on the day's word stays, whatever becomes of the list. Answers it, if it was drawn.
    pub fn fix(&self, day: Day) -> Option<String> {
        let Self::Drawn(drawn) = self else { return None };
        let mut known = drawn.lock();
        known.last_played = known.last_played.max(Some(day));
        known.words.get(&day).cloned()
    }
}

/// In a long list that is one which has not been used at all.
fn least_used<'a>(pool: impl Iterator<Item = &'a String>, past: &BTreeMap<Day, String>) -> String {
    let mut uses: HashMap<&str, usize> = HashMap::new();
    for word in past.values() {
        *uses.entry(word).or_default() += 1;
    }
    let mut rng = token::unguessable_rng();
    let ranked = pool.map(|word| (uses.get(word.as_str()), rng.u64(..), word));
    ranked.min().expect("a dictionary is never empty").2.clone()
}
