//! The tables of a Markdown file. The sentences around them are about the words, and are left out.

use super::table::{Cells, Column, Table};
use super::{Entry, Found, head};
use crate::base::text;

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
            let rows = rows.iter().copied().map(cells).collect();
            let table = Table::with_header(cells(header), rows);
            found.get_or_insert_default().append(table.words(column)?);
        }
    }
    if let (Some(found), None) = (&mut found, column) {
        // A list may be the words, and the table only a timetable.
        let unmarked = lines.iter().map(|it| head::unmarked(it.trim(), true));
        let listed = unmarked.filter(|it| text::is_word(it)).map(|it| Entry::from(it).into_owned());
        let entries = Vec::from_iter(listed);
        found.append(Found { is_ambiguous: !entries.is_empty(), entries, ..Found::default() });
    }
    Ok(found)
}

fn is_rule(line: &str) -> bool {
    line.contains('-') && line.chars().all(|c| "|-: \t".contains(c))
}

fn cells(line: &str) -> Cells {
    let inside = line.trim().strip_prefix('|').unwrap_or(line);
    let cells = inside.strip_suffix('|').unwrap_or(inside).split('|');
    cells.map(|cell| cell.trim().trim_matches(['*', '_', '`']).to_owned()).enumerate().collect()
}
