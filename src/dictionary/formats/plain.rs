//! A plain list or a glossary: entries on lines, as a person or a system writes them.

use super::head::{self, Style};
use super::{Entry, Found, SAMPLE, SEPARATORS, TITLE_LINES, is_phrase, is_sentence, is_text};
use crate::base::language::Title::{self, Examples, Notes, Words};
use crate::base::text;

/// A line that only says more of the entry above it.
fn as_note(line: &str, follows_a_word: bool, style: Style) -> Option<&str> {
    let text = head::unmarked(line.trim(), true);
    let is_prose = cells(text).any(is_phrase) || follows_a_word && cells(text).count() > 1;
    let is_set_in = follows_a_word && line.starts_with([' ', '\t']) && text == line.trim();
    match head::split_note(text, style) {
        Some(("", note)) => Some(note),
        Some((title, note)) => matches!(Title::of(title), Some(Notes | Examples))
            .then_some(note)
            .filter(|_| title.starts_with(char::is_uppercase) && text.contains(':')),
        None => (is_prose
            && (is_sentence(text) && text.starts_with(char::is_uppercase) || is_set_in))
            .then_some(text),
    }
}

pub fn read<'a>(lines: &[&'a str], layout: Layout) -> Found<'a> {
    let listed = lines.iter().skip(1).filter(|it| as_note(it, true, layout.style).is_none());
    let (usual, mut found) = (Usual::of(listed.copied(), layout), Found::default());
    let mut follows_a_word = false;
    for (index, text) in lines.iter().enumerate() {
        if let Some(above) = found.entries.last_mut()
            && let Some(note) = as_note(text, follows_a_word, layout.style)
        {
            if above.note.is_empty() {
                above.note = note.into();
            } else {
                found.headings.push(text.trim().to_owned());
            }
            continue;
        }
        let (line, next) = (layout.read_line(text), lines.get(index + 1).map(|it| it.trim()));
        let may_be_title = found.entries.is_empty() && index < TITLE_LINES;
        follows_a_word = !text.starts_with([' ', '\t'])
            && matches!(&line.entries[..], [only] if head::noun(&only.word).starts_with(char::is_lowercase) || line.is_marked);
        if usual.is_heading(&line, next) || may_be_title && usual.is_title(&line, next) {
            found.headings.push(text.trim().to_owned());
        } else {
            let is_lost = line.entries.is_empty() && text.contains(char::is_numeric);
            found.headings.extend(line.label.or(is_lost.then(|| text.trim())).map(str::to_owned));
            found.entries.extend(line.entries);
        }
    }
    // Entries with spaces are phrases, unless there is nothing else: then spaces are separators.
    let is_bare_phrase = |it: &Entry| is_phrase(head::noun(&it.word)) && it.note.is_empty();
    if found.entries.iter().all(is_bare_phrase) && !lines.iter().any(|it| it.contains(SEPARATORS)) {
        found.entries = found.entries.iter().flat_map(|it| between_spaces(&it.word)).collect();
    }
    found
}

pub fn between_spaces(phrase: &str) -> Vec<Entry<'static>> {
    let style = Style { dashed: true, dotted: true, ..Style::default() };
    let words = phrase.split_whitespace().filter(|it| is_text(it));
    let words = words.map(|it| head::entry(it, style).word.into_owned());
    words.map(|it| Entry { word: it.into(), note: "".into() }).collect()
}

pub fn in_pairs(text: &str) -> Found<'_> {
    let lines = Vec::from_iter(super::lines(text).map(str::trim).filter(|it| !it.is_empty()));
    let style = Style::of(lines.iter().copied().step_by(2));
    let entries = lines.chunks(2).map(|pair| Entry {
        note: pair.get(1).map_or("", |it| it.trim_start_matches([':', '-', '=', ' '])).into(),
        ..head::entry(pair[0], style)
    });
    Found { entries: entries.collect(), ..Found::default() }
}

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
    /// What stands before them, as in "Pets: cat, dog".
    pub label: Option<&'a str>,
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
        let names_a_list = |front: &str, rest: &str| {
            let last = front.rsplit_once(' ').map(|(_, last)| last);
            // "CO2 - a gas" is an entry.
            let is_numbered =
                front.contains(char::is_numeric) && (last.is_some() || rest.contains(','));
            self.has_labels || is_numbered || last.is_some_and(|it| Words.is_on(it))
        };
        let (list, note) = match noted(text, self.style) {
            Some((front, rest)) if names_a_list(front, rest) && cells(front).count() == 1 => {
                line.is_heading = cells(rest).count() == 1 && rest.starts_with(char::is_uppercase);
                line.label = Some(front);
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
            lower_case: most(|it| head::noun(&it.entries[0].word).starts_with(char::is_lowercase)),
            spaced: gaps.len() * 3 >= lines.len(),
            has_lines: !lines.is_empty(),
        }
    }

    /// A heading anywhere in the file: "Animals:", "Week 3", or a line that is underlined.
    fn is_heading(&self, line: &Line, next: Option<&str>) -> bool {
        let Some(first) = line.entries.first() else { return false };
        let is_underlined =
            next.is_some_and(|it| it.len() >= 3 && it.chars().all(|c| "=-".contains(c)));
        let is_odd = self.marked
            || line.is_counted && !self.counted
            || self.noted && self.lower_case && first.note.is_empty();
        let stands_out = self.has_lines && is_capitalized(&first.word) && is_odd;
        line.is_heading || !line.is_marked && (is_underlined || stands_out)
    }

    /// The first lines are under more suspicion, since lists so often have a title.
    pub fn is_title(&self, line: &Line, next: Option<&str>) -> bool {
        let first = line.entries.first().filter(|it| it.note.is_empty() || !self.noted);
        let Some(first) = first.filter(|_| self.has_lines && !line.is_marked) else { return false };
        let (is_capital, is_alone) = (is_capitalized(&first.word), line.entries.len() == 1);
        self.marked
            || self.counted && !line.is_counted
            || Words.is_on(&first.word)
                && (is_capital && self.lower_case || !is_alone && !self.several)
            || is_capital && is_alone && (next == Some("") && !self.spaced || self.several)
            || is_capital && is_phrase(head::noun(&first.word)) && !self.several
    }
}

/// An article may be, and so may the noun after it.
fn is_capitalized(entry: &str) -> bool {
    entry.starts_with(char::is_uppercase) && head::noun(entry).starts_with(char::is_uppercase)
}
