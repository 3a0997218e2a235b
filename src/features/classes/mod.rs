//! A class that lasts a term: a roster, and an index over its lessons and its homework.
//!
//! Its homework is puzzles, and its lessons are rooms. A pupil is their slip, and their name is known
//! only to those, so it never meets a name that someone has claimed.

pub mod lists;
pub mod owning;
pub mod pupil_report;
pub mod report;
pub mod roster;
pub mod slips;
mod stored;
mod term;

use super::rooms::{LiveRoom, Lobby, SharedRoom};
use crate::base::{TokenDigest, limits, text};
use crate::safety;
use crate::say::{Refusal, quoted};
use crate::store::{ClassId, PlayerId};
use crate::visit::Visit;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

pub struct Class {
    pub id: ClassId,
    pub code: String,
    pub title: String,
    key: TokenDigest,
    owner: Option<PlayerId>,
    /// The code of the room that it last opened, which may be another's by now.
    lesson: Option<String>,
}

impl Class {
    pub fn open_lesson(&self, lobby: &Lobby) -> Option<SharedRoom> {
        let is_own = |live: &LiveRoom| live.room.class() == Some(self.id) && !live.room.is_closed();
        lobby.find(self.lesson.as_ref()?).filter(|it| it.look(is_own))
    }
}

/// What got a visit into a class. It is tried again at each use, so a key that is replaced stops
/// working at once. Part of the records' format.
#[derive(Clone, Serialize, Deserialize)]
pub struct Teaching {
    pub code: String,
    /// The claimed name that made it needs none.
    key: Option<TokenDigest>,
}

impl Teaching {
    pub fn class(&self, visit: &Visit) -> Result<Option<Class>, Refusal> {
        let is_hers = |it: &Class| {
            self.key == Some(it.key) || it.owner.is_some() && it.owner == visit.player()
        };
        Ok(visit.records()?.class(&self.code, visit.now.unix_seconds)?.filter(is_hers))
    }
}

#[derive(Serialize, TS)]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum ClassMessage<'a> {
    ClassKey { code: &'a str, key: String, title: &'a str, text: String },
    Classes { classes: Vec<owning::OwnClass> },
    Slips { slips: Vec<roster::NewSlip>, skipped: Option<Vec<&'a str>>, text: String },
    ClassReport(&'a report::Report),
    PupilReport(&'a pupil_report::PupilReport),
    Pupil { class: i64, title: &'a str, name: &'a str, slip: String, more: usize },
    LessonBegun { name: &'a str, text: String },
    WrongSlip { slip: String },
    Door { code: &'a str, class: Option<i64> },
}

/// Pupils see it, and a spreadsheet must not take it for a formula.
fn check_title(visit: &Visit, typed: &str) -> Result<String, Refusal> {
    let title = text::without_towers(&text::single_spaced(text::unquote(typed.trim())));
    if !title.starts_with(char::is_alphanumeric) || title.chars().count() > limits::TITLE_LETTERS {
        return Err(refusal!(
            "A title starts with a letter or a digit, and has up to {most} characters.",
            most = limits::TITLE_LETTERS
        ));
    }
    let servers = &visit.solver().dictionary;
    match safety::obscenity_in(&title, visit.language(), servers).filter(|_| servers.is_filtered())
    {
        Some(word) => Err(refusal!("Please choose a title without {word}.", word = quoted(&word))),
        None => Ok(title),
    }
}
