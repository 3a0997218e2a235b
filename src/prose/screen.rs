//! One player's screen: its prompt, and when each piece of text is shown.
//!
//! A line-mode client hides what is half typed, so text that lands on it is confusing. Minor news
//! therefore waits for the player's next Enter. It still goes out before any urgent news, which
//! interrupts anyway, so that everyone sees one order.

use super::render::{self, prompts};
use crate::app::api::{Prompt, RoomUpdate, Update};
use crate::base::language::Language;
use crate::base::limits;
use crate::room::{Event, MemberId};
use crate::say::page::Page;
use std::collections::VecDeque;

pub struct Screen {
    /// Text that has not been sent.
    pub page: Page,
    pub prompt: Prompt,
    /// The player's own thread is writing an answer, and will end it with the prompt.
    pub is_answering: bool,
    waiting: VecDeque<(Subject, Page)>,
    overflowed: usize,
}

/// Newer progress replaces the last on the same subject.
#[derive(PartialEq, Eq)]
enum Subject {
    Rival(MemberId),
    Round,
    Other,
}

impl Screen {
    /// The welcome is its first answer.
    pub fn new(language: Language) -> Self {
        let (page, waiting) = (Page::large(language), VecDeque::new());
        Self { page, prompt: Prompt::PlayAgain, is_answering: true, waiting, overflowed: 0 }
    }

    /// For a player who `is_behind` in reading, all news waits, and so the oldest may be left out.
    /// Answers how many bytes of it are to be sent now.
    pub fn show(&mut self, updates: &[Update], is_behind: bool) -> usize {
        let mut news_bytes = 0;
        for update in updates {
            let before = self.page.as_str().len();
            let is_news = matches!(update, Update::News { news, .. } if !matches!(news.event, Event::Answered(_)));
            let is_own_reply = self.is_answering && !is_news;
            match update {
                Update::Prompt(prompt) => self.prompt = *prompt,
                // Why the seat was lost is among it.
                Update::Room(RoomUpdate::Unseated) if is_behind => self.show_waiting(),
                Update::Room(RoomUpdate::Unseated) => {
                    (self.waiting, self.overflowed) = Default::default()
                }
                _ if is_behind && !is_own_reply => self.keep_waiting(update),
                Update::News { news, reader } if news.event.is_minor_for(*reader) => {
                    self.keep_waiting(update)
                }
                Update::News { news, .. } => {
                    if let Event::Ended(_) = news.event {
                        self.waiting.retain(|(subject, _)| *subject != Subject::Round);
                    }
                    self.show_waiting();
                    render::update(&mut self.page, update, self.prompt);
                }
                _ => render::update(&mut self.page, update, self.prompt),
            }
            if !is_own_reply {
                news_bytes += self.page.as_str().len() - before;
            }
        }
        if !is_behind && !self.is_answering && self.is_only_waiting() {
            self.show_waiting();
        }
        news_bytes
    }

    /// They have nothing to type, so no news can land on it.
    fn is_only_waiting(&self) -> bool {
        matches!(self.prompt, Prompt::Start | Prompt::Wait)
    }

    pub fn show_waiting(&mut self) {
        if let missed @ 1.. = std::mem::take(&mut self.overflowed) {
            say!(
                self.page,
                "({n} earlier bits of news are left out. /who shows how things stand.)" | _,
                n = missed
            );
        }
        for (_, news) in std::mem::take(&mut self.waiting) {
            self.page.push(news.as_str());
        }
    }

    fn keep_waiting(&mut self, update: &Update) {
        let about = match update {
            Update::News { news, .. } => match &news.event {
                Event::Progressed { by, .. } => Subject::Rival(by.id),
                Event::Headway(_) => Subject::Round,
                _ => Subject::Other,
            },
            _ => Subject::Other,
        };
        self.waiting.retain(|(other, _)| about == Subject::Other || *other != about);
        if self.waiting.len() == limits::WAITING_NEWS {
            self.waiting.pop_front();
            self.overflowed += 1;
        }
        let mut news = Page::new(self.page.language);
        render::update(&mut news, update, self.prompt);
        self.waiting.push_back((about, news));
    }

    /// Text that comes unasked starts on a fresh line, and ends in the prompt again.
    pub fn take_unasked(&mut self) -> Option<String> {
        if self.page.as_str().is_empty() {
            return None;
        }
        prompts::ask(&mut self.page, self.prompt);
        let text = ["\n", self.page.as_str()].concat();
        self.page.clear();
        Some(text)
    }

    pub fn end_answer(&mut self, after_key: bool, send: impl FnOnce(&str)) {
        if after_key || self.is_only_waiting() {
            self.show_waiting();
        }
        prompts::ask(&mut self.page, self.prompt);
        send(self.page.as_str());
        self.page.clear();
        self.is_answering = false;
    }
}
