//! What players can do: typed commands in, typed updates out. It has no sentences.
//!
//! Start at [`session::Session`], which is one visit.

pub mod admin;
pub mod api;
pub mod load;
pub mod player;
pub mod presence;
pub mod puzzles;
pub mod restart;
pub mod rooms;
pub mod safety;
pub mod services;
pub mod session;
pub mod shedding;
pub mod solo;
pub mod words;

use crate::base::language::Language;
use crate::base::limits;
use crate::base::rate::AddressAllowances;
use crate::base::recurring::{PeerTrouble, RecurringTrouble};
use crate::dictionary::Dictionary;
use crate::game::{Game, Level};
use crate::records::Records;
use crate::say::sentence::Refusal;
use jiff::tz::TimeZone;
use parking_lot::Mutex;
use presence::{Capacity, Directory, Visitor, Visitors};
pub use rooms::Lobby;
use rooms::SharedRoom;
use safety::reports::Reports;
use services::{Services, Workers, no_puzzles, no_records, no_rooms};
use std::sync::Arc;
use words::DailyWords;

pub struct Config {
    pub dictionary: Dictionary,
    pub first_game: Game,
    pub first_level: Level,
    /// The operator's words for the welcome.
    pub motd: String,
    pub chat: bool,
    pub public_rooms: bool,
    pub puzzles: bool,
    /// Where browsers find the page. It ends in a slash.
    pub web_url: Option<String>,
    /// Where the daily word changes at midnight.
    pub zone: TimeZone,
    pub lobby: Option<Lobby>,
    pub records: Option<Records>,
    pub workers: Workers,
    pub capacity: Capacity,
}

impl Config {
    /// No rooms, no records and no threads.
    pub fn offline(dictionary: Dictionary) -> Self {
        Self {
            dictionary,
            first_game: Game::Words(None),
            first_level: Level::Normal,
            motd: String::new(),
            chat: true,
            public_rooms: true,
            puzzles: true,
            web_url: None,
            zone: TimeZone::UTC,
            lobby: None,
            records: None,
            workers: Box::new(|_, job| job()),
            capacity: Capacity { players: limits::DEFAULT_PLAYERS, per_address: 0 },
        }
    }
}

/// What all the players of one server share.
pub struct App {
    pub services: Arc<Services>,
    pub directory: Arc<Directory>,
    visitors: Visitors,
    pub lobby: Option<Lobby>,
    /// Of the secrets, and for players who ask for no other.
    pub language: Language,
    first_game: Game,
    first_level: Level,
    motd: Mutex<Arc<str>>,
    pub chat: bool,
    pub public_rooms: bool,
    web_url: Option<String>,
    zone: TimeZone,
    daily_words: DailyWords,
    puzzles: bool,
    claims: AddressAllowances,
    key_tries: AddressAllowances,
    pub wrong_keys: PeerTrouble,
    shed: RecurringTrouble,
    pub reports: Reports,
}

impl App {
    pub fn new(config: Config) -> Arc<Self> {
        let language = config.dictionary.language;
        let services = Arc::new(Services::new(config.dictionary, config.records, config.workers));
        Arc::new(Self {
            reports: Reports::new(services.clone()),
            services,
            directory: Directory::new(config.capacity),
            visitors: Visitors::default(),
            daily_words: match config.lobby {
                Some(_) => DailyWords::Drawn(Mutex::default()),
                None => DailyWords::ByDate,
            },
            puzzles: config.puzzles,
            zone: config.zone,
            lobby: config.lobby,
            language,
            first_game: config.first_game.for_level(config.first_level),
            first_level: config.first_level,
            motd: Mutex::new(config.motd.into()),
            chat: config.chat,
            public_rooms: config.public_rooms,
            web_url: config.web_url,
            claims: AddressAllowances::new(limits::CLAIMS),
            key_tries: AddressAllowances::new(limits::WRONG_KEYS),
            wrong_keys: PeerTrouble::new("wrong-key"),
            shed: RecurringTrouble::default(),
        })
    }

    /// `None` for the operator's own list, which may be in any.
    pub fn words_language(&self) -> Option<Language> {
        self.services.solver().dictionary.is_built_in.then_some(self.language)
    }

    pub fn replace_motd(&self, motd: &str) {
        *self.motd.lock() = motd.into();
    }

    /// The address at which a browser joins a room.
    fn link_to(&self, code: &str) -> Option<String> {
        self.web_url.as_ref().map(|url| format!("{url}?join={code}"))
    }

    fn room_of(&self, visitor: &Visitor) -> Option<SharedRoom> {
        self.lobby.as_ref()?.find(&visitor.room()?)
    }

    fn lobby(&self) -> Result<&Lobby, Refusal> {
        self.lobby.as_ref().ok_or_else(no_rooms)
    }

    fn public_lobby(&self) -> Result<&Lobby, Refusal> {
        let lobby = self.lobby()?;
        if self.public_rooms {
            Ok(lobby)
        } else {
            Err(refusal!(
                "Public rooms and races are turned off here.",
                tip = "/host opens a private room."
            ))
        }
    }

    pub fn has_puzzles(&self) -> bool {
        self.puzzles().is_ok()
    }

    fn puzzles(&self) -> Result<&Records, Refusal> {
        let records = self.services.records.as_ref();
        records.filter(|_| self.puzzles).ok_or_else(no_puzzles)
    }

    fn records(&self) -> Result<&Records, Refusal> {
        self.services.records.as_ref().ok_or_else(no_records)
    }
}
