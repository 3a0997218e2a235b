//! What a player's terminal can do. Nothing is negotiated, so the player or the operator says it.

use super::{Refusal, quoted};
use crate::base::{Charset, limits};
use std::fmt;
use std::str::FromStr;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Terminal {
    pub charset: Charset,
    /// The server shows what is typed.
    pub echo: bool,
    pub color: bool,
    width: u8,
}

impl Default for Terminal {
    fn default() -> Self {
        Self { charset: Charset::Utf8, echo: false, color: false, width: 80 }
    }
}

impl Terminal {
    /// The last stays empty, since some terminals begin a new line when it is filled.
    pub fn columns(self) -> usize {
        usize::from(self.width) - 1
    }

    pub fn with(self, choices: Choices) -> Self {
        Self {
            charset: choices.charset.unwrap_or(self.charset),
            echo: choices.echo.unwrap_or(self.echo),
            color: choices.color.unwrap_or(self.color),
            width: choices.width.unwrap_or(self.width),
        }
    }

    pub fn as_choices(self) -> Choices {
        let Self { charset, echo, color, width } = self;
        Choices { charset: Some(charset), echo: Some(echo), color: Some(color), width: Some(width) }
    }
}

/// The settings that someone has named. As words, they are part of the records' format.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq)]
pub struct Choices {
    charset: Option<Charset>,
    echo: Option<bool>,
    color: Option<bool>,
    width: Option<u8>,
}

impl Choices {
    pub fn or(self, older: Self) -> Self {
        Self {
            charset: self.charset.or(older.charset),
            echo: self.echo.or(older.echo),
            color: self.color.or(older.color),
            width: self.width.or(older.width),
        }
    }
}

impl FromStr for Choices {
    type Err = Refusal;

    fn from_str(typed: &str) -> Result<Self, Refusal> {
        let typed = typed.to_lowercase().replace("colour", "color").replace("no ", "no");
        let mut words = typed.split([' ', ',', '=']).filter(|it| !it.is_empty()).peekable();
        let mut choices = Self::default();
        while let Some(word) = words.next() {
            let mut is_on = || words.next_if(|it| ["on", "off"].contains(it)) != Some("off");
            match word {
                "color" => choices.color = Some(is_on()),
                "plain" | "nocolor" => choices.color = Some(false),
                "echo" => choices.echo = Some(is_on()),
                "noecho" => choices.echo = Some(false),
                "width" => choices.width = Some(width(words.next().unwrap_or_default())?),
                _ if word.starts_with(char::is_numeric) => choices.width = Some(width(word)?),
                _ => choices.charset = Some(charset(word)?),
            }
        }
        Ok(choices)
    }
}

fn width(typed: &str) -> Result<u8, Refusal> {
    let (least, most) = limits::TERMINAL_WIDTHS.into_inner();
    let width = typed.parse().ok().filter(|it| limits::TERMINAL_WIDTHS.contains(it));
    width.ok_or_else(|| refusal!("The width can be from {least} to {most}.", least, most))
}

fn charset(typed: &str) -> Result<Charset, Refusal> {
    let named = Charset::ALL.into_iter().find(|it| it.name() == typed.replace('-', ""));
    named.ok_or_else(|| {
        refusal!(
            "I don't know {typed}. Try {settings}.",
            typed = quoted(typed),
            settings = "color, plain, width 40, utf8, cp437, latin1, ascii, echo, noecho"
        )
    })
}

impl fmt::Display for Choices {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let width = self.width.map(|it| format!("width {it}"));
        let words = [
            self.charset.map(Charset::name),
            self.echo.map(|is_on| if is_on { "echo" } else { "noecho" }),
            self.color.map(|is_on| if is_on { "color" } else { "plain" }),
            width.as_deref(),
        ];
        Vec::from_iter(words.into_iter().flatten()).join(" ").fmt(f)
    }
}

/// What stands out on a terminal with colours. Each is legible on both black and white.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Ink {
    Bull,
    Cow,
    Win,
    Warm,
    Cold,
    Name,
}

pub const NO_INK: &str = "\x1b[0m";

impl Ink {
    pub(super) fn sequence(self) -> &'static str {
        match self {
            Self::Bull => "\x1b[32m",
            Self::Cow => "\x1b[33m",
            Self::Win => "\x1b[1;32m",
            Self::Warm => "\x1b[31m",
            Self::Cold => "\x1b[36m",
            Self::Name => "\x1b[35m",
        }
    }
}
