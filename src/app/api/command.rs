//! What a player can ask for, and why the answer may be no.

use super::PuzzleCommand;
use crate::base::language::Language;
use crate::base::token::Token;
use crate::dictionary::{self, Column, Origin};
use crate::game::{Feedback, Game, Level, Mode};
use crate::room::{MatchWish, Skill};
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
