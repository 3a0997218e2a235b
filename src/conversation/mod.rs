//! Joins the prose to one session: each input is parsed and executed, and a prompt follows.
//!
//! The server, `play --offline` and the tests differ only in their [`Link`].
//! [`browser`] does the same for the JSON.

pub mod browser;
mod link;
#[cfg(test)]
mod tests;

#[cfg(any(test, fuzzing))]
pub use link::Lines;
pub use link::Link;

use crate::app::App;
use crate::app::api::{Command, Prompt, Subscriber, Update};
use crate::app::presence::Connection;
use crate::app::session::Session;
use crate::base::clock::Now;
use crate::base::limits;
use crate::prose::parse;
use crate::prose::parse::meaning::{Meaning, Reading};
use crate::prose::render::{connection, help};
use crate::prose::screen::Screen;
use crate::say::phrases::slash_tip;
use crate::say::sentence::Done;
use crate::telnet::Input;
use parking_lot::{Mutex, MutexGuard};
use std::sync::Arc;
use std::time::{Duration, Instant};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Flow {
    Stay,
    Leave,
}

pub struct Conversation {
    session: Session,
    terminal: Arc<Terminal>,
    /// The last input was Ctrl-C, so another one leaves.
    interrupted: bool,
}

/// Rooms write to it from other players' threads.
struct Terminal {
    screen: Mutex<Screen>,
    link: Arc<dyn Link>,
}

impl Conversation {
    pub fn begin(
        app: Arc<App>,
        connection: Arc<Connection>,
        link: Arc<dyn Link>,
        secrets: fastrand::Rng,
        now: Now,
    ) -> Self {
        let screen = Mutex::new(Screen::new(connection.language()));
        let terminal = Arc::new(Terminal { screen, link });
        let session = Session::begin(app, connection, terminal.clone(), secrets, now);
        let conversation = Self { session, terminal, interrupted: false };
        conversation.end_answer(false);
        conversation
    }

    pub fn hear(&mut self, mut input: Input, now: Now) -> Flow {
        let is_interrupt = input == Input::Interrupt;
        if std::mem::replace(&mut self.interrupted, is_interrupt) && is_interrupt {
            input = Input::Eof;
        }
        let now = self.session.keep_pace(now);
        self.screen().is_answering = true;
        let is_key = matches!(input, Input::Line(_) | Input::Interrupt | Input::Eof);
        if is_key {
            self.screen().show_waiting();
            self.session.stir(now);
        }
        connection::signal(&mut self.screen().page, &input);
        match input {
            Input::Line(line) => self.answer(line.trim(), now),
            Input::TooLong => self.session.log_limit("line-length"),
            Input::Eof => drop(self.session.execute(Command::Quit, now)),
            _ => {}
        }
        self.end_answer(is_key)
    }

    fn answer(&mut self, line: &str, now: Now) {
        // It was a guess at a secret that is no longer here.
        if self.session.give_up_what_has_moved() && !line.starts_with('/') {
            return;
        }
        let (prompt, language) = {
            let screen = self.screen();
            (screen.prompt, screen.page.language)
        };
        let reading = parse::line(language, line, prompt, || self.session.situation());
        let is_understood = reading
            .as_ref()
            .is_ok_and(|it| it.remark.is_some() || matches!(it.meaning, Meaning::Explain(_)));
        let outcome = reading.and_then(|reading| self.act_on(reading, now));
        let mut screen = self.screen();
        if let Err(refusal) = outcome {
            screen.page.say(refusal.why);
        }
        // A line that changed nothing may have been a command that lacked its slash.
        if !is_understood
            && screen.prompt == prompt
            && matches!(prompt, Prompt::Guess(_) | Prompt::PlayAgain | Prompt::Start | Prompt::Wait)
        {
            screen.page.say(slash_tip(language, line));
        }
    }

    fn act_on(&mut self, Reading { meaning, remark }: Reading, now: Now) -> Done {
        if let Some(remark) = remark {
            help::remark(&mut self.screen().page, &remark);
        }
        match meaning {
            Meaning::Nothing => {}
            Meaning::Run(command) => self.session.execute(command, now)?,
            Meaning::Explain(topic) => {
                let situation = self.session.situation();
                help::explain(&mut self.screen().page, topic, &situation);
            }
        }
        Ok(())
    }

    pub fn warn_of_idling(&self, left: Duration) {
        let mut screen = self.screen();
        connection::idle_warning(&mut screen.page, left);
        screen.end_answer(false, |text| self.terminal.link.reply(text));
    }

    pub fn waited_until(&self, now: Instant) -> Option<Instant> {
        self.session.waited_until(now)
    }

    /// It begins an answer that is never ended, so nothing more is sent.
    pub fn hang_up(&mut self, now: Now) {
        self.screen().is_answering = true;
        self.session.hang_up(now);
    }

    fn screen(&self) -> MutexGuard<'_, Screen> {
        self.terminal.screen.lock()
    }

    fn end_answer(&self, after_key: bool) -> Flow {
        let mut screen = self.screen();
        screen.end_answer(after_key, |text| self.terminal.link.reply(text));
        if screen.prompt == Prompt::Gone { Flow::Leave } else { Flow::Stay }
    }
}

impl Subscriber for Terminal {
    fn push(&self, updates: &[Update]) -> usize {
        let mut screen = self.screen.lock();
        let news_bytes = screen.show(updates, self.link.is_behind());
        if !screen.is_answering {
            return screen
                .take_unasked()
                .inspect(|text| self.link.post(text))
                .map_or(0, |text| text.len());
        }
        // News goes on coming while the player's own thread waits, as for a hint.
        if screen.page.as_str().len() > limits::BATCH_BYTES {
            self.link.post(screen.page.as_str());
            screen.page.clear();
        }
        news_bytes
    }

    fn hold(&self) {
        self.link.hold();
    }

    fn release(&self) {
        self.link.release();
    }

    fn flush(&self) -> bool {
        self.link.flush()
    }

    fn pause(&self, time: Duration) {
        self.link.pause(time);
    }

    fn draws(&self) -> bool {
        false
    }
}
