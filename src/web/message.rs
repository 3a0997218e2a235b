//! Every message that the server sends.

use super::board::{Addition, Board};
use super::frames;
use super::game::Game;
use super::listings::{DailyTop, Leaderboard, ListedRoom, OthersBoard, Tally};
use super::puzzle::{Answers, FinishedWord};
use super::review::Review;
use super::room::{Member, Results, Room};
use super::word_list::WordList;
use crate::app::api::{OwnPuzzle, PuzzleStanding};
use crate::app::presence::{CloseReason, NoPlace};
use crate::base::language::Language;
use crate::base::limits;
use crate::game::Level;
use crate::prose::render::connection;
use serde::Serialize;
use ts_rs::TS;
use tungstenite::protocol::frame::coding::CloseCode;

#[derive(Serialize, TS)]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Message<'a> {
    Welcome(Welcome<'a>),
    // Each request ends in one of these three.
    Done { id: Option<u64> },
    Refused { id: Option<u64>, text: &'a str },
    Error { id: Option<u64>, text: &'a str },
    Closed { reason: &'static str, text: &'a str },
    Notice { kind: Notice, text: String },
    Prompt { expects: Expected, game: Option<Game>, text: &'static str },

    Player { name: &'a str, claimed: bool, game: Game, level: Level, list: bool, round_id: u32 },
    Board { board: Option<Board<'a>> },
    Turn(Addition<'a>),
    Clue { placed: &'a [Option<char>], text: String },
    Hint { guess: String, text: String },
    Letters { present: &'a [char], absent: &'a [char], unsure: &'a [char], untried: &'a [char] },
    Review(Review),
    Daily { share: String, text: String },
    Words(WordList<'a>),
    Key { name: &'a str, key: String, text: String },
    FreeName { name: &'a str },
    Stats { games: Vec<Tally>, streak: usize },
    DailyTop(DailyTop<'a>),
    Top { boards: Vec<Leaderboard<'a>>, text: String },
    Rooms { rooms: Vec<ListedRoom<'a>> },
    Qr { text: String, rows: Vec<String> },

    PuzzleSet { code: &'a str, key: String, text: String },
    PuzzleTicket { code: &'a str, name: &'a str, ticket: String },
    Puzzle(&'a PuzzleStanding),
    PuzzleOver { words: Vec<FinishedWord<'a>>, text: String },
    Answers(Answers<'a>),
    Puzzles { puzzles: &'a [OwnPuzzle] },

    Seated { code: &'a str, member: usize, ticket: Option<String> },
    Unseated,
    Removed,
    Locked,
    Admitted { code: &'a str },
    Waiting { code: &'a str },
    Room(Room<'a>),
    Members { changed: Vec<Member<'a>>, gone: Vec<usize> },
    Guessed(Guessed<'a>),
    Boards { boards: Vec<OthersBoard> },
    Chat { name: &'a str, host: bool, aside: bool, text: &'a str },
    Results(Results<'a>),
    Csv { text: String },
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Welcome<'a> {
    pub version: u32,
    pub visit: &'a str,
    pub resumed: bool,
    pub last_id: u64,
    /// Where others find the page, if not where the reader did.
    pub address: Option<&'a str>,
    pub language: &'static str,
    /// It names the language of the secrets, if that is another.
    pub foreign_words: Option<String>,
    pub word_lengths: &'a [usize],
    pub public_rooms: bool,
    pub chat: bool,
    pub records: bool,
    pub puzzles: bool,
}

#[derive(Serialize, TS)]
pub struct Guessed<'a> {
    pub member: usize,
    #[serde(flatten)]
    pub addition: Addition<'a>,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum Expected {
    Guess,
    Again,
    Length,
    Score,
    YesOrNo,
    Heat,
    Reveal,
    Secret,
    Confirm,
    Start,
    Nothing,
}

#[derive(Serialize, Clone, Copy, TS)]
#[serde(rename_all = "camelCase")]
pub enum Notice {
    Info,
    /// The operator's words for the welcome.
    Motd,
    /// The operator's words, or news of the server, for now.
    Operator,
    /// A round alone has begun.
    Began,
    /// Of others in the room.
    News,
    /// Others are waiting for the reader.
    Nudge,
    /// Why the seat is gone.
    Parting,
}

impl Message<'_> {
    pub fn line(&self) -> String {
        let mut line = String::new();
        self.write(&mut line);
        line
    }

    /// Appends it as one line.
    pub fn write(&self, lines: &mut String) {
        // Buffers that grew step by step would leave a cached block of each size on this thread.
        let mut json = Vec::with_capacity(limits::UNCACHED_BYTES);
        serde_json::to_writer(&mut json, self).expect("it has no maps");
        if lines.is_empty() {
            lines.reserve(limits::UNCACHED_BYTES);
        }
        lines.push_str(str::from_utf8(&json).expect("JSON is UTF-8"));
        lines.push('\n');
    }
}

/// The frames that end a connection.
pub fn last_words(language: Language, reason: CloseReason) -> Vec<u8> {
    let (name, code) = match reason {
        CloseReason::Goodbye | CloseReason::EndOfInput => ("goodbye", CloseCode::Normal),
        CloseReason::Idle => ("idle", CloseCode::Normal),
        CloseReason::Replaced => ("replaced", CloseCode::Normal),
        CloseReason::Shutdown => ("shutdown", CloseCode::Away),
        CloseReason::Kicked => ("kicked", CloseCode::Policy),
        CloseReason::Banned => ("banned", CloseCode::Policy),
        CloseReason::Dropped | CloseReason::NotReading => ("retry", CloseCode::Again),
        CloseReason::TooMuchHeld => ("full", CloseCode::Again),
        CloseReason::Panic => ("fault", CloseCode::Error),
        CloseReason::TooLarge => ("tooLarge", CloseCode::Size),
        CloseReason::Garbled | CloseReason::Http => ("garbled", CloseCode::Protocol),
    };
    closing(name, connection::last_words(language, reason).unwrap_or_default(), code)
}

pub fn no_place(language: Language, why: NoPlace) -> Vec<u8> {
    match why {
        NoPlace::Banned => last_words(language, CloseReason::Banned),
        _ => closing("full", connection::no_place(language, why), CloseCode::Again),
    }
}

pub fn no_hello() -> Vec<u8> {
    closing(
        "version",
        r#"The first message must be {"type":"hello","version":1}."#,
        CloseCode::Policy,
    )
}

fn closing(reason: &'static str, text: &str, code: CloseCode) -> Vec<u8> {
    let mut wire = Vec::new();
    frames::encode(&Message::Closed { reason, text }.line(), &mut wire);
    frames::close(code, &mut wire);
    wire
}
