//! A browser's conversation: each request is executed once, and its outcome follows.

use super::commands::{Command, help};
use super::waiting::Absent;
use super::{App, Session};
use crate::base::{Language, Now, Token, limits, text};
use crate::features::puzzles::NewPuzzle;
use crate::say::{Cause, Message, Refusal, Welcome, append, json_line};
use crate::visit::Connection;
use serde::Deserialize;
use std::collections::VecDeque;
use std::num::NonZeroU64;
use std::sync::Arc;
use std::time::Instant;
use ts_rs::TS;

pub struct Browser {
    session: Session,
    connection: Arc<Connection>,
    handled: Handled,
}

/// A browser that lost the reply sends its request again, and must get only the outcome.
#[derive(Default)]
pub struct Handled {
    /// The latest that were more than a bare `done`, as they were sent. They may hold a key, and so
    /// are never stored.
    outcomes: VecDeque<(u64, String)>,
}

impl Handled {
    fn keep(&mut self, id: u64, outcome: &str) {
        if self.outcomes.len() == limits::OUTCOMES_KEPT {
            self.outcomes.pop_front();
        }
        self.outcomes.push_back((id, outcome.to_owned()));
    }
}

pub enum Start {
    New(Arc<App>, fastrand::Rng),
    Resumed(Box<Absent<Handled>>),
}

/// What a message came to.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Sign {
    /// The page sent it by itself.
    Automatic,
    Activity,
    Goodbye,
}

impl Browser {
    /// `visit` is what resumes it, and `address` is where others find the page.
    pub fn begin(
        start: Start,
        connection: Arc<Connection>,

        (visit, address): (&Token, Option<&str>),
        now: Now,
    ) -> Self {
        let (language, resumed) = (connection.language(), matches!(start, Start::Resumed(_)));
        let (app, last_id) = match &start {
            Start::New(app, _) => (&**app, 0),
            Start::Resumed(absent) => (absent.app(), absent.last_request()),
        };
        let welcome = Welcome {
            version: VERSION,
            visit: visit.symbols(),
            resumed,
            last_id,
            address,
            language: language.code(),
            foreign_words: help::foreign_words(language, app.services.words_language()),
            word_lengths: &app.services.solver().dictionary.lengths().0,
            public_rooms: app.services.public_rooms,
            chat: app.services.chat,
            puzzles: app.services.has_puzzles(),
            records: app.services.records.is_some(),
        };
        connection.show(|page| page.json(|_| Message::Welcome(welcome)));
        let (session, handled) = match start {
            Start::New(app, secrets) => {
                let mut session = Session::begin(app, connection.clone(), secrets, now);
                session.keep_under(visit);
                (session, Handled::default())
            }
            Start::Resumed(absent) => absent.resume(connection.clone(), now),
        };
        connection.end_answer(false, "");
        Self { session, connection, handled }
    }

    pub fn hear(&mut self, json: &str, now: Now) -> Sign {
        let parsed = match json.len() > limits::LIGHT_MESSAGE_BYTES {
            true => self.parse_in_turn(json.to_owned()),
            false => parse(json),
        };
        match parsed {
            (envelope, Ok(command)) => self.answer(envelope, command, now),
            (envelope, Err(text)) => {
                self.dismiss(&Message::Error { id: envelope.id(), text: &text })
            }
        }
    }

    pub fn hear_file(&mut self, bytes: &[u8], now: Now) -> Sign {
        self.answer(Envelope::default(), Command::File(bytes.to_vec()), now)
    }

    #[inline(never)]
    fn parse_in_turn(&self, json: String) -> (Envelope, Result<Command, String>) {
        let parsed = self.session.read_in_turn(move || parse(&json));
        parsed.unwrap_or((Envelope::default(), Err("it could not be read".to_owned())))
    }

    fn dismiss(&self, outcome: &Message) -> Sign {
        self.connection.end_answer(false, &json_line(outcome));
        Sign::Automatic
    }

    fn answer(&mut self, envelope: Envelope, command: Command, now: Now) -> Sign {
        let sign = match command {
            Command::Quit => Sign::Goodbye,
            _ if command.terms().is_activity => Sign::Activity,
            _ => Sign::Automatic,
        };
        let id = envelope.id();
        if let Some(repeated) = id.filter(|id| *id <= self.session.last_request()) {
            let kept = self.handled.outcomes.iter().find(|(id, _)| *id == repeated);
            let done = json_line(&Message::Done { id });
            self.connection.end_answer(false, kept.map_or(&done, |(_, outcome)| outcome));
            return Sign::Automatic;
        }
        if let Command::Logout = command {
            // One may hold the key of the person who is leaving this computer.
            self.handled.outcomes.clear();
        }
        let now = self.session.keep_pace(now);
        self.connection.begin_answer(false);
        if sign != Sign::Automatic {
            self.session.stir(now);
        }
        self.session.give_up_what_has_moved();
        if let Some(id) = id {
            self.session.begin_request(id);
        }
        let refusal = self.session.execute(command, envelope.round_id, now).err();
        if let Some(Refusal { cause: Cause::FreeName(name), .. }) = &refusal {
            self.connection.show(|page| page.json(|_| Message::FreeName { name }));
        }
        let refusal = refusal.map(|it| it.why.text_on_page(self.connection.language()));
        let mut outcome = self.connection.take_key();
        let is_bare = outcome.is_empty() && refusal.is_none();
        let ending =
            refusal.as_ref().map_or(Message::Done { id }, |text| Message::Refused { id, text });
        append(&mut outcome, json_line(&ending));
        self.connection.end_answer(false, &outcome);
        if let Some(id) = id.filter(|_| !is_bare) {
            self.handled.keep(id, &outcome);
        }
        sign
    }

    pub fn log_limit(&self, name: &'static str) {
        self.session.log_limit(name);
    }

    pub fn has_unsaved_guesses(&self) -> bool {
        self.session.has_unsaved_guesses()
    }

    pub fn save_if_due(&mut self, now: Now) {
        self.session.save_if_due(now);
    }

    pub fn waited_until(&self, now: Instant) -> Option<Instant> {
        self.session.waited_until(now)
    }

    /// `has_left` if the page was closed, and did not lose its network.
    pub fn suspend(self, has_left: bool, now: Now) -> Box<Absent<Handled>> {
        self.session.suspend(self.handled, has_left, now)
    }
}

pub const VERSION: u32 = 1;

/// The first message.
#[derive(Deserialize, TS)]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum Greeting {
    Hello {
        version: u32,
        visit: Option<String>,
        #[ts(optional)]
        language: Option<String>,
    },
}

/// The visit that a hello wants to resume, and its language. `Err` if it is no hello of our version.
pub fn hello(json: &str) -> Result<(Option<Token>, Option<Language>), ()> {
    if json.len() > limits::LIGHT_MESSAGE_BYTES {
        return Err(());
    }
    match serde_json::from_str(json) {
        Ok(Greeting::Hello { version: VERSION, visit, language }) => {
            Ok((visit.as_deref().map(Token::parse), language.as_deref().and_then(Language::find)))
        }
        _ => Err(()),
    }
}

/// What any request may have.
#[derive(Default, Clone, Copy, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Envelope {
    id: Option<NonZeroU64>,
    pub round_id: Option<u32>,
}

impl Envelope {
    pub fn id(self) -> Option<u64> {
        self.id.map(u64::from)
    }
}

/// One that cannot be read gives the reason, and may still have an id.
pub fn parse(json: &str) -> (Envelope, Result<Command, String>) {
    let (envelope, mut request) = match serde_json::from_str(json) {
        Ok(envelope) => (envelope, serde_json::from_str(json)),
        Err(error) => (Envelope::default(), Err(error)),
    };
    if let Ok(
        Command::List { words, notes, .. } | Command::Puzzle(NewPuzzle { words, notes, .. }),
    ) = &mut request
    {
        for lines in [words, notes].into_iter().flatten() {
            lines.truncate(limits::WORDS_READ);
            lines.shrink_to_fit();
        }
    }
    // The reason quotes what was sent.
    (
        envelope,
        request
            .map_err(|it| it.to_string().replace(text::is_hidden, "").chars().take(200).collect()),
    )
}
