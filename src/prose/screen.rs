//! One player's screen: its prompt, and when each piece of text is shown.
//!
//! A line-mode client hides what is half typed, so text that lands on it is confusing. Minor news
//! therefore waits for the player's next Enter. It still goes out before any urgent news, which
//! interrupts anyway, so that everyone sees one order.

use super::page::{Page, say};
use super::render::{self, prompts};
use crate::app::update::{Prompt, RoomUpdate, Update};
use crate::base::limits;
use crate::room::{Event, MemberId};
use std::collections::VecDeque;

pub struct Screen {
    /// Text that has not been sent.
    pub page: Page,
    pub prompt: Prompt,
    /// The player's own thread is writing an answer, and will end it with the prompt.
    pub is_answering: bool,
    /// A rival's progress carries their id, and replaces their last.
    waiting: VecDeque<(Option<MemberId>, Page)>,
    overflowed: usize,
}

impl Screen {
    /// The welcome is its first answer.
    pub fn new() -> Self {
        let (page, waiting) = (Page::large(), VecDeque::new());
        Self { page, prompt: Prompt::PlayAgain, is_answering: true, waiting, overflowed: 0 }
    }

    pub fn show(&mut self, updates: &[Update]) {
        for update in updates {
            match update {
                Update::Prompt(prompt) => self.prompt = *prompt,
                Update::Room(RoomUpdate::Unseated) => {
                    (self.waiting, self.overflowed) = Default::default()
                }
                Update::News { news, reader } if news.event.is_minor_for(*reader) => {
                    self.keep_waiting(&news.event, update);
                    continue;
                }
                Update::News { .. } => self.show_waiting(),
                _ => {}
            }
            render::update(&mut self.page, update, self.prompt);
        }
        if self.is_answering || matches!(self.prompt, Prompt::Start | Prompt::Wait) {
            self.show_waiting();
        }
    }

    pub fn show_waiting(&mut self) {
        if let missed @ 1.. = std::mem::take(&mut self.overflowed) {
            say!(
                self.page,
                "({missed} earlier bits of news are left out. /who shows how things stand.)"
            );
        }
        for (_, news) in std::mem::take(&mut self.waiting) {
            self.page.push(news.as_str());
        }
    }

    fn keep_waiting(&mut self, event: &Event, update: &Update) {
        let about = match event {
            Event::Progressed { by, .. } => Some(by.id),
            _ => None,
        };
        self.waiting.retain(|(other, _)| about.is_none() || *other != about);
        if self.waiting.len() == limits::WAITING_NEWS {
            self.waiting.pop_front();
            self.overflowed += 1;
        }
        let mut news = Page::default();
        render::update(&mut news, update, self.prompt);
        self.waiting.push_back((about, news));
    }

    /// Text that comes unasked starts on a fresh line, and ends in the prompt again.
    pub fn take_unasked(&mut self) -> Option<String> {
        let text = self.page.as_str();
        let text = (!text.is_empty()).then(|| ["\n", text, prompts::text(self.prompt)].concat());
        self.page.clear();
        text
    }

    pub fn end_answer(&mut self, send: impl FnOnce(&str)) {
        self.page.push(prompts::text(self.prompt));
        send(self.page.as_str());
        self.page.clear();
        self.is_answering = false;
    }
}
