//! A plain list: words on lines, as a person or a system writes them.

use super::headings::Usual;
use super::{Found, TITLE_LINES, is_phrase, line, lines, trim};

pub fn read(text: &str) -> Found<'_> {
    let lines: Vec<&str> = lines(text).collect();
    let usual = Usual::of(lines.get(1..).unwrap_or_default());
    let (mut entries, mut headings): (Vec<&str>, usize) = (Vec::with_capacity(lines.len()), 0);
    for (index, line) in lines.iter().enumerate() {
        let before = entries.len();
        let shape = line::split(line, usual.dashed, &mut entries);
        let (cells, next) = (&entries[before..], lines.get(index + 1).map(|line| trim(line)));
        if usual.is_heading(cells, shape, next)
            || before == 0 && index < TITLE_LINES && usual.is_title(cells, shape, next)
        {
            entries.truncate(before);
            headings += 1;
        }
    }
    // Entries with spaces are phrases, unless there is nothing else: then spaces are separators.
    if entries.iter().all(|entry| is_phrase(entry))
        && entries.iter().any(|entry| entry.split_whitespace().count() > 2)
    {
        entries = entries.iter().flat_map(|entry| entry.split_whitespace()).collect();
    }
    Found { headings, ..Found::from_iter(entries) }
}
