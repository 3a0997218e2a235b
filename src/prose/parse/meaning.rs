//! What a line comes to.

use crate::app::api::{Command, RoomCommand};

pub struct Reading {
    pub meaning: Meaning,
    pub remark: Option<Remark>,
}

pub enum Meaning {
    Nothing,
    Run(Command),
    Explain(Topic),
}

#[derive(Clone, Copy)]
pub enum Topic {
    /// The rules, and the commands that apply where the player is.
    Here,
    Rules,
    Stopping,
    Stuck,
    /// For someone who asks to start a round that is running.
    Started,
    Rooms,
    Teacher,
    Privacy,
    Languages,
    Command(&'static str),
}

/// It is said before the reply.
pub enum Remark {
    /// Plain words were taken for this command line.
    TakenAs(String),
    Unused {
        command: &'static str,
        typed: String,
    },
}

impl<T: Into<Meaning>> From<T> for Reading {
    fn from(meaning: T) -> Self {
        Self { meaning: meaning.into(), remark: None }
    }
}

impl From<Command> for Meaning {
    fn from(command: Command) -> Self {
        Self::Run(command)
    }
}

impl From<RoomCommand> for Meaning {
    fn from(command: RoomCommand) -> Self {
        Self::Run(Command::InRoom(command))
    }
}

impl From<Topic> for Meaning {
    fn from(topic: Topic) -> Self {
        Self::Explain(topic)
    }
}
