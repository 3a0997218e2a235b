//! The chat that was meant for a seat, for whoever sits on it next: after an outage, or in another tab.

use super::RoomMessage;
use crate::base::limits;
use crate::say::Page;
use serde::Serialize;
use std::collections::VecDeque;
use std::sync::Arc;
use ts_rs::TS;

#[derive(Serialize, TS)]
pub struct Said {
    /// Lets a page leave out what it has already. It is random, so that it also does after a restart.
    pub id: u32,
    pub name: String,
    pub host: bool,
    pub aside: bool,
    pub text: String,
}

impl Said {
    pub fn show(&self, page: &mut Page) {
        let speaker = match self.host {
            true => sentence!("[host] {who} says:", who = self.name),
            false => sentence!("{who} says:", who = self.name),
        };
        page.quote(&page.reader().text(speaker), &self.text);
        page.json(|_| RoomMessage::Chat(self));
    }
}

#[derive(Default)]
pub struct Backlog {
    lines: VecDeque<Arc<Said>>,
    /// How many of the last came while the seat was empty.
    missed: usize,
}

impl Backlog {
    pub fn add(&mut self, said: Arc<Said>, is_missed: bool) {
        if self.lines.len() == limits::LINES_CAUGHT_UP {
            self.lines.pop_front();
        }
        self.lines.push_back(said);
        self.missed = (self.missed + usize::from(is_missed)).min(self.lines.len());
    }

    /// A page gets them all, since it may be new, or its connection may have been dead for a while.
    pub fn catch_up(&mut self, page: &mut Page) {
        let first_missed = self.lines.len() - std::mem::take(&mut self.missed);
        if !page.is_for_browser() {
            self.lines.range(first_missed..).for_each(|it| it.show(page));
        } else if !self.lines.is_empty() {
            let lines = self.lines.iter().map(|it| &**it).collect();
            page.json(|_| RoomMessage::EarlierChat { lines });
        }
    }

    /// With its share of each line.
    pub fn bytes(&self) -> usize {
        let share = |it: &Arc<Said>| 16 + (128 + it.text.len()) / Arc::strong_count(it);
        self.lines.iter().map(share).sum()
    }
}
