//! Finds the entries in a word list, however it is laid out.
//!
//! It removes only what stands around an entry, never a part of one.

use crate::base::text;

const LINE_ENDS: [char; 7] = ['\n', '\r', '\x0b', '\x0c', '\u{85}', '\u{2028}', '\u{2029}'];
const SEPARATORS: [char; 4] = [',', ';', '\t', '|'];
const BULLETS: [char; 13] =
    ['*', '•', '◦', '·', '‣', '▪', '●', '○', '■', '☐', '✓', '>', '\u{f0b7}'];
const DASHES: [char; 4] = ['-', '–', '—', '+'];
const COLUMN_TITLES: [&str; 9] = [
    "word",
    "words",
    "wordlist",
    "spelling",
    "spellings",
    "vocabulary",
    "wörter",
    "mots",
    "palabras",
];

const OTHER_COLUMNS: [&str; 9] = [
    "count",
    "freq",
    "frequency",
    "rank",
    "level",
    "definition",
    "meaning",
    "translation",
    "notes",
];
const TITLE_LINES: usize = 6;

pub struct Entries<'a> {
    pub entries: Vec<&'a str>,
    pub headings: usize,
}

/// No fewer than `text` has lines or entries. It allocates nothing.
pub fn most_entries(text: &str) -> usize {
    let line_ends = text.matches(LINE_ENDS).count() - text.matches("\r\n").count();
    let words = text.split(|c: char| c.is_whitespace() || SEPARATORS.contains(&c));
    line_ends.max(words.filter(|word| !word.is_empty()).count())
}

pub fn entries(text: &str) -> Entries<'_> {
    let text = text.trim_end_matches(['\x1a', '\r', '\n']);
    let lines: Vec<&str> = text
        .split('\n')
        .flat_map(|line| line.trim_end_matches('\r').split(LINE_ENDS))
        .filter(|line| !trim(line).starts_with('#'))
        .skip_while(|line| trim(line).is_empty())
        .collect();
    if is_hunspell(&lines) {
        // Indented lines are comments, and flags and notes follow the word.
        let words = lines[1..].iter().filter(|line| !line.starts_with('\t'));
        let words = words.filter_map(|line| trim(line).split(['/', '\t']).next());
        let words = words.map(without_hunspell_fields).filter(|word| !word.is_empty());
        return Entries { entries: words.collect(), headings: 0 };
    }

    if let Some(found) = table_column(&lines) {
        return found;
    }

    let usual = Usual::of(lines.get(1..).unwrap_or_default());
    let mut found = Entries { entries: Vec::with_capacity(lines.len()), headings: 0 };
    for (index, line) in lines.iter().enumerate() {
        let before = found.entries.len();
        let shape = split(line, usual.dashed, &mut found.entries);
        let cells = &found.entries[before..];
        let next = lines.get(index + 1).map(|line| trim(line));
        if usual.is_heading(cells, shape, next)
            || before == 0 && index < TITLE_LINES && usual.is_title(cells, shape, next)
        {
            found.entries.truncate(before);
            found.headings += 1;
        }
    }
    // Entries with spaces are phrases, unless there is nothing else: then spaces are separators.
    let longest = found.entries.iter().map(|entry| entry.split_whitespace().count()).max();
    if longest > Some(2) && found.entries.iter().all(|entry| is_phrase(entry)) {
        found.entries = found.entries.iter().flat_map(|entry| entry.split_whitespace()).collect();
    }
    found
}

/// For a list that is typed a line at a time. Spaces separate its words if nothing else does.
pub fn entries_of_line(line: &str) -> Vec<&str> {
    let mut entries = Vec::new();
    split(line, true, &mut entries);
    let [phrase] = entries[..] else { return entries };
    entries.clear();
    for word in phrase.split_whitespace() {
        split(word, true, &mut entries);
    }
    entries
}

/// For a list that is pasted or uploaded, which may be one line or a whole file.
pub fn entries_of_text(text: &str) -> Vec<&str> {
    match text.trim() {
        line if !line.contains(LINE_ENDS) => entries_of_line(line),
        _ => entries(text).entries,
    }
}

fn is_hunspell(lines: &[&str]) -> bool {
    lines.first().is_some_and(|line| trim(line).parse::<u64>().is_ok())
        && lines.iter().any(|line| line.contains('/'))
}

fn without_hunspell_fields(entry: &str) -> &str {
    match entry.split_once(' ') {
        Some((word, fields)) if fields.contains(':') => word,
        _ => entry.trim(),
    }
}

/// In a spreadsheet with a header such as "Word, Meaning", only the words' own column is read.
fn table_column<'a>(lines: &[&'a str]) -> Option<Entries<'a>> {
    lines.iter().take(TITLE_LINES).enumerate().find_map(|(row, header)| {
        let separator = header.chars().find(|c| SEPARATORS.contains(c))?;
        let cells = |line: &'a str| {
            let mut quoted = false;
            let cells = line.split(move |c: char| {
                quoted ^= c == '"';
                c == separator && !quoted
            });
            cells.map(|cell| text::unquote(trim(cell)))
        };
        let find = |titles: &[&str]| {
            cells(header).position(|cell| titles.contains(&text::fold(cell).as_str()))
        };
        let column = find(&OTHER_COLUMNS).and(find(&COLUMN_TITLES))?;
        let below = lines[row + 1..].iter().filter(|line| trim(line) != trim(header));
        let entries = below.filter_map(|line| cells(line).nth(column));
        let entries = entries.filter(|entry| entry.contains(char::is_alphabetic)).collect();
        Some(Entries { entries, headings: 1 })
    })
}

/// What one line has besides its entries.
#[derive(Default, Clone, Copy)]
struct Shape {
    marked: bool,
    counted: bool,
    ends_in_colon: bool,
}

/// What most lines of the file look like. A heading is a line that looks different.
struct Usual {
    dashed: bool,
    marked: bool,
    counted: bool,
    several: bool,
    phrases: bool,
    lower_case: bool,
    spaced: bool,
    lines: usize,
}

impl Usual {
    fn of(lines: &[&str]) -> Self {
        const SAMPLE: usize = 200;
        let lines = &lines[..lines.len().min(SAMPLE)];
        let mut rows: Vec<(&str, Shape, Vec<&str>)> = Vec::new();
        for line in lines {
            let mut cells = Vec::new();
            let shape = split(line, true, &mut cells);
            if !cells.is_empty() {
                rows.push((trim(line), shape, cells));
            }
        }
        let most = |test: fn(&(&str, Shape, Vec<&str>)) -> bool| {
            rows.iter().filter(|row| test(row)).count() * 2 > rows.len()
        };
        let gaps = lines.iter().map(|line| trim(line).is_empty()).skip_while(|blank| *blank);
        Self {
            dashed: most(|(line, ..)| line.starts_with(DASHES)),
            marked: most(|(_, shape, _)| shape.marked),
            counted: most(|(_, shape, _)| shape.counted),
            several: most(|(.., cells)| cells.len() > 1),
            phrases: most(|(.., cells)| is_phrase(cells[0])),
            lower_case: most(|(.., cells)| cells[0].starts_with(char::is_lowercase)),
            spaced: gaps.filter(|blank| *blank).count() * 3 >= rows.len(),
            lines: rows.len(),
        }
    }

    /// A heading anywhere in the file: "Animals:", "Week 3", or a line that is underlined.
    fn is_heading(&self, cells: &[&str], shape: Shape, next: Option<&str>) -> bool {
        let Some(first) = cells.first() else { return false };
        let underlined = next.is_some_and(|next| {
            next.len() >= 3 && next.chars().all(|c| matches!(c, '=' | '-' | '_'))
        });
        let numbered = shape.counted && !self.counted && first.starts_with(char::is_uppercase);
        shape.ends_in_colon || !shape.marked && (underlined || numbered && self.lines > 0)
    }

    /// The first lines are under more suspicion, since lists so often have a title.
    fn is_title(&self, cells: &[&str], shape: Shape, next: Option<&str>) -> bool {
        let Some(first) = cells.first().filter(|_| self.lines > 0 && !shape.marked) else {
            return false;
        };
        let capitalised = first.starts_with(char::is_uppercase);
        let names_a_column = COLUMN_TITLES.contains(&text::fold(first).as_str());
        let stands_apart = next == Some("") && !self.spaced;
        let alone = cells.len() == 1;
        self.marked
            || self.counted && !shape.counted
            || names_a_column && (capitalised && self.lower_case || !alone && !self.several)
            || capitalised && alone && (stands_apart || self.several)
            || capitalised && is_phrase(first) && (!self.several || self.lower_case && self.phrases)
    }
}

/// Adds the entries of one line to `cells`.
fn split<'a>(line: &'a str, dashed: bool, cells: &mut Vec<&'a str>) -> Shape {
    let mut shape = Shape::default();
    if !line.is_empty() && line.chars().all(char::is_alphabetic) {
        cells.push(line);
        return shape;
    }
    let comment = [" #", "\t#"].iter().filter_map(|mark| line.find(mark)).min();
    let mut line = trim(&line[..comment.unwrap_or(line.len())]);
    match line.split_once(':') {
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

/// Removes "1.", "(2)", "3 ", "a)" or a bullet. "-ing" keeps its dash, unless the list is `dashed`.
fn without_marker(cell: &str, dashed: bool) -> &str {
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

fn is_phrase(entry: &str) -> bool {
    entry.contains(char::is_whitespace)
}

fn trim(text: &str) -> &str {
    text.trim_matches(|c: char| c.is_whitespace() || text::is_hidden(c))
}
