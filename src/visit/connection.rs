//! One connection: what the rest of the server may know of it, and the one way to its player.

use super::screen::Screen;
use super::{Load, Timing, Update};
use crate::base::{Address, ConnectionId, Language, limits};
use crate::say::sentence::Sentence;
use crate::say::{Page, Prompt, Reader, Terminal};
use parking_lot::Mutex;
use std::net::SocketAddr;
use std::sync::{Arc, Weak};
use std::time::{Duration, Instant};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Protocol {
    Telnet,
    Terse,
    Web,
}

impl Protocol {
    /// As in the log.
    pub fn port_name(self) -> &'static str {
        match self {
            Self::Telnet => "telnet",
            Self::Terse => "bots",
            Self::Web => "web",
        }
    }
}

/// A socket's outbox, or what stands in for one offline and in tests. Lines end in LF.
pub trait Link: Send + Sync {
    /// Adds to the answer that the player's own thread is about to send.
    fn reply(&self, text: &str);

    /// The same, for a piece of one long message. Nothing may come between two of them.
    fn reply_in_part(&self, text: &str, _is_first: bool, _is_last: bool) {
        self.reply(text);
    }

    /// Sends from any thread, and never blocks.
    fn post(&self, text: &str) {
        self.reply(text);
    }

    /// Whether so much is unsent that no more news should be added.
    fn is_behind(&self) -> bool {
        false
    }

    /// Makes the player's own thread send a long answer so far. Answers whether they are still there.
    fn flush(&self) -> bool {
        true
    }

    /// Makes the player's own thread wait.
    fn pause(&self, _time: Duration) {}

    /// Keeps back all that is added from now on, until `release`. Holds end in the order they began.
    fn hold(&self) {}

    fn release(&self) {}

    /// For all that is added from now on.
    fn set_terminal(&self, _terminal: Terminal) {}

    /// Ends the connection from any thread, and says why.
    fn close(&self, _language: Language, _reason: CloseReason) {}
}

/// How far a player is with a round outside any room.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum OwnRound {
    None,
    Dealt,
    Begun,
}

/// It has a lock of its own, so that its player can write to it at every line.
pub struct Connection {
    pub id: ConnectionId,
    pub peer: SocketAddr,
    pub protocol: Protocol,
    /// It leads nowhere once the connection has ended, since a visit must not keep a socket open.
    link: Option<Weak<dyn Link>>,
    screen: Mutex<Screen>,
    state: Mutex<State>,
}

struct State {
    last_line: Instant,
    own_round: OwnRound,
    is_expelled: bool,
    /// What its visit holds.
    held_bytes: usize,
    has_seat: bool,
}

impl Connection {
    pub fn new(
        id: ConnectionId,
        peer: SocketAddr,
        protocol: Protocol,
        language: Language,
        link: Option<Weak<dyn Link>>,
    ) -> Self {
        // A program on the bots' port has a round for as long as it is connected.
        let state = State {
            last_line: Instant::now(),
            own_round: OwnRound::Dealt,
            is_expelled: false,
            held_bytes: 0,
            has_seat: false,
        };
        Self {
            id,
            peer,
            protocol,
            link,
            screen: Mutex::new(Screen::new(language)),
            state: Mutex::new(state),
        }
    }

    pub fn address(&self) -> Address {
        self.peer.ip().into()
    }

    /// What its player reads.
    pub fn language(&self) -> Language {
        self.screen.lock().language
    }

    pub fn set_language(&self, language: Language) {
        self.screen.lock().language = language;
    }

    pub fn reader(&self) -> Reader {
        let Screen { language, terminal, .. } = *self.screen.lock();
        Reader { language, terminal: Some(terminal).filter(|_| !self.is_browser()) }
    }

    pub fn terminal(&self) -> Terminal {
        self.screen.lock().terminal
    }

    pub fn set_terminal(&self, terminal: Terminal) {
        self.screen.lock().terminal = terminal;
        self.link().inspect(|link| link.set_terminal(terminal));
    }

    pub fn close(&self, reason: CloseReason) {
        if let Some(link) = self.link() {
            link.close(self.language(), reason);
        }
    }

    /// Closes it for good: no seat is kept, and a browser's visit ends.
    pub fn expel(&self, reason: CloseReason) {
        self.state.lock().is_expelled = true;
        self.close(reason);
    }

    pub fn is_expelled(&self) -> bool {
        self.state.lock().is_expelled
    }

    pub fn heard_line(&self, now: Instant) {
        self.state.lock().last_line = now;
    }

    pub fn idle_time(&self, now: Instant) -> Duration {
        now.saturating_duration_since(self.state.lock().last_line)
    }

    /// Answers the bytes that it held before.
    pub fn hold(&self, bytes: usize, has_seat: bool) -> usize {
        let mut state = self.state.lock();
        state.has_seat = has_seat;
        std::mem::replace(&mut state.held_bytes, bytes)
    }

    /// `None` if there is nothing to be gained by ending it.
    pub fn load(&self) -> Option<Load> {
        let State { held_bytes: bytes, has_seat: is_wanted, is_expelled, .. } = *self.state.lock();
        let load = Load { address: self.address(), bytes, is_attended: true, is_wanted };
        (bytes > 0 && !is_expelled).then_some(load)
    }

    pub fn set_own_round(&self, round: OwnRound) {
        self.state.lock().own_round = round;
    }

    /// Everyone is dealt a round, so one with no guess counts only if its player seems to be there.
    pub fn is_playing_alone(&self, now: Instant) -> bool {
        let round = self.state.lock().own_round;
        round == OwnRound::Begun
            || round == OwnRound::Dealt && self.idle_time(now) < limits::FIRST_GUESS_PATIENCE
    }
}

/// All that a player is told comes this way, so that it comes in one order. None of it blocks, so
/// any thread may use it, also under a room's lock.
impl Connection {
    pub fn link(&self) -> Option<Arc<dyn Link>> {
        self.link.as_ref()?.upgrade()
    }

    pub fn is_browser(&self) -> bool {
        self.protocol == Protocol::Web
    }

    /// What `write` comes to for this reader.
    pub fn render(&self, write: impl FnOnce(&mut Page)) -> String {
        Page::render(self.reader(), write)
    }

    pub fn show(&self, write: impl FnOnce(&mut Page)) {
        self.push(None, [Update(Timing::Reply, self.render(write))]);
    }

    /// What a command gives its own player is not sent before the command has ended, so a result is
    /// saved before it is shown. Answers how many bytes of news this adds to what they have to read now.
    pub fn push(&self, prompt: Option<Prompt>, updates: impl IntoIterator<Item = Update>) -> usize {
        let Some(link) = self.link() else { return 0 };
        let mut screen = self.screen.lock();
        screen.prompt = prompt.unwrap_or(screen.prompt);
        match self.is_browser() {
            true => screen.push_to_browser(&*link, updates),
            false => screen.push_to_terminal(&*link, updates),
        }
    }

    /// A piece of a message that is too long for memory.
    pub fn push_part(&self, json: &str, is_first: bool, is_last: bool) {
        let (Some(link), mut screen) = (self.link(), self.screen.lock()) else { return };
        if is_first {
            link.reply(&std::mem::take(&mut screen.unsent));
        }
        link.reply_in_part(json, is_first, is_last);
        screen.is_mid_message = !is_last;
    }

    /// Shows the line as it now stands, to a terminal that waits for that.
    pub fn echo(&self, typed: &str, is_entered: bool) {
        let mut screen = self.screen.lock();
        let keys = screen.echo(typed, is_entered);
        self.link().inspect(|link| link.reply(&keys));
    }

    pub fn prompt(&self) -> Prompt {
        self.screen.lock().prompt
    }

    /// From now until `end_answer`, all is kept together. After a key, the news that waited comes first.
    pub fn begin_answer(&self, after_key: bool) {
        let mut screen = self.screen.lock();
        screen.is_answering = true;
        if after_key {
            screen.show_waiting();
        }
    }

    /// The messages of this answer that have a key in them.
    pub fn take_key(&self) -> String {
        std::mem::take(&mut self.screen.lock().key)
    }

    /// A terminal's answer ends in its prompt, and a browser's in the `outcome` of its request.
    pub fn end_answer(&self, after_key: bool, outcome: &str) {
        let mut screen = self.screen.lock();
        if after_key || screen.is_only_waiting() {
            screen.show_waiting();
        }
        let text = if self.is_browser() {
            screen.take_for_browser() + outcome
        } else {
            screen.take_for_terminal()
        };
        self.link().inspect(|link| link.reply(&text));
        screen.is_answering = false;
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum CloseReason {
    Goodbye,
    EndOfInput,
    Dropped,
    Idle,
    NotReading,
    Shutdown,
    // By the operator.
    Kicked,
    Banned,
    Panic,
    /// Its address holds more than its share of memory.
    TooMuchHeld,
    /// An HTTP request on a port that is not for browsers.
    Http,
    /// The visit has gone on in another WebSocket.
    Replaced,
    // A WebSocket's message or frame was unfit.
    TooLarge,
    Garbled,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum NoPlace {
    ServerFull,
    AddressFull,
    NoThread,
    Banned,
    Draining,
}

impl CloseReason {
    /// In the log, and in JSON with its WebSocket's code from RFC 6455.
    pub fn names(self) -> (&'static str, &'static str, u16) {
        match self {
            Self::Goodbye => ("goodbye", "goodbye", 1000),
            Self::EndOfInput => ("closed", "goodbye", 1000),
            Self::Dropped => ("dropped", "retry", 1013),
            Self::Idle => ("idle", "idle", 1000),
            Self::NotReading => ("not-reading", "retry", 1013),
            Self::Shutdown => ("shutdown", "shutdown", 1001),
            Self::Kicked => ("kicked", "kicked", 1008),
            Self::Banned => ("banned", "banned", 1008),
            Self::Panic => ("panic", "fault", 1011),
            Self::TooMuchHeld => ("too-much-held", "full", 1013),
            Self::Http => ("http", "garbled", 1002),
            Self::Replaced => ("replaced", "replaced", 1000),
            Self::TooLarge => ("too-large", "tooLarge", 1009),
            Self::Garbled => ("garbled", "garbled", 1002),
        }
    }

    pub fn last_words(self) -> Sentence {
        match self {
            Self::EndOfInput => goodbye(),
            Self::Idle => sentence!("You've been idle for a long time, so goodbye for now!"),
            Self::Shutdown => {
                sentence!("The server is shutting down. Goodbye, and thanks for playing!")
            }
            Self::Kicked => sentence!("The operator of this server has disconnected you."),
            Self::Banned => NoPlace::Banned.explain(),
            Self::Panic => {
                sentence!("Sorry, something went wrong on my side. Please connect again.")
            }
            Self::TooMuchHeld => {
                sentence!("Sorry, your address has too much going on here, so this game must end.")
            }
            Self::Http => sentence!("This port is not for browsers."),
            Self::Replaced => sentence!("This game has moved to another window."),
            Self::TooLarge => sentence!("That was too much to send at once."),
            Self::Garbled => sentence!("I couldn't read what was sent."),
            // It has been said already, or would not be read.
            Self::Goodbye | Self::Dropped | Self::NotReading => Sentence::Nothing,
        }
    }
}

impl NoPlace {
    pub fn name_in_log(self) -> &'static str {
        match self {
            Self::ServerFull => "max-players",
            Self::AddressFull => "max-per-address",
            Self::Draining => "draining",
            Self::Banned => "banned",
            Self::NoThread => "no-threads",
        }
    }

    pub fn explain(self) -> Sentence {
        match self {
            Self::ServerFull | Self::NoThread => {
                sentence!("Sorry, this server is full right now. Please try again soon.")
            }
            Self::AddressFull => sentence!(
                "Sorry, too many players are here from your address. Please try again soon."
            ),
            Self::Draining => sentence!(
                "This server is about to stop, so no new round starts. Please come back soon."
            ),
            Self::Banned => sentence!("The operator of this server has banned your address."),
        }
    }
}

pub fn goodbye() -> Sentence {
    sentence!("Goodbye! Thanks for playing.")
}

pub fn how_to_leave() -> Sentence {
    sentence!("To leave, type /quit or press Ctrl-C again.")
}
