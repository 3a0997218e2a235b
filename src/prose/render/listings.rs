//! Statistics and lists.

use super::{guessing, leaderboards, results, spreadsheets, standings};
use crate::app::api::{Listing, PublicRoom};
use crate::game::{HIGHEST_NUMBER, Rules};
use crate::prose::page::{Page, count, say};
use crate::records::{Stats, Tally};
use std::collections::BTreeMap;

/// Wins that took this many guesses or more share one bar.
const LAST_BAR: usize = 20;
pub const ABOUT_THE_MEAN: &str =
    "The mean is guesses for each win. Guesses in lost rounds count too.";

pub fn listing(page: &mut Page, listing: &Listing) {
    match listing {
        Listing::Stats { name, stats, streak, is_guest, can_claim } => {
            say!(page, "Results for {name}{}:", if *is_guest { ", on this visit" } else { "" });
            tallies(page, stats);
            say!(page, "Daily streak: {}", count(*streak, "day"));
            if *can_claim {
                page.line("To keep your results, use /claim.");
            }
        }
        Listing::DailyTop(day, board) => leaderboards::daily(page, *day, board),
        Listing::Top { boards, has_more, is_guest } => {
            leaderboards::all_time(page, boards, *has_more, *is_guest)
        }
        Listing::Rooms { rooms, more } => public_rooms(page, rooms, *more),
        Listing::Members { code, is_locked, members, knocking } => {
            say!(page, "In room {code}{}:", if *is_locked { " (locked)" } else { "" });
            results::members(page, members);
            if !knocking.is_empty() {
                say!(page, "Knocking, for you to /admit: {}", knocking.join(", "));
            }
        }
        Listing::Census { playing, waiting, has_open_races } => {
            say!(
                page,
                "On this server: {playing} playing, you included, and {waiting} waiting for a race."
            );
            if *has_open_races {
                page.line("To race someone, type /play.");
            }
        }
        Listing::Standings { tables, as_csv: true, .. } => spreadsheets::scores(page, &tables.main),
        Listing::Standings { tables, reader, .. } => standings::scores(page, tables, *reader),
        Listing::Boards(boards) => results::boards(page, boards),
        Listing::OneBoard(rules, name, turns) => results::one_board(page, *rules, name, turns),
        Listing::Results(report) => spreadsheets::rounds(page, report),
        Listing::ResultsTable(report) => spreadsheets::tables(page, report),
        Listing::LastRound(end, reader) => {
            results::round(page, end);
            results::own_place(page, end, *reader);
        }
    }
}

/// Each game that has been played, under its title.
pub fn titled(stats: &Stats) -> Vec<(String, &Tally)> {
    let games = stats.games.iter().map(|(rules, tally)| (title(*rules), tally));
    let daily = Some(("Daily word".to_owned(), &stats.daily)).filter(|(_, tally)| tally.played > 0);
    games.chain(daily).collect()
}

fn tallies(page: &mut Page, stats: &Stats) {
    let tallies = titled(stats);
    for (title, tally) in &tallies {
        say!(page, "{title}: {}", figures(tally));
        page.histogram(bars(tally));
    }
    let has_wins_and_losses =
        |tally: &Tally| (1..tally.played).contains(&tally.wins.values().sum());
    if tallies.is_empty() {
        page.line("0 played, 0 won so far.");
    } else if tallies.iter().any(|(_, tally)| has_wins_and_losses(tally)) {
        page.line(ABOUT_THE_MEAN);
    }
}

pub fn title(rules: Rules) -> String {
    match rules {
        Rules::Word(length) => format!("{length} letter words"),
        Rules::Digits(digits) => {
            let unique = if digits.unique() { ", no repeats" } else { "" };
            format!("{} digit codes of {} colors{unique}", digits.pegs(), digits.colors())
        }
        Rules::Number(HIGHEST_NUMBER) => "Warmer and Colder".to_owned(),
        Rules::Number(top) => format!("Warmer and Colder to {top}"),
    }
}

/// "3 played, 2 won, mean 6.50, best 4".
pub fn figures(tally: &Tally) -> String {
    let won: usize = tally.wins.values().sum();
    let figures = tally
        .wins
        .keys()
        .next()
        .map(|best| format!(", mean {:.2}, best {best}", tally.guesses as f64 / won as f64));
    format!("{} played, {won} won{}", tally.played, figures.unwrap_or_default())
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

fn public_rooms(page: &mut Page, rooms: &[PublicRoom], more: usize) {
    page.table(rooms.iter().map(|room| {
        [
            format!("/join {}", room.code),
            guessing::title(room.settings.game).to_owned(),
            room.settings.mode.name().to_owned(),
            count(room.players, "player").to_string(),
            room.host.clone(),
        ]
    }));
    if rooms.is_empty() {
        page.line("There are no public rooms right now. You can open one: /host public");
    } else if more > 0 {
        say!(page, "And {more} more, with fewer players.");
    }
}
