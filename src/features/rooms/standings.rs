//! The points so far, a match's champion, and the results with commas between the cells.

use crate::base::Language;
use crate::base::limits::RESULT_ROWS;
use crate::game::Rules;
use crate::room::{MemberId, Placing, Progress, Report, RoundEnd, Standing, Standings, Total};
use crate::say::{Page, amounts};
use std::cmp::Reverse;
use std::collections::BTreeMap;

/// A longer table is worded briefly, and folded.
pub(super) const ROOMY: usize = 14;
const CHAMPIONS_NAMED: usize = 3;

/// A table that is cut short leaves room to say so, and for the reader's own row.
pub(super) fn shown_of(rows: usize) -> usize {
    if rows > RESULT_ROWS { RESULT_ROWS - 4 } else { rows }
}

/// There may be none, or several with equal points.
pub fn champions(totals: &[Total]) -> Vec<&str> {
    let best = totals.iter().filter(|it| it.place == 1 && it.standing.points > 0);
    best.map(|it| it.member.name.as_str()).collect()
}

pub fn crown(page: &mut Page, totals: &[Total]) {
    let names: Vec<&str> = champions(totals);
    let score = totals.first().map(|best| score(page.language, best)).unwrap_or_default();
    match &names[..] {
        [] => say!(page, "Match over! Nobody has any points, so there is no champion."),
        [name] => {
            say!(page, "Match over! {name} is the champion, with {points}.", name, points = score)
        }
        [others @ .., last] if names.len() <= CHAMPIONS_NAMED => say!(
            page,
            "Match over! {names} and {last} are the champions, with {points}.",
            names = others.join(", "),
            last,
            points = score
        ),
        [name, others @ ..] => say!(
            page,
            "Match over! {name} and {n} others are the champions, with {points}." | _,
            n = others.len(),
            points = score,
            name
        ),
    }
    explain_means(page, totals);
}

fn explain_means(page: &mut Page, totals: &[Total]) {
    if totals.iter().any(|it| it.mean.is_some()) {
        page.tip(t!(page, "Some had more turns at guessing, so places go by the points a round."));
    }
}

/// What their place goes by.
pub fn score(language: Language, total: &Total) -> String {
    match total.mean {
        Some(mean) => t!(language, "{mean} points a round", mean = language.decimal(mean, 1)),
        None => amounts::points(total.standing.points).text(language),
    }
}

fn brief_row(language: Language, total: &Total) -> [String; 3] {
    [format!("{}.", total.place), total.member.name.clone(), score(language, total)]
}

pub fn ranking(page: &mut Page, totals: &[Total]) {
    let language = page.language;
    let rows = totals.iter().take(shown_of(totals.len())).map(|it| brief_row(language, it));
    if totals.len() <= ROOMY {
        page.table(rows)
    } else {
        page.folded_table(rows)
    }
    if let more @ 1.. = totals.len() - shown_of(totals.len()) {
        page.line(format!("  {}", t!(page, "And {n} more." | _, n = more)));
    }
}

/// For a reader who is beyond the end of the ranking.
pub fn own_place(page: &mut Page, totals: &[Total], reader: MemberId) {
    let language = page.language;
    let beyond = totals.iter().skip(shown_of(totals.len()));
    page.table(beyond.filter(|it| it.member.id == reader).map(|it| brief_row(language, it)));
}

fn full_rows(language: Language, totals: &[Total]) -> impl Iterator<Item = [String; 5]> {
    let header = [
        t!(language, "Name"),
        t!(language, "Points"),
        t!(language, "Wins"),
        t!(language, "Rounds"),
        t!(language, "Guesses"),
    ]
    .map(str::to_owned);
    let rows = totals.iter().map(|Total { member, standing, .. }| {
        let Standing { points, wins, rounds, guesses, .. } = standing;
        [member as &dyn ToString, points, wins, rounds, guesses].map(ToString::to_string)
    });
    std::iter::once(header).chain(rows)
}

pub fn scores(
    page: &mut Page,
    Standings { main, is_of_match, apart }: &Standings,
    reader: MemberId,
) {
    let table = |page: &mut Page, totals: &[Total]| {
        if totals.len() <= ROOMY && !page.is_narrow() {
            page.table(full_rows(page.language, totals))
        } else {
            ranking(page, totals)
        }
        own_place(page, totals, reader);
    };
    if !apart.is_empty() {
        say!(page, "Since the match:");
        table(page, apart);
        say!(page, "The match:");
    }
    table(page, main);
    explain_means(page, main);
    page.line(match is_of_match {
        true => t!(page, "A find is 21 points less your guesses. For a spreadsheet: /scores csv"),
        false => {
            t!(page, "A win is 3 points, and any other find is 1. For a spreadsheet: /scores csv")
        }
    });
}

// Names and secrets start with a letter or digit and have no comma, so no cell is quoted or a formula.
// Programs rely on the headers, which are English for every reader.

/// In a terminal's line: with their titles, and as bare numbers.
const TITLED_ROUNDS: usize = 6;
const NUMBERED_ROUNDS: usize = 12;

pub fn scores_as_csv(page: &mut Page, totals: &[Total]) {
    for row in full_rows(Language::ENGLISH, totals) {
        page.row(row.join(","));
    }
}

pub fn rounds_as_csv(page: &mut Page, report: &Report) {
    page.row("round,secret,name,guesses,found,seconds,points");
    for end in &report.rounds {
        let mut secret = end.secret.reveal_as_written();
        // A file is opened with no chance to say that a column is text, and 0110 would become 110.
        if page.is_for_browser() && matches!(end.secret.rules(), Rules::Digits(_)) {
            secret = secret.chars().map(String::from).collect::<Vec<_>>().join(" ");
        }
        for Placing { member, progress, guesses, points, .. } in &end.placings {
            let (found, seconds) = match progress {
                Progress::Found(time) => (1, time.as_secs().to_string()),
                _ => (0, String::new()),
            };
            let (round, name) = (end.round, report.name_of(member));
            page.row(format_args!("{round},{secret},{name},{guesses},{found},{seconds},{points}"));
        }
    }
    say_what_is_missing(page, report, ",,,,,,");
}

/// `empty_cells` make it a row like the others.
fn say_what_is_missing(page: &mut Page, report: &Report, empty_cells: &str) {
    if let forgotten @ 1.. = report.forgotten() {
        page.row(format_args!("Early rounds that are no longer kept: {forgotten}{empty_cells}"));
    }
}

/// Players against rounds: a table for each match, and one for all other rounds.
pub fn tables_as_csv(page: &mut Page, report: &Report) {
    let mut series: BTreeMap<usize, Vec<&RoundEnd>> = BTreeMap::new();
    for end in &report.rounds {
        series.entry(end.of_match.map_or(usize::MAX, |it| it.after)).or_default().push(end);
    }
    if series.is_empty() {
        page.row("Name,Total");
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
        number if is_file => format!(",Round {number} ({})", end.secret.reveal_as_written()),
        number if rounds.len() <= TITLED_ROUNDS && number < 100 => format!(",Round {number}"),
        number => format!(",{number}"),
    };
    let width = if is_file { rounds.len() } else { NUMBERED_ROUNDS };
    for part in rounds.chunks(width) {
        page.row(format_args!(
            "Name{},Total{last_title}",
            String::from_iter(part.iter().map(title))
        ));
        for (member, total) in &players {
            let cell = |end: &&RoundEnd| {
                points.get(&(member.id, end.round)).map_or(",".to_owned(), |it| format!(",{it}"))
            };
            let (name, cells) = (report.name_of(member), String::from_iter(part.iter().map(cell)));
            let mean = means.get(&member.id).map(|(_, it)| format!(",{it:.1}")).unwrap_or_default();
            page.row(format_args!("{name}{cells},{total}{mean}"));
        }
    }
}
