//! One player's screen: its prompt, and when each piece of text is sent.
//!
//! A line-mode client hides what is half typed, so text that lands on it is confusing. Minor news
//! therefore waits for the player's next Enter. It still goes out before any urgent news, which
//! interrupts anyway, so that everyone sees one order. A browser gets everything at once.

use super::echo::Echo;
use super::{CloseReason, Link};
use crate::base::{Language, limits};
use crate::say::{Page, Prompt, Reader, Terminal, append, json_line, prompts};
use std::collections::VecDeque;

/// JSON is about this many times as long as prose, and costs a room's pace the same.
const JSON_WEIGHT: usize = 3;

/// Lines in their reader's language, which for a browser are messages.
pub struct Update(pub Timing, pub String);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Timing {
    Reply,
    /// A reply with a key in it. That is shown once, so it is part of a request's outcome.
    Key,
    /// The reply to a guess in a room, which keeps its place among the news.
    Score,
    News,
    /// News that outdates any on the round's headway.
    RoundOver,
    Minor(Subject),
    /// The last from a room, however the seat was lost.
    Unseated,
}

/// Newer progress replaces the last on the same subject.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Subject {
    Rival(usize),
    Round,
    Other,
}

impl Timing {
    fn is_news(self) -> bool {
        matches!(self, Self::News | Self::RoundOver | Self::Minor(_))
    }
}

#[derive(Default)]
pub struct Screen {
    pub language: Language,
    pub prompt: Prompt,
    pub terminal: Terminal,
    /// The player's own thread is writing an answer, and will end it with the prompt.
    pub is_answering: bool,
    pub unsent: String,
    // A terminal's
    waiting: VecDeque<(Subject, String)>,
    overflowed: u32,
    /// While a line is half typed on one that waits for its echo.
    echo: Option<Box<Echo>>,
    // A browser's
    pub key: String,
    sent_prompt: Option<Prompt>,
    /// It has been sent only some parts of a message.
    pub is_mid_message: bool,
}

impl Screen {
    /// The welcome is its first answer.
    pub fn new(language: Language) -> Self {
        Self { language, is_answering: true, ..Self::default() }
    }

    /// For a player who is behind in reading, all news waits, and so the oldest may be left out.
    pub fn push_to_terminal(
        &mut self,
        link: &dyn Link,
        updates: impl IntoIterator<Item = Update>,
    ) -> usize {
        let (is_behind, mut news_bytes) = (link.is_behind(), 0);
        for Update(timing, text) in updates {
            let before = self.unsent.len();
            let is_own_reply = self.is_answering && !timing.is_news();
            match timing {
                // Why the seat was lost is among it.
                Timing::Unseated if is_behind => self.show_waiting(),
                Timing::Unseated => (self.waiting, self.overflowed) = Default::default(),
                Timing::Minor(subject) => self.keep_waiting(subject, text),
                _ if is_behind && !is_own_reply => self.keep_waiting(Subject::Other, text),
                Timing::Reply | Timing::Key => append(&mut self.unsent, text),
                Timing::Score | Timing::News | Timing::RoundOver => {
                    self.waiting
                        .retain(|(it, _)| timing != Timing::RoundOver || *it != Subject::Round);
                    self.show_waiting();
                    append(&mut self.unsent, text);
                }
            }
            if !is_own_reply {
                news_bytes += self.unsent.len() - before;
            }
        }
        if self.is_answering {
            // News goes on coming while the player's own thread waits, as for a hint.
            if self.unsent.len() > limits::BATCH_BYTES {
                link.post(&std::mem::take(&mut self.unsent));
            }
            return news_bytes;
        } else if !is_behind && self.is_only_waiting() {
            self.show_waiting();
        }
        if self.unsent.is_empty() {
            return 0;
        }
        // Text that comes unasked starts on a fresh line, and ends in the prompt again.
        let text = ["\n", &self.take_for_terminal()].concat();
        link.post(&text);
        text.len()
    }

    /// They have nothing to type, so no news can land on it.
    pub fn is_only_waiting(&self) -> bool {
        matches!(self.prompt, Prompt::Start | Prompt::Wait)
    }

    pub fn show_waiting(&mut self) {
        if let missed @ 1.. = std::mem::take(&mut self.overflowed) {
            let note = sentence!(
                "({n} earlier bits of news are left out. /who shows how things stand.)" | _,
                n = missed as usize
            );
            self.unsent += &Page::lines(
                Reader { language: self.language, terminal: Some(self.terminal) },
                note,
            );
        }
        self.unsent.extend(std::mem::take(&mut self.waiting).into_iter().map(|(_, news)| news));
    }

    fn keep_waiting(&mut self, about: Subject, news: String) {
        self.waiting.retain(|(other, _)| about == Subject::Other || *other != about);
        if self.waiting.len() == limits::WAITING_NEWS {
            self.waiting.pop_front();
            self.overflowed += 1;
        }
        self.waiting.push_back((about, news));
    }

    /// Answers what brings the screen up to date.
    pub fn echo(&mut self, typed: &str, is_entered: bool) -> String {
        let typed = self.terminal.charset.spell(typed);
        let keys = self.echo.get_or_insert_default().follow(&typed, self.prompt);
        self.echo.take_if(|_| is_entered || typed.is_empty());
        keys + if is_entered { "\n" } else { "" }
    }

    pub fn take_for_terminal(&mut self) -> String {
        prompts::ask(self.language, self.prompt, &mut self.unsent);
        self.unsent.extend(self.echo.as_ref().map(|it| it.shown.as_str()));
        std::mem::take(&mut self.unsent)
    }

    /// Nothing is left out for a browser that is behind. It is cut off, and comes back to the state.
    pub fn push_to_browser(
        &mut self,
        link: &dyn Link,
        updates: impl IntoIterator<Item = Update>,
    ) -> usize {
        let mut has_news = false;
        for Update(timing, lines) in updates {
            has_news |= timing.is_news();
            append(if timing == Timing::Key { &mut self.key } else { &mut self.unsent }, lines);
        }
        if !self.is_answering {
            let lines = self.take_for_browser();
            link.post(&lines);
            return lines.len() / JSON_WEIGHT;
        } else if self.is_mid_message {
            if self.unsent.len() > limits::OUTBOX_BYTES {
                link.close(self.language, CloseReason::NotReading);
            }
        } else if self.unsent.len() > limits::BATCH_BYTES && has_news {
            link.post(&std::mem::take(&mut self.unsent));
        }
        0
    }

    /// The prompt comes last, so that a program has its board before it is asked to guess.
    pub fn take_for_browser(&mut self) -> String {
        if self.sent_prompt.replace(self.prompt) != Some(self.prompt) {
            append(&mut self.unsent, json_line(&prompts::message(self.language, self.prompt)));
        }
        std::mem::take(&mut self.unsent)
    }
}
