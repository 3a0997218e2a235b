//! Whole visits as transcripts, with no socket and no sleep.

mod records;
mod rooms;
mod script;
mod solo;
mod solving;
mod transcripts;

use super::page::COLUMNS;
use super::*;
use crate::dictionary::Dictionary;
use crate::game::Game;
use crate::telnet::Input;
use parking_lot::{Condvar, Mutex};
use std::net::{IpAddr, Ipv4Addr};
use std::sync::Arc;
use unicode_width::UnicodeWidthStr;

#[derive(Default)]
struct Screen {
    text: Mutex<String>,
    paused: Mutex<Duration>,
    holds: Mutex<usize>,
    released: Condvar,
}

impl Screen {
    /// Takes the text that has got through, which is none while it is held.
    fn glance(&self) -> String {
        let holds = self.holds.lock();
        if *holds == 0 { std::mem::take(&mut self.text.lock()) } else { String::new() }
    }
}

impl Link for Screen {
    fn reply(&self, text: &str) {
        for line in text.lines() {
            assert!(line.width() <= COLUMNS, "too wide: {line}");
            assert!(!line.contains(crate::base::text::is_hidden), "not plain: {line:?}");
        }
        self.text.lock().push_str(text);
    }

    fn post(&self, text: &str) {
        self.reply(text);
    }

    fn pause(&self, time: Duration) {
        *self.paused.lock() += time;
    }

    fn hold(&self) {
        *self.holds.lock() += 1;
    }

    fn release(&self) {
        *self.holds.lock() -= 1;
        self.released.notify_all();
    }
}

/// A server with a clock that moves only when it is told to.
struct World {
    services: Arc<Services>,
    clock: Arc<Mutex<Now>>,
}

impl World {
    fn new(words: &str) -> Self {
        Self::with(words, |_| {})
    }

    fn with(words: &str, adjust: impl FnOnce(&mut Services)) -> Self {
        let mut services = Services::new(Dictionary::of(words), Game::Words(None));
        adjust(&mut services);
        // Noon on 1 January 2026.
        let now = Now { instant: Instant::now(), unix_seconds: 1_767_268_800 };
        Self { services: Arc::new(services), clock: Arc::new(Mutex::new(now)) }
    }

    fn keeping_records(words: &str, folder: &std::path::Path) -> Self {
        Self::with(words, |services| {
            services.lobby = Some(Arc::new(Lobby::new(|| {})));
            services.records = Some(Arc::new(crate::records::Records::open(folder).unwrap()));
        })
    }

    /// `kind` has any of "offline", "no-records" and "no-chat".
    fn of_kind(kind: &str, words: &str, folder: &std::path::Path) -> Self {
        Self::with(words, |services| {
            services.chat = !kind.contains("no-chat");
            if !kind.contains("offline") {
                services.lobby = Some(Arc::new(Lobby::new(|| {})));
            }
            if !kind.contains("offline") && !kind.contains("no-records") {
                services.records = Some(Arc::new(crate::records::Records::open(folder).unwrap()));
            }
        })
    }

    fn records(&self) -> Option<&crate::records::Records> {
        self.services.records.as_deref()
    }

    fn wait(&self, seconds: u64) {
        for _ in 0..seconds {
            self.clock.lock().instant += Duration::from_secs(1);
            let now = *self.clock.lock();
            self.services.lobby.iter().for_each(|lobby| lobby.tick(&self.services, now));
        }
    }

    fn arrive_as(&self, name: &str) -> Player {
        let mut player = self.arrive();
        player.expect(&format!("/name {name}"), "You are now");
        player
    }

    fn arrive(&self) -> Player {
        let screen = Arc::new(Screen::default());
        let address = IpAddr::from(Ipv4Addr::LOCALHOST).into();
        let secrets = fastrand::Rng::with_seed(7);
        let now = *self.clock.lock();
        let session = Session::begin(self.services.clone(), screen.clone(), address, secrets, now);
        let welcome = std::mem::take(&mut *screen.text.lock());
        Player { session, screen, clock: self.clock.clone(), welcome, flow: Flow::Stay }
    }
}

struct Player {
    session: Session,
    screen: Arc<Screen>,
    clock: Arc<Mutex<Now>>,
    welcome: String,
    flow: Flow,
}

impl Player {
    /// What has appeared since the last look. It waits for text that is held.
    fn look(&self) -> String {
        self.screen.released.wait_while(&mut self.screen.holds.lock(), |holds| *holds > 0);
        self.screen.glance()
    }

    #[track_caller]
    fn sees(&self, part: &str) -> String {
        let shown = self.look();
        assert!(shown.contains(part), "expected {part:?} in:\n{shown}");
        shown
    }

    fn drop_line(mut self) {
        let now = *self.clock.lock();
        self.session.hang_up(now);
    }

    fn send(&mut self, input: Input) {
        let now = *self.clock.lock();
        self.flow = self.session.handle(input, now);
    }

    fn input(&mut self, input: Input) -> String {
        self.send(input);
        self.look()
    }

    fn types(&mut self, line: &str) -> String {
        self.input(Input::Line(line.to_owned()))
    }

    #[track_caller]
    fn expect(&mut self, line: &str, part: &str) -> String {
        let shown = self.types(line);
        assert!(shown.contains(part), "after {line:?}, expected {part:?} in:\n{shown}");
        shown
    }

    /// Plays a transcript: "> " marks what is typed, and the rest is exactly what is shown.
    #[track_caller]
    fn plays(&mut self, transcript: &str) {
        let lines: Vec<&str> = transcript.trim().lines().map(str::trim).collect();
        for exchange in lines.chunk_by(|_, next| !next.starts_with('>')) {
            let shown = self.types(exchange[0][1..].trim_start());
            let shown: Vec<&str> = shown.lines().map(str::trim).collect();
            assert_eq!(shown, exchange[1..], "after {}", exchange[0]);
        }
    }
}

/// The text between `before` and `after`.
#[track_caller]
fn between<'a>(text: &'a str, before: &str, after: &str) -> &'a str {
    let rest = text.split_once(before).unwrap_or_else(|| panic!("no {before:?} in:\n{text}")).1;
    rest.split_once(after).map_or(rest, |(inside, _)| inside)
}
