//! Shows what a word file would give, before anything is changed.

use super::{ListMessage, SkippedEntry, TableColumn, WordList, reason, what_was_skipped};
use crate::base::{Language, limits};
use crate::dictionary::formats::Column;
use crate::dictionary::{Dictionary, Document, Origin, Unreadable};
use crate::say::{Done, Line, Refusal};
use crate::visit::Visit;
use crate::words::{Draft, Skip, Skipped};
use encoding_rs::Encoding;
use std::num::NonZeroUsize;

const ENTRY_LETTERS: usize = 100;

/// How a connection's binary messages, which are word files, are to be read.
#[derive(Default, Clone)]
pub struct Reading {
    origin: Origin,
    column: Option<Column>,
}

impl Reading {
    pub fn of(
        language: Option<Line>,
        encoding: Option<Line>,
        column: Option<NonZeroUsize>,
    ) -> Self {
        let encoding = encoding.and_then(|name| Encoding::for_label(name.as_bytes()));
        let origin = Origin { encoding, language: language.unwrap_or_default().0 };
        Self { origin, column: column.map(Column::Number) }
    }
}

pub fn check_file(visit: &Visit, reading: Option<&Reading>, file: Vec<u8>) -> Done {
    let Reading { origin, column } = reading.cloned().unwrap_or_default();
    check_list(visit, column, move || Document::of(&file, &origin).map_err(unreadable))
}

/// Shows what a word file would give, and changes nothing. Only a page asks for it.
pub fn check_list(
    visit: &Visit,
    column: Option<Column>,
    open: impl FnOnce() -> Result<Document, Refusal> + Send + 'static,
) -> Done {
    let (servers, language) = (visit.solver(), visit.language());
    let check =
        move || open().map(|it| preview(&it, column.as_ref(), &servers.dictionary, language));
    let list = visit.read_in_turn(check)??;
    visit.show(|page| page.json(|_| ListMessage::Words(list)));
    Ok(())
}

fn preview(
    document: &Document,
    column: Option<&Column>,
    servers: &Dictionary,
    language: Language,
) -> WordList {
    let found = document.read_as_pasted(column);
    let mut list = Draft::new(servers.language).with(&found.entries, servers);
    let mut skipped = std::mem::take(&mut list.skipped);
    skipped.extend(found.headings.into_iter().map(|entry| Skip {
        at: 0,
        entry,
        why: Skipped::Heading,
    }));
    let kept = sentence!("I kept {n} word." | "I kept {n} words.", n = list.entries.len());
    let cut = |text: &str| text.chars().take(ENTRY_LETTERS).collect();
    let entry =
        |it: &Skip| SkippedEntry { entry: cut(&it.entry), text: reason(&it.why).text(language) };
    let column = |(number, it): &(_, String)| TableColumn { number: *number, title: cut(it) };
    WordList {
        skipped: skipped.iter().take(limits::OWN_LIST_WORDS).map(entry).collect(),
        columns: found.columns.iter().take(limits::COLUMNS_OFFERED).map(column).collect(),
        encoding: if let Document::Text(_, it) = document { Some(it.name()) } else { None },
        ..WordList::of(list, kept.then(what_was_skipped(&skipped)).text(language))
    }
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
