//! Chooses each day's word.

use super::services::Services;
use crate::base::clock::Day;
use crate::base::token;
use parking_lot::Mutex;
use std::collections::{BTreeMap, HashMap};

const YEAR: u64 = 366;

pub enum DailyWords {
    /// Drawn with the system's randomness and then stored, so that neither the source nor a seed
    /// tells it, and neither a restart nor a new dictionary changes it. These are the last year's.
    Drawn(Mutex<BTreeMap<Day, String>>),
    /// Offline nothing is stored, so the date alone decides.
    ByDate,
}

impl DailyWords {
    pub fn of(&self, day: Day, services: &Services) -> String {
        let solver = services.solver();
        let pool = solver.dictionary.pool(None);
        let Self::Drawn(known) = self else {
            let mut order: Vec<&String> = pool.collect();
            fastrand::Rng::with_seed(0).shuffle(&mut order);
            return order[day.0 as usize % order.len()].clone();
        };
        let (records, first) = (services.records.as_ref(), Day(day.0.saturating_sub(YEAR)));
        let is_new_day = !known.lock().contains_key(&day);
        let stored = records.filter(|_| is_new_day).and_then(|it| it.daily_words(first).ok());

        let mut words = known.lock();
        words.extend(stored.unwrap_or_default());
        words.retain(|day, _| *day >= first);
        let proposal = words.get(&day).cloned().unwrap_or_else(|| least_used(pool, &words));
        words.insert(day, proposal.clone());
        drop(words);
        let word = records.and_then(|it| it.daily_word(day, &proposal).ok()).unwrap_or(proposal);
        known.lock().insert(day, word.clone());
        word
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
