//! Rows and columns, from whatever format, and which of the columns has the words.

use super::{Found, SAMPLE, forms_of};
use crate::base::text;
use anyhow::{Context, ensure};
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

#[derive(Default)]
pub struct Table {
    pub header: Option<Row>,
    pub rows: Vec<Row>,
    /// Where the format or the header says that the words are.
    pub named_columns: Vec<usize>,
}

impl Table {
    /// For a format in which the header is certain.
    pub fn with_header(header: Row, rows: Vec<Row>) -> Self {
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
        let rows = self.rows.into_iter().filter(|row| Some(row) != self.header.as_ref());
        let cells = rows.flat_map(|row| row.into_iter().enumerate());
        let entries = cells.filter(|(at, cell)| columns.contains(at) && is_text(cell));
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
        let sample = &self.rows[..self.rows.len().min(SAMPLE)];
        let width = sample.iter().map(Vec::len).max().unwrap_or(0).min(SAMPLE);
        (0..width).filter(move |column| {
            let cells = || sample.iter().filter_map(|row| row.get(*column));
            let passed = cells().filter(|cell| test(cell)).count();
            passed > 0 && passed * 2 >= cells().filter(|cell| !cell.is_empty()).count()
        })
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
