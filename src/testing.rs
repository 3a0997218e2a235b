//! Settings shared by the unit tests.

use proptest::test_runner::{Config, RngSeed};
use std::path::{Path, PathBuf};

/// The same cases on every run. `PROPTEST_CASES` asks for a longer one.
pub fn seeded(cases: u32) -> Config {
    let asked = std::env::var("PROPTEST_CASES").ok().and_then(|count| count.parse().ok());
    Config {
        cases: asked.unwrap_or(cases),
        rng_seed: RngSeed::Fixed(61676),
        failure_persistence: None,
        ..Config::default()
    }
}

pub fn files_in(folder: &Path) -> Vec<PathBuf> {
    let mut paths = Vec::from_iter(folder.read_dir().unwrap().map(|it| it.unwrap().path()));
    paths.sort();
    paths.into_iter().flat_map(|it| if it.is_dir() { files_in(&it) } else { vec![it] }).collect()
}
