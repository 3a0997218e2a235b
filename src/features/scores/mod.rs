//! A player's finished rounds, and the figures that they add up to.

mod leaderboards;

pub use leaderboards::{Leaderboards, top};

use crate::base::{Day, Language};
use crate::game::{HIGHEST_NUMBER, Rules};
use crate::guessing::secrets;
use crate::say::{Done, Page};
use crate::store::{AttemptRow, PlayerId, Records, Result, rows};
use crate::visit::Visit;
use jiff::tz::TimeZone;
use leaderboards::{DailyTop, DrawnLeaderboard};
use serde::Serialize;
use std::collections::{BTreeMap, BTreeSet};
use ts_rs::TS;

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

pub fn show_stats(visit: &Visit, daily: Option<&(Day, AttemptRow)>) -> Done {
    let stats = match visit.player() {
        Some(player) => visit.services.records()?.stats(player)?,
        None => of_guest(visit, daily),
    };
    let streak = stats.streak(visit.today(), &visit.services.zone).current;
    let (name, is_guest) = (visit.name(), visit.player().is_none());
    visit.show(|page| {
        match is_guest {
            true => say!(page, "Results for {name}, on this visit:", name),
            false => say!(page, "Results for {name}:", name),
        }
        tallies(page, &stats);
        say!(page, "Daily streak: {n} day" | "Daily streak: {n} days", n = streak);
        if is_guest && visit.services.records().is_ok() {
            say!(page, "To keep your results, use /claim.");
        }
        let language = page.language;
        let games = titled(language, &stats).into_iter().map(|it| DrawnTally::of(language, it));
        page.json(|_| ScoresMessage::Stats { games: games.collect(), streak });
    });
    Ok(())
}

fn of_guest(visit: &Visit, daily: Option<&(Day, AttemptRow)>) -> Stats {
    let mut stats = Stats::default();
    for (outcome, _) in visit.visitor.guest_results() {
        stats.games.entry(outcome.rules).or_default().add(outcome.guesses, outcome.won, 1);
    }
    if let Some((day, row)) = daily {
        stats.add_daily(*day, row.guesses, (row.won, row.finished), row.updated_at);
    }
    stats
}

#[derive(Serialize, TS)]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum ScoresMessage<'a> {
    Stats { games: Vec<DrawnTally>, streak: usize },
    DailyTop(DailyTop<'a>),
    Top { boards: Vec<DrawnLeaderboard<'a>>, text: String },
}

#[derive(Serialize, TS)]
#[ts(rename = "Tally")]
pub struct DrawnTally {
    title: String,
    played: usize,
    won: usize,
    bars: Vec<Bar>,
    text: String,
}

#[derive(Serialize, TS)]
struct Bar {
    label: String,
    wins: usize,
}

impl DrawnTally {
    pub fn of(language: Language, (title, tally): (String, &Tally)) -> Self {
        Self {
            title,
            played: tally.played,
            won: tally.wins.values().sum(),
            bars: bars(tally).map(|(label, wins)| Bar { label, wins }).collect(),
            text: figures(language, tally),
        }
    }
}

/// One player's rounds of one game.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub played: usize,
    /// In all rounds, won or not.
    pub guesses: usize,
    /// How many wins took each number of guesses.
    pub wins: BTreeMap<usize, usize>,
}

impl Tally {
    pub fn add(&mut self, guesses: usize, won: bool, rounds: usize) {
        self.played += rounds;
        self.guesses += guesses * rounds;
        if won {
            *self.wins.entry(guesses).or_default() += rounds;
        }
    }
}

#[derive(Debug, Default, PartialEq, Eq)]
pub struct Stats {
    pub games: BTreeMap<Rules, Tally>,
    pub daily: Tally,
    /// Each with the time of its win.
    days_won: BTreeMap<Day, u64>,
    last_given_up: Option<Day>,
}

impl Stats {
    pub fn add_daily(
        &mut self,
        day: Day,
        guesses: usize,
        (won, finished): (bool, bool),
        when: u64,
    ) {
        self.daily.add(guesses, won, usize::from(guesses > 0));
        self.days_won.extend(won.then_some((day, when)));
        self.last_given_up = self.last_given_up.max((finished && !won).then_some(day));
    }

    /// Wins on days in a row. Today breaks it only once its word is given up. A win also covers the
    /// day on which it fell in `zone`, so that a change of zone leaves no gap.
    pub fn streak(&self, today: Day, zone: &TimeZone) -> Streak {
        let wins = self.days_won.iter();
        let covered: BTreeSet<Day> =
            wins.flat_map(|(day, when)| [*day, Day::at(*when, zone)]).collect();
        let covered = Vec::from_iter(covered);
        let mut streak = Streak { current: 0, longest: 0 };
        for run in covered.chunk_by(|a, b| a.0 + 1 == b.0) {
            let (first, last) = (run[0], run[run.len() - 1]);
            let wins = self.days_won.range(first..=last).count();
            streak.longest = streak.longest.max(wins);
            if last.0 + 1 >= today.0 && self.last_given_up != Some(today) {
                streak.current += wins;
            }
        }
        streak
    }
}

/// In days.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Streak {
    pub current: usize,
    pub longest: usize,
}

impl Records {
    pub fn stats(&self, PlayerId(player): PlayerId) -> Result<Stats> {
        self.read(&self.listings, |db| {
            let mut stats = Stats::default();
            let sql = "SELECT game, guesses, won, rounds FROM tallies WHERE player = ?";
            for (game, guesses, won, rounds) in
                rows::<(String, usize, bool, usize)>(db, sql, [player])?
            {
                if let Some(rules) = Rules::from_key(&game) {
                    stats.games.entry(rules).or_default().add(guesses, won, rounds);
                }
            }
            let sql =
                "SELECT day, guesses, won, finished, updated_at FROM daily_attempts WHERE player = ?";
            for (day, guesses, won, finished, when) in rows(db, sql, [player])? {
                stats.add_daily(Day(day), guesses, (won, finished), when);
            }
            Ok(stats)
        })
    }
}
