//! Tells the headings of a plain list from its words.

use super::line::{DASHES, Shape, split};
use super::table::is_word_title;
use super::{SAMPLE, is_phrase, trim};

/// What most lines of the file look like. A heading is a line that looks different.
pub struct Usual {
    pub dashed: bool,
    marked: bool,
    counted: bool,
    several: bool,
    phrases: bool,
    lower_case: bool,
    spaced: bool,
    lines: usize,
}

impl Usual {
    pub fn of(lines: &[&str]) -> Self {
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
    pub fn is_heading(&self, cells: &[&str], shape: Shape, next: Option<&str>) -> bool {
        let Some(first) = cells.first() else { return false };
        let underlined = next.is_some_and(|next| {
            next.len() >= 3 && next.chars().all(|c| matches!(c, '=' | '-' | '_'))
        });
        let numbered = shape.counted && !self.counted && first.starts_with(char::is_uppercase);
        shape.ends_in_colon || !shape.marked && (underlined || numbered && self.lines > 0)
    }

    /// The first lines are under more suspicion, since lists so often have a title.
    pub fn is_title(&self, cells: &[&str], shape: Shape, next: Option<&str>) -> bool {
        let Some(first) = cells.first().filter(|_| self.lines > 0 && !shape.marked) else {
            return false;
        };
        let capitalised = first.starts_with(char::is_uppercase);
        let names_a_column = is_word_title(first);
        let stands_apart = next == Some("") && !self.spaced;
        let alone = cells.len() == 1;
        self.marked
            || self.counted && !shape.counted
            || names_a_column && (capitalised && self.lower_case || !alone && !self.several)
            || capitalised && alone && (stands_apart || self.several)
            || capitalised && is_phrase(first) && (!self.several || self.lower_case && self.phrases)
    }
}
