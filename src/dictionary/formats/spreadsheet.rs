//! CSV and its kin, where only the look of the rows tells a table from a list with commas.

use super::table::{Cells, Column, Table, has_titles};
use super::{SAMPLE, SEPARATORS, TITLE_LINES, lines};
use crate::base::text;

/// Less the empty ones and the comments.
pub fn rows(text: &str, separator: char) -> impl Iterator<Item = Cells> {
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
    below_header(text, has_titles)
}

fn below_header(text: &str, is_header: impl Fn(&Cells) -> bool) -> Option<Table> {
    separators_in(text).find_map(|separator| {
        let mut rows = rows(text, separator);
        let header = rows.by_ref().take(TITLE_LINES).find(&is_header)?;
        Some(Table::with_header(header, rows.collect()))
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
    Some(Table::of_sheet(rows(text, separator).collect()))
}

/// Someone has said that this is a table, so spaces will do as separators.
pub fn table_with(text: &str, column: &Column) -> Table {
    let by_title = match column {
        Column::Title(title) => below_header(text, |row| {
            row.len() > 1 && row.iter().any(|(_, it)| text::fold(it) == *title)
        }),
        Column::Number(_) => None,
    };
    by_title.or_else(|| titled(text)).or_else(|| untitled(text)).unwrap_or_else(|| {
        Table::of_sheet(match separators_in(text).next() {
            Some(separator) => rows(text, separator).collect(),
            None => lines(text)
                .map(|it| it.split_whitespace().map(Into::into).enumerate().collect())
                .collect(),
        })
    })
}

fn separators_in(text: &str) -> impl Iterator<Item = char> {
    let is_used = |separator: &char| lines(text).take(SAMPLE).any(|it| it.contains(*separator));
    SEPARATORS.into_iter().filter(is_used)
}
