//! JSON: an array of words, an object keyed by words, lists under names, or records.

use super::table::{Table, is_word_title};
use super::{Cells, Column, Found, head};
use crate::dictionary::Text;
use anyhow::Context;
use serde_json::{Map, Value};
use std::collections::HashMap;

/// "[Week 1]" opens a plain list, so it takes more than a bracket.
pub fn is_json(text: &str) -> bool {
    let inside = body(text).strip_prefix(['[', '{']);
    inside.is_some_and(|rest| rest.trim_start().starts_with(['"', '[', '{']))
}

pub fn read(text: &str, column: Option<&Column>) -> anyhow::Result<Found<'static>> {
    let values = serde_json::Deserializer::from_str(body(text)).into_iter::<Value>();
    let mut values: Vec<Value> = values.collect::<Result<_, _>>().context("its JSON is broken")?;
    // Several values are a record on each line.
    words(if values.len() == 1 { values.remove(0) } else { values.into() }, column)
}

/// Without a comment above it, or the fence that comes along when it is copied from a chat.
fn body(text: &str) -> &str {
    let mut text = text.trim();
    while text.starts_with('#') || text.starts_with("//") || text.starts_with("```") {
        text = text.split_once('\n').map_or("", |(_, rest)| rest.trim());
    }
    text.trim_end_matches('`')
}

fn words(value: Value, column: Option<&Column>) -> anyhow::Result<Found<'static>> {
    match value {
        Value::Array(items) if items.first().is_some_and(holds_lists) => each(items, column),
        Value::Array(items) => array(items).words(column),
        Value::Object(fields) => object(fields, column),
        _ => Ok(Found::default()),
    }
}

fn each(
    lists: impl IntoIterator<Item = Value>,
    column: Option<&Column>,
) -> anyhow::Result<Found<'static>> {
    let mut found = Found::default();
    for list in lists {
        found.append(words(list, column)?);
    }
    Ok(found)
}

/// As a week's record does, and not a word's.
fn holds_lists(record: &Value) -> bool {
    let Value::Object(fields) = record else { return false };
    match fields.iter().find(|(key, _)| is_word_title(key)) {
        Some((_, value)) => value.is_array(),
        None => fields.values().any(|it| it.is_array() && is_list_of_words(it)),
    }
}

fn array(items: Vec<Value>) -> Table {
    if let Some(Value::Object(first)) = items.first() {
        let header: Cells = first.keys().cloned().enumerate().collect();
        let columns: HashMap<&String, usize> = header.iter().map(|(at, it)| (it, *at)).collect();
        let row = |item: Value| -> Cells {
            let Value::Object(fields) = item else { return Cells::new() };
            let known = |(key, value)| Some((*columns.get(&key)?, cell(value)));
            fields.into_iter().filter_map(known).collect()
        };
        let rows = items.into_iter().map(row).collect();
        return Table::with_header(header, rows);
    }
    let row = |item: Value| match item {
        Value::Array(cells) => cells.into_iter().map(cell).enumerate().collect(),
        other => vec![(0, cell(other))],
    };
    Table::new(items.into_iter().map(row).collect(), None)
}

fn object(
    mut fields: Map<String, Value>,
    column: Option<&Column>,
) -> anyhow::Result<Found<'static>> {
    // Among a dictionary's many keys, "words" is only one more word.
    const FEW_FIELDS: usize = 20;
    let has_few = fields.len() <= FEW_FIELDS;
    let mut nested = fields.iter_mut().filter(|(_, value)| value.is_array() || value.is_object());
    let titled = nested.find(|(key, _)| has_few && is_word_title(key));
    if let Some((_, list)) = titled {
        return words(list.take(), column);
    }
    let lists = fields.values().filter(|value| is_list_of_words(value)).count();
    if column.is_none() && lists > 0 && (has_few || lists * 2 > fields.len()) {
        // Topics with their words cannot be told from words with their synonyms.
        let found = each(fields.into_values().filter(is_list_of_words), None)?;
        return Ok(Found { is_ambiguous: found.is_ambiguous || lists > 1, ..found });
    }
    let are_keys_words = fields.keys().any(|key| key.contains(char::is_alphabetic));
    let rows = fields.into_iter().map(|(key, value)| vec![(0, cell(key.into())), (1, cell(value))]);
    Table::new(rows.collect(), are_keys_words.then_some(0)).words(column)
}

fn is_list_of_words(value: &Value) -> bool {
    let is_word = |item: &&Value| {
        item.as_str().is_none_or(|it| head::has_word(&Text::of(it).0)) && !item.is_number()
    };
    match value {
        Value::Array(items) => items.iter().filter(is_word).count() * 2 > items.len(),
        Value::Object(fields) => {
            fields.iter().any(|(key, it)| is_word_title(key) && it.is_array())
                || !fields.is_empty() && fields.values().all(is_list_of_words)
        }
        _ => false,
    }
}

fn cell(value: Value) -> String {
    match value {
        // An escape may have hidden something from the first normalising.
        Value::String(text) => Text::of(text.trim()).0,
        _ => String::new(),
    }
}
