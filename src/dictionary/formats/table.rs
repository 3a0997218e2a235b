//! Rows and columns, from whatever format, and which of the columns has the words.

use super::{Found, SAMPLE, forms_of};
use crate::base::text;
use anyhow::{Context, ensure};
use std::collections::BTreeMap;
use std::num::NonZero;
use std::str::FromStr;

pub const WORD_TITLES: [&str; 13] = [
    "word",
    "words",
    "wordlist",
    "spelling",
    "spellings",
    "vocabulary",
    "headword",
    "wort",
    "wörter",
    "mot",
    "mots",
    "palabra",
    "palabras",
];

/// The value of `--column`.
#[derive(Debug, Clone)]
pub enum Column {
    Number(NonZero<usize>),
    Title(String),
}

impl FromStr for Column {
    type Err = &'static str;

    fn from_str(value: &str) -> Result<Self, Self::Err> {
        match value.parse() {
            Ok(number) => Ok(Self::Number(number)),
            Err(_) if value.contains(char::is_alphabetic) => Ok(Self::Title(text::fold(value))),
            Err(_) => Err("expected a column's title, or its number from 1"),
        }
    }
}

pub type Row = Vec<String>;
/// A row's cells with their columns, so that a cell that the file leaves out takes no room.
pub type Cells = Vec<(usize, String)>;

pub struct Table {
    header: Option<Row>,
    rows: Vec<Cells>,
    /// Where the format or the header says that the words are, in order.
    named_columns: Vec<usize>,
}

pub fn numbered(row: Row) -> Cells {
    row.into_iter().enumerate().collect()
}

impl Table {
    pub fn new(
        header: Option<Row>,
        rows: impl IntoIterator<Item = Row>,
        named_column: Option<usize>,
    ) -> Self {
        let rows = rows.into_iter().map(numbered).collect();
        Self { header, rows, named_columns: Vec::from_iter(named_column) }
    }

    /// For a format in which the header is certain.
    pub fn with_header(header: Row, rows: Vec<Cells>) -> Self {
        let is_titled = |at: &usize| is_word_title(&header[*at]);
        Self {
            named_columns: (0..header.len()).filter(is_titled).collect(),
            header: Some(header),
            rows,
        }
    }

    pub fn words(self, chosen: Option<&Column>) -> anyhow::Result<Found<'static>> {
        let columns: Vec<usize> = match chosen {
            Some(column) => vec![self.find(column)?],
            None if !self.named_columns.is_empty() => self.named_columns.clone(),
            None => match self.word_columns() {
                none if none.is_empty() => self.text_columns().take(1).collect(),
                columns => columns,
            },
        };
        let is_header = |row: &Cells| {
            self.header.as_ref().is_some_and(|header| row.iter().map(|(_, cell)| cell).eq(header))
        };
        let cells = self.rows.into_iter().filter(|row| !is_header(row)).flatten();
        let entries = cells.filter(|(at, cell)| columns.binary_search(at).is_ok() && is_text(cell));
        let entries = entries.map(|(_, cell)| cell.into()).collect();
        let (headings, is_ambiguous) = (usize::from(self.header.is_some()), columns.len() > 1);
        Ok(Found { entries, headings, non_words: 0, is_ambiguous })
    }

    fn find(&self, column: &Column) -> anyhow::Result<usize> {
        match column {
            Column::Number(number) => {
                let width = self.rows.iter().map(Vec::len).max().unwrap_or(0);
                ensure!(number.get() <= width, "it has no column {number}, only {width}");
                Ok(number.get() - 1)
            }
            Column::Title(title) => {
                let found = self.header.as_ref().and_then(|header| find_title(header, &[title]));
                found.with_context(|| format!("it has no column called {title}"))
            }
        }
    }

    /// Whether the first column of text has single words, and the others have phrases.
    pub fn has_notes_beside_words(&self) -> bool {
        let text: Vec<usize> = self.text_columns().collect();
        text.len() > 1 && self.word_columns() == text[..1]
    }

    pub fn word_columns(&self) -> Vec<usize> {
        self.columns_mostly(|cell| text::is_word(cell) || forms_of(cell).is_some()).collect()
    }

    fn text_columns(&self) -> impl Iterator<Item = usize> {
        self.columns_mostly(is_text)
    }

    fn columns_mostly(&self, test: fn(&str) -> bool) -> impl Iterator<Item = usize> {
        // For each column: how many cells are filled, and how many of those pass.
        let mut counts: BTreeMap<usize, (usize, usize)> = BTreeMap::new();
        for (at, cell) in self.rows.iter().take(SAMPLE).flatten() {
            if *at < SAMPLE && !cell.is_empty() {
                let (filled, passed) = counts.entry(*at).or_default();
                *filled += 1;
                *passed += usize::from(test(cell));
            }
        }
        counts.into_iter().filter(|(_, (filled, passed))| passed * 2 >= *filled).map(|(at, _)| at)
    }
}

pub fn is_word_title(cell: &str) -> bool {
    WORD_TITLES.contains(&text::fold(cell).as_str())
}

pub fn find_title(header: &[String], titles: &[&str]) -> Option<usize> {
    header.iter().position(|cell| titles.contains(&text::fold(cell).as_str()))
}

fn is_text(cell: &str) -> bool {
    cell.contains(char::is_alphabetic)
}
