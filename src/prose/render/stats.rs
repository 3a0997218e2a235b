//! A player's figures for each game.

use crate::base::language::Language;
use crate::game::{HIGHEST_NUMBER, Rules};
use crate::guessing::secrets;
use crate::records::{Stats, Tally};
use crate::say::page::Page;
use std::collections::BTreeMap;

/// Wins that took this many guesses or more share one bar.
const LAST_BAR: usize = 20;

pub fn about_the_mean(language: Language) -> &'static str {
    t!(language, "The mean is guesses for each win. Guesses in lost rounds count too.")
}

/// Each game that has been played, under its title.
pub fn titled(language: Language, stats: &Stats) -> Vec<(String, &Tally)> {
    let games = stats.games.iter().map(|(rules, tally)| (title(language, *rules), tally));
    let daily = Some((t!(language, "Daily word").to_owned(), &stats.daily))
        .filter(|(_, tally)| tally.played > 0);
    games.chain(daily).collect()
}

pub fn tallies(page: &mut Page, stats: &Stats) {
    let tallies = titled(page.language, stats);
    for (title, tally) in &tallies {
        page.line(t!(page, "{label}: {text}", label = title, text = figures(page.language, tally)));
        page.histogram(bars(tally));
    }
    let has_wins_and_losses =
        |tally: &Tally| (1..tally.played).contains(&tally.wins.values().sum());
    if tallies.is_empty() {
        say!(page, "0 played, 0 won so far.");
    } else if tallies.iter().any(|(_, tally)| has_wins_and_losses(tally)) {
        page.line(about_the_mean(page.language));
    }
}

pub fn title(language: Language, rules: Rules) -> String {
    match rules {
        Rules::Word(length) => t!(language, "{n} letter words" | _, n = length),
        Rules::Digits(it) if it.unique() => t!(
            language,
            "{n} digit codes of {colors} colors, no repeats" | _,
            n = it.pegs(),
            colors = it.colors()
        ),
        Rules::Digits(it) => t!(
            language,
            "{n} digit codes of {colors} colors" | _,
            n = it.pegs(),
            colors = it.colors()
        ),
        Rules::Number(HIGHEST_NUMBER) => secrets::title(rules.game()).text(language),
        Rules::Number(top) => t!(language, "Warmer and Colder to {top}", top),
    }
}

/// "3 played, 2 won, mean 6.50, best 4".
pub fn figures(language: Language, tally: &Tally) -> String {
    let won: usize = tally.wins.values().sum();
    let mut figures = vec![
        t!(language, "{n} played" | _, n = tally.played),
        t!(language, "{n} won" | _, n = won),
    ];
    if let Some(best) = tally.wins.keys().next() {
        let mean = language.decimal(tally.guesses as f64 / won as f64, 2);
        figures.extend([t!(language, "mean {mean}", mean), t!(language, "best {best}", best)]);
    }
    figures.join(", ")
}

/// How many wins took each number of guesses.
pub fn bars(tally: &Tally) -> impl Iterator<Item = (String, usize)> {
    let mut bars: BTreeMap<usize, usize> = BTreeMap::new();
    for (guesses, wins) in &tally.wins {
        *bars.entry(LAST_BAR.min(*guesses)).or_default() += wins;
    }
    let label = |guesses: usize| format!("{guesses}{}", if guesses == LAST_BAR { "+" } else { "" });
    bars.into_iter().map(move |(guesses, wins)| (label(guesses), wins))
}
