//! Drops guesses that can only do what an earlier guess does.
//!
//! Where swapping two digits, or two positions, maps the remaining secrets onto themselves, a guess
//! and its swapped twin are equally good, and only the lower of the two is kept.

use super::space::{Id, Space};
use super::tiles::Symbol;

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
