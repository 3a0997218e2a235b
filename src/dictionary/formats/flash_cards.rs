//! Anki's export: lines such as "#separator:tab", and then a card on each row.

use super::spreadsheet;
use super::table::Table;
use std::collections::HashSet;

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
    Some(Table::new(spreadsheet::rows(text, separator).collect(), front))
}
