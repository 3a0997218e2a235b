//! The character sets that a terminal may have, and what stands in for a character that one lacks.

use super::text;
use oem_cp::Cp437;
use std::borrow::Cow;

#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Charset {
    #[default]
    Utf8,
    Cp437,
    Latin1,
    Ascii,
}

const NO_BREAK_SPACE: char = '\u{a0}';

impl Charset {
    pub const ALL: [Self; 4] = [Self::Utf8, Self::Cp437, Self::Latin1, Self::Ascii];

    /// As it is typed, and as it is stored.
    pub fn name(self) -> &'static str {
        match self {
            Self::Utf8 => "utf8",
            Self::Cp437 => "cp437",
            Self::Latin1 => "latin1",
            Self::Ascii => "ascii",
        }
    }

    /// `None` where a byte is no character by itself.
    pub fn decode(self, byte: u8) -> Option<char> {
        match self {
            Self::Cp437 => Some(Cp437::from(byte).into()),
            Self::Latin1 => Some(byte.into()),
            Self::Utf8 | Self::Ascii => None,
        }
    }

    fn byte_for(self, c: char) -> Option<u8> {
        match self {
            _ if c.is_ascii() => Some(c as u8),
            // In CP437 it would be telnet's IAC.
            Self::Cp437 | Self::Ascii if c == NO_BREAK_SPACE => Some(b' '),
            Self::Cp437 => Cp437::try_from(c).ok().map(u8::from),
            Self::Latin1 => u8::try_from(c).ok(),
            Self::Utf8 | Self::Ascii => None,
        }
    }

    /// With only characters that it has. That can be longer, so it comes before any wrapping.
    pub fn spell(self, text: &str) -> Cow<'_, str> {
        if self == Self::Utf8 || text.is_ascii() {
            return text.into();
        }
        let spell = |c: char| self.byte_for(c).map_or_else(|| stand_in(c), |_| c.to_string());
        text.chars().map(spell).collect()
    }

    pub fn encode(self, text: &str) -> Cow<'_, [u8]> {
        match self {
            Self::Utf8 => text.as_bytes().into(),
            _ => self.spell(text).chars().filter_map(|c| self.byte_for(c)).collect(),
        }
    }
}

/// Whether a character is a line or a block to draw with.
pub fn is_for_drawing(c: char) -> bool {
    ('─'..='■').contains(&c)
}

/// In ASCII.
fn stand_in(c: char) -> String {
    let mark = match c {
        '«' | '»' | '“' | '”' | '„' => "\"",
        '‘' | '’' | '‚' => "'",
        '–' | '—' | '─' | '═' => "-",
        '│' | '║' => "|",
        '▀'..='■' => "#",
        '…' => "...",
        '¿' | '¡' => "",
        // It is a letter of its own, and some words are rude without its tilde.
        'ñ' => "n~",
        'Ñ' => "N~",
        _ if is_for_drawing(c) => "+",
        _ if c.is_whitespace() => " ",
        _ => {
            let spelt = text::without_accents(&text::spelt_out(&c.to_lowercase().to_string()));
            return match spelt.split_at_checked(1) {
                _ if !spelt.is_ascii() => "?".to_owned(),
                Some((first, rest)) if c.is_uppercase() => first.to_uppercase() + rest,
                _ => spelt,
            };
        }
    };
    mark.to_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_a_set_lacks_is_spelt_out() {
        let text = "Été\u{a0}: «cœur» Über ß año ╔═ я";
        for (charset, bytes) in [
            (Charset::Utf8, text.as_bytes()),
            (Charset::Cp437, b"\x90t\x82 : \xaecoeur\xaf \x9aber \xe1 a\xa4o \xc9\xcd ?"),
            (Charset::Latin1, b"\xc9t\xe9\xa0: \xabcoeur\xbb \xdcber \xdf a\xf1o +- ?"),
            (Charset::Ascii, b"Ete : \"coeur\" Ueber ss an~o +- ?"),
        ] {
            assert_eq!(charset.encode(text), bytes, "{charset:?}");
        }
    }
}
