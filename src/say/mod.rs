//! What is said to a player: a sentence, and the page on which it is laid out in their language.

#[macro_use]
pub mod sentence;

pub mod amounts;
mod json;
mod motd;
pub mod phrases;
pub mod prompts;
pub mod spreadsheet;
mod terminal;
mod wrapping;

pub use amounts::span;
pub use json::{
    GameChoice, LanguageCode, Line, Message, Switch, Tone, Welcome, checked_game, digits_game,
    json_line, not_a_top,
};
pub use motd::Motd;
pub use prompts::Prompt;
pub use sentence::{Cause, Done, Refusal, Sentence, Value, quoted, quoted_whole};
pub use terminal::{Choices, Ink, NO_INK, Terminal};

use crate::base::text::columns;
use crate::base::{Language, limits};
use serde::Serialize;
use std::borrow::{Borrow, Cow};
use std::fmt::{Display, Write};
use wrapping::{fit, wrap};

/// A score and its prompt fit.
const USUAL_BYTES: usize = 72;

/// Whom a text is for.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Reader {
    pub language: Language,
    /// `None` is a browser. That wraps lines itself, and has controls in place of the commands that tips name.
    pub terminal: Option<Terminal>,
}

impl Reader {
    /// At a terminal of which nothing is known.
    pub fn of(language: Language) -> Self {
        Self { language, terminal: Some(Terminal::default()) }
    }

    pub fn has_color(self) -> bool {
        self.terminal.is_some_and(|it| it.color)
    }

    /// Whether a secret shows as stars while it is typed.
    pub fn hides_secrets(self) -> bool {
        self.terminal.is_none_or(|it| it.echo)
    }

    /// For a table's cell, or a part of a line.
    pub fn text(self, sentence: impl Borrow<Sentence>) -> String {
        let mut text = String::new();
        sentence.borrow().write(self, &mut text);
        text
    }

    /// A player's name, for a table's cell.
    pub fn name(self, name: &str) -> String {
        if self.has_color() {
            [Ink::Name.sequence(), name, NO_INK].concat()
        } else {
            name.to_owned()
        }
    }
}

#[derive(Debug)]
pub struct Page {
    text: String,
    /// A browser's messages so far, a line each.
    messages: String,
    pub language: Language,
    terminal: Option<Terminal>,
}

impl AsRef<Language> for Page {
    fn as_ref(&self) -> &Language {
        &self.language
    }
}

impl Page {
    pub fn new(language: Language) -> Self {
        Self::to(Reader::of(language))
    }

    fn to(Reader { language, terminal }: Reader) -> Self {
        Self {
            text: String::with_capacity(USUAL_BYTES),
            messages: String::new(),
            language,
            terminal,
        }
    }

    /// What `write` comes to for this reader.
    pub fn render(reader: Reader, write: impl FnOnce(&mut Self)) -> String {
        let mut page = Self::to(reader);
        write(&mut page);
        page.finish()
    }

    /// A sentence as a terminal's lines.
    pub fn lines(reader: Reader, sentence: Sentence) -> String {
        Self::render(reader, |page| page.say(sentence))
    }

    /// What `write` has to say to a browser.
    pub fn for_browser(language: Language, write: impl FnOnce(&mut Self)) -> String {
        let mut page = Self::to(Reader { language, terminal: None });
        write(&mut page);
        page.take_text()
    }

    pub fn is_for_browser(&self) -> bool {
        self.terminal.is_none()
    }

    pub fn reader(&self) -> Reader {
        Reader { language: self.language, terminal: self.terminal }
    }

    /// How long a line may be.
    pub fn columns(&self) -> usize {
        self.terminal.map_or(usize::MAX, Terminal::columns)
    }

    /// Whether it is too narrow for tables that are laid out for the usual width.
    pub fn is_narrow(&self) -> bool {
        self.columns() < Terminal::default().columns()
    }

    /// As the terminal will show it.
    pub fn spelt<'a>(&self, text: &'a str) -> Cow<'a, str> {
        self.terminal.unwrap_or_default().charset.spell(text)
    }

    /// For a browser, turns the lines so far into a message. A terminal keeps the lines.
    pub fn json<M: Serialize>(&mut self, message: impl FnOnce(String) -> M) {
        if self.is_for_browser() {
            let line = json_line(&message(self.take_text()));
            append(&mut self.messages, line);
        }
    }

    /// Adds a sentence, and makes the lines so far a message that a page only shows.
    pub fn notice(&mut self, kind: Tone, sentence: impl Borrow<Sentence>) {
        self.say(sentence);
        if self.is_for_browser() && !self.text.trim_end().is_empty() {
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
        if self.is_for_browser() { self.messages } else { self.text }
    }

    /// A long text that grew step by step would leave a cached block of each size on this thread.
    pub fn make_large(&mut self) {
        self.text.reserve(limits::UNCACHED_BYTES);
    }

    /// Adds a line that only helps in a terminal.
    pub fn tip(&mut self, line: impl Display) {
        if !self.is_for_browser() {
            self.line(line);
        }
    }

    /// Adds a sentence as a line, unless it comes to nothing for this reader.
    pub fn say(&mut self, sentence: impl Borrow<Sentence>) {
        let start = self.text.len();
        sentence.borrow().write(self.reader(), &mut self.text);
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
        let (text, width) = (self.spelt(&self.text[start..]), self.columns());
        if text.split('\n').any(|line| line.len() > width) {
            let fitted = Vec::from_iter(text.split('\n').map(|line| fit(line, width))).join("\n");
            self.text.replace_range(start.., &fitted);
        }
        self.text.push('\n');
    }

    /// Adds someone's words, of which no line can pass for the server's or another's.
    pub fn quote(&mut self, speaker: &str, words: &str) {
        let (mut mark, words) = (self.spelt(speaker), self.spelt(words));
        if 2 * columns(&mark) > self.columns() {
            self.line(speaker);
            mark = "  |".into();
        }
        for line in wrap(&words, self.columns() - columns(&mark) - 1) {
            self.line(format_args!("{mark} {line}"));
        }
    }

    /// Adds a row of CSV or of a picture, which is never wrapped.
    pub fn row(&mut self, row: impl Display) {
        let _ = writeln!(self.text, "{row}");
    }

    /// Adds text as it is, which is never wrapped.
    pub fn push(&mut self, text: impl Display) {
        let _ = write!(self.text, "{text}");
    }

    /// Moves all that a terminal shows off its screen.
    pub fn scroll_away(&mut self) {
        const MORE_THAN_A_TALL_SCREEN: usize = 100;
        if !self.is_for_browser() {
            self.push("\n".repeat(MORE_THAN_A_TALL_SCREEN));
        }
    }

    /// Adds rows in aligned columns.
    pub fn table<const N: usize>(&mut self, rows: impl Iterator<Item = [String; N]>) {
        let rows = Vec::from_iter(rows.map(|row| row.map(|cell| self.spelt(&cell).into_owned())));
        for line in aligned(rows.into_iter()) {
            self.line(line.trim_end());
        }
    }

    /// As `table`, but with its second half beside the first, so that a class fits one screen.
    pub fn folded_table<const N: usize>(&mut self, rows: impl Iterator<Item = [String; N]>) {
        if self.is_narrow() {
            return self.table(rows);
        }
        let mut left: Vec<[String; N]> = rows.collect();
        let right = left.split_off(left.len().div_ceil(2));
        let mut right = aligned(right.into_iter());
        for line in aligned(left.into_iter()) {
            self.line((line + &right.next().unwrap_or_default()).trim_end());
        }
    }

    /// Adds a bar for each label, scaled to fit.
    pub fn histogram(&mut self, bars: impl Iterator<Item = (String, usize)>) {
        // The rest is for the label and the count.
        let longest = (self.columns() - 15).min(40);
        let bars: Vec<(String, usize)> = bars.collect();
        let most = bars.iter().map(|(_, count)| *count).fold(longest, usize::max);
        for (label, count) in bars {
            let bar = "#".repeat((count * longest).div_ceil(most));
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
