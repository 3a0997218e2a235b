//! Digit games with too many codes to list, by meeting in the middle.
//!
//! Bulls add up over the two halves of a code. So the halves are listed, and sorted by the bulls
//! that they earn; only pairs whose bulls come out right are then checked for cows. Checking every
//! such pair gives an exact count, and checking an even sample gives an estimate.

use super::space::{Id, Space, all_codes};
use super::tiles::Symbol;
use super::{Advice, Fitting, ranking};
use crate::base::limits;
use crate::game::{Board, Digits, Guess, Score};
use fastrand::Rng;

/// A larger sample hardly changes the choice of guess.
const SAMPLE: usize = 1500;
const CLIMBS: usize = 8;

/// How often each digit occurs. The spare bytes make it one vector register.
type Counts = [u8; 16];

struct Clue {
    code: Vec<Symbol>,
    counts: Counts,
    score: Score,
    /// Bulls are weighted and summed, so that one number stands for the bulls of all clues.
    weight: u64,
}

struct Half {
    key: u64,
    counts: Counts,
    digits: [u8; 5],
}

/// With the codes that were found to fit.
pub fn advise(
    digits: Digits,
    scores: &[(&str, Score)],
    board: &Board,
) -> Option<(Advice, Vec<Guess>)> {
    let mut rng = Rng::with_seed(scores.len() as u64);
    let clues: Vec<Clue> = scores
        .iter()
        .map(|(guess, score)| {
            let code: Vec<Symbol> = guess.chars().filter_map(|c| c.to_digit(10)).collect();
            Clue { counts: counts_of(&code), code, score: *score, weight: rng.u64(..) }
        })
        .collect();
    let middle = digits.pegs() / 2;
    let wanted = weigh(clues.iter().map(|clue| (clue, clue.score.bulls)));
    let allowed: Vec<Vec<bool>> = (0..digits.pegs())
        .map(|peg| digits.symbols().map(|it| board.allows_at(peg, it)).collect())
        .collect();
    let is_marked = !board.placed.is_empty();
    let lefts = halves(digits, 0..middle, &clues, &allowed, |bulls| bulls);
    let rights =
        halves(digits, middle..digits.pegs(), &clues, &allowed, |bulls| wanted.wrapping_sub(bulls));
    let blocks: Vec<(&[Half], &[Half])> = lefts
        .chunk_by(|a, b| a.key == b.key)
        .map(|lefts| {
            let from = &rights[rights.partition_point(|right| right.key < lefts[0].key)..];
            (lefts, &from[..from.partition_point(|right| right.key == lefts[0].key)])
        })
        .collect();
    let pairs: u64 =
        blocks.iter().map(|(lefts, rights)| lefts.len() as u64 * rights.len() as u64).sum();
    let join = |left: &Half, right: &Half| {
        let code = left.digits[..middle].iter().chain(&right.digits[..digits.pegs() - middle]);
        code.map(|&digit| Symbol::from(digit)).collect::<Vec<Symbol>>()
    };

    let mut trials = 2 * SAMPLE as u64;
    let (found, stride) = loop {
        let stride = pairs.div_ceil(trials).max(1);
        let mut found: Vec<Vec<Symbol>> = Vec::new();
        sample(&blocks, stride, &mut rng, |left, right| {
            if fits(digits, left, right, &clues)
                && (!is_marked || board.allows(&as_text(&join(left, right))))
            {
                found.push(join(left, right));
            }
        });
        if stride == 1 || found.len() >= SAMPLE / 2 || trials == limits::HINT_PAIRS {
            break (found, stride);
        }
        trials = (trials * SAMPLE as u64 / (found.len() as u64 + 1)).min(limits::HINT_PAIRS);
    };

    let fitting = match found.len() as u64 {
        0 if stride == 1 => return None,
        _ if clues.is_empty() && !is_marked => Fitting::Exactly(digits.secrets()),
        count if stride == 1 => Fitting::Exactly(count),
        0 => Fitting::Unknown,
        count => Fitting::About(count * stride),
    };
    let sample = found
        .iter()
        .step_by(found.len() / limits::REVIEW_SAMPLE + 1)
        .map(|it| Guess::Symbols(as_text(it)))
        .collect();
    // With nothing found, a fresh guess is a probe: its bulls leave fewer pairs for the next move.
    let guess = match found.first() {
        None => digits.draw(&mut rng),
        Some(_) if is_marked => Guess::Symbols(as_text(&found[rng.usize(..found.len())])),
        Some(_) => choose(digits, found),
    };
    Some((Advice { fitting, guess }, sample))
}

fn as_text(code: &[Symbol]) -> String {
    code.iter().filter_map(|&digit| char::from_digit(digit, 10)).collect()
}

fn counts_of(code: &[Symbol]) -> Counts {
    let mut counts = [0; 16];
    code.iter().for_each(|&digit| counts[digit as usize] += 1);
    counts
}

fn matches(a: &Counts, b: &Counts) -> usize {
    (0..16).fold(0u8, |sum, digit| sum.wrapping_add(a[digit].min(b[digit]))).into()
}

fn weigh<'a>(bulls: impl Iterator<Item = (&'a Clue, usize)>) -> u64 {
    bulls.fold(0, |sum, (clue, bulls)| sum.wrapping_add(clue.weight.wrapping_mul(bulls as u64)))
}

/// The halves that do not already score too much, sorted by `key` of their weighted bulls.
fn halves(
    digits: Digits,
    pegs: std::ops::Range<usize>,
    clues: &[Clue],
    allowed: &[Vec<bool>],
    key: impl Fn(u64) -> u64,
) -> Vec<Half> {
    let mut halves = Vec::new();
    for code in all_codes(digits, pegs.len()).chunks_exact(pegs.len()) {
        let counts = counts_of(code);
        let bulls =
            |clue: &Clue| code.iter().zip(&clue.code[pegs.clone()]).filter(|(a, b)| a == b).count();
        let within = |clue: &Clue| {
            bulls(clue) <= clue.score.bulls
                && matches(&counts, &clue.counts) <= clue.score.matches()
        };
        let is_allowed = pegs.clone().zip(code).all(|(peg, &digit)| allowed[peg][digit as usize]);
        if is_allowed && clues.iter().all(within) {
            let digits = std::array::from_fn(|peg| code.get(peg).map_or(0, |&digit| digit as u8));
            halves.push(Half {
                key: key(weigh(clues.iter().map(|clue| (clue, bulls(clue))))),
                counts,
                digits,
            });
        }
    }
    halves.sort_unstable_by_key(|half| half.key);
    halves
}

/// Visits one pair in `stride`, on average, and every pair if that is 1.
fn sample(
    blocks: &[(&[Half], &[Half])],
    stride: u64,
    rng: &mut Rng,
    mut visit: impl FnMut(&Half, &Half),
) {
    let mut next = rng.u64(..stride);
    for (lefts, rights) in blocks {
        for left in *lefts {
            while next < rights.len() as u64 {
                visit(left, &rights[next as usize]);
                next += rng.u64(1..2 * stride);
            }
            next -= rights.len() as u64;
        }
    }
}

fn fits(digits: Digits, left: &Half, right: &Half, clues: &[Clue]) -> bool {
    let counts: Counts = std::array::from_fn(|digit| left.counts[digit] + right.counts[digit]);
    (!digits.unique() || matches(&left.counts, &right.counts) == 0)
        && clues.iter().rev().all(|clue| matches(&counts, &clue.counts) == clue.score.matches())
}

/// Starts from the best of the sample, and changes it a step at a time while that helps.
fn choose(digits: Digits, sample: Vec<Vec<Symbol>>) -> Guess {
    let secrets: Vec<Id> = (0..sample.len() as Id).collect();
    let space_with = |more: &[Vec<Symbol>]| {
        let symbols = sample.iter().chain(more).flatten().copied().collect();
        Space::new(digits.pegs(), digits.symbols().collect(), symbols, false)
    };
    let mut space = space_with(&[]);
    let mut best = ranking::lowest(&ranking::rank(&space, &secrets, &secrets));
    for _ in 0..CLIMBS {
        let wider = space_with(&neighbours(digits, space.code(best.1)));
        let step = ranking::lowest(&ranking::rank(&wider, &wider.all[secrets.len()..], &secrets));
        if step.0 >= best.0 {
            break;
        }
        (space, best) = (wider, step);
    }
    space.guess(best.1)
}

/// The codes that differ from `code` by one digit or by one swap.
fn neighbours(digits: Digits, code: &[Symbol]) -> Vec<Vec<Symbol>> {
    let mut neighbours = Vec::new();
    let mut add = |change: &dyn Fn(&mut [Symbol])| {
        let mut neighbour = code.to_vec();
        change(&mut neighbour);
        neighbours.push(neighbour);
    };
    for peg in 0..code.len() {
        (0..peg).for_each(|other| add(&|code| code.swap(peg, other)));
        for digit in
            (0..digits.colors() as Symbol).filter(|it| !(digits.unique() && code.contains(it)))
        {
            add(&|code| code[peg] = digit);
        }
    }
    neighbours
}
