//! Rows and columns from any format, and a guess at which have the words and the notes.

use super::head::{self, Style};
use super::{Entry, Found, SAMPLE, TITLE_LINES, is_text};
use crate::base::language::Title::{self, Examples, In, Notes, Roster, Words};
use crate::base::{Language, limits, text};
use anyhow::{Context, ensure};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::num::NonZero;
use std::str::FromStr;
use ts_rs::TS;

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

/// A row's cells with their columns, so that a cell that the file leaves out takes no room.
pub type Cells = Vec<(usize, String)>;

/// How a table is read. Its columns count from 0.
#[derive(Default, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct Plan {
    pub used: bool,
    /// Whether the first row is one.
    pub heading: bool,
    pub words: Vec<usize>,
    /// A word has the next to its right, or else the last. With none, each of a pair has the other.
    pub notes: Vec<usize>,
}

#[derive(Default, Clone)]
pub struct Table {
    pub name: String,
    /// The cells above its first row.
    titles: Vec<String>,
    pub rows: Vec<Cells>,
    pub has_header: bool,
    /// Where the format says that the words are.
    words: Option<usize>,
}

impl Table {
    pub fn new(mut rows: Vec<Cells>, words: Option<usize>) -> Self {
        for row in &mut rows {
            row.retain(|(_, it)| !it.is_empty());
            row.sort_by_key(|(at, _)| *at);
        }
        rows.retain(|row| !row.is_empty());
        Self { rows, words, ..Self::default() }
    }

    /// Its header comes after so many rows.
    pub fn headed(mut rows: Vec<Cells>, titles: usize) -> Self {
        let titles = Vec::from_iter(rows.drain(..titles).flatten().map(|(_, it)| it));
        let has_header = rows.first().is_some_and(|row| row.iter().any(|(_, it)| !it.is_empty()));
        Self { titles, has_header, ..Self::new(rows, None) }
    }

    /// For rows of which the first may be a title, and the next a header.
    pub fn of_sheet(rows: Vec<Cells>, is_typed: bool) -> Self {
        let Self { rows, .. } = Self::new(rows, None);
        let sample = &rows[..rows.len().min(SAMPLE)];
        let is_wide = sample.iter().filter(|it| it.len() > 1).count() * 2 > sample.len();
        let top = || sample.windows(2).take(TITLE_LINES);
        let heads = |pair: &[Cells]| is_header(&pair[0], &pair[1], is_typed);
        let lone_cells = top().take_while(|it| is_wide && it[0].len() == 1).count();
        let titles = top().position(|it| has_titles(&it[0]) && heads(it)).unwrap_or(lone_cells);
        Self { has_header: top().nth(titles).is_some_and(heads), ..Self::headed(rows, titles) }
    }

    pub fn named(self, name: &str) -> Self {
        Self { name: name.chars().take(limits::GRID_LETTERS).collect(), ..self }
    }

    pub fn guess(&self, language: Language, chosen: Option<&Column>) -> anyhow::Result<Plan> {
        let top = self.rows.first().map_or(&[][..], Vec::as_slice);
        let header = if self.has_header { top } else { &[] };
        let titles =
            BTreeMap::from_iter(header.iter().flat_map(|it| Some((it.0, Title::of(&it.1)?))));
        let titled =
            |title| Vec::from_iter(titles.keys().copied().filter(|at| titles[at] == title));
        let free = |test| {
            let is_free = |at: &usize| matches!(titles.get(at), None | Some(Roster | In(_)));
            Vec::from_iter(self.columns_mostly(test).into_iter().filter(is_free))
        };
        let candidates = [
            Vec::from_iter(chosen.map(|it| self.find(it, header)).transpose()?.or(self.words)),
            titled(Words),
            // English is also the language of a list that has not been given one.
            if language == Language::ENGLISH { Vec::new() } else { titled(In(language)) },
            free(head::has_word),
        ];
        let words = candidates.into_iter().find(|it| !it.is_empty());
        let has_names = Roster.is_on(&self.name) || top.iter().any(|(_, it)| Roster.is_on(it));
        let used = words.is_some()
            && (!has_names || titles.values().any(|it| matches!(it, Words | Notes)));
        let words = words.unwrap_or(self.columns_mostly(is_text).into_iter().take(1).collect());
        let examples = if words.len() == 2 { Vec::new() } else { titled(Examples) };
        let mut notes = [titled(Notes), free(is_text), examples].concat();
        notes.retain(|at| *at < SAMPLE && words.binary_search(at).is_err());
        // Lists may stand side by side, under the same titles.
        let title = notes.first().and_then(|at| cell_at(header, *at));
        notes.dedup_by(|at, _| title.is_none() || cell_at(header, *at) != title);
        Ok(Plan { used, heading: self.has_header, words, notes })
    }

    fn find(&self, column: &Column, header: &[(usize, String)]) -> anyhow::Result<usize> {
        match column {
            Column::Number(number) => {
                let width = self.rows.iter().flatten().map(|(at, _)| at + 1).max().unwrap_or(0);
                ensure!(number.get() <= width, "it has no column {number}, only {width}");
                Ok(number.get() - 1)
            }
            Column::Title(title) => {
                let found = header.iter().find(|(_, it)| text::fold(it) == *title);
                found.map(|(at, _)| *at).with_context(|| format!("it has no column called {title}"))
            }
        }
    }

    /// `plan` has its columns in order.
    pub fn read(&self, plan: &Plan, found: &mut Found) {
        if !plan.used {
            let names = [&self.name].into_iter().chain(self.rows.iter().flatten().map(|it| &it.1));
            return found.left_out.extend(names.filter(|it| !it.is_empty()).take(1).cloned());
        }
        let is_word = |at: &usize| plan.words.binary_search(at).is_ok();
        let header = self.rows.first().filter(|_| plan.heading);
        let rows = || self.rows.iter().filter(|row| Some(*row) != header);
        let words_of = |row| <&Cells>::into_iter(row).filter(|(at, _)| is_word(at));
        let style = Style::of(rows().flat_map(words_of).map(|(_, cell)| cell.as_str()));
        for row in rows() {
            for (at, cell) in words_of(row) {
                let other =
                    plan.words.iter().find(|it| *it != at).filter(|_| plan.words.len() == 2);
                let column = plan.notes.iter().find(|it| *it > at).or(plan.notes.last()).or(other);
                let beside = column.and_then(|it| cell_at(row, *it));
                let Entry { word, note } = head::entry(cell, style);
                // Many words may share a long one.
                let note = beside.unwrap_or(&note).chars().take(limits::NOTE_LETTERS + 1).collect();
                found.entries.push(Entry { word: word.into_owned().into(), note });
            }
        }
        let joined = |row: &Cells| Vec::from_iter(row.iter().map(|it| &*it.1)).join(", ");
        found.headings.extend(self.titles.iter().filter(|it| is_text(it)).cloned());
        found.headings.extend(header.map(joined));
        let mut unused = self.columns_mostly(is_text);
        unused.retain(|at| !is_word(at) && !plan.notes.contains(at));
        found.left_out.extend(unused.into_iter().flat_map(|at| self.title(at)).map(str::to_owned));
        found.is_ambiguous |= plan.words.len() > 1;
    }

    /// Or else the column's first cell.
    pub fn title(&self, column: usize) -> Option<&str> {
        self.rows.iter().take(SAMPLE).find_map(|row| cell_at(row, column))
    }

    /// Whether it has a header, or phrases beside its single words.
    pub fn is_more_than_a_list(&self) -> bool {
        let [with_text, with_words] =
            [is_text, head::has_word].map(|it| self.columns_mostly(it).len());
        self.has_header || (1..with_text).contains(&with_words)
    }

    pub fn columns_mostly(&self, test: fn(&str) -> bool) -> Vec<usize> {
        // For each column, the cells that pass less those that fail.
        let mut votes: BTreeMap<usize, isize> = BTreeMap::new();
        let body = self.rows.iter().skip(self.has_header.into()).take(SAMPLE);
        for (at, cell) in body.flatten().filter(|(at, _)| *at < SAMPLE) {
            *votes.entry(*at).or_default() += if test(cell) { 1 } else { -1 };
        }
        votes.into_iter().filter(|(_, votes)| *votes >= 0).map(|(at, _)| at).collect()
    }
}

fn cell_at(row: &[(usize, String)], column: usize) -> Option<&str> {
    let (_, cell) = &row[row.binary_search_by_key(&column, |it| it.0).ok()?];
    Some(cell.as_str()).filter(|it| is_text(it))
}

/// By its titles, its empty corner, or capitals that the next row lacks.
pub fn is_header(row: &Cells, next: &Cells, is_typed: bool) -> bool {
    let count = |row: &Cells, test: fn(&str) -> bool| row.iter().filter(|(_, it)| test(it)).count();
    let [is_lower, is_next_lower] =
        [row, next].map(|it| count(it, |it| it.starts_with(char::is_lowercase)) > 0);
    let ((corner, first), known) = (&row[0], count(row, is_title));
    let is_titled = match is_lower == is_next_lower && 2 * count(next, head::has_word) > next.len()
    {
        // Among other words, "word" is one too.
        true => 2 * known > row.len() || Words.is_on(first) && !is_typed,
        false if known != 1 || count(row, is_long) > 0 && is_lower => known > 1,
        false => !is_lower || count(row, |it| Words.is_on(it)) > 0,
    };
    let is_definition = |it: &str| !it.starts_with(char::is_lowercase) && is_long(it);
    let are_alike = count(row, is_definition) > 0 && count(next, is_definition) > 0;
    let has_corner = *corner > next[0].0 && is_text(&next[0].1);
    is_titled || row.len() > 1 && (!is_lower && is_next_lower && !are_alike || has_corner)
}

fn is_long(cell: &str) -> bool {
    cell.split(' ').nth(2).is_some()
}

/// As "Word, Meaning" has.
pub fn has_titles(row: &Cells) -> bool {
    let has = |test: fn(&str) -> bool| row.iter().any(|(_, cell)| test(cell));
    has(|it| Words.is_on(it)) && has(|it| is_title(it) && !Words.is_on(it))
}

/// "Name" and "Mark" are too often plain words.
pub fn is_title(cell: &str) -> bool {
    Title::of(cell).is_some_and(|it| it != Roster)
}
