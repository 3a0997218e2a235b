//! The tables of a Markdown file. The text around them is about the words, and is left out.

use super::table::{Column, Row, Table};
use super::{Found, trim};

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
            let table =
                Table::with_header(cells(header), rows.iter().copied().map(cells).collect());
            found.get_or_insert_default().append(table.words(column)?);
        }
    }
    Ok(found)
}

fn is_rule(line: &str) -> bool {
    line.contains('-') && line.chars().all(|c| "|-: \t".contains(c))
}

fn cells(line: &str) -> Row {
    let inside = trim(line).strip_prefix('|').unwrap_or(line);
    let cells = inside.strip_suffix('|').unwrap_or(inside).split('|');
    cells.map(|cell| trim(cell).trim_matches(['*', '_', '`']).to_owned()).collect()
}
