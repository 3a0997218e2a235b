//! Scores one code against 64 others at a time, to find how well each of those splits a set.
//!
//! A tile has one byte array for each position and one for each symbol's count, which safe Rust
//! turns into vector instructions. Scores and symbols are squeezed into bytes, so very long words
//! and very large alphabets collide. That blurs a ranking and nothing else: sets are divided by the
//! game's own scorer.

use multiversion::multiversion;
use std::sync::LazyLock;

const LANES: usize = 64;
/// Up to this size, comparing scores in pairs beats a histogram. 24^24 still fits an `f32`.
pub const SMALL_SET: usize = 24;

pub type Symbol = u32;
type Lanes = [u8; LANES];

/// A code as the rows of a tile that it is scored against.
pub struct Probe {
    symbols: Vec<u8>,
    counts: Vec<(u8, u8)>,
}

impl Probe {
    pub fn new(code: &[Symbol]) -> Self {
        let symbols: Vec<u8> = code.iter().map(|&symbol| symbol as u8).collect();
        let mut counts: Vec<(u8, u8)> = Vec::with_capacity(code.len());
        for &symbol in &symbols {
            match counts.iter_mut().find(|(known, _)| *known == symbol) {
                Some((_, count)) => *count += 1,
                None => counts.push((symbol, 1)),
            }
        }
        Self { symbols, counts }
    }

    #[inline(always)]
    fn score(&self, tile: &[Lanes]) -> Lanes {
        let (positions, counts) = tile.split_at(self.symbols.len());
        let bull = self.symbols.len() as u8;
        let mut scores: Lanes = [0; LANES];
        for (row, &symbol) in positions.iter().zip(&self.symbols) {
            for lane in 0..LANES {
                scores[lane] =
                    scores[lane].wrapping_add(if row[lane] == symbol { bull } else { 0 });
            }
        }
        for &(symbol, count) in &self.counts {
            let row = &counts[usize::from(symbol)];
            for lane in 0..LANES {
                scores[lane] = scores[lane].wrapping_add(row[lane].min(count));
            }
        }
        scores
    }
}

pub struct Tiles {
    rows: Vec<Lanes>,
    rows_per_tile: usize,
    length: usize,
    codes: usize,
}

impl Tiles {
    pub fn new<'a>(
        codes: impl ExactSizeIterator<Item = &'a [Symbol]>,
        length: usize,
        symbols: usize,
    ) -> Self {
        let rows_per_tile = length + symbols.min(256);
        let rows = vec![[0; LANES]; codes.len().div_ceil(LANES) * rows_per_tile];
        let mut tiles = Self { rows, rows_per_tile, length, codes: codes.len() };
        for (index, code) in codes.enumerate() {
            let tile = &mut tiles.rows[index / LANES * rows_per_tile..][..rows_per_tile];
            for (position, &symbol) in code.iter().enumerate() {
                tile[position][index % LANES] = symbol as u8;
                tile[length + usize::from(symbol as u8)][index % LANES] += 1;
            }
        }
        tiles
    }

    fn score_count(&self) -> usize {
        (self.length * (self.length + 1) + 1).min(256)
    }

    /// How many of these codes give each score to `guess`.
    pub fn histogram(&self, guess: &Probe) -> Vec<u32> {
        let mut histogram = vec![0; self.score_count()];
        let scores = self.rows.chunks_exact(self.rows_per_tile).flat_map(|tile| guess.score(tile));
        scores.take(self.codes).for_each(|score| histogram[usize::from(score)] += 1);
        histogram
    }

    /// For each of these codes as a guess, the bits that would remain to be found, summed over
    /// `secrets`. The least is the guess with the highest entropy. For a small set the list
    /// stops soon after a guess that tells all the secrets apart.
    pub fn remaining_bits(&self, secrets: &[Probe]) -> Vec<f32> {
        let mut bits = Vec::with_capacity(self.codes + LANES);
        let tiles = self.rows.chunks_exact(self.rows_per_tile);
        if secrets.len() <= SMALL_SET {
            for tile in tiles {
                let found = by_pairs(tile, secrets);
                bits.extend(found);
                if found.iter().fold(false, |any, bits| any | (*bits == 0.0)) {
                    break;
                }
            }
        } else {
            let mut counts = Box::new([[0; LANES]; 256]);
            tiles.for_each(|tile| {
                bits.extend(by_histogram(tile, secrets, &mut counts, self.score_count()))
            });
        }
        bits.truncate(self.codes);
        bits
    }
}

/// Multiplies, over the secrets, the size of the group that each falls into.
#[multiversion(targets("x86_64+avx2"))]
fn by_pairs(tile: &[Lanes], secrets: &[Probe]) -> [f32; LANES] {
    let mut scores = [[0; LANES]; SMALL_SET];
    let scores = &mut scores[..secrets.len()];
    scores.iter_mut().zip(secrets).for_each(|(row, secret)| *row = secret.score(tile));
    let mut products = [1.0; LANES];
    for row in scores.iter() {
        let mut sizes: Lanes = [0; LANES];
        for other in scores.iter() {
            for lane in 0..LANES {
                sizes[lane] = sizes[lane].wrapping_add(u8::from(row[lane] == other[lane]));
            }
        }
        for lane in 0..LANES {
            products[lane] *= f32::from(sizes[lane]);
        }
    }
    for product in &mut products {
        *product = rough_log2(*product);
    }
    products
}

/// Exact at powers of two, always rising, and within 0.01 elsewhere. Unlike `log2`, it vectorises.
#[inline(always)]
fn rough_log2(value: f32) -> f32 {
    let exponent = (value.to_bits() >> 23) as i32 - 127;
    let fraction = f32::from_bits(value.to_bits() & 0x007f_ffff | 0x3f80_0000) - 1.0;
    exponent as f32 + fraction + 0.346 * fraction * (1.0 - fraction)
}

/// `counts` is all zeros before and after.
#[multiversion(targets("x86_64+avx2"))]
fn by_histogram(
    tile: &[Lanes],
    secrets: &[Probe],
    counts: &mut [[u32; LANES]; 256],
    used: usize,
) -> [f32; LANES] {
    fn bits_of(size: u32) -> f32 {
        size as f32 * (size.max(1) as f32).log2()
    }
    static BITS: LazyLock<Vec<f32>> = LazyLock::new(|| (0..4096).map(bits_of).collect());

    for secret in secrets {
        for (lane, score) in secret.score(tile).into_iter().enumerate() {
            counts[usize::from(score)][lane] += 1;
        }
    }
    let table: &[f32] = &BITS;
    let mut bits = [0.0; LANES];
    for row in &mut counts[..used] {
        if row.iter().fold(0, |all, size| all | size) > 1 {
            for (sum, &size) in bits.iter_mut().zip(row.iter()) {
                *sum += table.get(size as usize).copied().unwrap_or_else(|| bits_of(size));
            }
        }
        *row = [0; LANES];
    }
    bits
}
