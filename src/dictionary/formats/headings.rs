//! Tells the headings of a plain list from its words.

use super::layout::{Layout, Line};
use super::table::is_word_title;
use super::{SAMPLE, is_phrase};

/// What most lines of the file look like. A heading is a line that looks different.
pub struct Usual {
    marked: bool,
    counted: bool,
    noted: bool,
    several: bool,
    lower_case: bool,
    spaced: bool,
    has_lines: bool,
}

impl Usual {
    pub fn of<'a>(texts: impl Iterator<Item = &'a str>, layout: Layout) -> Self {
        let texts = texts.skip_while(|it| it.is_empty()).take(SAMPLE);
        let (gaps, lines): (Vec<Line>, Vec<Line>) =
            texts.map(|it| layout.read_line(it)).partition(|it| it.entries.is_empty());
        let most =
            |test: fn(&Line) -> bool| lines.iter().filter(|it| test(it)).count() * 2 > lines.len();
        Self {
            marked: most(|it| it.is_marked),
            counted: most(|it| it.is_counted),
            noted: most(|it| !it.entries[0].note.is_empty()),
            several: most(|it| it.entries.len() > 1),
            lower_case: most(|it| it.entries[0].word.starts_with(char::is_lowercase)),
            spaced: gaps.len() * 3 >= lines.len(),
            has_lines: !lines.is_empty(),
        }
    }

    /// A heading anywhere in the file: "Animals:", "Week 3", or a line that is underlined.
    pub fn is_heading(&self, line: &Line, next: Option<&str>) -> bool {
        let Some(first) = line.entries.first() else { return false };
        let is_underlined =
            next.is_some_and(|it| it.len() >= 3 && it.chars().all(|c| "=-".contains(c)));
        let is_odd = self.marked
            || line.is_counted && !self.counted
            || self.noted && self.lower_case && first.note.is_empty();
        let stands_out = self.has_lines && first.word.starts_with(char::is_uppercase) && is_odd;
        line.is_heading || !line.is_marked && (is_underlined || stands_out)
    }

    /// The first lines are under more suspicion, since lists so often have a title.
    pub fn is_title(&self, line: &Line, next: Option<&str>) -> bool {
        let first = line.entries.first().filter(|it| it.note.is_empty() || !self.noted);
        let Some(first) = first.filter(|_| self.has_lines && !line.is_marked) else { return false };
        let (is_capital, is_alone) =
            (first.word.starts_with(char::is_uppercase), line.entries.len() == 1);
        self.marked
            || self.counted && !line.is_counted
            || is_word_title(&first.word)
                && (is_capital && self.lower_case || !is_alone && !self.several)
            || is_capital && is_alone && (next == Some("") && !self.spaced || self.several)
            || is_capital && is_phrase(&first.word) && !self.several
    }
}
