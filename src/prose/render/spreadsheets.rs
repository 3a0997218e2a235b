//! A room's results, with commas between the cells.
//!
//! Names and secrets start with a letter or digit and have no comma, so no cell is quoted or a formula.
//! Programs rely on the headers, which are English for every reader.

use super::standings;
use crate::base::language::Language;
use crate::game::Rules;
use crate::room::{MemberId, Placing, Progress, Report, RoundEnd, Total};
use crate::say::page::Page;
use std::cmp::Reverse;
use std::collections::BTreeMap;

/// In a terminal's line: with their titles, and as bare numbers.
const TITLED_ROUNDS: usize = 6;
const NUMBERED_ROUNDS: usize = 12;

pub fn scores(page: &mut Page, totals: &[Total]) {
    for row in standings::full_rows(Language::ENGLISH, totals) {
        page.line(row.join(","));
    }
}

pub fn rounds(page: &mut Page, report: &Report) {
    page.line("round,secret,name,guesses,found,seconds,points");
    for end in &report.rounds {
        let mut secret = end.secret.reveal().to_string();
        // A file is opened with no chance to say that a column is text, and 0110 would become 110.
        if page.is_for_browser() && matches!(end.secret.rules(), Rules::Digits(_)) {
            secret = secret.chars().map(String::from).collect::<Vec<_>>().join(" ");
        }
        for Placing { member, progress, guesses, points, .. } in &end.placings {
            let (found, seconds) = match progress {
                Progress::Found(time) => (1, time.as_secs().to_string()),
                _ => (0, String::new()),
            };
            // A row is never wrapped.
            let (round, name) = (end.round, report.name_of(member));
            page.push(&format!("{round},{secret},{name},{guesses},{found},{seconds},{points}\n"));
        }
    }
    say_what_is_missing(page, report, ",,,,,,");
}

/// `empty_cells` make it a row like the others.
fn say_what_is_missing(page: &mut Page, report: &Report, empty_cells: &str) {
    if let forgotten @ 1.. = report.forgotten() {
        page.line(format!("Early rounds that are no longer kept: {forgotten}{empty_cells}"));
    }
}

/// Players against rounds: a table for each match, and one for all other rounds.
pub fn tables(page: &mut Page, report: &Report) {
    let mut series: BTreeMap<usize, Vec<&RoundEnd>> = BTreeMap::new();
    for end in &report.rounds {
        series.entry(end.of_match.map_or(usize::MAX, |it| it.after)).or_default().push(end);
    }
    if series.is_empty() {
        page.line("Name,Total");
    }
    for (rounds, number) in series.values().zip(1..) {
        if number > 1 {
            page.line("");
        }
        match rounds[0].of_match {
            _ if series.len() == 1 => {}
            Some(_) => page.line(format!("Match {number}")),
            None => page.line("Other rounds"),
        }
        table(page, report, rounds);
    }
    say_what_is_missing(page, report, "");
}

fn table(page: &mut Page, report: &Report, rounds: &[&RoundEnd]) {
    let mut points: BTreeMap<(MemberId, usize), usize> = BTreeMap::new();
    for end in rounds {
        points.extend(end.placings.iter().map(|it| ((it.member.id, end.round), it.points)));
    }
    let mut players = Vec::from_iter(report.totals(rounds).into_values());
    // Of a match that was ranked by them.
    let totals = rounds.iter().filter_map(|end| end.totals.as_ref()).flatten();
    let means =
        BTreeMap::from_iter(totals.filter_map(|it| Some((it.member.id, (it.place, it.mean?)))));
    players.sort_by_key(|(member, total)| {
        (means.get(&member.id).map(|(place, _)| *place), Reverse(*total), report.name_of(member))
    });
    let last_title = if means.is_empty() { "" } else { ",Mean" };

    let is_file = page.is_for_browser();
    let title = |end: &&RoundEnd| match end.of_match.map_or(end.round, |it| it.round) {
        number if is_file => format!(",Round {number} ({})", end.secret.reveal()),
        number if rounds.len() <= TITLED_ROUNDS && number < 100 => format!(",Round {number}"),
        number => format!(",{number}"),
    };
    let width = if is_file { rounds.len() } else { NUMBERED_ROUNDS };
    for part in rounds.chunks(width) {
        page.push(&format!(
            "Name{},Total{last_title}\n",
            String::from_iter(part.iter().map(title))
        ));
        for (member, total) in &players {
            let cell = |end: &&RoundEnd| {
                points.get(&(member.id, end.round)).map_or(",".to_owned(), |it| format!(",{it}"))
            };
            let (name, cells) = (report.name_of(member), String::from_iter(part.iter().map(cell)));
            let mean = means.get(&member.id).map(|(_, it)| format!(",{it:.1}")).unwrap_or_default();
            page.push(&format!("{name}{cells},{total}{mean}\n"));
        }
    }
}
