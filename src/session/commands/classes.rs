//! Reads the arguments of a class's slash commands.

use super::Command;
use super::slash::{name, one_as_another};
use crate::base::{Day, token};
use crate::features::classes::roster::PupilChange;
use crate::say::{Line, Refusal, quoted};

/// Its first word in lower case, and the rest.
fn verb(typed: &str) -> (String, &str) {
    let (first, rest) = typed.split_once(' ').unwrap_or((typed, ""));
    (first.to_lowercase(), rest.trim())
}

pub fn class(typed: &str) -> Result<Command, Refusal> {
    let (first, rest) = verb(typed);
    Ok(match first.as_str() {
        "" => Command::Classes,
        "new" => Command::NewClass { title: rest.into() },
        "rename" => Command::RenameClass { title: rest.into() },
        "leave" | "off" => Command::LeaveClass,
        "newkey" => Command::NewClassKey,
        "erase" => Command::EraseClass { code: rest.into() },
        "report" if rest.eq_ignore_ascii_case("csv") => Command::ClassFile { xlsx: None },
        "report" => match rest.rsplit_once(' ').filter(|(_, last)| Day::parse(last).is_some()) {
            Some((pupil, date)) => Command::ClassReport { name: name(pupil), date: name(date) },
            None => Command::ClassReport { name: name(rest), date: None },
        },
        _ => match token::split_code(typed) {
            (code, key) if token::is_code(&code) => {
                Command::EnterClass { code: Line(code), key: name(key.symbols()) }
            }
            _ => {
                return Err(refusal!(
                    "I don't know {typed}. Try /class new Year 4, or see /help class.",
                    typed = quoted(&first)
                ));
            }
        },
    })
}

pub fn pupils(typed: &str) -> Result<Command, Refusal> {
    const SEPARATORS: [char; 2] = [',', ';'];
    let (first, rest) = verb(typed);
    let change = match first.as_str() {
        "" => return Ok(Command::Pupils),
        "slips" if rest.is_empty() => return Ok(Command::NewSlips),
        "rename" => PupilChange::Rename,
        "remove" | "erase" => PupilChange::Remove,
        "easy" => PupilChange::Easy,
        "normal" => PupilChange::Normal,
        "slip" => PupilChange::Slip,
        // Two words are one child's names.
        _ if rest.contains(' ') && !typed.contains(SEPARATORS) => {
            return Err(refusal!(
                "Put commas between the pupils, like this: /pupils Mia, Leo, Ana"
            ));
        }
        _ => {
            return Ok(Command::AddPupils {
                names: typed.split(SEPARATORS).map(Line::from).collect(),
            });
        }
    };
    let (name, r#as) = one_as_another(rest);
    Ok(Command::ChangePupil { name, change, r#as })
}

/// With a comma after it, each of these is a word for the list.
pub fn saved_list(typed: &str) -> Option<Command> {
    let (first, title) = verb(typed);
    match first.as_str() {
        "save" => Some(Command::SaveList { title: title.into() }),
        "use" => Some(Command::UseList { title: title.into() }),
        "forget" => Some(Command::ForgetList { title: title.into() }),
        "weak" if title.is_empty() => Some(Command::WeakWords),
        _ => None,
    }
}
