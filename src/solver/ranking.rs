//! Orders guesses by entropy, with a bonus for those that could win.

use super::space::{Id, Space};
use super::tiles::{SMALL_SET, Symbol, Tiles};
use crate::base::limits;

/// What the chance of winning at once is worth, in bits summed over the secrets. It saves one
/// guess, and so does telling a pair apart, which is two bits.
const BONUS: f32 = 2.0;
/// For fewer secrets, trying every guess is quicker than sifting them.
const WORTH_SIFTING: usize = 40;

/// One guess and its cost. Lower is better, and the lower id breaks a tie.
pub type Ranked = (f32, Id);

pub fn by_cost(a: &Ranked, b: &Ranked) -> std::cmp::Ordering {
    a.0.total_cmp(&b.0).then(a.1.cmp(&b.1))
}

/// The best guess that bounded work can find. `set` is not empty.
pub fn best(space: &Space, set: &[Id]) -> Id {
    if let Some((_, guess)) = unbeatable(space, set) {
        return guess;
    }
    let symmetry = (set.len() >= WORTH_SIFTING).then(|| Symmetry::of(space, set)).flatten();
    let distinct = symmetry.map(|symmetry| symmetry.distinct_guesses(space));
    let guesses: &[Id] = distinct.as_deref().unwrap_or(&space.all);
    let ranked = if guesses.len() * set.len() <= limits::HINT_SCORINGS {
        rank(space, guesses, set)
    } else {
        // A sample of the secrets makes a shortlist, which the whole set then decides.
        let (half, least) = (limits::HINT_SCORINGS / 2, 64);
        let guesses = spread(guesses, half / least);
        let rough = rank(space, &guesses, &spread(set, half / guesses.len()));
        let judges = spread(set, half / least);
        let mut shortlist: Vec<Id> =
            top(rough, half / judges.len()).iter().map(|it| it.1).collect();
        shortlist.extend(spread(set, least));
        shortlist.sort_unstable();
        shortlist.dedup();
        rank(space, &shortlist, &judges)
    };
    lowest(&ranked).1
}

/// The best guess among the possible secrets themselves. `set` is not empty.
pub fn best_that_fits(space: &Space, set: &[Id]) -> Id {
    let sample = spread(set, limits::HINT_SCORINGS.isqrt());
    lowest(&rank(space, &sample, &sample)).1
}

/// A possible secret that tells all the others apart, or all but one pair. No guess does better.
pub fn unbeatable(space: &Space, set: &[Id]) -> Option<Ranked> {
    match set.len() {
        1 | 2 => Some((-BONUS, set[0])),
        3..=SMALL_SET => Some(lowest(&rank(space, set, set))).filter(|(cost, _)| *cost <= 0.0),
        _ => None,
    }
}

/// The cost of each of `guesses`, in their order.
pub fn rank(space: &Space, guesses: &[Id], set: &[Id]) -> Vec<Ranked> {
    match guesses.len() == space.all.len() {
        true => rank_tiled(space, guesses, &space.tiles, set, BONUS),
        false => rank_tiled(space, guesses, &space.tiles_of(guesses), set, BONUS),
    }
}

/// As `rank`, for guesses whose tiles are at hand.
pub fn rank_tiled(
    space: &Space,
    guesses: &[Id],
    tiles: &Tiles,
    set: &[Id],
    bonus: f32,
) -> Vec<Ranked> {
    let mut bits = tiles.remaining_bits(&space.probes_of(set));
    let ranked = &guesses[..bits.len()];
    set.iter().filter_map(|id| ranked.binary_search(id).ok()).for_each(|at| bits[at] -= bonus);
    bits.into_iter().zip(ranked.iter().copied()).collect()
}

pub fn lowest(ranked: &[Ranked]) -> Ranked {
    ranked.iter().fold((f32::INFINITY, 0), |best, next| if next.0 < best.0 { *next } else { best })
}

/// The best `count`, in no order.
pub fn top(mut ranked: Vec<Ranked>, count: usize) -> Vec<Ranked> {
    if count < ranked.len() {
        ranked.select_nth_unstable_by(count, by_cost);
        ranked.truncate(count);
    }
    ranked
}

/// At most `count` of `ids`: one from each equal stretch, and the same on every run.
pub fn spread(ids: &[Id], count: usize) -> Vec<Id> {
    let count = count.min(ids.len());
    let mut rng = fastrand::Rng::with_seed(0);
    let edge = |stretch: usize| stretch * ids.len() / count;
    (0..count).map(|stretch| ids[rng.usize(edge(stretch)..edge(stretch + 1))]).collect()
}

// Where swapping two digits, or two positions, maps the remaining secrets onto themselves, a guess
// and its swapped twin are equally good, and only the lower of the two is kept.

/// The pairs that can be swapped, lower first.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Symmetry {
    positions: Vec<(usize, usize)>,
    digits: Vec<(usize, usize)>,
}

impl Symmetry {
    /// `None` where there is none.
    pub fn of(space: &Space, set: &[Id]) -> Option<Self> {
        if !space.is_regular {
            return None;
        }
        let mut twin: Vec<Symbol> = vec![0; space.length];
        let mut preserves = |swap: &dyn Fn(&mut [Symbol])| {
            // Every swap maps a whole regular space onto itself.
            set.len() == space.all.len()
                || set.iter().all(|&id| {
                    twin.copy_from_slice(space.code(id));
                    swap(&mut twin);
                    twin == space.code(id)
                        || set.binary_search_by(|&id| space.code(id).cmp(&twin)).is_ok()
                })
        };
        let positions = chains(space.length, |a, b| preserves(&|code| code.swap(a, b)));
        let digits = chains(space.symbol_count(), |a, b| {
            let (a, b) = (a as Symbol, b as Symbol);
            preserves(&|code| {
                code.iter_mut().filter(|it| **it == a || **it == b).for_each(|it| *it = a + b - *it)
            })
        });
        (!positions.is_empty() || !digits.is_empty()).then_some(Self { positions, digits })
    }

    pub fn distinct_guesses(&self, space: &Space) -> Vec<Id> {
        let Self { positions, digits } = self;
        // A digit may appear only after the lower digit that it can be swapped with.
        let mut needs: Vec<u16> = vec![0; space.symbol_count()];
        digits.iter().for_each(|&(lower, higher)| needs[higher] = 1 << lower);
        let is_lowest = |&id: &Id| {
            let code = space.code(id);
            let (_, unmet) = code.iter().fold((0, 0), |(seen, unmet), &digit| {
                (seen | 1 << digit, unmet | needs[digit as usize] & !seen)
            });
            unmet == 0 && positions.iter().all(|&(a, b)| code[a] <= code[b])
        };
        space.all.iter().copied().filter(is_lowest).collect()
    }
}

/// Pairs each item with the nearest lower one that it can be swapped with.
fn chains(items: usize, mut swappable: impl FnMut(usize, usize) -> bool) -> Vec<(usize, usize)> {
    (0..items).filter_map(|b| Some(((0..b).rev().find(|&a| swappable(a, b))?, b))).collect()
}
