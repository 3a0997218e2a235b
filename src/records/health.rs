//! What a failure of SQLite means for a player, and for the file.

use super::file;
use crate::base::recurring::RecurringTrouble;
use crate::say::sentence::{Cause, Refusal, Sentence};
use rusqlite::{ErrorCode, OpenFlags, ffi};
use std::fmt::Display;
use std::path::PathBuf;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Error {
    /// The disk is full, or the file is locked or damaged. The cause has been logged.
    Unavailable,
    NameTaken,
    /// The operator removed the name.
    NoSuchPlayer,
    /// There is no room for its kind under `--max-records-size`.
    Full,
    /// Each with the name of its limit.
    OwnShareUsed(&'static str),
    AddressShareUsed(&'static str),
    /// The attempt has got further on another connection, or has been removed.
    Superseded,
}

impl Error {
    pub fn limit(self) -> Option<&'static str> {
        match self {
            Self::Full => Some("max-records-size"),
            Self::OwnShareUsed(name) | Self::AddressShareUsed(name) => Some(name),
            _ => None,
        }
    }

    pub fn explain(self) -> Sentence {
        match self {
            Self::Unavailable => {
                sentence!("Sorry, I can't use my records right now. Please try again later.")
            }
            Self::NameTaken => sentence!(
                "That name is claimed. If it's yours, use /login with your key.",
                on_page = "That name is claimed. If it's yours, log in with your key."
            ),
            Self::Full => sentence!("My records are full. Please tell whoever runs this server."),
            Self::OwnShareUsed(_) => {
                sentence!("You have stored a lot just now. Please try again later.")
            }
            Self::AddressShareUsed(_) => {
                sentence!("Your address has stored a lot just now. Please try again later.")
            }
            Self::Superseded => sentence!("That attempt has been changed on another connection."),
            Self::NoSuchPlayer => {
                sentence!("Your name has been removed from this server, so you're a guest again.")
            }
        }
    }

    pub fn explain_loss(self) -> Sentence {
        match self {
            Self::Unavailable => {
                sentence!("Sorry, that result wasn't saved: I can't write my records right now.")
            }
            _ => sentence!("That result wasn't saved. {why}", why = self.explain()),
        }
    }
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        let cause = if error == Error::NameTaken { Cause::NameTaken } else { Cause::Other };
        Self::from(error.explain()).because(error.limit().map_or(cause, Cause::Limit))
    }
}

pub type Result<T> = std::result::Result<T, Error>;

#[derive(Default)]
pub struct Health {
    pub damaged: AtomicBool,
    failures: RecurringTrouble,
}

impl Health {
    pub fn judge(&self, error: &rusqlite::Error) -> Error {
        match error.sqlite_error().map(|error| (error.code, error.extended_code.get())) {
            Some((_, ffi::SQLITE_CONSTRAINT_UNIQUE | ffi::SQLITE_CONSTRAINT_PRIMARYKEY)) => {
                return Error::NameTaken;
            }
            Some((_, ffi::SQLITE_CONSTRAINT_FOREIGNKEY)) => return Error::NoSuchPlayer,
            None if matches!(error, rusqlite::Error::QueryReturnedNoRows) => {
                return Error::NoSuchPlayer;
            }
            Some((ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase, _)) => {
                self.damaged.store(true, Relaxed)
            }
            _ => {}
        }
        self.fail(error)
    }

    pub fn fail(&self, error: impl Display) -> Error {
        self.failures
            .log(log::Level::Error, format_args!("event=records-failed error=\"{error}\""));
        Error::Unavailable
    }

    pub fn full(&self) -> Error {
        self.fail(
            "the records have reached --max-records-size, or the part of it that this may take",
        );
        Error::Full
    }

    pub fn check(&self, path: PathBuf) {
        // Start-up and the players who reconnect after it come first.
        std::thread::sleep(Duration::from_secs(1));
        match file::connect(&path, OpenFlags::SQLITE_OPEN_READ_ONLY)
            .and_then(|it| file::find_damage(&it))
        {
            Ok(None) => {}
            Ok(Some(_)) => self.damaged.store(true, Relaxed),
            Err(error) => _ = self.judge(&error),
        }
        if self.damaged.load(Relaxed) {
            log::error!(
                "{} is damaged, and nothing more is written to it: restore a backup",
                path.display()
            );
        }
    }
}
