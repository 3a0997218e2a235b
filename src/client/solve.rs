//! `cowsbulls solve`: plays every secret offline, and reports how long the games were.

use crate::base::{Language, limits};
use crate::cli::{self, GameName};
use crate::dictionary::Dictionary;
use crate::dictionary::formats::Column;
use crate::game::{Digits, Feedback, Game, Guess, Round, Rules, Secret};
use crate::say::Page;
use crate::solver::Solver;
use anyhow::{Context, bail};
use argh::FromArgs;
use encoding_rs::Encoding;
use indicatif::{ProgressBar, ProgressStyle};
use parking_lot::Mutex;
use rayon::prelude::*;
use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

/// Play every possible secret, and show how many guesses they take.
#[derive(FromArgs)]
#[argh(subcommand, name = "solve", help_triggers("-h", "--help", "help"))]
pub struct Options {
    /// words (default), digits or warmer
    #[argh(option, arg_name = "GAME")]
    game: Option<GameName>,
    /// the word list (default: the built-in list)
    #[argh(option, short = 'd', arg_name = "FILE")]
    dictionary: Option<PathBuf>,
    /// the language of the words: en (default), fr, de or es
    #[argh(option, arg_name = "CODE")]
    language: Option<Language>,
    /// the column of a table that has the words, by number or title
    #[argh(option, arg_name = "COLUMN")]
    column: Option<Column>,
    /// the word list's encoding (default: detected)
    #[argh(option, arg_name = "NAME", from_str_fn(cli::encoding))]
    encoding: Option<&'static Encoding>,
    /// keep the capitalized words of a large list (German nouns)
    #[argh(switch)]
    keep_capitalized: bool,
    /// let obscenities and slurs be secrets
    #[argh(switch)]
    no_filter: bool,
    /// letters (default: as a server would draw) or digits (default: 4)
    #[argh(option, arg_name = "N")]
    length: Option<usize>,
    /// how many different digits there are (default: 10)
    #[argh(option, arg_name = "N")]
    colors: Option<usize>,
    /// no digit repeats
    #[argh(switch)]
    unique: bool,
    /// play out the best K guesses at each move (default: 1, as hints do)
    #[argh(option, arg_name = "K", default = "1")]
    lookahead: usize,
    /// play N random secrets in place of all
    #[argh(option, arg_name = "N", from_str_fn(cli::at_least_one))]
    sample: Option<usize>,
    /// draw another sample (default: 0)
    #[argh(option, arg_name = "N", default = "0")]
    seed: u64,
    /// first print each game's guesses, a game to a line
    #[argh(switch)]
    show_games: bool,
}

pub fn run(options: &Options) -> anyhow::Result<()> {
    let game = game(options.game, options.length, options.colors, options.unique)?;
    let game = game.unwrap_or(Game::Words(None));
    let mut words = cli::word_source!(options);
    if let Game::Words(Some(length)) = game {
        words.lengths = Some(length..=length);
    }
    let solver = Solver::new(words.load()?, options.lookahead);
    let parts = parts(game, &solver.dictionary);
    let secrets: u64 = parts.iter().map(|(_, secrets)| secrets).sum();
    if options.sample.is_none() && matches!(game, Game::Digits(_)) && secrets > limits::LISTED_CODES
    {
        bail!("{secrets} secrets are too many to play them all; try --sample 100");
    }

    let bar = progress_bar(options.sample.unwrap_or(secrets as usize));
    let played: Mutex<(GuessCounts, Vec<Vec<Guess>>)> = Mutex::default();
    let report = |guesses: Vec<Guess>| {
        let (counts, games) = &mut *played.lock();
        counts.add(guesses.len());
        games.extend(options.show_games.then_some(guesses));
    };
    std::thread::scope(|scope| {
        let (_working, finished) = mpsc::channel::<()>();
        let (bar, played, solver) = (&bar, &played, &solver);
        scope.spawn(move || {
            while finished.recv_timeout(Duration::from_millis(100))
                == Err(RecvTimeoutError::Timeout)
            {
                if options.lookahead > 1 {
                    bar.set_message(format!("{} positions searched", solver.positions_searched()));
                }
                bar.set_position(played.lock().0.games() as u64);
            }
        });
        match options.sample {
            None => parts.iter().for_each(|(rules, _)| solver.play_all(*rules, &report)),
            Some(count) => (0..count as u64).into_par_iter().for_each(|index| {
                let mut rng = fastrand::Rng::with_seed(options.seed.rotate_left(32) ^ index).fork();
                report(play(solver, game.draw(&solver.dictionary, &mut rng)));
            }),
        }
    });
    bar.finish_and_clear();

    let (counts, games) = &mut *played.lock();
    games.sort_by(|a, b| a.last().cmp(&b.last()));
    let mut page = Page::new(Language::ENGLISH);
    for guesses in games {
        page.push(&(guesses.iter().map(Guess::to_string).collect::<Vec<_>>().join(" ") + "\n"));
    }
    page.histogram(counts.0.iter().map(|(guesses, games)| (guesses.to_string(), *games)));
    page.line(format!(
        "secrets={} total={} {}",
        counts.games(),
        counts.total(),
        counts.mean_and_worst()
    ));
    cli::print(&page.finish())
}

/// The rules that a round of `game` can have, each with its number of secrets.
fn parts(game: Game, dictionary: &Dictionary) -> Vec<(Rules, u64)> {
    let games: Vec<Game> = match game {
        Game::Words(_) => {
            dictionary.usual_lengths().map(|length| Game::Words(Some(length))).collect()
        }
        Game::Digits(_) | Game::Warmer(_) => vec![game],
    };
    games.into_iter().filter_map(|game| Some((game.rules()?, game.secrets(dictionary)))).collect()
}

fn play(solver: &Solver, secret: Secret) -> Vec<Guess> {
    let mut round = Round::new(secret);
    loop {
        let advice = solver.advise(round.board()).expect("the secret itself fits its scores");
        if round.guess(advice.guess) == Feedback::Win {
            return round.board().turns().iter().map(|turn| turn.guess.clone()).collect();
        }
    }
}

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
