//! Finds rows and columns in text: CSV, Markdown or flash cards.

use super::table::{has_titles, is_header};
use super::{Cells, Column, SAMPLE, SEPARATORS, TITLE_LINES, Table, lines};
use crate::base::text;
use std::collections::HashSet;

/// Less the empty ones and the comments.
fn rows(text: &str, separator: char) -> impl Iterator<Item = Cells> {
    // A quote that is never closed would swallow the rest of the file.
    let are_quotes_paired = text.matches('"').count().is_multiple_of(2);
    let mut reader = csv::ReaderBuilder::new()
        .delimiter(separator as u8)
        .quoting(are_quotes_paired)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes());
    // The crate's own iterators copy its record, which stays as large as the widest row so far.
    let mut record = csv::StringRecord::new();
    let rows = std::iter::from_fn(move || {
        let cell = |cell| text::unquote(cell).to_owned();
        reader.read_record(&mut record).ok()?.then(|| record.iter().map(cell).enumerate().collect())
    });
    let is_comment = |row: &Cells| row[0].1.starts_with('#') && row[0].1 != "#";
    rows.filter(move |row: &Cells| row.iter().any(|(_, cell)| !cell.is_empty()) && !is_comment(row))
}

pub fn titled(text: &str) -> Option<Table> {
    below_header(text, |row, next| has_titles(row) && is_header(row, next, is_typed(text)))
}

/// `test` has a row and the next.
fn below_header(text: &str, test: impl Fn(&Cells, &Cells) -> bool) -> Option<Table> {
    separators_in(text).find_map(|separator| {
        let top = Vec::from_iter(rows(text, separator).take(TITLE_LINES + 1));
        let titles = top.windows(2).position(|it| test(&it[0], &it[1]))?;
        Some(Table::headed(rows(text, separator).collect(), titles))
    })
}

/// A table that shows only in that most of its rows have the same number of cells.
pub fn untitled(text: &str) -> Option<Table> {
    let separator = separators_in(text).find(|separator| {
        let mut widths: Vec<usize> =
            rows(text, *separator).take(SAMPLE).map(|it| it.len()).collect();
        widths.sort();
        widths
            .chunk_by(usize::eq)
            .any(|same| same[0] > 1 && same.len() > 1 && same.len() * 3 >= widths.len() * 2)
    })?;
    Some(Table::of_sheet(rows(text, separator).collect(), is_typed(text)))
}

/// Someone has said that this is a table, so spaces will do as separators.
pub fn table_with(text: &str, column: &Column) -> Table {
    let is_chosen = |cell: &str| matches!(column, Column::Title(it) if text::fold(cell) == *it);
    let headed =
        below_header(text, |row, _| row.len() > 1 && row.iter().any(|it| is_chosen(&it.1)));
    headed.or_else(|| titled(text)).or_else(|| untitled(text)).unwrap_or_else(|| {
        let spaced = |line: &str| line.split_whitespace().map(Into::into).enumerate().collect();
        let rows = separators_in(text).next().map(|separator| rows(text, separator).collect());
        Table::of_sheet(rows.unwrap_or_else(|| lines(text).map(spaced).collect()), false)
    })
}

/// A program leaves no space after a comma.
fn is_typed(text: &str) -> bool {
    lines(text).next().is_some_and(|it| it.contains(", "))
}

fn separators_in(text: &str) -> impl Iterator<Item = char> {
    let is_used = |separator: &char| lines(text).take(SAMPLE).any(|it| it.contains(*separator));
    SEPARATORS.into_iter().filter(is_used)
}

pub fn markdown(text: &str) -> Option<Vec<Table>> {
    let lines = Vec::from_iter(text.contains('|').then(|| text.lines())?);
    let tables = lines.split(|line| !line.contains('|')).filter_map(|block| {
        let [header, rule, rows @ ..] = block else { return None };
        let rows = [header].into_iter().chain(rows).map(|it| cells(it));
        is_rule(rule).then(|| Table::headed(rows.collect(), 0))
    });
    Some(Vec::from_iter(tables)).filter(|it| !it.is_empty())
}

fn is_rule(line: &str) -> bool {
    line.contains('-') && line.chars().all(|c| "|-: \t".contains(c))
}

fn cells(line: &str) -> Cells {
    let inside = line.trim().strip_prefix('|').unwrap_or(line);
    let cells = inside.strip_suffix('|').unwrap_or(inside).split('|');
    cells.map(|cell| cell.trim().trim_matches(['*', '_', '`']).to_owned()).enumerate().collect()
}

pub fn anki(text: &str) -> Option<Table> {
    let settings = || text.lines().map_while(|line| line.strip_prefix('#')?.split_once(':'));
    let (_, name) = settings().find(|(key, _)| *key == "separator")?;
    let separator = match name.trim().to_lowercase().as_str() {
        "tab" => '\t',
        "comma" => ',',
        "semicolon" => ';',
        "colon" => ':',
        "pipe" => '|',
        "space" => ' ',
        _ => name.parse().ok().filter(char::is_ascii)?,
    };
    // "#deck column:1" and the like name the columns that are no sides of the card.
    let others = settings().filter(|(key, _)| key.ends_with(" column"));
    let others: HashSet<usize> =
        others.filter_map(|(_, value)| value.trim().parse().ok()).collect();
    let front = (0..).find(|at| !others.contains(&(at + 1)));
    Some(Table::new(rows(text, separator).collect(), front))
}
