//! One line of a plain list: its entries, less their numbers, bullets, counts and notes.

use super::{SEPARATORS, trim};
use crate::base::text;

const BULLETS: [char; 13] =
    ['*', '•', '◦', '·', '‣', '▪', '●', '○', '■', '☐', '✓', '>', '\u{f0b7}'];
pub const DASHES: [char; 4] = ['-', '–', '—', '+'];

/// What one line has besides its entries.
#[derive(Default, Clone, Copy)]
pub struct Shape {
    pub marked: bool,
    pub counted: bool,
    pub ends_in_colon: bool,
}

/// Adds the entries of one line to `cells`.
pub fn split<'a>(line: &'a str, dashed: bool, cells: &mut Vec<&'a str>) -> Shape {
    let mut shape = Shape::default();
    if !line.is_empty() && line.chars().all(char::is_alphabetic) {
        cells.push(line);
        return shape;
    }
    let comment = [" #", "\t#"].iter().filter_map(|mark| line.find(mark)).min();
    let mut line = trim(&line[..comment.unwrap_or(line.len())]);
    line = without_note(line);
    match line.split_once(':').or_else(|| line.split_once(" - ").filter(is_label)) {
        // "Week 1: cat, dog" has a label, but "cat: 12" has a count and "1: cat" a number.
        Some((label, rest)) if !is_number(rest.trim()) && !is_number(label) => {
            if rest.contains(SEPARATORS) {
                line = rest;
            } else {
                shape.ends_in_colon = rest.is_empty();
            }
        }
        _ => {}
    }
    let before = cells.len();
    for cell in line.split(SEPARATORS).map(|cell| text::unquote(trim(cell))) {
        let unmarked = without_marker(cell, dashed);
        let entry = without_count(unmarked);
        if entry.contains(char::is_alphabetic) {
            shape.marked |= unmarked.len() < cell.len();
            shape.counted |= entry.len() < unmarked.len();
            cells.push(text::unquote(entry));
        } else if !cell.is_empty() {
            shape.marked |= cells.len() == before;
            shape.counted |= cells.len() > before;
        }
    }
    shape
}

fn is_label((label, _): &(&str, &str)) -> bool {
    label.starts_with(char::is_uppercase) && !label.contains(SEPARATORS)
}

/// Removes the brackets of "run (verb)", but not those of "garden(er)".
fn without_note(line: &str) -> &str {
    match line.strip_suffix(')').and_then(|rest| rest.rsplit_once(" (")) {
        Some((rest, note)) if note.contains(char::is_alphabetic) && !note.contains(')') => rest,
        _ => line,
    }
}

/// Removes "1.", "(2)", "3 ", "a)" or a bullet. "-ing" keeps its dash, unless the list is `dashed`.
pub fn without_marker(cell: &str, dashed: bool) -> &str {
    if let Some((first, rest)) = cell.split_once(char::is_whitespace) {
        let label = first.trim_start_matches('(').strip_suffix(['.', ')']);
        if is_number(first) || label.is_some_and(|letter| letter.len() == 1) {
            return without_bullet(rest.trim_start(), dashed);
        }
    }
    let after_digits = cell.trim_start_matches(|c: char| c.is_ascii_digit());
    match after_digits.strip_prefix(['.', ')']) {
        Some(rest) if after_digits.len() < cell.len() => rest.trim_start(),
        _ => without_bullet(cell, dashed),
    }
}

fn without_bullet(cell: &str, dashed: bool) -> &str {
    let after_dash = cell.strip_prefix(DASHES).filter(|rest| dashed || rest.starts_with(' '));
    let rest = after_dash.or_else(|| cell.strip_prefix(BULLETS)).unwrap_or(cell).trim_start();
    rest.strip_prefix("[ ] ").unwrap_or(rest)
}

fn without_count(mut cell: &str) -> &str {
    while let Some((entry, count)) = cell.rsplit_once([' ', '\u{a0}', '\u{202f}', ':', '=']) {
        if !is_number(count) {
            break;
        }
        cell = entry.trim_end_matches([' ', ':', '=']).trim_end_matches(" -");
    }
    cell
}

fn is_number(text: &str) -> bool {
    let is_part = |c: char| c.is_ascii_digit() || "().:[]%'-".contains(c);
    text.contains(|c: char| c.is_ascii_digit()) && text.chars().all(is_part)
}
