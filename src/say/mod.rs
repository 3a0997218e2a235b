//! What is said to a player: a sentence, and the page on which it is laid out in their language.

#[macro_use]
pub mod sentence;

pub mod amounts;
mod json;
pub mod phrases;
pub mod prompts;

pub use amounts::span;
pub use json::{
    GameChoice, Line, Message, Switch, Tone, Welcome, checked_game, digits_game, json_line,
    not_a_top,
};
pub use prompts::Prompt;
pub use sentence::{Cause, Done, Refusal, Sentence, Value, quoted};

use crate::base::text::{columns, first_beyond};
use crate::base::{Language, limits};
use serde::Serialize;
use std::borrow::Borrow;
use std::fmt::{Display, Write};

pub const COLUMNS: usize = 79;
/// A score and its prompt fit.
const USUAL_BYTES: usize = 72;

#[derive(Debug)]
pub struct Page {
    text: String,
    /// A browser's messages so far, a line each.
    messages: String,
    pub language: Language,
    /// A browser wraps lines itself, and has controls in place of the commands that tips name.
    is_for_browser: bool,
}

impl AsRef<Language> for Page {
    fn as_ref(&self) -> &Language {
        &self.language
    }
}

impl Page {
    pub fn new(language: Language) -> Self {
        Self::to(language, false)
    }

    pub fn to(language: Language, is_for_browser: bool) -> Self {
        Self {
            text: String::with_capacity(USUAL_BYTES),
            messages: String::new(),
            language,
            is_for_browser,
        }
    }

    /// A sentence as a terminal's lines.
    pub fn lines(language: Language, sentence: Sentence) -> String {
        let mut page = Self::new(language);
        page.say(sentence);
        page.finish()
    }

    /// What `write` has to say to a browser.
    pub fn for_browser(language: Language, write: impl FnOnce(&mut Self)) -> String {
        let mut page = Self::to(language, true);
        write(&mut page);
        page.take_text()
    }

    pub fn is_for_browser(&self) -> bool {
        self.is_for_browser
    }

    /// For a browser, turns the lines so far into a message. A terminal keeps the lines.
    pub fn json<M: Serialize>(&mut self, message: impl FnOnce(String) -> M) {
        if self.is_for_browser {
            let line = json_line(&message(self.take_text()));
            append(&mut self.messages, line);
        }
    }

    /// Adds a sentence, and makes the lines so far a message that a page only shows.
    pub fn notice(&mut self, kind: Tone, sentence: impl Borrow<Sentence>) {
        self.say(sentence);
        if self.is_for_browser && !self.text.trim_end().is_empty() {
            self.json(|text| Message::Notice { kind, text });
        }
    }

    fn take_text(&mut self) -> String {
        self.text.truncate(self.text.trim_end().len());
        std::mem::take(&mut self.text)
    }

    /// What is to be sent.
    pub fn finish(mut self) -> String {
        self.notice(Tone::Info, Sentence::Nothing);
        if self.is_for_browser { self.messages } else { self.text }
    }

    /// A long text that grew step by step would leave a cached block of each size on this thread.
    pub fn make_large(&mut self) {
        self.text.reserve(limits::UNCACHED_BYTES);
    }

    /// Adds a line that only helps in a terminal.
    pub fn tip(&mut self, line: impl Display) {
        if !self.is_for_browser {
            self.line(line);
        }
    }

    /// Adds a sentence as a line, unless it comes to nothing for this reader.
    pub fn say(&mut self, sentence: impl Borrow<Sentence>) {
        let start = self.text.len();
        sentence.borrow().write(self.language, self.is_for_browser, &mut self.text);
        if self.text.len() > start {
            self.end_line(start);
        }
    }

    /// Adds a line, broken at spaces where it is too wide.
    pub fn line(&mut self, line: impl Display) {
        let start = self.text.len();
        let _ = write!(self.text, "{line}");
        self.end_line(start);
    }

    fn end_line(&mut self, start: usize) {
        if !self.is_for_browser && self.text[start..].split('\n').any(|line| line.len() > COLUMNS) {
            let long = self.text.split_off(start);
            self.text.push_str(&wrap(&long, COLUMNS).join("\n"));
        }
        self.text.push('\n');
    }

    /// Adds text as it is, which is never wrapped.
    pub fn push(&mut self, text: &str) {
        self.text.push_str(text);
    }

    /// Adds rows in aligned columns.
    pub fn table<const N: usize>(&mut self, rows: impl Iterator<Item = [String; N]>) {
        for line in aligned(rows) {
            self.line(line.trim_end());
        }
    }

    /// As `table`, but with its second half beside the first, so that a class fits one screen.
    pub fn folded_table<const N: usize>(&mut self, rows: impl Iterator<Item = [String; N]>) {
        let mut left: Vec<[String; N]> = rows.collect();
        let right = left.split_off(left.len().div_ceil(2));
        let mut right = aligned(right.into_iter());
        for line in aligned(left.into_iter()) {
            self.line((line + &right.next().unwrap_or_default()).trim_end());
        }
    }

    /// Adds a bar for each label, scaled to fit.
    pub fn histogram(&mut self, bars: impl Iterator<Item = (String, usize)>) {
        const LONGEST: usize = 40;
        let bars: Vec<(String, usize)> = bars.collect();
        let most = bars.iter().map(|(_, count)| *count).fold(LONGEST, usize::max);
        for (label, count) in bars {
            let bar = "#".repeat((count * LONGEST).div_ceil(most));
            self.line(format_args!("  {label:>3} | {bar} {count}"));
        }
    }
}

/// The first piece brings its own buffer, so that nothing is copied or kept while a player is idle.
pub fn append(text: &mut String, more: String) {
    if text.is_empty() { *text = more } else { text.push_str(&more) }
}

/// Rows as lines of equal width.
pub fn aligned<const N: usize>(
    rows: impl Iterator<Item = [String; N]>,
) -> impl Iterator<Item = String> {
    let rows: Vec<[String; N]> = rows.collect();
    let widths: [usize; N] = std::array::from_fn(|column| {
        rows.iter().map(|row| columns(&row[column])).max().unwrap_or(0)
    });
    rows.into_iter().map(move |row| {
        let mut line = String::new();
        for (cell, width) in row.iter().zip(widths) {
            line.extend(["  ", cell]);
            line.extend(std::iter::repeat_n(' ', width - columns(cell)));
        }
        line
    })
}

/// Breaks at spaces, so that a key or a ticket stays in one piece, and else where the line is full.
pub fn wrap(text: &str, columns: usize) -> Vec<&str> {
    let mut lines = Vec::new();
    for mut rest in text.split('\n') {
        while let Some(full @ 1..) = first_beyond(rest.trim_end_matches(' '), columns) {
            let space = if rest[full..].starts_with(' ') { None } else { rest[..full].rfind(' ') };
            let after_a_word = space.filter(|at| !rest[..*at].trim().is_empty());
            let (line, next) = rest.split_at(after_a_word.unwrap_or(full));
            lines.push(line.trim_end_matches(' '));
            rest = next.trim_start_matches(' ');
        }
        lines.push(rest.trim_end_matches(' '));
    }
    lines
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wrapping_counts_columns_and_loses_nothing() {
        assert_eq!(wrap("one two three", 7), ["one two", "three"]);
        assert_eq!(wrap("牛牛牛 abcdefg", 4), ["牛牛", "牛", "abcd", "efg"]);
        assert_eq!(wrap("❤️❤️❤️ a 👍🏽", 5), ["❤️❤️", "❤️ a", "👍🏽"]);
    }
}
