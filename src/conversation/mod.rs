//! Joins the prose to one session: each input is parsed and executed, and a prompt follows.
//!
//! The server, `play --offline` and the tests differ only in their [`Link`].
//! [`browser`] does the same for the JSON.

pub mod browser;
#[cfg(test)]
mod tests;

use crate::app::App;
use crate::app::presence::Connection;
use crate::app::session::Session;
use crate::app::session::commands::Command;
use crate::base::clock::Now;
use crate::prose::parse;
use crate::prose::render::connection;
use crate::say::phrases::slash_tip;
use crate::say::prompts::Prompt;
use crate::telnet::Input;
use std::sync::Arc;
use std::time::{Duration, Instant};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Flow {
    Stay,
    Leave,
}

pub struct Conversation {
    session: Session,
    connection: Arc<Connection>,
    /// The last input was Ctrl-C, so another one leaves.
    interrupted: bool,
}

impl Conversation {
    pub fn begin(
        app: Arc<App>,
        connection: Arc<Connection>,
        secrets: fastrand::Rng,
        now: Now,
    ) -> Self {
        let session = Session::begin(app, connection.clone(), secrets, now);
        connection.end_answer(false, "");
        Self { session, connection, interrupted: false }
    }

    pub fn hear(&mut self, mut input: Input, now: Now) -> Flow {
        let is_interrupt = input == Input::Interrupt;
        if std::mem::replace(&mut self.interrupted, is_interrupt) && is_interrupt {
            input = Input::Eof;
        }
        let now = self.session.keep_pace(now);
        let is_key = matches!(input, Input::Line(_) | Input::Interrupt | Input::Eof);
        self.connection.begin_answer(is_key);
        if is_key {
            self.session.stir(now);
        }
        if !matches!(input, Input::Line(_)) {
            self.connection.show(|page| connection::signal(page, &input));
        }
        match input {
            Input::Line(line) => self.answer(line.trim(), now),
            Input::TooLong => self.session.log_limit("line-length"),
            Input::Eof => drop(self.session.execute(Command::Quit, None, now)),
            _ => {}
        }
        self.connection.end_answer(is_key, "");
        if self.connection.prompt() == Prompt::Gone { Flow::Leave } else { Flow::Stay }
    }

    fn answer(&mut self, line: &str, now: Now) {
        // It was a guess at a secret that is no longer here.
        if self.session.give_up_what_has_moved() && !line.starts_with('/') {
            return;
        }
        let (prompt, language) = (self.connection.prompt(), self.connection.language());
        let reading = parse::line(language, line, prompt, || self.session.situation());
        let is_understood = matches!(reading, Ok((_, Some(_)) | (Command::Help(_), _)));
        let outcome = reading.and_then(|(command, remark)| {
            remark.into_iter().for_each(|it| self.session.visit.say(it));
            self.session.execute(command, None, now)
        });
        if let Err(refusal) = outcome {
            self.session.visit.say(*refusal.why);
        }
        // A line that changed nothing may have been a command that lacked its slash.
        if !is_understood
            && self.connection.prompt() == prompt
            && matches!(prompt, Prompt::Guess(_) | Prompt::PlayAgain | Prompt::Start | Prompt::Wait)
        {
            self.session.visit.say(slash_tip(self.connection.language(), line));
        }
    }

    pub fn warn_of_idling(&self, left: Duration) {
        self.connection.begin_answer(false);
        self.connection.show(|page| connection::idle_warning(page, left));
        self.connection.end_answer(false, "");
    }

    pub fn waited_until(&self, now: Instant) -> Option<Instant> {
        self.session.waited_until(now)
    }

    /// It begins an answer that is never ended, so nothing more is sent.
    pub fn hang_up(&mut self, now: Now) {
        self.connection.begin_answer(false);
        self.session.hang_up(now);
    }
}
