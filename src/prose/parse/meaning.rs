//! What a line comes to.

use crate::app::api::{Command, RoomCommand};
use crate::say::sentence::Sentence;

pub struct Reading {
    pub meaning: Meaning,
    /// It is said before the reply.
    pub remark: Option<Sentence>,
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
