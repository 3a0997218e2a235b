//! How the lines of a plain list are laid out, and what one line holds.

use super::head::{self, Style};
use super::table::is_word_title;
use super::{Entry, SAMPLE, SEPARATORS, is_phrase, is_text};
use crate::base::text;

/// What most lines of a list are like.
#[derive(Clone, Copy)]
pub struct Layout {
    pub style: Style,
    pub has_notes: bool,
    /// "Pets - cat, dog" looks like "Gloomy - dark, sad", so it is a label only if all are alike.
    has_labels: bool,
}

#[derive(Default)]
pub struct Line<'a> {
    pub entries: Vec<Entry<'a>>,
    pub is_marked: bool,
    pub is_counted: bool,
    pub is_heading: bool,
}

impl Layout {
    pub fn of(lines: &[&str]) -> Self {
        let style = Style::of(lines.iter().map(|it| it.trim()));
        let sample = || lines.iter().map(|it| it.trim()).filter(|it| is_text(it)).take(SAMPLE);
        let noted =
            Vec::from_iter(sample().filter_map(|it| noted(head::unmarked(it, true), style)));
        let is_label = |(front, rest): &(&str, &str)| {
            let words = cells(rest).filter(|it| text::is_word(it)).count();
            front.starts_with(char::is_uppercase) && words > 1 && words * 2 > cells(rest).count()
        };
        let could_be = noted.len() > 1 || sample().any(|it| it.contains(':'));
        let has_notes = noted.len() * 2 > sample().count();
        Self { style, has_notes, has_labels: could_be && noted.iter().all(is_label) }
    }

    pub fn read_line(self, whole: &str) -> Line<'_> {
        if !whole.is_empty() && whole.chars().all(char::is_alphabetic) {
            return Line { entries: vec![whole.into()], ..Line::default() };
        }
        let comment = [" #", "\t#"].iter().filter_map(|mark| whole.find(mark)).min();
        let whole =
            whole[..comment.unwrap_or(whole.len())].trim_start().trim_end_matches([' ', '\t', '_']);
        let text = head::unmarked(whole, self.style.dashed);
        let is_marked =
            text.len() < whole.len() || cells(whole).next().is_some_and(|it| !is_text(it));
        let is_counted =
            head::without_count(text) != text || cells(text).last().is_some_and(|it| !is_text(it));
        let mut line = Line { is_marked, is_counted, ..Line::default() };
        let names_a_list = |front: &str| {
            let is_titled = front.rsplit(' ').next().is_some_and(is_word_title) && is_phrase(front);
            self.has_labels || is_titled || front.contains(|c: char| c.is_ascii_digit())
        };
        let (list, note) = match noted(text, self.style) {
            Some((front, rest)) if names_a_list(front) && cells(front).count() == 1 => {
                line.is_heading = cells(rest).count() == 1 && rest.starts_with(char::is_uppercase);
                (rest, "")
            }
            Some((front, _)) if cells(front).count() == 1 => {
                return Line { entries: vec![head::entry(whole, self.style)], ..line };
            }
            // As in "go, went, gone - aller".
            Some(split) if self.has_notes => split,
            _ => (text, ""),
        };
        line.is_heading |= text.ends_with(':');
        let dotted = self.style.dotted || is_marked || cells(list).count() > 1;
        let style = Style { dotted, ..self.style };
        let entries = cells(list).filter(|it| is_text(it)).map(|it| head::entry(it, style));
        line.entries.extend(entries);
        if let Some(first) = line.entries.first_mut().filter(|_| !note.is_empty()) {
            first.note = note.into();
        }
        line
    }
}

/// For a line that is one entry with a note, or a label with its words.
fn noted(line: &str, style: Style) -> Option<(&str, &str)> {
    head::split_note(line, style).filter(|(front, note)| is_text(front) && is_text(note))
}

/// What stands between separators, or between the blanks of a worksheet.
pub fn cells(line: &str) -> impl Iterator<Item = &str> {
    let cuts = super::outside_brackets(line).filter(|at| line[*at..].starts_with(SEPARATORS));
    let mut start = 0;
    let pieces =
        cuts.chain([line.len()]).map(move |end| &line[std::mem::replace(&mut start, end + 1)..end]);
    pieces.flat_map(|it| it.split("___")).map(str::trim).filter(|it| !it.is_empty())
}
