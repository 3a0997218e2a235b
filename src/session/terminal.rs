//! A terminal's conversation: each line becomes a command, and a prompt follows.
//!
//! The server, `play --offline` and the tests differ only in their [`Link`].

use super::commands::{self, Command, Topic, slash};
use super::{App, Session, Situation};
use crate::base::{Language, Now, limits, text};
use crate::features::reverse::{answers, how_to_answer};
use crate::game::{Feedback, Heat};
use crate::say::{GameChoice, Page, Prompt, Refusal, Sentence, phrases, quoted, slash_tip, span};
use crate::telnet::Input;
use crate::visit::{Connection, how_to_leave};
use std::sync::Arc;
use std::time::Duration;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Flow {
    Stay,
    Leave,
}

pub struct Conversation {
    pub session: Session,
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
            self.connection.show(|page| signal(page, &input));
        }
        match input {
            Input::Line(line) => self.answer(line.trim(), now),
            Input::TooLong => self.session.visit.log_limit("line-length"),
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
        let reading = read_line(language, line, prompt, || self.session.situation());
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
        self.connection.show(|page| idle_warning(page, left));
        self.connection.end_answer(false, "");
    }

    /// It begins an answer that is never ended, so nothing more is sent.
    pub fn hang_up(&mut self, now: Now) {
        self.connection.begin_answer(false);
        self.session.hang_up(now);
    }
}

/// What a line means after `prompt`, perhaps with a remark. A plain guess does not ask for the `situation`.
fn read_line(
    language: Language,
    typed: &str,
    prompt: Prompt,
    situation: impl Fn() -> Situation,
) -> Result<(Command, Option<Sentence>), Refusal> {
    if let Some(command) = text::unquote(typed).strip_prefix('/') {
        return commands::parse(language, command, &situation());
    }
    let is_expected = is_expected(typed, prompt);
    if !is_expected && let Some(command) = phrases::command(language, typed) {
        let at = situation();
        return Ok(match (command.as_str(), prompt) {
            ("start", Prompt::PlayAgain) => (Command::Again, None),
            ("start", _) if at.alone() => (Command::Help(Topic::Started), None),
            _ => (
                commands::parse(language, &command, &at)?.0,
                Some(sentence!("I take that as: /{command}", command)),
            ),
        });
    }
    let yes_or_no =
        || phrases::yes_or_no(language, typed).ok_or_else(|| refusal!("Please type yes or no."));
    let command = match prompt {
        Prompt::PlayAgain if typed.is_empty() || yes_or_no()? => Command::Again,
        _ if typed.is_empty() => Command::Here,
        Prompt::PlayAgain | Prompt::Gone => Command::Quit,
        Prompt::Guess(_) if !is_expected && phrases::is_stuck(language, typed) => {
            Command::Help(Topic::Stuck)
        }
        Prompt::Guess(_) | Prompt::Start | Prompt::Wait => Command::Guess { text: typed.into() },
        Prompt::ChooseSecret => Command::Secret { text: typed.into() },
        Prompt::ConfirmSecret => Command::Confirm { yes: yes_or_no()? },
        Prompt::WordLength => {
            match slash::words(&phrases::length(language, typed), &situation())? {
                GameChoice::Words { length: Some(length) } => Command::Length { length },
                _ => Command::Here,
            }
        }
        Prompt::Feedback { rules, is_first } => match answers::parse(language, typed, rules) {
            // After the first number, a bare "no" does not say whether it is nearer.
            Some(feedback) if is_first || feedback != Feedback::Heat(Heat::First) => {
                Command::Feedback(feedback)
            }
            _ => {
                let why = sentence!("I didn't understand {typed}.", typed = quoted(typed));
                return Err(slash_tip(language, typed)
                    .then(why)
                    .then(how_to_answer(rules, is_first))
                    .into());
            }
        },
        Prompt::TrueSecret => Command::Reveal { text: typed.into() },
    };
    Ok((command, None))
}

/// Whether a line is what the prompt asks for, and so no phrase.
fn is_expected(typed: &str, prompt: Prompt) -> bool {
    match prompt {
        Prompt::Guess(rules) => rules.guess(typed).is_ok(),
        Prompt::PlayAgain | Prompt::Start | Prompt::Wait => false,
        Prompt::WordLength | Prompt::Feedback { .. } | Prompt::TrueSecret => {
            !typed.contains(['?', ' ']) || typed.contains(char::is_numeric)
        }
        Prompt::ChooseSecret | Prompt::ConfirmSecret | Prompt::Gone => true,
    }
}

fn idle_warning(page: &mut Page, left: Duration) {
    page.line("");
    say!(
        page,
        "Are you still there? Press Enter within {time} to keep playing.",
        time = span(left)
    );
}

/// The reply to an input that is not a line.
pub fn signal(page: &mut Page, input: &Input) {
    match input {
        Input::Line(_) => {}
        Input::NotUtf8 => say!(page, "I couldn't read that. Is your terminal set to UTF-8?"),
        Input::TooLong => {
            say!(
                page,
                "That line is too long for me. I read up to {most} bytes.",
                most = limits::LINE_BYTES
            )
        }
        Input::AreYouThere => page.line(format!("\n{}", t!(page, "Still here, yes."))),
        Input::Interrupt => page.line(format!("\n{}", how_to_leave().text(page.language))),
        Input::Eof => page.line(""),
    }
}
