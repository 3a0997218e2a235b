//! How each port encodes what it says.

use crate::app::presence::{CloseReason, NoPlace, Protocol};
use crate::base::language::Language;
use crate::base::limits;
use crate::prose::render::connection::{last_words, no_place};
use crate::say::page::{COLUMNS, wrap};
use crate::telnet;
use crate::web::{frames, message};

impl Protocol {
    pub(super) fn encode(self, text: &str) -> Vec<u8> {
        let is_long = text.len() > 256 || self == Self::Web;
        let mut bytes = Vec::with_capacity(if is_long { limits::UNCACHED_BYTES } else { 0 });
        match self {
            Self::Telnet => telnet::encode(text.as_bytes(), &mut bytes),
            Self::Terse => bytes.extend_from_slice(text.as_bytes()),
            Self::Web => frames::encode(text, &mut bytes),
        }
        bytes
    }

    /// Says why the server hangs up. The terse protocol has no words for that.
    pub fn last_words(self, language: Language, reason: CloseReason) -> Vec<u8> {
        match (self, last_words(language, reason)) {
            (Self::Web, _) => message::last_words(language, reason),
            (Self::Telnet, Some(words)) => {
                self.encode(&format!("\n{}\n", wrap(words, COLUMNS).join("\n")))
            }
            _ => Vec::new(),
        }
    }

    pub fn no_place(self, language: Language, why: NoPlace) -> Vec<u8> {
        match self {
            Self::Web => message::no_place(language, why),
            Self::Telnet => {
                self.encode(&format!("{}\n", wrap(no_place(language, why), COLUMNS).join("\n")))
            }
            Self::Terse => self.encode(&format!("{}\n", no_place(Language::ENGLISH, why))),
        }
    }
}
