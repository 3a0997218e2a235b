//! Shows what a word file or a list would give, before anything is changed. Only a page asks for it.

use super::{GivenList, ListMessage, WordList, reason, what_was_skipped};
use crate::base::{Language, limits};
use crate::dictionary::formats::{Column, Found, Plan, Table, Wishes};
use crate::dictionary::{Dictionary, Document, Origin, Unreadable};
use crate::say::{Done, LanguageCode, Line, Refusal};
use crate::visit::Visit;
use crate::words::{Draft, Skipped, fit_note};
use encoding_rs::Encoding;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeSet, HashMap};
use std::num::NonZeroUsize;
use ts_rs::TS;

const ENTRY_LETTERS: usize = 100;

#[derive(Default, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(optional_fields = nullable)]
pub struct ReadAs {
    /// The sender's, as a hint at the encoding.
    language: Option<Line>,
    encoding: Option<Line>,
    column: Option<NonZeroUsize>,
    list_language: Option<LanguageCode>,
    plans: Option<Vec<Plan>>,
    note_lines: Option<bool>,
}

/// How a connection's binary messages, which are word files, are to be read.
#[derive(Clone)]
pub struct Reading {
    origin: Origin,
    wishes: Wishes,
}

impl Reading {
    pub fn of(visit: &Visit, asked: ReadAs) -> Self {
        let encoding = asked.encoding.and_then(|name| Encoding::for_label(name.as_bytes()));
        let wishes = Wishes {
            language: asked.list_language.map_or(visit.services.language, |it| it.0),
            column: asked.column.map(Column::Number),
            plans: asked.plans.iter().flatten().take(limits::GRIDS).map(bounded).collect(),
            has_note_lines: asked.note_lines == Some(true),
        };
        Self { origin: Origin { encoding, language: asked.language.unwrap_or_default().0 }, wishes }
    }
}

#[derive(Default, Serialize, TS)]
pub struct Preview {
    skipped: Vec<SkippedEntry>,
    columns: Vec<TableColumn>,
    encoding: Option<&'static str>,
    /// The headings, and then each entry in its order, whether it is kept or not.
    rows: Vec<Row>,
    /// How many more there are.
    more: usize,
    grids: Vec<Grid>,
}

#[derive(Serialize, TS)]
struct SkippedEntry {
    entry: String,
    text: String,
}

#[derive(Serialize, TS)]
struct TableColumn {
    number: usize,
    title: String,
}

#[derive(Serialize, TS)]
struct Row {
    word: String,
    note: String,
    heading: bool,
    kept: bool,
    /// Why it is not kept, or why its note is not.
    problem: Option<String>,
}

/// The top of a table.
#[derive(Serialize, TS)]
struct Grid {
    name: String,
    /// Those that have anything, as `plan` counts them.
    columns: Vec<usize>,
    cells: Vec<Vec<String>>,
    plan: Plan,
}

impl Grid {
    fn of(table: &Table, plan: &Plan) -> Self {
        let filled = table.rows.iter().take(limits::ROWS_PREVIEWED).flatten().map(|(at, _)| *at);
        let columns =
            Vec::from_iter(BTreeSet::from_iter(filled).into_iter().take(limits::GRID_COLUMNS));
        let cells = table.rows.iter().take(limits::GRID_ROWS).map(|row| {
            let text = |column| row.iter().find(|(at, _)| at == column).map_or("", |(_, it)| it);
            columns.iter().map(|it| cut(text(it), limits::GRID_LETTERS)).collect()
        });
        Self { name: table.name.clone(), cells: cells.collect(), columns, plan: bounded(plan) }
    }
}

/// With its columns in order, and no more than a grid has.
fn bounded(plan: &Plan) -> Plan {
    let [words, notes] = [&plan.words, &plan.notes].map(|all| {
        BTreeSet::from_iter(all.iter().copied()).into_iter().take(limits::GRID_COLUMNS).collect()
    });
    Plan { words, notes, ..*plan }
}

fn cut(text: &str, letters: usize) -> String {
    text.char_indices()
        .nth(letters)
        .map_or_else(|| text.to_owned(), |(end, _)| format!("{}…", &text[..end]))
}

pub fn check_file(visit: &Visit, reading: Option<&Reading>, file: Vec<u8>) -> Done {
    let Reading { origin, wishes } =
        reading.cloned().unwrap_or_else(|| Reading::of(visit, ReadAs::default()));
    check(visit, move |servers, reader| {
        Ok(of_document(
            &Document::of(&file, &origin).map_err(unreadable)?,
            &wishes,
            servers,
            reader,
        ))
    })
}

pub fn check_list(visit: &Visit, text: String, language: Option<LanguageCode>) -> Done {
    let wishes = Reading::of(visit, ReadAs { list_language: language, ..ReadAs::default() }).wishes;
    check(visit, move |servers, reader| {
        Ok(of_document(&text.as_str().into(), &wishes, servers, reader))
    })
}

/// Each word is taken as it stands, as when the list is set.
pub fn check_words(visit: &Visit, given: GivenList) -> Done {
    check(visit, move |servers, reader| {
        let found = Found { entries: given.entries(), ..Found::default() };
        Ok(preview(&found, given.language.map_or(servers.language, |it| it.0), servers, reader))
    })
}

fn check(
    visit: &Visit,
    read: impl FnOnce(&Dictionary, Language) -> Result<WordList, Refusal> + Send + 'static,
) -> Done {
    let (servers, reader) = (visit.solver(), visit.language());
    let list = visit.read_in_turn(move || read(&servers.dictionary, reader))??;
    visit.show(|page| page.json(|_| ListMessage::Words(list)));
    Ok(())
}

fn of_document(
    document: &Document,
    wishes: &Wishes,
    servers: &Dictionary,
    reader: Language,
) -> WordList {
    let mut list = preview(&document.read_as_pasted(wishes), wishes.language, servers, reader);
    list.preview.encoding =
        if let Document::Text(_, it) = document { Some(it.name()) } else { None };
    list
}

fn preview(found: &Found, language: Language, servers: &Dictionary, reader: Language) -> WordList {
    let list = Draft::new(language).with_found(found, servers);
    let skips = &list.skipped;
    let explain = |why: &Skipped| reason(why).text(reader);
    let shown = skips
        .iter()
        .filter_map(|it| Some((it.at.filter(|at| *at < limits::ROWS_PREVIEWED)?, &it.why)));
    let problems: HashMap<usize, &Skipped> = shown.collect();
    let row = |word: &str, note: &str, why: Option<&Skipped>| Row {
        word: cut(word, ENTRY_LETTERS),
        note: fit_note(note),
        heading: why == Some(&Skipped::Heading),
        kept: matches!(why, None | Some(Skipped::UnsuitableNote(_))),
        problem: why.map(explain),
    };
    let headings = found
        .headings
        .iter()
        .take(limits::SKIPPED_NAMED)
        .map(|it| row(it, "", Some(&Skipped::Heading)));
    let entries = found
        .entries
        .iter()
        .enumerate()
        .map(|(at, it)| row(&it.word, &it.note, problems.get(&at).copied()));
    let rows = Vec::from_iter(headings.chain(entries).take(limits::ROWS_PREVIEWED));
    let skipped = skips.iter().take(limits::OWN_LIST_WORDS);
    let preview = Preview {
        skipped: skipped
            .map(|it| SkippedEntry { entry: cut(&it.entry, ENTRY_LETTERS), text: explain(&it.why) })
            .collect(),
        columns: found.tables.first().map(|(table, _)| columns(table)).unwrap_or_default(),
        encoding: None,
        more: found.headings.len() + found.entries.len() - rows.len(),
        rows,
        grids: found.tables.iter().map(|(table, plan)| Grid::of(table, plan)).collect(),
    };
    let kept = sentence!("I kept {n} word." | "I kept {n} words.", n = list.entries.len());
    let text = kept.then(what_was_skipped(&list)).text_on_page(reader);
    WordList { preview, ..WordList::of(list, text) }
}

/// Those that have text.
fn columns(table: &Table) -> Vec<TableColumn> {
    let with_text = table.columns_mostly(|it| it.contains(char::is_alphabetic)).into_iter();
    let column = |at| TableColumn {
        number: at + 1,
        title: cut(table.title(at).unwrap_or(""), ENTRY_LETTERS),
    };
    with_text.take(limits::COLUMNS_OFFERED).map(column).collect()
}

fn unreadable(why: Unreadable) -> Refusal {
    match why {
        Unreadable::Binary => refusal!(
            "I can't read that, since it is a binary file, and isn't plain text, .xlsx or .ods: copy its words and paste them."
        ),
        Unreadable::Damaged => {
            refusal!("I can't read that, since it is a damaged spreadsheet.")
        }
        Unreadable::TooPacked => {
            refusal!("I can't read that, since it unpacks to too much for a word list.")
        }
    }
}
