//! `/stats` and `/top`.

use super::commands::Done;
use super::identity::explain;
use super::page::{Page, count, quoted, say};
use super::session::Session;
use super::{choice, daily};
use crate::base::limits;
use crate::game::{Game, Rules};
use crate::records::{Day, Records, Stats, Tally};
use std::collections::BTreeMap;

/// Wins that took this many guesses or more share one bar.
const LAST_BAR: usize = 20;
const ABOUT_THE_MEAN: &str = "The mean is guesses for each win. Guesses in lost rounds count too.";

impl Session {
    pub(super) fn stats(&mut self, _: &str) -> Done {
        let stats = match self.ledger.player() {
            Some(player) => self.records()?.stats(player).map_err(explain)?,
            None => self.stats_of_this_visit(),
        };
        let (page, is_guest) = (&mut self.page, self.ledger.player().is_none());
        say!(
            page,
            "Results for {}{}:",
            self.badge.name(),
            if is_guest { ", on this visit" } else { "" }
        );
        let games = stats.games.iter().map(|(rules, tally)| (title(*rules), tally));
        let daily =
            Some(("Daily word".to_owned(), &stats.daily)).filter(|(_, tally)| tally.played > 0);
        let tallies: Vec<(String, &Tally)> = games.chain(daily).collect();
        tallies.iter().for_each(|(title, tally)| show_tally(page, title, tally));
        if tallies.is_empty() {
            page.line("0 played, 0 won so far.");
        } else if tallies
            .iter()
            .any(|(_, tally)| (1..tally.played).contains(&tally.wins.values().sum()))
        {
            page.line(ABOUT_THE_MEAN);
        }
        say!(page, "Daily streak: {}", count(stats.streak(Day::at(self.now.unix_seconds)), "day"));
        if is_guest && self.services.records.is_some() {
            page.line("To keep your results, use /claim.");
        }
        Ok(())
    }

    fn stats_of_this_visit(&self) -> Stats {
        let mut stats = Stats::default();
        for (outcome, _) in self.ledger.guest_results() {
            stats.games.entry(outcome.rules).or_default().add(outcome.guesses, outcome.won, 1);
        }
        if let Some(attempt) =
            self.daily.as_ref().filter(|attempt| attempt.round.board().guesses() > 0)
        {
            stats.add_daily(
                attempt.day,
                attempt.round.board().guesses(),
                attempt.round.board().is_won(),
            );
        }
        stats
    }

    pub(super) fn top(&mut self, typed: &str) -> Done {
        let records = self.records()?;
        let typed = typed.to_lowercase();
        let (name, size) = typed.split_once(' ').unwrap_or((&typed, ""));
        let wanted: Option<Game> = match name {
            "" | "daily" => None,
            "words" => Some(choice::words(size.trim(), &self.services.solver().dictionary)?),
            "digits" => Some(choice::digits(size)?),
            "warmer" => Some(Game::Warmer),
            _ => {
                return Err(format!(
                    "I have no list for {}. Try /top words 4, /top digits or /top warmer.",
                    quoted(&typed)
                ));
            }
        };
        let most =
            if name.is_empty() { limits::SHORT_LEADERBOARD } else { limits::LONG_LEADERBOARD };
        if wanted.is_none() {
            show_daily_top(&mut self.page, &records, Day::at(self.now.unix_seconds), most)?;
        }
        if name == "daily" {
            return Ok(());
        }

        let mut games = records.ranked_games().map_err(explain)?;
        games.retain(|rules| wanted.is_none_or(|game| game.includes(*rules)));
        for &rules in games.iter().take(limits::LEADERBOARDS) {
            say!(self.page, "{}, all time:", title(rules));
            let rows = records.top(rules, most).map_err(explain)?.into_iter().zip(1..).map(
                |(it, place)| {
                    let mean = format!("mean {:.2}", it.guesses as f64 / it.won as f64);
                    [format!("{place}."), it.name, mean, format!("won {} of {}", it.won, it.played)]
                },
            );
            self.page.table(&rows.collect::<Vec<_>>());
        }
        match games.len() {
            0 => self
                .page
                .line("No all-time results yet. Use /claim, and win without hints, to be first."),
            1..=limits::LEADERBOARDS => {
                say!(self.page, "{ABOUT_THE_MEAN}\nPlayers with five wins or more come first.")
            }
            _ => self.page.line("For other games, name one, like /top digits 4 6 or /top warmer."),
        }
        Ok(())
    }
}

fn show_daily_top(page: &mut Page, records: &Records, today: Day, most: usize) -> Done {
    let top = records.daily_top(today, most).map_err(explain)?;
    say!(
        page,
        "Daily word for {}:{}",
        daily::date(today),
        if top.is_empty() { " nobody yet. Try /daily!" } else { "" }
    );
    let rows = top.into_iter().zip(1..).map(|((name, guesses), place)| {
        [format!("{place}."), name, count(guesses, "guess").to_string()]
    });
    page.table(&rows.collect::<Vec<_>>());
    Ok(())
}

fn title(rules: Rules) -> String {
    match rules {
        Rules::Word(length) => format!("{length} letter words"),
        Rules::Digits(digits) => {
            let unique = if digits.unique() { ", no repeats" } else { "" };
            format!("{} digit codes of {} colors{unique}", digits.pegs(), digits.colors())
        }
        Rules::Number => "Warmer and Colder".to_owned(),
    }
}

fn show_tally(page: &mut Page, title: &str, tally: &Tally) {
    let won: usize = tally.wins.values().sum();
    let figures = tally
        .wins
        .keys()
        .next()
        .map(|best| format!(", mean {:.2}, best {best}", tally.guesses as f64 / won as f64));
    say!(page, "{title}: {} played, {won} won{}", tally.played, figures.unwrap_or_default());
    let mut bars: BTreeMap<usize, usize> = BTreeMap::new();
    tally
        .wins
        .iter()
        .for_each(|(guesses, wins)| *bars.entry(LAST_BAR.min(*guesses)).or_default() += wins);
    let label = |guesses: usize| format!("{guesses}{}", if guesses == LAST_BAR { "+" } else { "" });
    page.histogram(bars.into_iter().map(|(guesses, wins)| (label(guesses), wins)));
}
