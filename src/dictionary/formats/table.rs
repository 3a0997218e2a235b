//! Rows and columns, from CSV, Markdown or flash cards, and which columns have the words and the notes.

use super::head::{self, Style};
use super::{Entry, Found, SAMPLE, SEPARATORS, TITLE_LINES, is_text, lines};
use crate::base::text;
use anyhow::{Context, ensure};
use std::collections::{BTreeMap, HashSet};
use std::num::NonZero;
use std::str::FromStr;

const WORD_TITLES: &str = "word,words,wordlist,spelling,spellings,vocabulary,headword,term,wort,wörter,mot,mots,palabra,palabras";
const NOTE_TITLES: &str = "definition,meaning,clue,hint,translation,description,sentence,example,notes,définition,\
    bedeutung,definición,significado";
const OTHER_TITLES: &str = "category,count,difficulty,freq,frequency,id,level,part of speech,pos,rank,english,french,\
    german,spanish,français,anglais,deutsch,englisch,español,inglés";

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

pub struct Table {
    header: Cells,
    rows: Vec<Cells>,
    /// Where the format or the header says that the words are, in order.
    named_columns: Vec<usize>,
}

impl Table {
    pub fn new(rows: Vec<Cells>, named_column: Option<usize>) -> Self {
        Self { header: Cells::new(), rows, named_columns: Vec::from_iter(named_column) }
    }

    pub fn with_header(header: Cells, rows: Vec<Cells>) -> Self {
        let named_columns =
            header.iter().filter(|(_, it)| is_word_title(it)).map(|(at, _)| *at).collect();
        Self { header, rows, named_columns }
    }

    /// For rows of which the first may be a title, and the next a header.
    pub fn of_sheet(mut rows: Vec<Cells>) -> Self {
        let filled = |row: &Cells| row.iter().filter(|(_, it)| !it.is_empty()).count();
        let is_wide = rows.iter().take(SAMPLE).filter(|it| filled(it) > 1).count() * 2
            > rows.len().min(SAMPLE);
        let top = || rows.iter().take(TITLE_LINES);
        let lone_cells = top().take_while(|it| is_wide && filled(it) == 1).count();
        let titles = top().position(has_titles).unwrap_or(lone_cells);
        let has_lower_case =
            |row: &Cells| row.iter().any(|(_, it)| it.starts_with(char::is_lowercase));
        let is_header = |row: &Cells| {
            let stands_out =
                is_wide && !has_lower_case(row) && rows.get(titles + 1).is_some_and(has_lower_case);
            let known = row.iter().filter(|(_, it)| is_title(it)).count();
            stands_out
                || known > 1
                || known == 1
                    && (!has_lower_case(row) || row.iter().any(|(_, it)| is_word_title(it)))
        };
        let has_header = rows.get(titles).is_some_and(is_header);
        rows.drain(..titles);
        if has_header { Self::with_header(rows.remove(0), rows) } else { Self::new(rows, None) }
    }

    pub fn words(self, chosen: Option<&Column>) -> anyhow::Result<Found<'static>> {
        let with_text = self.columns_mostly(is_text);
        let columns: Vec<usize> = match (chosen, self.columns_mostly(head::has_word)) {
            (Some(column), _) => vec![self.find(column)?],
            _ if !self.named_columns.is_empty() => self.named_columns.clone(),
            (None, none) if none.is_empty() => with_text.iter().copied().take(1).collect(),
            (None, columns) => columns,
        };
        let is_used = |at: &usize| columns.binary_search(at).is_ok();
        let titled_notes = self.header.iter().find(|(_, it)| is_note_title(it)).map(|(at, _)| *at);
        // In a table of pairs, each word's note is the other. Only then are notes repeated.
        let notes_for = |own: usize| match with_text[..] {
            _ if columns.len() > 2 => None,
            [one, other] if titled_notes.is_none() => Some(if own == one { other } else { one }),
            _ => titled_notes.into_iter().chain(with_text.iter().copied()).find(|at| !is_used(at)),
        };
        let rows = || self.rows.iter().filter(|row| **row != self.header);
        let words_of =
            |row| <&Cells>::into_iter(row).filter(|(at, cell)| is_used(at) && is_text(cell));
        let style = Style::of(rows().flat_map(words_of).map(|(_, cell)| cell.as_str()));
        let mut found = Found { is_ambiguous: columns.len() > 1, ..Found::default() };
        for row in rows() {
            for (at, cell) in words_of(row) {
                let Entry { word, note } = head::entry(cell, style);
                let beside = notes_for(*at).and_then(|at| cell_at(row, at));
                found
                    .entries
                    .push(Entry { word, note: beside.map_or(note, Into::into) }.into_owned());
            }
        }
        let titles = Vec::from_iter(self.header.iter().map(|(_, it)| it.as_str()).take(SAMPLE));
        found.headings.extend(Some(titles.join(", ")).filter(|it| !it.is_empty()));
        let top = if self.header.is_empty() {
            self.rows.first().unwrap_or(&self.header)
        } else {
            &self.header
        };
        found.columns = with_text
            .iter()
            .map(|at| (at + 1, cell_at(top, *at).unwrap_or("").to_owned()))
            .collect();
        Ok(found)
    }

    fn find(&self, column: &Column) -> anyhow::Result<usize> {
        match column {
            Column::Number(number) => {
                let width = self.rows.iter().flatten().map(|(at, _)| at + 1).max().unwrap_or(0);
                ensure!(number.get() <= width, "it has no column {number}, only {width}");
                Ok(number.get() - 1)
            }
            Column::Title(title) => {
                let found = self.header.iter().find(|(_, it)| text::fold(it) == *title);
                found.map(|(at, _)| *at).with_context(|| format!("it has no column called {title}"))
            }
        }
    }

    /// Whether it has a header, or phrases beside its single words.
    pub fn is_more_than_a_list(&self) -> bool {
        let with_text = self.columns_mostly(is_text);
        !self.header.is_empty()
            || with_text.len() > 1 && self.columns_mostly(head::has_word) == with_text[..1]
    }

    fn columns_mostly(&self, test: fn(&str) -> bool) -> Vec<usize> {
        // For each column: how many cells are filled, and how many of those pass.
        let mut counts: BTreeMap<usize, (usize, usize)> = BTreeMap::new();
        for (at, cell) in self.rows.iter().take(SAMPLE).flatten() {
            if *at < SAMPLE && !cell.is_empty() {
                let (filled, passed) = counts.entry(*at).or_default();
                *filled += 1;
                *passed += usize::from(test(cell));
            }
        }
        counts
            .into_iter()
            .filter(|(_, (filled, passed))| passed * 2 >= *filled)
            .map(|(at, _)| at)
            .collect()
    }
}

fn cell_at(row: &Cells, column: usize) -> Option<&str> {
    row.iter().find(|(at, cell)| *at == column && is_text(cell)).map(|(_, cell)| cell.as_str())
}

fn is_among(titles: &str, cell: &str) -> bool {
    let cell = text::fold(cell);
    titles.split(',').any(|title| title == cell)
}

pub fn is_word_title(cell: &str) -> bool {
    is_among(WORD_TITLES, cell)
}

pub fn is_note_title(cell: &str) -> bool {
    is_among(NOTE_TITLES, cell)
}

/// As "Word, Meaning" has. By itself, "Word" may be just a word.
fn has_titles(row: &Cells) -> bool {
    let has = |test: fn(&str) -> bool| row.iter().any(|(_, cell)| test(cell));
    has(is_word_title) && has(|cell| is_title(cell) && !is_word_title(cell))
}

fn is_title(cell: &str) -> bool {
    [WORD_TITLES, NOTE_TITLES, OTHER_TITLES].iter().any(|titles| is_among(titles, cell))
}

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

pub fn read(text: &str, column: Option<&Column>) -> anyhow::Result<Option<Found<'static>>> {
    if !text.contains('|') {
        return Ok(None);
    }
    let lines: Vec<&str> = text.lines().collect();
    let mut found: Option<Found> = None;
    for block in lines.split(|line| !line.contains('|')) {
        if let [header, rule, rows @ ..] = block
            && is_rule(rule)
        {
            let rows = rows.iter().copied().map(cells).collect();
            let table = Table::with_header(cells(header), rows);
            found.get_or_insert_default().append(table.words(column)?);
        }
    }
    if let (Some(found), None) = (&mut found, column) {
        // A list may be the words, and the table only a timetable.
        let unmarked = lines.iter().map(|it| head::unmarked(it.trim(), true));
        let listed = unmarked.filter(|it| text::is_word(it)).map(|it| Entry::from(it).into_owned());
        let entries = Vec::from_iter(listed);
        found.append(Found { is_ambiguous: !entries.is_empty(), entries, ..Found::default() });
    }
    Ok(found)
}

fn is_rule(line: &str) -> bool {
    line.contains('-') && line.chars().all(|c| "|-: \t".contains(c))
}

fn cells(line: &str) -> Cells {
    let inside = line.trim().strip_prefix('|').unwrap_or(line);
    let cells = inside.strip_suffix('|').unwrap_or(inside).split('|');
    cells.map(|cell| cell.trim().trim_matches(['*', '_', '`']).to_owned()).enumerate().collect()
}

pub fn table(text: &str) -> Option<Table> {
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
