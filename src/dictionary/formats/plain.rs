//! A plain list or a glossary: entries on lines, as a person or a system writes them.

use super::head::{self, Style};
use super::headings::Usual;
use super::layout::{Layout, cells};
use super::table::is_note_title;
use super::{Entry, Found, TITLE_LINES, is_phrase, is_sentence, is_text};

/// A line that only says more of the entry above it.
fn as_note(line: &str, follows_a_word: bool, style: Style) -> Option<&str> {
    let text = head::unmarked(line.trim(), true);
    let is_prose = cells(text).any(is_phrase) || follows_a_word && cells(text).count() > 1;
    let is_set_in = follows_a_word && line.starts_with([' ', '\t']) && text == line.trim();
    match head::split_note(text, style) {
        Some(("", note)) => Some(note),
        Some((title, note)) => {
            (is_note_title(title) && title.starts_with(char::is_uppercase) && text.contains(':'))
                .then_some(note)
        }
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
            }
            continue;
        }
        let (line, next) = (layout.read_line(text), lines.get(index + 1).map(|it| it.trim()));
        let may_be_title = found.entries.is_empty() && index < TITLE_LINES;
        follows_a_word = !text.starts_with([' ', '\t'])
            && matches!(&line.entries[..], [only] if only.word.starts_with(char::is_lowercase) || line.is_marked);
        if usual.is_heading(&line, next) || may_be_title && usual.is_title(&line, next) {
            found.headings.push(text.trim().to_owned());
        } else {
            found.entries.extend(line.entries);
        }
    }
    // Entries with spaces are phrases, unless there is nothing else: then spaces are separators.
    let phrases = || found.entries.iter().map(|it| it.word.split_whitespace().count());
    if phrases().all(|words| words > 1) && phrases().any(|words| words > 2) {
        found.entries = found.entries.iter().flat_map(|it| between_spaces(&it.word)).collect();
    }
    found
}

pub fn between_spaces(phrase: &str) -> Vec<Entry<'static>> {
    let style = Style { dashed: true, dotted: true, ..Style::default() };
    let words = phrase.split_whitespace().filter(|it| is_text(it));
    words.map(|it| head::entry(it, style).into_owned()).collect()
}
