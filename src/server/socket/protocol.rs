//! How each port encodes what it says.

use super::Outbox;
use crate::app::presence::{CloseReason, NoPlace};
use crate::base::language::Language;
use crate::base::limits;
use crate::conversation::Link;
use crate::prose::render::connection::{last_words, no_place};
use crate::say::page::{COLUMNS, wrap};
use crate::telnet;
use crate::web::{frames, message};
use std::sync::{Arc, Weak};
use std::time::Duration;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Protocol {
    Telnet,
    Terse,
    Web,
}

impl Protocol {
    /// As in the log.
    pub fn port_name(self) -> &'static str {
        match self {
            Self::Telnet => "telnet",
            Self::Terse => "bots",
            Self::Web => "web",
        }
    }

    fn encode(self, text: &str) -> Vec<u8> {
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

    pub fn closer(self, outbox: &Arc<Outbox>) -> impl Fn(CloseReason, Language) + use<> {
        let link = OutboxLink(self, Arc::downgrade(outbox));
        move |reason, language| {
            link.with(|outbox| outbox.close(self.last_words(language, reason), reason))
        }
    }

    pub fn link(self, outbox: &Arc<Outbox>) -> Arc<dyn Link> {
        Arc::new(OutboxLink(self, Arc::downgrade(outbox)))
    }
}

/// It leads nowhere once the connection has ended, since a visit must not keep a socket open.
struct OutboxLink(Protocol, Weak<Outbox>);

impl OutboxLink {
    fn with<T: Default>(&self, act: impl FnOnce(&Outbox) -> T) -> T {
        self.1.upgrade().map(|outbox| act(&outbox)).unwrap_or_default()
    }
}

impl Link for OutboxLink {
    fn reply(&self, text: &str) {
        self.with(|outbox| outbox.reply(self.0.encode(text)));
    }

    fn reply_in_part(&self, text: &str, is_first: bool, is_last: bool) {
        self.with(|outbox| outbox.reply(frames::fragment(text, is_first, is_last)));
    }

    fn flush(&self) -> bool {
        self.with(|outbox| outbox.flush(limits::BATCH_BYTES).is_ok() && outbox.closed().is_none())
    }

    fn post(&self, text: &str) {
        self.with(|outbox| outbox.post(self.0.encode(text)));
    }

    fn is_behind(&self) -> bool {
        self.with(|outbox| outbox.unsent() > limits::BEHIND_BYTES)
    }

    fn pause(&self, time: Duration) {
        self.with(|outbox| outbox.pause(time));
    }

    fn hold(&self) {
        self.with(Outbox::hold);
    }

    fn release(&self) {
        self.with(Outbox::release);
    }
}
