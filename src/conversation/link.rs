//! The way out of a conversation.

use std::time::Duration;

/// The way to one player. Lines end in LF, and for a browser each is a message.
pub trait Link: Send + Sync {
    /// Adds to the answer that the player's own thread is about to send.
    fn reply(&self, text: &str);
    /// The same, for a piece of one long message. Nothing may come between two of them.
    fn reply_in_part(&self, text: &str, _is_first: bool, _is_last: bool) {
        self.reply(text);
    }
    /// Sends from any thread, and never blocks.
    fn post(&self, text: &str);
    /// Whether so much is unsent that no more news should be added.
    fn is_behind(&self) -> bool {
        false
    }
    /// These are as for a `Subscriber`. Only a link to a socket has any use for them.
    fn pause(&self, _time: Duration) {}
    fn flush(&self) -> bool {
        true
    }
    fn hold(&self) {}
    fn release(&self) {}
}

/// Keeps all that is sent, for a test to look at.
#[cfg(any(test, fuzzing))]
#[derive(Default)]
pub struct Lines(parking_lot::Mutex<String>);

#[cfg(any(test, fuzzing))]
impl Lines {
    pub fn take(&self) -> String {
        std::mem::take(&mut self.0.lock())
    }
}

#[cfg(any(test, fuzzing))]
impl Link for Lines {
    fn reply(&self, text: &str) {
        self.0.lock().push_str(text);
    }

    fn post(&self, text: &str) {
        self.reply(text);
    }
}
