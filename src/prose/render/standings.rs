//! The points so far, and a match's champion.

use crate::base::language::Language;
use crate::base::limits::RESULT_ROWS;
use crate::room::{MemberId, Standing, Standings, Total};
use crate::say::amounts;
use crate::say::page::Page;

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

pub fn full_rows(language: Language, totals: &[Total]) -> impl Iterator<Item = [String; 5]> {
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
        if totals.len() <= ROOMY {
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
