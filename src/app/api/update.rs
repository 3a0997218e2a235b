//! What a player is told. Each update carries all that is needed to show it.

use super::{PuzzleUpdate, Scene};
use crate::base::language::{Language, PerLanguage};
use crate::base::token::Token;
use crate::game::{
    Answer, Board, Feedback, Game, Guess, Letters, Level, Placed, Rules, Secret, Theme, Turn,
};
use crate::records::{self, DailyWin, Day, Leaderboard, Ranking, Stats, Streak};
use crate::review::Review;
use crate::room::{
    Boards, Event, MemberId, MemberView, Mute, Report, RoundEnd, Settings, Standings, Task,
};
use crate::say::sentence::Sentence;
use crate::solver::Advice;
use std::sync::Arc;
use std::time::Duration;

/// One player's front end. All their updates come this way, so that they come in one order.
pub trait Subscriber: Send + Sync {
    /// For any thread, also under a room's lock. It never blocks. What a command gives its own
    /// player is not sent before the command has ended, so a result is saved before it is shown.
    ///
    /// Answers how many bytes of news this adds to what the player has to read now.
    fn push(&self, updates: &[Update]) -> usize;
    /// Keeps everything back until `release`, which is called once for each `hold`.
    fn hold(&self);
    fn release(&self);
    /// Makes the player's own thread send a long answer so far. Answers whether they are still there.
    fn flush(&self) -> bool;
    /// Makes the player's own thread wait.
    fn pause(&self, time: Duration);
    /// Whether it wants each [`Scene`] too.
    fn draws(&self) -> bool;
}

/// What the player is expected to give next.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Prompt {
    Guess(Rules),
    PlayAgain,
    // While the computer guesses
    WordLength,
    Feedback { rules: Rules, is_first: bool },
    TrueSecret,
    // In a room
    ChooseSecret,
    ConfirmSecret,
    Start,
    Wait,
    // The visit is over.
    Gone,
}

impl From<Task> for Prompt {
    fn from(task: Task) -> Self {
        match task {
            Task::Guess(rules) => Self::Guess(rules),
            Task::ChooseSecret => Self::ChooseSecret,
            Task::ConfirmSecret => Self::ConfirmSecret,
            Task::Start => Self::Start,
            Task::Wait => Self::Wait,
        }
    }
}

pub enum Update {
    Prompt(Prompt),
    // There is a name only where there are others to meet.
    Welcome { game: Game, name: Option<String>, words: Option<Language>, motd: Arc<str> },
    // All that follows is in this one.
    Language(Language),
    Goodbye,
    Play(PlayUpdate),
    List(ListUpdate),
    Review(Arc<Review>, Reviewed),
    Daily(DailyUpdate),
    Puzzle(PuzzleUpdate),
    Reverse(ReverseUpdate),
    Account(AccountUpdate),
    Listing(Listing),
    Room(RoomUpdate),
    Operator(OperatorUpdate),
    Scene(Scene),
    // What has happened in the room, as told to `reader`.
    News { news: Arc<News>, reader: MemberId },
}

/// Whose round a review is of.
pub enum Reviewed {
    Own,
    Pupil(String),
    /// On a projector.
    Someone,
}

pub struct News {
    pub event: Event,
    /// For a front end, so that it renders a long one once and not for each of 200 readers.
    pub as_text: PerLanguage<String>,
    pub as_json: PerLanguage<String>,
}

/// From whoever runs the server.
#[derive(Clone)]
pub enum OperatorUpdate {
    Said(Arc<str>),
    // The server stops within this time.
    Draining(Duration),
    NoNewRound,
    Reported(String),
    RemovedName { old: String, new: String },
}

pub enum PlayUpdate {
    AnotherGame(Game),
    Began(Rules, Option<Theme>),
    Level(Level),
    /// The running round has become an easy one.
    Marked(Board),
    /// After several misses, at this level.
    Offer(Level),
    Clue(Placed),
    Answered(Answer),
    Revealed(Secret),
    Hint(Rules, Advice),
    /// In place of a hint, on someone else's list.
    Probe(Guess),
    History(Board),
    /// `None` in a game that has no letters.
    Letters(Option<Letters>),
}

pub enum ListUpdate {
    Added { kept: usize, total: usize, skipped: Vec<(Skipped, String)>, has_hidden_notes: bool },
    Checked(Box<Preview>),
    Words { entries: Vec<Noted>, shows_notes: bool },
    Notes { shows_notes: bool, notes: usize },
    Off,
}

/// A word and its note, which may be empty.
pub type Noted = (String, String);

/// What a list would be. Nothing has changed.
pub struct Preview {
    pub entries: Vec<Noted>,
    pub skipped: Vec<(Skipped, String)>,
    pub columns: Vec<(usize, String)>,
    pub encoding: Option<&'static str>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Skipped {
    NotLetters,
    TooLong,
    Unsuitable,
    UnsuitableNote,
    Repeated,
    ListFull,
    Heading,
}

pub enum DailyUpdate {
    Opened(Day),
    // For a player at the easy level.
    Unmarked,
    SetAside,
    OutOfGuesses,
    AlreadyPlayed,
    Summary { day: Day, board: Board, hints: usize, next_in: Duration, streak: Option<Streak> },
    NeedsClaim,
}

pub enum ReverseUpdate {
    // With no rules, the player is asked for a length.
    ThinkOf(Option<Rules>),
    Began(Rules),
    Guessed(Guess),
    Understood(Rules, Feedback),
    Won { guesses: usize },
    Stuck(Rules),
    // Each with the feedback that was due.
    Miscounted(Rules, Vec<(Turn, Feedback)>),
    DidNotKnow(String),
    Undone(Guess),
}

pub enum AccountUpdate {
    Name(String),
    Renamed(String),
    Claimed(String, Token),
    NewKey(String, Token),
    LoggedIn(String),
    LoggedOut(String),
    GuestResultsDropped,
    GuestDailyKept,
    RoundKeepsItsOwner,
    RoundTakenUp,
    LostName { old: String, new: String },
    // Someone chose it while its guest was away.
    NameTaken { old: String, new: String },
    Erased,
    NotSaved(records::Error),
}

pub enum Listing {
    Stats { name: String, stats: Box<Stats>, streak: usize, is_guest: bool, can_claim: bool },
    DailyTop(Day, Leaderboard<DailyWin>),
    Top { boards: Vec<(Rules, Leaderboard<Ranking>)>, has_more: bool, is_guest: bool },
    Rooms { rooms: Vec<PublicRoom>, more: usize },
    Members { code: String, is_locked: bool, members: Vec<MemberView>, knocking: Vec<String> },
    // The whole server. `waiting` is for a rival in an open race.
    Census { playing: usize, waiting: usize, has_open_races: bool },
    Boards(Boards),
    OneBoard(Rules, String, Vec<Turn>),
    Results(Report),
    ResultsTable(Report),
    LastRound(Arc<RoundEnd>, MemberId),
    Standings { tables: Standings, reader: MemberId, as_csv: bool },
}

pub struct PublicRoom {
    pub code: String,
    pub settings: Settings,
    pub players: usize,
    pub host: String,
}

/// About the player's own seat.
pub enum RoomUpdate {
    Seated(Box<Arrival>),
    // The name on a ticket's seat could not be had.
    NameGone(String),
    Outlook(Sentence),
    Switched { to_watch: bool },
    OthersStillGuess,
    SecretTaken,
    SecretUnknown,
    SecretWithdrawn,
    Listed { code: String, link: Option<String>, is_public: bool },
    NoTimeLimit,
    Locked(bool),
    Admitted { name: String, code: String, is_told: bool },
    // It comes with the refusal, for a front end that can try again by itself.
    LockedOut,
    // To someone who knocked, with the code.
    LetIn(String),
    Ticket { code: String, ticket: Token },
    // To the host: whether the room can be saved.
    Saving(bool),
    // The server is stopping.
    Kept { code: String, ticket: Token, is_claimed: bool },
    // After a goodbye in a class.
    SeatKept { is_teacher: bool },
    // To a teacher who has logged in, with its code.
    ClassWaits(String),
    Ignoring(String, bool),
    Quiet(bool),
    Left,
    ClosedClass,
    Kicked,
    SeatMoved,
    // These two happened while the player was away.
    SeatExpired,
    ClosedMeanwhile,
    // The last from a room, however the seat was lost.
    Unseated,
}

pub struct Arrival {
    pub entrance: Entrance,
    pub code: String,
    pub link: Option<String>,
    pub member: MemberId,
    /// A projector gets none, since everyone can read it.
    pub ticket: Option<Token>,
    pub name: String,
    pub settings: Settings,
    /// Whether it is another kind of game than the player had alone.
    pub is_another_game: bool,
    pub mute: Option<Mute>,
    pub outlook: Sentence,
    pub board: Option<Board>,
    /// A round that ended while they were away.
    pub missed: Option<(Arc<RoundEnd>, MemberId)>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Entrance {
    Opened,
    ToPlay,
    ToWatch,
    ToProject,
    ByTicket,
    OpenRace,
}

macro_rules! topics {
    ($($topic:ident($type:ty)),*) => {$(
        impl From<$type> for Update {
            fn from(update: $type) -> Self {
                Self::$topic(update)
            }
        }
    )*};
}
topics!(Prompt(Prompt), Play(PlayUpdate), Daily(DailyUpdate), Reverse(ReverseUpdate));
topics!(Account(AccountUpdate), Listing(Listing), Room(RoomUpdate), List(ListUpdate), Scene(Scene));
topics!(Operator(OperatorUpdate), Puzzle(PuzzleUpdate));
