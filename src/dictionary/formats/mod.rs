//! Finds the entries in a word list. An entry is a head word with an optional note.
//!
//! The text is normalised once, a format's reader finds its entries, and `head` finds the word in
//! each. Any visitor can upload a file, so this takes time and memory in proportion to it.

mod delimited;
mod head;
mod hunspell;
mod json;
mod plain;
mod table;

pub use head::{has_english_article, noun};
pub use hunspell::Affixes;
pub use table::{Cells, Column, Plan, Table};

use super::Text;
use crate::base::{Language, limits, text};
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

/// What a file's owner has said about it. The rest is guessed.
#[derive(Default, Clone)]
pub struct Wishes {
    pub language: Language,
    pub column: Option<Column>,
    /// One for each of the first tables.
    pub plans: Vec<Plan>,
    /// Every second line is a note.
    pub has_note_lines: bool,
}

#[derive(Default)]
pub struct Found<'a> {
    pub entries: Vec<Entry<'a>>,
    pub headings: Vec<String>,
    /// The names of sheets and columns that were not read.
    pub left_out: Vec<String>,
    /// Entries that the file itself marks as no words.
    pub non_words: Vec<&'a str>,
    /// The first ones, each with the way in which it was read.
    pub tables: Vec<(Table, Plan)>,
    /// Words were taken from several columns, of which only one may have been meant.
    pub is_ambiguous: bool,
}

impl Found<'_> {
    fn with_all_forms(mut self, language: Language) -> Self {
        for Entry { word, mut note } in std::mem::take(&mut self.entries) {
            let Some(forms) = head::forms_of(&word, language) else {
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
    wishes: &Wishes,
    affixes: Option<&Affixes>,
) -> anyhow::Result<Found<'a>> {
    let column = wishes.column.as_ref();
    if wishes.has_note_lines {
        Ok(plain::in_pairs(text).with_all_forms(wishes.language))
    } else if let Some(found) = hunspell::read(text, affixes) {
        Ok(found)
    } else if json::is_json(text) {
        let mut found = read_tables(json::tables(text, column.is_some())?, wishes)?;
        // Topics with their words cannot be told from words with their synonyms.
        found.is_ambiguous |= found.tables.iter().filter(|(it, _)| !it.name.is_empty()).count() > 1;
        Ok(found)
    } else if let Some(table) = delimited::anki(text) {
        read_tables(vec![table], wishes)
    } else if let Some(tables) = delimited::markdown(text) {
        let mut found = read_tables(tables, wishes)?;
        // A list beside them may be the words, and the table only a timetable.
        let lines = text.lines().map(|it| head::unmarked(it.trim(), true));
        let listed = Vec::from_iter(lines.filter(|it| column.is_none() && text::is_word(noun(it))));
        found.is_ambiguous |= !listed.is_empty();
        found.entries.extend(listed.into_iter().map(Entry::from));
        Ok(found)
    } else if let Some(column) = column {
        read_tables(vec![delimited::table_with(text, column)], wishes)
    } else {
        read_unmarked(text, wishes)
    }
}

/// For the formats that show only in the shape of their lines.
fn read_unmarked<'a>(text: &'a str, wishes: &Wishes) -> anyhow::Result<Found<'a>> {
    let lines = Vec::from_iter(lines(text));
    let layout = Layout::of(&lines);
    let untitled = || delimited::untitled(text).filter(|_| !layout.has_notes);
    let mut table = delimited::titled(text).or_else(untitled);
    if let Some(table) = table.take_if(|it| it.is_more_than_a_list() || !wishes.plans.is_empty()) {
        return read_tables(vec![table], wishes);
    }
    let mut found = plain::read(&lines, layout).with_all_forms(wishes.language);
    if let Some(table) = table {
        let plan = Plan { used: true, words: table.columns_mostly(is_text), ..Plan::default() };
        (found.is_ambiguous, found.tables) = (plan.words.len() > 1, vec![(table, plan)]);
    }
    Ok(found)
}

/// One that has no words, or lacks the column, is left out unless they all do.
pub fn read_tables(mut tables: Vec<Table>, wishes: &Wishes) -> anyhow::Result<Found<'static>> {
    tables.retain(|it| !it.rows.is_empty());
    let guess = |it: &Table| it.guess(wishes.language, wishes.column.as_ref());
    let mut guesses = Vec::from_iter(tables.iter().map(guess));
    if guesses.iter().all(Result::is_err) {
        guesses.pop().transpose()?;
    }
    let uses_all = !guesses.iter().flatten().any(|it| it.used);
    let mut found = Found::default();
    for (at, (table, guess)) in tables.into_iter().zip(guesses).enumerate() {
        let plan = match wishes.plans.is_empty() {
            true => guess.map(|it| Plan { used: it.used || uses_all, ..it }).unwrap_or_default(),
            false => wishes.plans.get(at).cloned().unwrap_or_default(),
        };
        table.read(&plan, &mut found);
        found.tables.extend((at < limits::GRIDS).then_some((table, plan)));
    }
    Ok(found.with_all_forms(wishes.language))
}

/// For a list that is typed a line at a time. Spaces separate its words if nothing else does.
pub fn read_line(Text(text): &Text, language: Language) -> Found<'_> {
    let plain::Line { mut entries, label, .. } = Layout::of(&[text]).read_line(text.trim());
    if let [Entry { word, note }] = &entries[..]
        && note.is_empty()
        && !text.contains(SEPARATORS)
        // "the cat" is two of a first list's words, and "le chat" is one.
        && (is_phrase(noun(word)) || has_english_article(word))
    {
        entries = plain::between_spaces(word);
    }
    let headings = Vec::from_iter(label.map(str::to_owned));
    Found { entries, headings, ..Found::default() }.with_all_forms(language)
}

/// For a list that is pasted or uploaded, which may be one line or a whole file.
pub fn read_pasted<'a>(text: &'a Text, wishes: &Wishes) -> Found<'a> {
    if !text.0.trim().contains('\n') && !json::is_json(&text.0) {
        return read_line(text, wishes.language);
    }
    // Its owner is shown what was skipped, which says more to her than a parser's error.
    read(text, wishes, None).or_else(|_| read_unmarked(&text.0, wishes)).unwrap_or_default()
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
