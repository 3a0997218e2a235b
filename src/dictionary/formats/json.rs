//! JSON: an array of words, an object keyed by words, lists under names, or records.

use super::table::{Table, is_title};
use super::{Cells, head};
use crate::base::language::Title::Words;
use crate::dictionary::Text;
use anyhow::Context;
use serde_json::{Map, Value};
use std::collections::{HashMap, HashSet};

/// "[Week 1]" opens a plain list, so it takes more than a bracket.
pub fn is_json(text: &str) -> bool {
    let inside = body(text).strip_prefix(['[', '{']);
    inside.is_some_and(|rest| rest.trim_start().starts_with(['"', '[', '{']))
}

pub fn tables(text: &str, has_column: bool) -> anyhow::Result<Vec<Table>> {
    let values = serde_json::Deserializer::from_str(body(text)).into_iter::<Value>();
    let mut values: Vec<Value> = values.collect::<Result<_, _>>().context("its JSON is broken")?;
    // Several values are a record on each line.
    Ok(tables_in(if values.len() == 1 { values.remove(0) } else { values.into() }, has_column))
}

/// Without a comment above it, or the fence that comes along when it is copied from a chat.
fn body(text: &str) -> &str {
    let mut text = text.trim();
    while text.starts_with('#') || text.starts_with("//") || text.starts_with("```") {
        text = text.split_once('\n').map_or("", |(_, rest)| rest.trim());
    }
    text.trim_end_matches('`')
}

fn tables_in(value: Value, has_column: bool) -> Vec<Table> {
    match value {
        Value::Array(items) if items.first().is_some_and(holds_lists) => {
            items.into_iter().flat_map(|it| tables_in(it, has_column)).collect()
        }
        Value::Array(items) => vec![array(items)],
        Value::Object(fields) => object(fields, has_column),
        _ => Vec::new(),
    }
}

/// As a week's record does, and not a word's.
fn holds_lists(record: &Value) -> bool {
    let Value::Object(fields) = record else { return false };
    match fields.iter().find(|(key, _)| Words.is_on(key)) {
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
        let rows = [header.clone()].into_iter().chain(items.into_iter().map(row));
        return Table::headed(rows.collect(), 0);
    }
    let row = |item: Value| match item {
        Value::Array(cells) => cells.into_iter().map(cell).enumerate().collect(),
        other => vec![(0, cell(other))],
    };
    Table::new(items.into_iter().map(row).collect(), None)
}

fn object(mut fields: Map<String, Value>, has_column: bool) -> Vec<Table> {
    // Among a dictionary's many keys, "words" is only one more word.
    const FEW_FIELDS: usize = 20;
    let has_few = fields.len() <= FEW_FIELDS;
    let mut nested = fields.iter_mut().filter(|(_, value)| value.is_array() || value.is_object());
    let titled = nested.find(|(key, _)| has_few && Words.is_on(key));
    if let Some((_, list)) = titled {
        return tables_in(list.take(), has_column);
    }
    let lists = fields.values().filter(|value| is_list_of_words(value)).count();
    // Records repeat their keys, and topics with their words and translations do not.
    let keys = Vec::from_iter(fields.values().filter_map(Value::as_object).flat_map(Map::keys));
    let unlike: HashSet<_> = keys.iter().filter(|it| !is_title(it)).collect();
    let are_topics = fields.values().all(Value::is_object)
        && unlike.len() > fields.len().max(keys.len() * 3 / 4);
    if are_topics || !has_column && lists > 0 && (has_few || lists * 2 > fields.len()) {
        let mut tables = Vec::new();
        for (name, topic) in fields.into_iter().filter(|it| are_topics || is_list_of_words(&it.1)) {
            tables.extend(tables_in(topic, has_column).into_iter().map(|it| it.named(&name)));
        }
        return tables;
    }
    let are_keys_words = fields.keys().any(|key| key.contains(char::is_alphabetic));
    let rows = fields.into_iter().map(|(key, value)| vec![(0, cell(key.into())), (1, cell(value))]);
    vec![Table::new(rows.collect(), are_keys_words.then_some(0))]
}

fn is_list_of_words(value: &Value) -> bool {
    let is_word = |item: &&Value| {
        item.as_str().is_none_or(|it| head::has_word(&Text::of(it).0)) && !item.is_number()
    };
    match value {
        Value::Array(items) => items.iter().filter(is_word).count() * 2 > items.len(),
        Value::Object(fields) => {
            fields.iter().any(|(key, it)| Words.is_on(key) && it.is_array())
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
