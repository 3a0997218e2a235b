//! Finds the entries in a word list. An entry is a head word with an optional note.
//!
//! The text is normalised once, a format's reader finds its entries, and `head` finds the word in
//! each. Any visitor can upload a file, so this takes time and memory in proportion to it.

mod head;
mod hunspell;
mod json;
mod plain;
mod table;

pub use head::{has_english_article, noun};
pub use hunspell::Affixes;
pub use table::{Cells, Column};

use super::Text;
use plain::Layout;
use std::borrow::Cow;

const SEPARATORS: [char; 4] = ['\t', ';', ',', '|'];
/// How many lines show what the whole file is like.
const SAMPLE: usize = 200;
/// How far down a title or a header may stand.
const TITLE_LINES: usize = 6;

#[derive(Debug, Default, Clone, PartialEq, Eq)]
pub struct Entry<'a> {
    pub word: Cow<'a, str>,
    /// Its definition, translation or sentence, or else empty.
    pub note: Cow<'a, str>,
}

impl<'a> From<&'a str> for Entry<'a> {
    fn from(word: &'a str) -> Self {
        Self { word: word.into(), note: "".into() }
    }
}

impl Entry<'_> {
    pub fn into_owned(self) -> Entry<'static> {
        Entry { word: self.word.into_owned().into(), note: self.note.into_owned().into() }
    }
}

#[derive(Default)]
pub struct Found<'a> {
    pub entries: Vec<Entry<'a>>,
    pub headings: Vec<String>,
    /// Entries that the file itself marks as no words.
    pub non_words: usize,
    /// Those of a table that have text: each one's number from 1, and its title or first cell.
    pub columns: Vec<(usize, String)>,
    /// Words were taken from several columns, of which only one may have been meant.
    pub is_ambiguous: bool,
}

impl Found<'_> {
    fn append(&mut self, other: Self) {
        self.entries.extend(other.entries);
        self.headings.extend(other.headings);
        self.is_ambiguous |= other.is_ambiguous;
        if self.columns.is_empty() {
            self.columns = other.columns;
        }
    }

    fn with_all_forms(mut self) -> Self {
        for Entry { word, mut note } in std::mem::take(&mut self.entries) {
            let Some(forms) = head::forms_of(&word) else {
                self.entries.push(Entry { word, note });
                continue;
            };
            for form in forms {
                self.entries.push(Entry { word: form.into(), note: std::mem::take(&mut note) });
            }
        }
        self
    }
}

/// No fewer than `text` has lines or entries. It allocates nothing.
pub fn most_entries(text: &str) -> usize {
    text.matches('\n').count().max(pieces(text).count())
}

pub fn read<'a>(
    Text(text): &'a Text,
    column: Option<&Column>,
    affixes: Option<&Affixes>,
) -> anyhow::Result<Found<'a>> {
    if let Some(found) = hunspell::read(text, affixes) {
        return Ok(found);
    }
    let found = if json::is_json(text) {
        json::read(text, column)?
    } else if let Some(table) = table::table(text) {
        table.words(column)?
    } else if let Some(found) = table::read(text, column)? {
        found
    } else if let Some(column) = column {
        table::table_with(text, column).words(Some(column))?
    } else {
        read_unmarked(text)?
    };
    Ok(found.with_all_forms())
}

/// For the formats that show only in the shape of their lines.
fn read_unmarked(text: &str) -> anyhow::Result<Found<'_>> {
    let lines = Vec::from_iter(lines(text));
    let layout = Layout::of(&lines);
    let untitled = || table::untitled(text).filter(|_| !layout.has_notes);
    match table::titled(text).or_else(untitled) {
        Some(table) if table.is_more_than_a_list() => table.words(None),
        Some(table) => {
            let Found { columns, is_ambiguous, .. } = table.words(None)?;
            Ok(Found { columns, is_ambiguous, ..plain::read(&lines, layout) })
        }
        None => Ok(plain::read(&lines, layout)),
    }
}

/// The sheets of a workbook. One that lacks the column is left out, unless they all do.
pub fn read_sheets(
    sheets: Vec<Vec<Cells>>,
    column: Option<&Column>,
) -> anyhow::Result<Found<'static>> {
    let (mut found, mut failure) = (Found::default(), None);
    for rows in sheets {
        table::Table::of_sheet(rows)
            .words(column)
            .map_or_else(|it| failure = Some(it), |it| found.append(it));
    }
    failure.filter(|_| found.entries.is_empty()).map_or(Ok(found.with_all_forms()), Err)
}

/// For a list that is typed a line at a time. Spaces separate its words if nothing else does.
pub fn read_line(Text(text): &Text) -> Found<'_> {
    let mut entries = Layout::of(&[text]).read_line(text.trim()).entries;
    if let [Entry { word, note }] = &entries[..]
        && note.is_empty()
        && !text.contains(SEPARATORS)
        // "the cat" is two of a first list's words, and "le chat" is one.
        && (is_phrase(noun(word)) || has_english_article(word))
    {
        entries = plain::between_spaces(word);
    }
    Found { entries, ..Found::default() }.with_all_forms()
}

/// For a list that is pasted or uploaded, which may be one line or a whole file.
pub fn read_pasted<'a>(text: &'a Text, column: Option<&Column>) -> Found<'a> {
    if !text.0.trim().contains('\n') && !json::is_json(&text.0) {
        return read_line(text);
    }
    // Its owner is shown what was skipped, which says more to her than a parser's error.
    read(text, column, None).or_else(|_| read_unmarked(&text.0)).unwrap_or_default()
}

/// The lines from the first that says anything, without the comments.
fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines()
        .filter(|it| !it.trim_start().starts_with('#'))
        .skip_while(|it| it.trim().is_empty())
}

/// What stands between spaces and separators.
fn pieces(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| c.is_whitespace() || SEPARATORS.contains(&c)).filter(|it| !it.is_empty())
}

/// The places of the characters that are not in brackets.
fn outside_brackets(text: &str) -> impl Iterator<Item = usize> {
    let depths = text.char_indices().scan(0_usize, |depth, (at, c)| {
        *depth = (*depth + usize::from(c == '(')).saturating_sub(usize::from(c == ')'));
        Some((at, *depth))
    });
    depths.filter(|(_, depth)| *depth == 0).map(|(at, _)| at)
}

fn is_text(text: &str) -> bool {
    text.contains(char::is_alphabetic)
}

fn is_phrase(text: &str) -> bool {
    text.contains(char::is_whitespace)
}

fn is_sentence(text: &str) -> bool {
    text.trim_end_matches(['"', '”']).ends_with(['.', '!', '?']) && text.split(' ').nth(2).is_some()
}
