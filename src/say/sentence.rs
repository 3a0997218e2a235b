//! A sentence that has no reader yet, and a refusal, which is one.

use super::{Ink, NO_INK, Reader};
use crate::base::text::{self, first_beyond};
use crate::base::{Language, token};
use std::borrow::Cow;
use std::fmt::{Display, Write};

/// Makes a [`Sentence`]. A test collects its literals for the translators.
///
/// - `sentence!("You are {name}.", name)` has a value, which may be another sentence.
/// - `sentence!("{n} Cow" | "{n} Cows", n = cows)` counts. Where English has one form, write `| _`.
/// - `sentence!("It is locked.", tip = "/lock opens it.")` has an ending for terminals.
/// - `sentence!("Type /start.", on_page = "Press Start.")` has another wording for browsers.
macro_rules! sentence {
    ($english:literal, tip = $tip:literal $($values:tt)*) => {
        sentence!(@both tip $english $tip $($values)*)
    };
    ($english:literal, on_page = $other:literal $($values:tt)*) => {
        sentence!(@both or_on_page $english $other $($values)*)
    };
    ($english:literal $($values:tt)*) => { sentence!(@one $english $($values)*) };
    (@one $one:literal | _, $($values:tt)+) => { sentence!($one | $one, $($values)+) };
    (@one $one:literal | $many:literal, n = $n:expr $(, $name:ident $(= $value:expr)?)* $(,)?) => {{
        // Each `format_args!` only has the compiler match the names. `concat!` stops it capturing any.
        let _ = format_args!(concat!($one, $many), n = "" $(, $name = "")*);
        sentence!(@key $one, Some(($many, $n)) $(, $name $(= $value)?)*)
    }};
    (@one $english:literal $(, $name:ident $(= $value:expr)?)* $(,)?) => {{
        let _ = format_args!(concat!($english) $(, $name = "")*);
        sentence!(@key $english, None $(, $name $(= $value)?)*)
    }};
    (@both $join:ident $english:literal $other:literal $(, $name:ident $(= $value:expr)?)* $(,)?) => {{
        let _ = format_args!(concat!($english, $other) $(, $name = "")*);
        let other = sentence!(@key $other, None $(, $name $(= $value)?)*);
        sentence!(@key $english, None $(, $name $(= $value)?)*).$join(other)
    }};
    (@key $english:literal, $many:expr $(, $name:ident $(= $value:expr)?)*) => {
        $crate::say::sentence::Sentence::Key {
            english: $english.into(),
            many: $many, ink: None,
            values: Box::new([$((stringify!($name), sentence!(@value $name $($value)?))),*]),
        }
    };
    (@value $name:ident) => { sentence!(@value $name $name) };
    (@value $name:ident $value:expr) => { $crate::say::sentence::Value::to_sentence(&$value) };
}

/// Gives a sentence to whatever can `say` one: a page, a visit or a seat.
macro_rules! say {
    ($to:expr, $($sentence:tt)+) => { $to.say(sentence!($($sentence)+)) };
}

macro_rules! refusal {
    ($($sentence:tt)+) => { $crate::say::sentence::Refusal::from(sentence!($($sentence)+)) };
}

/// A sentence as text, for a table's cell or a field of JSON. `reader` is a language or has one.
macro_rules! t {
    ($reader:expr, $english:literal $(,)?) => {{
        let _ = format_args!(concat!($english));
        AsRef::<$crate::base::language::Language>::as_ref(&$reader).translate($english)
    }};
    ($reader:expr, $($sentence:tt)+) => { sentence!($($sentence)+).text(&$reader) };
}

#[derive(Debug, Default, Clone, PartialEq)]
pub enum Sentence {
    #[default]
    Nothing,
    /// The same in every language, such as what a player typed.
    Text(String),
    Key {
        english: Cow<'static, str>,
        /// The English for many, and the number that decides.
        many: Option<(&'static str, usize)>,
        values: Box<[(&'static str, Sentence)]>,
        ink: Option<Ink>,
    },
    /// For a terminal, and for a browser, which has controls in place of commands.
    Either(Box<[Self; 2]>),
    /// For a screen that shows a secret while it is typed, and for one that hides it.
    ShownOrHidden(Box<[Self; 2]>),
    /// The gap is left out if either comes to nothing.
    Joined(&'static str, Box<[Self; 2]>),
    Indented(Box<Self>),
}

impl Sentence {
    /// For English that is not in the code.
    pub fn key(english: String) -> Self {
        Self::Key { english: english.into(), many: None, values: Box::default(), ink: None }
    }

    pub fn or_on_page(self, other: Self) -> Self {
        Self::Either(Box::new([self, other]))
    }

    pub fn or_if_hidden(self, other: Self) -> Self {
        Self::ShownOrHidden(Box::new([self, other]))
    }

    /// Its tip stays plain.
    pub fn inked(mut self, color: Ink) -> Self {
        match &mut self {
            Self::Key { ink, .. } => *ink = Some(color),
            Self::Joined(_, both) => both[0] = std::mem::take(&mut both[0]).inked(color),
            _ => {}
        }
        self
    }

    pub fn only_in_terminal(self) -> Self {
        self.or_on_page(Self::Nothing)
    }

    pub fn tip(self, tip: Self) -> Self {
        self.and(tip.only_in_terminal())
    }

    /// Goes on in the same line.
    pub fn and(self, next: impl Into<Option<Self>>) -> Self {
        self.joined(" ", next)
    }

    /// Goes on in a new line.
    pub fn then(self, next: impl Into<Option<Self>>) -> Self {
        self.joined("\n", next)
    }

    pub fn joined(self, gap: &'static str, next: impl Into<Option<Self>>) -> Self {
        match next.into() {
            None | Some(Self::Nothing) => self,
            Some(next) => Self::Joined(gap, Box::new([self, next])),
        }
    }

    /// With commas between them.
    pub fn list(items: impl Iterator<Item = Self>) -> Self {
        items.fold(Self::Nothing, |all, item| all.joined(", ", item))
    }

    pub fn indented(self) -> Self {
        Self::Indented(Box::new(self))
    }

    /// As a terminal with no colours has it.
    pub fn text(&self, reader: impl AsRef<Language>) -> String {
        Reader::of(*reader.as_ref()).text(self)
    }

    pub fn text_on_page(&self, language: Language) -> String {
        Reader { language, terminal: None }.text(self)
    }

    pub(super) fn write(&self, reader: Reader, text: &mut String) {
        let write = |part: &Self, text: &mut String| part.write(reader, text);
        let (language, start) = (reader.language, text.len());
        match self {
            Self::Nothing => {}
            Self::Text(plain) => text.push_str(plain),
            Self::Key { english, many, values, ink } => {
                // A score is inked from its number on, as in "1 Cow and 2 Bulls".
                let is_score = many.is_some() && *ink != Some(Ink::Win);
                let ink = ink.filter(|_| reader.has_color()).map(Ink::sequence);
                text.extend(ink.filter(|_| !is_score));
                let mut rest = match *many {
                    Some((many, number)) => language.plural(english, many, number),
                    None => language.translate(english),
                };
                // Only the sentence is read, so braces in a value stay as they are.
                while let Some((before, after)) = rest.split_once('{')
                    && let Some((name, after)) = after.split_once('}')
                {
                    text.push_str(before);
                    if let Some((_, value)) = values.iter().find(|(known, _)| *known == name) {
                        let is_name = reader.has_color() && NAMES.contains(&name);
                        text.extend(is_name.then_some(Ink::Name.sequence()));
                        write(value, text);
                        text.extend([NO_INK].into_iter().chain(ink).filter(|_| is_name));
                    } else if let Some((_, number)) = many {
                        text.extend(ink.filter(|_| is_score));
                        write_number(language, *number, text);
                    }
                    rest = after;
                }
                text.push_str(rest);
                text.extend(ink.and(Some(NO_INK)));
            }
            Self::Either(both) => write(&both[usize::from(reader.terminal.is_none())], text),
            Self::ShownOrHidden(both) => write(&both[usize::from(reader.hides_secrets())], text),
            Self::Joined(gap, both) => {
                write(&both[0], text);
                let middle = text.len();
                write(&both[1], text);
                if start < middle && middle < text.len() {
                    text.insert_str(middle, gap);
                }
            }
            Self::Indented(inner) => {
                write(inner, text);
                // In place and from the end, since a copy would stay cached on an idle thread.
                for at in (start..text.len()).rev() {
                    if at == start || text.as_bytes()[at - 1] == b'\n' {
                        text.insert_str(at, "  ");
                    }
                }
            }
        }
    }
}

/// A value by one of these names is a player in the room, and stands out.
const NAMES: [&str; 4] = ["who", "by", "thinker", "host"];

/// English has "a 4 letter word", but "an 8 letter word".
fn write_number(language: Language, number: usize, text: &mut String) {
    if language == Language::ENGLISH && [8, 11, 18].contains(&number) && text.ends_with(" a ") {
        text.insert(text.len() - 1, 'n');
    }
    let _ = write!(text, "{number}");
}

/// What can fill a blank in a sentence.
pub trait Value {
    fn to_sentence(&self) -> Sentence;
}

impl<T: Display> Value for T {
    fn to_sentence(&self) -> Sentence {
        Sentence::Text(self.to_string())
    }
}

impl Value for Sentence {
    fn to_sentence(&self) -> Sentence {
        self.clone()
    }
}

/// What a player typed, in quotes, and cut short where it would swamp the sentence.
pub fn quoted(typed: &str) -> Sentence {
    let typed = text::unquote(typed);
    let cut = first_beyond(typed, 30).map(|cut| format!("{}...", &typed[..cut]));
    let shown = quoted_whole(cut.as_deref().unwrap_or(typed));
    if token::appears_in(typed) { shown.or_if_hidden(sentence!("That")) } else { shown }
}

/// For what is known to be short, such as a title.
pub fn quoted_whole(word: &str) -> Sentence {
    sentence!("\"{word}\"", word)
}

/// What comes of a command. All else that it has to say has been shown.
pub type Done = Result<(), Refusal>;

/// Why the answer is no.
#[derive(Debug, Clone, PartialEq)]
pub struct Refusal {
    pub why: Box<Sentence>,
    pub cause: Cause,
}

/// Only what some code has to tell apart.
#[derive(Debug, Clone, PartialEq)]
pub enum Cause {
    Other,
    /// By its name in docs/limits.md.
    Limit(&'static str),
    /// A name is claimed, has a seat that waits, or looks like another.
    NameTaken,
    /// Someone who is in the room has it.
    NameInUse,
    /// One of those two, with a name that is close and free.
    FreeName(String),
    /// The host can let them in.
    Locked,
    /// A puzzle has been closed, or the attempt at it removed.
    ShutOut,
    /// A number in the command is out of range, so it was not even begun.
    OutOfRange,
}

impl Refusal {
    pub fn because(self, cause: Cause) -> Self {
        Self { cause, ..self }
    }

    pub fn by_limit(self, name: &'static str) -> Self {
        self.because(Cause::Limit(name))
    }
}

impl From<Sentence> for Refusal {
    fn from(why: Sentence) -> Self {
        Self { why: Box::new(why), cause: Cause::Other }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_a_player_types_is_no_placeholder() {
        let said = sentence!("{label}: {text}", label = "{text}", text = 1);
        assert_eq!(said.text(Language::ENGLISH), "{text}: 1");
    }

    #[test]
    fn one_sentence_serves_each_language_and_both_kinds_of_screen() {
        let said = sentence!("You're watching.", tip = "/join plays again.");
        assert_eq!(said.text(Language::ENGLISH), "You're watching. /join plays again.");
        assert_eq!(said.text_on_page(Language::ENGLISH), "You're watching.");
        assert_eq!(said.text_on_page(Language::find("fr").unwrap()), "Tu regardes.");
    }
}
