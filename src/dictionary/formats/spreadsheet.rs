//! CSV and its kin, where only the look of the rows tells a table from a list with commas.

use super::table::{Column, Row, Table, WORD_TITLES, find_title, numbered};
use super::{SAMPLE, SEPARATORS, TITLE_LINES, lines, trim};
use crate::base::text;

/// "Word" may be just a word. Beside one of these it is a title.
const OTHER_TITLES: [&str; 19] = [
    "category",
    "clue",
    "count",
    "definition",
    "description",
    "difficulty",
    "example",
    "freq",
    "frequency",
    "hint",
    "id",
    "level",
    "meaning",
    "notes",
    "part of speech",
    "pos",
    "rank",
    "sentence",
    "translation",
];

/// Less the empty ones and the comments.
pub fn rows(text: &str, separator: char) -> impl Iterator<Item = Row> {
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
        let cell = |cell| text::unquote(trim(cell)).to_owned();
        reader.read_record(&mut record).ok()?.then(|| record.iter().map(cell).collect())
    });
    let is_comment = |row: &Row| row[0].starts_with('#') && row[0] != "#";
    rows.filter(move |row: &Row| row.iter().any(|cell| !cell.is_empty()) && !is_comment(row))
}

/// A table with a header such as "Word, Meaning".
pub fn titled(text: &str) -> Option<Table> {
    below_header(text, |row| {
        find_title(row, &WORD_TITLES).is_some() && find_title(row, &OTHER_TITLES).is_some()
    })
}

fn below_header(text: &str, is_header: impl Fn(&Row) -> bool) -> Option<Table> {
    separators_in(text).find_map(|separator| {
        let mut rows = rows(text, separator);
        let header = rows.by_ref().take(TITLE_LINES).find(&is_header)?;
        Some(Table::with_header(header, rows.map(numbered).collect()))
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
    Some(guess_header(rows(text, separator).skip_while(|title| title.len() == 1).collect()))
}

/// The operator has said that this is a table, so spaces will do as separators.
pub fn table_with(text: &str, column: &Column) -> Table {
    let by_title = match column {
        Column::Title(title) => {
            below_header(text, |row| row.len() > 1 && find_title(row, &[title]).is_some())
        }
        Column::Number(_) => None,
    };
    by_title.or_else(|| titled(text)).or_else(|| untitled(text)).unwrap_or_else(|| {
        guess_header(match separators_in(text).next() {
            Some(separator) => rows(text, separator).collect(),
            None => lines(text).map(|it| it.split_whitespace().map(Into::into).collect()).collect(),
        })
    })
}

fn guess_header(mut rows: Vec<Row>) -> Table {
    let has_lower_case = |row: &Row| row.iter().any(|cell| cell.starts_with(char::is_lowercase));
    let is_header = |row: &Row| {
        let stands_out = !has_lower_case(row) && rows.get(1).is_some_and(has_lower_case);
        stands_out || find_title(row, &WORD_TITLES).or(find_title(row, &OTHER_TITLES)).is_some()
    };
    let header = rows.first().is_some_and(is_header).then(|| rows.remove(0));
    Table::new(header, rows, None)
}

fn separators_in(text: &str) -> impl Iterator<Item = char> {
    let is_used = |separator: &char| lines(text).take(SAMPLE).any(|it| it.contains(*separator));
    SEPARATORS.into_iter().filter(is_used)
}
