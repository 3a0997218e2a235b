//! Joins the JSON to one session: each request is executed once, and its outcome follows.

use super::link::Link;
use crate::app::App;
use crate::app::api::{AccountUpdate, Command, Prompt, PuzzleUpdate, Subscriber, Update};
use crate::app::presence::{CloseReason, Connection};
use crate::app::session::{Absent, Session};
use crate::base::clock::Now;
use crate::base::language::Language;
use crate::base::limits;
use crate::base::token::Token;
use crate::prose::render::help;
use crate::say::sentence::{Cause, Refusal};
use crate::web::message::{Message, Welcome};
use crate::web::render;
use crate::web::request::{self, Envelope, Meaning, Reading, Request};
use parking_lot::Mutex;
use std::collections::VecDeque;
use std::sync::Arc;
use std::time::{Duration, Instant};

/// JSON is about this many times as long as prose, and costs a room's pace the same.
const JSON_WEIGHT: usize = 3;

type Meant = Result<Meaning, Refusal>;

pub struct Browser {
    session: Session,
    window: Arc<Window>,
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

/// Rooms write to it from other players' threads.
struct Window {
    unsent: Mutex<Unsent>,
    link: Arc<dyn Link>,
    language: Language,
    connection: Arc<Connection>,
}

struct Unsent {
    lines: String,
    /// A key is shown once, so it counts as part of its request's outcome.
    key: String,
    prompt: Prompt,
    sent_prompt: Option<Prompt>,
    /// The player's own thread is writing an answer, and will send it whole.
    is_answering: bool,
    /// It has sent only some parts of a message.
    is_mid_message: bool,
}

impl Unsent {
    /// The prompt comes last, so that a program has its board before it is asked to guess.
    fn take(&mut self, language: Language) -> String {
        if self.sent_prompt.replace(self.prompt) != Some(self.prompt) {
            render::prompt(language, self.prompt).write(&mut self.lines);
        }
        std::mem::take(&mut self.lines)
    }
}

impl Browser {
    /// `visit` is what resumes it, and `address` is where others find the page.
    pub fn begin(
        start: Start,
        connection: Arc<Connection>,
        link: Arc<dyn Link>,
        (visit, address): (&Token, Option<&str>),
        now: Now,
    ) -> Self {
        let (lines, key) = Default::default();
        let unsent = Unsent {
            lines,
            key,
            prompt: Prompt::Wait,
            sent_prompt: None,
            is_answering: true,
            is_mid_message: false,
        };
        let window = Arc::new(Window {
            unsent: Mutex::new(unsent),
            link,
            language: connection.language(),
            connection: connection.clone(),
        });
        let resumed = matches!(start, Start::Resumed(_));
        let (app, last_id) = match &start {
            Start::New(app, _) => (&**app, 0),
            Start::Resumed(absent) => (absent.app(), absent.last_request()),
        };
        window.write(&Message::Welcome(Welcome {
            version: request::VERSION,
            visit: visit.symbols(),
            resumed,
            last_id,
            address,
            language: window.language.code(),
            foreign_words: help::foreign_words(window.language, app.words_language()),
            word_lengths: &app.services.solver().dictionary.lengths().0,
            public_rooms: app.public_rooms,
            chat: app.chat,
            puzzles: app.has_puzzles(),
            records: app.services.records.is_some(),
        }));
        let (session, handled) = match start {
            Start::New(app, secrets) => {
                let mut session = Session::begin(app, connection, window.clone(), secrets, now);
                session.keep_under(visit);
                (session, Handled::default())
            }
            Start::Resumed(absent) => absent.resume(connection, window.clone(), now),
        };
        window.end_answer("");
        Self { session, window, handled, reading: Reading::default() }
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
                self.answer(envelope, sign, request.meaning(self.window.language), now)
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
        self.window.end_answer(&outcome.line());
        Sign::Automatic
    }

    fn answer(&mut self, envelope: Envelope, sign: Sign, meant: Meant, now: Now) -> Sign {
        let id = envelope.id();
        if let Some(repeated) = id.filter(|id| *id <= self.session.last_request()) {
            let kept = self.handled.outcomes.iter().find(|(id, _)| *id == repeated);
            self.window
                .end_answer(kept.map_or(&Message::Done { id }.line(), |(_, outcome)| outcome));
            return Sign::Automatic;
        }
        if let Ok(Meaning::Run(Command::LogOut)) = meant {
            // One may hold the key of the person who is leaving this computer.
            self.handled.outcomes.clear();
        }
        let now = self.session.keep_pace(now);
        self.window.unsent.lock().is_answering = true;
        if sign != Sign::Automatic {
            self.session.stir(now);
        }
        self.session.give_up_what_has_moved();
        if let Some(id) = id {
            self.session.begin_request(id);
        }
        let refusal = self.act_on(meant, envelope.round_id, now).err();
        let mut outcome = std::mem::take(&mut self.window.unsent.lock().key);
        let is_bare = outcome.is_empty() && refusal.is_none();
        refusal
            .as_ref()
            .map_or(Message::Done { id }, |text| Message::Refused { id, text })
            .write(&mut outcome);
        self.window.end_answer(&outcome);
        if let Some(id) = id.filter(|_| !is_bare) {
            self.handled.keep(id, &outcome);
        }
        sign
    }

    fn act_on(&mut self, meant: Meant, round_id: Option<u32>, now: Now) -> Result<(), String> {
        let language = self.window.language;
        let word = |refusal: Refusal| refusal.why.text_on_page(language);
        match meant.map_err(word)? {
            Meaning::Nothing => {}
            Meaning::ReadAs(reading) => self.reading = reading,
            Meaning::Qr(text) => self.window.write(&render::qr(language, &text)?),
            Meaning::Run(command) => {
                let outcome = self.session.execute_in(round_id, command, now);
                if let Err(Refusal { cause: Cause::FreeName(free), .. }) = &outcome {
                    self.window.write(&Message::FreeName { name: free });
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

impl Window {
    fn write(&self, message: &Message) {
        message.write(&mut self.unsent.lock().lines);
    }

    fn end_answer(&self, outcome: &str) {
        let mut unsent = self.unsent.lock();
        self.link.reply(&(unsent.take(self.language) + outcome));
        unsent.is_answering = false;
    }
}

impl Subscriber for Window {
    /// Nothing is left out for a browser that is behind. It is cut off, and comes back to the state.
    fn push(&self, updates: &[Update]) -> usize {
        let mut unsent = self.unsent.lock();
        for update in updates {
            match update {
                Update::Prompt(prompt) => unsent.prompt = *prompt,
                Update::Account(AccountUpdate::Claimed(..) | AccountUpdate::NewKey(..))
                | Update::Puzzle(PuzzleUpdate::Set { .. } | PuzzleUpdate::Ticket { .. }) => {
                    render::update(&mut unsent.key, self.language, update)
                }
                Update::Puzzle(PuzzleUpdate::Answers(_, part) | PuzzleUpdate::Csv(_, part)) => {
                    if part.is_first {
                        self.link.reply(&std::mem::take(&mut unsent.lines));
                    }
                    let text = render::piece(self.language, update, part);
                    self.link.reply_in_part(&text, part.is_first, part.is_last);
                    unsent.is_mid_message = !part.is_last;
                }
                _ => render::update(&mut unsent.lines, self.language, update),
            }
        }
        if !unsent.is_answering {
            let lines = unsent.take(self.language);
            self.link.post(&lines);
            return lines.len() / JSON_WEIGHT;
        }
        // News goes on coming while the player's own thread waits, as for a hint.
        let is_news = |update: &Update| matches!(update, Update::News { .. });
        if unsent.is_mid_message {
            if unsent.lines.len() > limits::OUTBOX_BYTES {
                self.connection.close(CloseReason::NotReading);
            }
        } else if unsent.lines.len() > limits::BATCH_BYTES && updates.iter().any(is_news) {
            self.link.post(&std::mem::take(&mut unsent.lines));
        }
        0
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
        true
    }
}
