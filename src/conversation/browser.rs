//! Joins the JSON to one session: each request is executed once, and its outcome follows.

use crate::app::App;
use crate::app::api::Command;
use crate::app::presence::Connection;
use crate::app::session::{Absent, Session};
use crate::base::clock::Now;
use crate::base::language::Language;
use crate::base::limits;
use crate::base::token::Token;
use crate::prose::render::help;
use crate::say::json::{Message, Welcome, json_line};
use crate::say::page::append;
use crate::say::sentence::{Cause, Refusal};
use crate::web::request::{self, Envelope, Meaning, Reading, Request};
use qrcode::{Color, QrCode};
use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Instant;

type Meant = Result<Meaning, Refusal>;

pub struct Browser {
    session: Session,
    connection: Arc<Connection>,
    handled: Handled,
    reading: Reading,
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
            version: request::VERSION,
            visit: visit.symbols(),
            resumed,
            last_id,
            address,
            language: language.code(),
            foreign_words: help::foreign_words(language, app.words_language()),
            word_lengths: &app.services.solver().dictionary.lengths().0,
            public_rooms: app.public_rooms,
            chat: app.chat,
            puzzles: app.has_puzzles(),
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
        Self { session, connection, handled, reading: Reading::default() }
    }

    pub fn hear(&mut self, json: &str, now: Now) -> Sign {
        let parsed = match json.len() > limits::LIGHT_MESSAGE_BYTES {
            true => self.parse_in_turn(json.to_owned()),
            false => request::parse(json),
        };
        match parsed {
            (envelope, Ok(request)) => {
                let sign = match request {
                    Request::Quit => Sign::Goodbye,
                    _ if request.is_activity() => Sign::Activity,
                    _ => Sign::Automatic,
                };
                self.answer(envelope, sign, request.meaning(self.connection.language()), now)
            }
            (envelope, Err(text)) => {
                self.dismiss(&Message::Error { id: envelope.id(), text: &text })
            }
        }
    }

    pub fn hear_file(&mut self, bytes: &[u8], now: Now) -> Sign {
        let command = request::upload(bytes, &self.reading);
        self.answer(Envelope::default(), Sign::Activity, Ok(Meaning::Run(command)), now)
    }

    #[inline(never)]
    fn parse_in_turn(&self, json: String) -> (Envelope, Result<Request, String>) {
        let parsed = self.session.read_in_turn(move || request::parse(&json));
        parsed.unwrap_or((Envelope::default(), Err("it could not be read".to_owned())))
    }

    fn dismiss(&self, outcome: &Message) -> Sign {
        self.connection.end_answer(false, &json_line(outcome));
        Sign::Automatic
    }

    fn answer(&mut self, envelope: Envelope, sign: Sign, meant: Meant, now: Now) -> Sign {
        let id = envelope.id();
        if let Some(repeated) = id.filter(|id| *id <= self.session.last_request()) {
            let kept = self.handled.outcomes.iter().find(|(id, _)| *id == repeated);
            let done = json_line(&Message::Done { id });
            self.connection.end_answer(false, kept.map_or(&done, |(_, outcome)| outcome));
            return Sign::Automatic;
        }
        if let Ok(Meaning::Run(Command::LogOut)) = meant {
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
        let refusal = self.act_on(meant, envelope.round_id, now).err();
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

    fn act_on(&mut self, meant: Meant, round_id: Option<u32>, now: Now) -> Result<(), String> {
        let language = self.connection.language();
        let word = |refusal: Refusal| refusal.why.text_on_page(language);
        match meant.map_err(word)? {
            Meaning::Nothing => {}
            Meaning::ReadAs(reading) => self.reading = reading,
            Meaning::Qr(text) => {
                let code = qr(language, &text)?;
                self.connection.show(|page| page.json(|_| code));
            }
            Meaning::Run(command) => {
                let outcome = self.session.execute_in(round_id, command, now);
                if let Err(Refusal { cause: Cause::FreeName(free), .. }) = &outcome {
                    self.connection.show(|page| page.json(|_| Message::FreeName { name: free }));
                }
                outcome.map_err(word)?
            }
        }
        Ok(())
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

/// A row of "1" for dark and "0" for light, for each line of the code.
pub fn qr(language: Language, text: &str) -> Result<Message<'static>, String> {
    let code =
        Some(text).filter(|it| it.len() <= limits::QR_BYTES).and_then(|it| QrCode::new(it).ok());
    let code = code.ok_or_else(|| {
        t!(language, "A QR code holds up to {most} bytes.", most = limits::QR_BYTES)
    })?;
    let row = |colors: &[Color]| colors.iter().map(|color| color.select('1', '0')).collect();
    let rows = code.to_colors().chunks(code.width()).map(row).collect();
    Ok(Message::Qr { text: text.to_owned(), rows })
}
