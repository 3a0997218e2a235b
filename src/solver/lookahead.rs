//! Plays out the few best guesses to the end, and keeps the one with the fewest guesses in all.

use super::ranking::{self, Symmetry};
use super::space::{Id, Space};
use super::tiles::{Probe, Tiles};
use crate::base::limits;
use parking_lot::Mutex;
use rayon::prelude::*;
use std::collections::{HashMap, HashSet};
use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

/// Below this many secrets, sharing the work costs more than it saves.
const PARALLEL_SET: usize = 400;
/// How many ranked guesses are looked through for each one that is kept.
const SIFT: usize = 16;
/// How far behind the best guess, for each secret, another may be and still be tried.
const HOPELESS_BITS: f32 = 0.5;
/// Bounds the memory of the pools.
const POOLED_GUESSES: usize = 40_000_000;
/// A hint tries each in turn, while its budget lasts.
const HINT_WIDTHS: [usize; 3] = [2, 8, 20];
/// Ranking a guess costs as much as this many scorings, beside its own.
const RANKING: usize = 40;
/// In a small game the time goes on much else than scorings, so it is allowed fewer.
const MOST_FOR_A_GUESS: usize = 25_000;

#[derive(Clone, Copy)]
enum Known {
    Best { total: usize, guess: Id },
    AtLeast(usize),
}

/// A guess worth trying, and the least total that it could lead to.
#[derive(Clone, Copy)]
struct Choice {
    guess: Id,
    floor: usize,
    /// The most groups that any choice makes here, which smaller sets will hardly exceed.
    branching: usize,
}

pub struct Lookahead {
    width: usize,
    /// The scorings that are left. A search that has a budget stays on its own thread.
    budget: Option<AtomicUsize>,
    memo: Mutex<HashMap<Vec<Id>, Known>>,
    pools: Mutex<HashMap<Symmetry, Arc<Pool>>>,
}

type Pool = (Vec<Id>, Tiles);

impl Lookahead {
    pub fn new(width: usize) -> Self {
        Self { width, budget: None, memo: Mutex::default(), pools: Mutex::default() }
    }

    /// The choice of the widest search that a hint can afford. It depends on `set` alone.
    pub fn affordable(space: &Space, set: &[Id]) -> Option<Id> {
        let guesses = space.all.len();
        if guesses > limits::LOOKAHEAD_GUESSES || set.len() * guesses > limits::LOOKAHEAD_PAIRS {
            return None;
        }
        // Longer secrets have more scores, by the square of their length.
        let scorings = limits::LOOKAHEAD_SCORINGS * 16 / space.length.max(4).pow(2);
        let budget = Some(AtomicUsize::new(scorings.min(guesses * MOST_FOR_A_GUESS)));
        let mut search = Self { budget, ..Self::new(1) };
        let choices = HINT_WIDTHS.into_iter().map_while(|width| {
            (search.width, search.memo) = (width, Mutex::default());
            let guess = search.best(space, set);
            search.spend(0).then_some(guess)
        });
        choices.last()
    }

    /// Answers whether any of the budget is left.
    fn spend(&self, scorings: usize) -> bool {
        self.budget.as_ref().is_none_or(|budget| {
            let left = budget.load(Relaxed).saturating_sub(scorings);
            budget.store(left, Relaxed);
            left > 0
        })
    }

    pub fn positions_searched(&self) -> usize {
        self.memo.lock().len()
    }

    pub fn best(&self, space: &Space, set: &[Id]) -> Id {
        self.search(space, set, usize::MAX).map_or(set[0], |(_, guess)| guess)
    }

    /// The total of guesses over `set`, and the guess to start with, if that total is below `bound`.
    fn search(&self, space: &Space, set: &[Id], bound: usize) -> Option<(usize, Id)> {
        let known = match self.look_up(space, set) {
            Known::AtLeast(floor) if floor < bound => {
                let known = self.explore(space, set, bound);
                self.memo.lock().insert(set.to_vec(), known);
                known
            }
            known => known,
        };
        match known {
            Known::Best { total, guess } if total < bound => Some((total, guess)),
            _ => None,
        }
    }

    /// What can be said of `set` without ranking every guess.
    fn look_up(&self, space: &Space, set: &[Id]) -> Known {
        if set.len() <= 2 {
            return Known::Best { total: 2 * set.len() - 1, guess: set[0] };
        }
        if let Some(known) = self.memo.lock().get(set) {
            return *known;
        }
        let known = match ranking::unbeatable(space, set) {
            Some((cost, guess)) => {
                Known::Best { total: 2 * set.len() - usize::from(cost < 0.0), guess }
            }
            None => Known::AtLeast(2 * set.len()),
        };
        *self.memo.lock().entry(set.to_vec()).or_insert(known)
    }

    fn explore(&self, space: &Space, set: &[Id], bound: usize) -> Known {
        let choices = self.choices(space, set);
        let best = AtomicUsize::new(bound);
        let in_parallel = set.len() >= PARALLEL_SET && self.budget.is_none();
        let attempt = |(order, choice): (usize, &Choice)| {
            // In parallel, ties are played out too, so that the winner does not depend on timing.
            let bound = best.load(Relaxed).saturating_add(in_parallel.into()).min(bound);
            let total = self.total_after(space, set, *choice, bound)?;
            best.fetch_min(total, Relaxed);
            Some((total, order, choice.guess))
        };
        let found = match in_parallel {
            true => choices.iter().enumerate().par_bridge().filter_map(attempt).min(),
            false => choices.iter().enumerate().filter_map(attempt).min(),
        };
        let least = choices.iter().map(|choice| choice.floor).min().unwrap_or(0);
        found.map_or(Known::AtLeast(bound.max(least)), |(total, _, guess)| Known::Best {
            total,
            guess,
        })
    }

    fn total_after(
        &self,
        space: &Space,
        set: &[Id],
        choice: Choice,
        bound: usize,
    ) -> Option<usize> {
        if choice.floor >= bound || !self.spend(RANKING * set.len()) {
            return None;
        }
        let groups = space.divide(set, choice.guess);
        let least = |group: &Vec<Id>| match self.look_up(space, group) {
            Known::Best { total, .. } => total,
            Known::AtLeast(total) => total.max(floor(group.len(), choice.branching)),
        };
        let floors: Vec<usize> = groups.iter().map(least).collect();
        let mut total = set.len() + floors.iter().sum::<usize>();
        for (group, floor) in groups.iter().zip(floors).rev() {
            let others = total - floor;
            total = others
                + self
                    .search(space, group, bound.checked_sub(others).filter(|room| *room > floor)?)?
                    .0;
        }
        Some(total)
    }

    /// The same few symmetries come up again and again, so their guesses are kept ready.
    fn pool(&self, space: &Space, symmetry: Symmetry) -> Arc<Pool> {
        if let Some(pool) = self.pools.lock().get(&symmetry) {
            return pool.clone();
        }
        let guesses = symmetry.distinct_guesses(space);
        let tiles = space.tiles_of(&guesses);
        let pool = Arc::new((guesses, tiles));
        let mut pools = self.pools.lock();
        if pools.len() * space.all.len() > POOLED_GUESSES {
            pools.clear();
        }
        pools.insert(symmetry, pool.clone());
        pool
    }

    /// The best guesses, each with a different histogram.
    fn choices(&self, space: &Space, set: &[Id]) -> Vec<Choice> {
        let pool = Symmetry::of(space, set).map(|symmetry| self.pool(space, symmetry));
        let (guesses, tiles) =
            pool.as_deref().map_or((&space.all, &space.tiles), |(ids, tiles)| (ids, tiles));
        if !self.spend(guesses.len() * (set.len() + RANKING)) {
            return Vec::new();
        }
        // The wider the search, the more it finds out for itself what a chance to win is worth.
        let bonus = (4.0 / self.width as f32).max(1.0);
        let mut ranked = ranking::rank_tiled(space, guesses, tiles, set, bonus);
        let hopeless = ranking::lowest(&ranked).0 + 4.0 + HOPELESS_BITS * set.len() as f32;
        ranked.retain(|(cost, _)| *cost <= hopeless);
        let mut ranked = ranking::top(ranked, self.width.saturating_mul(SIFT));
        ranked.sort_unstable_by(ranking::by_cost);

        let secrets = space.tiles_of(set);
        let mut seen: HashSet<Vec<u32>> = HashSet::new();
        let kept: Vec<(Id, Vec<u32>)> = ranked
            .into_iter()
            .map(|(_, guess)| (guess, secrets.histogram(&Probe::new(space.code(guess)))))
            .filter(|(_, sizes)| !sizes.contains(&(set.len() as u32)) && seen.insert(sizes.clone()))
            .take(self.width)
            .collect();
        let groups = |sizes: &[u32]| sizes.iter().filter(|size| **size > 0).count();
        let branching = kept.iter().map(|(_, sizes)| groups(sizes)).max().unwrap_or(1);
        let choices = kept.iter().map(|(guess, sizes)| {
            let after: usize = sizes.iter().map(|&size| floor(size as usize, branching)).sum();
            let wins = usize::from(set.binary_search(guess).is_ok());
            Choice { guess: *guess, floor: set.len() + after - wins, branching }
        });
        choices.collect()
    }
}

/// The total for `secrets` if every guess could win and split the rest `branching` ways.
fn floor(secrets: usize, branching: usize) -> usize {
    let (mut left, mut at_this_depth, mut total) = (secrets, 1, 0);
    while left > 0 {
        total += left;
        left = left.saturating_sub(at_this_depth);
        at_this_depth *= branching;
    }
    total
}
