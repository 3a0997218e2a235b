//! Finds the entries in a word list. Each format has a reader, and this file chooses among them.
//!
//! A reader removes only what stands around an entry, never a part of one. Any visitor can
//! upload a file, so it takes time and memory in proportion to the file, whatever its shape.

mod flash_cards;
mod glossary;
mod headings;
mod hunspell;
mod json;
mod line;
mod markdown;
mod plain;
mod spreadsheet;
mod table;

pub use hunspell::Affixes;
pub use table::Column;

use crate::base::text;
use std::borrow::Cow;

const LINE_ENDS: [char; 7] = ['\n', '\r', '\x0b', '\x0c', '\u{85}', '\u{2028}', '\u{2029}'];
const SEPARATORS: [char; 4] = ['\t', ';', ',', '|'];
/// How many lines show what the whole file is like.
const SAMPLE: usize = 200;
/// How far down a title or a header may stand.
const TITLE_LINES: usize = 6;

pub type Entry<'a> = Cow<'a, str>;

#[derive(Default)]
pub struct Found<'a> {
    pub entries: Vec<Entry<'a>>,
    pub headings: usize,
    /// Entries that the file itself marks as no words.
    pub non_words: usize,
    /// Words were taken from several columns, of which only one may have been meant.
    pub is_ambiguous: bool,
}

impl<'a, T: Into<Entry<'a>>> FromIterator<T> for Found<'a> {
    fn from_iter<I: IntoIterator<Item = T>>(entries: I) -> Self {
        Self { entries: entries.into_iter().map(T::into).collect(), ..Self::default() }
    }
}

impl Found<'_> {
    fn append(&mut self, other: Self) {
        self.entries.extend(other.entries);
        self.headings += other.headings;
        self.is_ambiguous |= other.is_ambiguous;
    }
}

/// No fewer than `text` has lines or entries. It allocates nothing.
pub fn most_entries(text: &str) -> usize {
    let line_ends = text.matches(LINE_ENDS).count() - text.matches("\r\n").count();
    line_ends.max(pieces(text).count())
}

/// What stands between spaces and separators.
fn pieces(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| c.is_whitespace() || SEPARATORS.contains(&c)).filter(|it| !it.is_empty())
}

pub fn read<'a>(
    text: &'a str,
    column: Option<&Column>,
    affixes: Option<&Affixes>,
) -> anyhow::Result<Found<'a>> {
    let text = without_brackets(text.trim_end_matches(['\x1a', '\r', '\n']));
    if let Some(found) = hunspell::read(text, affixes) {
        return Ok(found);
    }
    let mut found = if json::is_json(text) {
        json::read(text, column)?
    } else if let Some(table) = flash_cards::table(text) {
        table.words(column)?
    } else if let Some(found) = markdown::read(text, column)? {
        found
    } else if let Some(column) = column {
        spreadsheet::table_with(text, column).words(Some(column))?
    } else {
        read_unmarked(text)?
    };
    spell_out_forms(&mut found.entries);
    Ok(found)
}

/// For the formats that show only in the shape of their lines.
fn read_unmarked(text: &str) -> anyhow::Result<Found<'_>> {
    if let Some(table) = spreadsheet::titled(text) {
        return table.words(None);
    } else if let Some(found) = glossary::read(text) {
        return Ok(found);
    }
    match spreadsheet::untitled(text) {
        Some(table) if table.has_notes_beside_words() => table.words(None),
        table => {
            let is_ambiguous = table.is_some_and(|table| table.word_columns().len() > 1);
            Ok(Found { is_ambiguous, ..plain::read(text) })
        }
    }
}

/// For a list that is typed a line at a time. Spaces separate its words if nothing else does.
pub fn entries_of_line(typed: &str) -> Vec<Entry<'_>> {
    let mut cells: Vec<&str> = Vec::new();
    line::split(typed, true, &mut cells);
    if let [phrase] = cells[..] {
        cells.clear();
        for word in phrase.split_whitespace() {
            line::split(word, true, &mut cells);
        }
    }
    let mut entries = Found::from_iter(cells).entries;
    spell_out_forms(&mut entries);
    entries
}

/// For a list that is pasted or uploaded, which may be one line or a whole file.
pub fn entries_of_text(text: &str) -> Vec<Entry<'_>> {
    match without_brackets(text).trim() {
        line if !line.contains(LINE_ENDS) && !json::is_json(line) => entries_of_line(line),
        // Its owner is shown what was skipped, which says more to her than a parser's error.
        _ => read(text, None, None).unwrap_or_else(|_| plain::read(text)).entries,
    }
}

fn spell_out_forms(entries: &mut Vec<Entry>) {
    for index in 0..entries.len() {
        if let Some(mut forms) = forms_of(&entries[index]) {
            entries[index] = forms.remove(0).into();
            entries.extend(forms.into_iter().map(Entry::from));
        }
    }
}

/// The words that a school's list writes as "garden(er)" or "teach/teacher".
fn forms_of(entry: &str) -> Option<Vec<String>> {
    let forms: Vec<String> = match entry.strip_suffix(')').and_then(|it| it.split_once('(')) {
        Some((word, ending)) if changes_before(word, ending) => vec![word.to_owned()],
        Some((word, ending)) => vec![word.to_owned(), [word, ending].concat()],
        None if entry.contains('/') => entry.split('/').map(|it| it.trim().to_owned()).collect(),
        None => return None,
    };
    // "km/h" is a unit, and the capitals of "cat/SM" are hunspell's flags.
    let has_lower_case = entry.contains(char::is_lowercase);
    let is_word = |form: &String| {
        let has_capital_inside = form.chars().skip(1).any(char::is_uppercase);
        text::is_word(form) && form.chars().count() > 1 && !(has_capital_inside && has_lower_case)
    };
    forms.iter().all(is_word).then_some(forms)
}

/// As in "bake(ing)" and "baby(ies)", which must not give misspelt secrets.
fn changes_before(word: &str, ending: &str) -> bool {
    word.ends_with('e') && ending.starts_with(['a', 'e', 'i', 'o'])
        || word.ends_with('y') && ending.starts_with('i') && ending != "ing"
        || word.trim_end_matches('e').ends_with('f') && ending.starts_with('v')
}

/// A list as Python prints it is a plain one, in brackets.
fn without_brackets(text: &str) -> &str {
    let inside = trim(text).strip_prefix('[').and_then(|it| it.strip_suffix(']'));
    inside.filter(|it| it.trim_start().starts_with('\'')).unwrap_or(text)
}

/// The lines from the first that says anything, without the comments.
fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.split('\n')
        .flat_map(|line| line.trim_end_matches('\r').split(LINE_ENDS))
        .filter(|line| !trim(line).starts_with('#'))
        .skip_while(|line| trim(line).is_empty())
}

fn is_phrase(entry: &str) -> bool {
    entry.contains(char::is_whitespace)
}

fn trim(text: &str) -> &str {
    text.trim_matches(|c: char| c.is_whitespace() || text::is_hidden(c))
}
