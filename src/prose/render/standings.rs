//! The points so far, and a match's champion.

use crate::base::limits::RESULT_ROWS;
use crate::prose::page::{Page, count, say};
use crate::room::{MemberId, Standing, Standings, Total};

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
    let points = count(totals.first().map_or(0, |it| it.standing.points), "point");
    let who = match &names[..] {
        [] => {
            return page.line("Match over! Nobody has any points, so there is no champion.");
        }
        [name] => format!("{name} is the champion"),
        [others @ .., last] if names.len() <= CHAMPIONS_NAMED => {
            format!("{} and {last} are the champions", others.join(", "))
        }
        [first, others @ ..] => format!("{first} and {} others are the champions", others.len()),
    };
    say!(page, "Match over! {who}, with {points}.");
}

fn brief_row(Total { member, place, standing }: &Total) -> [String; 3] {
    [format!("{place}."), member.name.clone(), count(standing.points, "point").to_string()]
}

pub fn ranking(page: &mut Page, totals: &[Total]) {
    let rows = totals.iter().take(shown_of(totals.len())).map(brief_row);
    if totals.len() <= ROOMY {
        page.table(rows)
    } else {
        page.folded_table(rows)
    }
    if let more @ 1.. = totals.len() - shown_of(totals.len()) {
        say!(page, "  And {more} more.");
    }
}

/// For a reader who is beyond the end of the ranking.
pub fn own_place(page: &mut Page, totals: &[Total], reader: MemberId) {
    let beyond = totals.iter().skip(shown_of(totals.len()));
    page.table(beyond.filter(|it| it.member.id == reader).map(brief_row));
}

pub fn full_rows(totals: &[Total]) -> impl Iterator<Item = [String; 5]> {
    let header = ["Name", "Points", "Wins", "Rounds", "Guesses"].map(str::to_owned);
    let rows = totals.iter().map(|Total { member, standing, .. }| {
        let Standing { points, wins, rounds, guesses } = standing;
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
            page.table(full_rows(totals))
        } else {
            ranking(page, totals)
        }
        own_place(page, totals, reader);
    };
    if !apart.is_empty() {
        page.line("Since the match:");
        table(page, apart);
        page.line("The match:");
    }
    table(page, main);
    page.line(match is_of_match {
        true => "A find is 21 points less your guesses. For a spreadsheet: /scores csv",
        false => "A win is 3 points, and any other find is 1. For a spreadsheet: /scores csv",
    });
}
