//! What `bot` and `solve` share: the choice of game, the progress bar and the closing figures.

use crate::cli::GameName;
use crate::game::{Digits, Game};
use anyhow::{Context, bail};
use indicatif::{ProgressBar, ProgressStyle};
use std::collections::BTreeMap;

/// The game that the flags describe. `None` if there are none.
pub fn game(
    name: Option<GameName>,
    length: Option<usize>,
    colors: Option<usize>,
    unique: bool,
) -> anyhow::Result<Option<Game>> {
    let sizes_digits = colors.is_some() || unique;
    Ok(Some(match name {
        None if length.is_none() && !sizes_digits => return Ok(None),
        None | Some(GameName::Words) if !sizes_digits => Game::Words(length),
        None | Some(GameName::Digits) => Game::Digits(Digits::new(length, colors, unique).context(
            "a code has 1 to 10 digits and 2 to 10 colors, and --unique needs a color for each digit",
        )?),
        Some(GameName::Warmer) if length.is_none() && !sizes_digits => GameName::Warmer.usual_game(),
        Some(GameName::Warmer) => bail!("--game warmer takes no size"),
        Some(GameName::Words) => bail!("--colors and --unique need --game digits"),
    }))
}

/// It is drawn only on a terminal.
pub fn progress_bar(games: usize) -> ProgressBar {
    let style = ProgressStyle::with_template("{bar:30} {pos}/{len} games, {elapsed} {msg}");
    ProgressBar::new(games as u64).with_style(style.expect("a valid template"))
}

/// How many games took each number of guesses.
#[derive(Default)]
pub struct GuessCounts(pub BTreeMap<usize, usize>);

impl GuessCounts {
    pub fn add(&mut self, guesses: usize) {
        *self.0.entry(guesses).or_default() += 1;
    }

    pub fn games(&self) -> usize {
        self.0.values().sum()
    }

    pub fn total(&self) -> usize {
        self.0.iter().map(|(guesses, games)| guesses * games).sum()
    }

    pub fn mean_and_worst(&self) -> String {
        let mean = self.total() as f64 / self.games().max(1) as f64;
        format!("mean={mean:.4} worst={}", self.0.keys().last().unwrap_or(&0))
    }
}
