//! What a player can ask for, and why the answer may be no.

use super::{PuzzleCommand, PuzzleRefusal};
use crate::base::language::Language;
use crate::base::token::Token;
use crate::dictionary::KnownLengths;
use crate::dictionary::{self, Column, Origin, Unreadable};
use crate::game::{BadGuess, Feedback, Game, Guess, Level, Mode, Rules};
use crate::records;
use crate::room::{MatchWish, Outlook, RoomRefusal, Skill};
use std::time::Duration;

/// Text in a command is as it was typed. It has no `Debug`, since it can hold a key or a secret.
pub enum Command {
    Guess(String),
    GiveUp,
    Hint,
    Clue,
    Level(Level),
    ShowList,
    List(ListChange),
    // Tries the text of a word file, and changes nothing.
    CheckList(Box<Upload>, Option<Column>),
    History,
    // The player's own last round, or for a teacher a pupil's.
    Review { of: Option<String>, on_projector: bool },
    Letters,
    // A new round alone, or a room's next game. With no game, it is the same one.
    Play(Option<Game>),
    PlayAgain,
    Daily,
    // The computer becomes the guesser.
    Reverse(Option<Game>),
    Reply(Reply),
    Undo,
    Puzzle(PuzzleCommand),

    WhoAmI,
    Rename(String),
    Claim(String),
    LogIn { name: String, key: Token },
    LogOut,
    NewKey,
    // With the player's own name, as a confirmation.
    Erase(String),
    Stats,
    Top(Leaderboards),

    ListRooms,
    Who,
    // A name, and perhaps why.
    Report(String),
    FindRace,
    // Opens a room, or changes the one that the player is in.
    Host { mode: Option<Mode>, public: Option<bool> },
    Enter(Entry),
    // Watches a room on a screen that everyone sees.
    Project(Entry),
    Rejoin { code: String, ticket: Token },
    ShowTicket,
    InRoom(RoomCommand),
    Leave,

    Language(Language),
    Quit,
}

impl Command {
    /// Whether its own updates say all that changes, so that nothing needs drawing again.
    pub fn is_told_in_full(&self) -> bool {
        use Command::*;
        matches!(
            self,
            Guess(_) | Letters | Hint | Review { .. } | CheckList(..) | Stats | Top(_) | ListRooms
        )
    }

    pub fn asks_for_a_round(&self) -> bool {
        use Command::*;
        matches!(
            self,
            Play(_)
                | PlayAgain
                | Daily
                | Reverse(_)
                | FindRace
                | Host { .. }
                | InRoom(RoomCommand::Start)
        )
    }
}

pub enum Upload {
    Typed(String),
    File(Vec<u8>, Origin),
}

pub struct Entry {
    /// Inside a room it may be empty, and the player switches between playing and watching.
    pub code: String,
    pub to_watch: bool,
    /// The last that their browser had there.
    pub ticket: Option<Token>,
}

/// What a player tells the computer while it is the guesser.
pub enum Reply {
    Length(usize),
    Feedback(Feedback),
    Secret(String),
}

pub enum ListChange {
    Add(String),
    Replace { entries: Vec<dictionary::Entry<'static>>, shows_notes: bool },
    Notes(bool),
    Off,
}

pub enum RoomCommand {
    Start,
    End,
    ChooseSecret(String),
    ConfirmSecret(bool),
    TimeLimit(Option<Duration>),
    AddBot(Skill),
    Kick(String),
    // With no wish either way, it turns the lock.
    Lock(Option<bool>),
    Say(String),
    Ignore(String),
    Quiet,
    Results(ResultsForm),
    Match(MatchWish),
    Thinker(String),
    Chat(Option<bool>),
    Mute(String),
    Admit(String),
    HandOver(String),
    Boards,
    BoardOf(String),
    Scores { as_csv: bool },
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ResultsForm {
    LastRound,
    /// A row for each player and round.
    Csv,
    /// For each match, players against rounds.
    Table,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Leaderboards {
    All,
    Daily,
    Of(Game),
}

#[derive(PartialEq)]
pub enum NameFor {
    Guest,
    Claim,
    /// For entering the room that has this code.
    Room(String),
}

/// Whose secret a guess has to fit.
#[derive(Debug, Clone, Copy)]
pub enum Whose {
    Computers,
    Players,
    Rooms,
}

/// What comes of a command, whose updates have gone to the subscriber.
pub type Done = Result<(), Refusal>;

pub enum Refusal {
    Unfit { typed: String, rules: Rules, fault: BadGuess, secret: Whose },
    NoWordsOfLength(usize, KnownLengths),
    RoundOver { was_guess: bool },
    NothingToGiveUp,
    NothingToHint,
    TooEarlyToReview,
    NothingToReview,
    NoProjector,
    NothingFits(Rules),
    NoBoard,
    WorkerFailed,
    Unreadable(Unreadable),
    Draining,
    NotReversing,
    NothingToUndo,
    ImpossibleFeedback(Guess, Rules, Feedback),

    Puzzle(PuzzleRefusal),
    NoRecords,
    Records(records::Error),
    BadName(BadName),
    NameInUse(String),
    // With a name that is close, and free.
    TryName { why: Box<Refusal>, free: String, purpose: NameFor },
    RenamingTooFast,
    // A claimed name cannot be changed.
    LoggedInAs(String),
    AlreadyClaimed(String),
    NoNameToClaim,
    TooManyClaims,
    WrongKey,
    NameHasSeat,
    NotLoggedIn,
    EraseUnconfirmed(String),

    NoRooms,
    NoPublicRooms,
    NoResults,
    NotInRoom,
    NotAlone,
    InAnotherRoom,
    TooManyOpenings,
    NoFreeRoom,
    NoCode,
    WrongCode,
    NoTicket,
    WrongTicket,
    SeatBanned,
    TooManyWrongCodes,
    Room(RoomRefusal),
    NothingToGuess { has_chat: bool, outlook: Outlook },
    SecretLength,
    UnsuitableSecret,
    NobodyNamed,
    NobodyCalled(String),
    ThatIsYou(String),
    NoChat,
    ChattingTooFast,
    BadMessage(BadMessage),
}

impl Refusal {
    pub fn unfit(typed: &str, rules: Rules, secret: Whose) -> impl FnOnce(BadGuess) -> Self {
        move |fault| Self::Unfit { typed: typed.to_owned(), rules, fault, secret }
    }

    /// The name of the limit that it comes from, if it does, as in docs/limits.md.
    pub fn limit(&self) -> Option<&'static str> {
        Some(match self {
            Self::Records(error) => error.limit()?,
            Self::TooManyClaims => "claims",
            Self::TooManyOpenings => "new-rooms",
            Self::NoFreeRoom => "rooms",
            Self::TooManyWrongCodes => "wrong-codes",
            Self::ChattingTooFast | Self::RenamingTooFast => "chat-rate",
            Self::BadMessage(BadMessage::TooLong) => "chat-length",
            Self::Room(RoomRefusal::Full) => "room-seats",
            Self::Room(RoomRefusal::TooManyBots) => "room-bots",
            Self::Puzzle(PuzzleRefusal::TooManyWords) => "puzzle-words",
            Self::Puzzle(PuzzleRefusal::Full) => "puzzle-players",
            _ => return None,
        })
    }
}

impl From<RoomRefusal> for Refusal {
    fn from(refusal: RoomRefusal) -> Self {
        Self::Room(refusal)
    }
}

impl From<PuzzleRefusal> for Refusal {
    fn from(refusal: PuzzleRefusal) -> Self {
        Self::Puzzle(refusal)
    }
}

impl From<records::Error> for Refusal {
    fn from(error: records::Error) -> Self {
        Self::Records(error)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum BadName {
    Malformed,
    MixedAlphabets,
    /// Rude, or reserved.
    Unsuitable,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum BadMessage {
    Empty,
    TooLong,
    HasToken,
    Rude,
}
