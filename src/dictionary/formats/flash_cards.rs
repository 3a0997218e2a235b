//! Anki's export: lines such as "#separator:tab", and then a card on each row.

use super::spreadsheet;
use super::table::Table;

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
    let is_side = |at: &usize| {
        !settings()
            .any(|(key, value)| key.ends_with(" column") && value.trim().parse() == Ok(at + 1))
    };
    let rows = spreadsheet::rows(text, separator).collect();
    Some(Table { header: None, rows, named_columns: Vec::from_iter((0..).find(is_side)) })
}
