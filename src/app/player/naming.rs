//! Gives a visit its name: an invented one, or one that the player chose.

use super::{Seating, Visit};
use crate::app::App;
use crate::app::api::{Done, Refusal, Update};
use crate::app::presence::Visitor;
use crate::app::rooms::By;
use crate::app::safety::moderation;
use crate::base::clock::Now;
use crate::records;

// Model-chosen. None is over six letters, which leaves room for four digits.
const MOODS: [&str; 24] = [
    "Bold", "Brave", "Bright", "Calm", "Cheery", "Clever", "Cozy", "Daring", "Eager", "Fair",
    "Fluffy", "Gentle", "Glad", "Happy", "Jolly", "Keen", "Kind", "Lively", "Lucky", "Merry",
    "Nimble", "Quick", "Sunny", "Wise",
];
const ANIMALS: [&str; 24] = [
    "Badger", "Bear", "Bison", "Camel", "Deer", "Duck", "Eagle", "Finch", "Fox", "Frog", "Gecko",
    "Heron", "Koala", "Lamb", "Lemur", "Lion", "Llama", "Moose", "Otter", "Owl", "Panda", "Puffin",
    "Robin", "Zebra",
];

/// Takes a friendly name that nobody has, whether they are here, claimed it, or left it on a seat.
pub fn invent(app: &App, visitor: &Visitor) {
    let pick = |names: &[&'static str]| names[fastrand::usize(..names.len())];
    for tries in 1.. {
        let number = match tries {
            ..=2 => String::new(),
            3..=4 => fastrand::u8(2..10).to_string(),
            _ => fastrand::u16(100..10_000).to_string(),
        };
        let name = [pick(&MOODS), pick(&ANIMALS), &number].concat();
        if is_claimed(app, &name) != Ok(true)
            && !app.visitors.is_in_use(&name)
            && app.visitors.take_name(visitor, &name)
        {
            return;
        }
    }
}

/// Forces an invented name on someone, also in their room. `why` gets the old name and the new.
pub fn replace<U: Into<Update>>(
    app: &App,
    visitor: &Visitor,
    now: Now,
    why: fn(String, String) -> U,
) {
    let old = visitor.name();
    invent(app, visitor);
    visitor.tell(why(old, visitor.name()));
    let Some(shared) = app.room_of(visitor) else { return };
    shared.change(By::Server, now, |live| {
        let own = live.seats.iter().find(|(_, it)| it.visitor.id == visitor.id && !it.is_projector);
        own.map(|(member, _)| live.room.rename(*member, &visitor.name()))
    });
}

/// Checks a name, and takes it if it is free, also in the player's room.
pub fn choose(visit: &Visit, seating: Option<&Seating>, typed: &str) -> Done {
    let name =
        moderation::check_name(typed, &visit.solver().dictionary).map_err(Refusal::BadName)?;
    if is_claimed(&visit.app, &name)? {
        return Err(records::Error::NameTaken.into());
    }
    if looks_taken(visit, seating, &name)? {
        return Err(Refusal::NameLooksTaken);
    }
    if let Some(seating) = seating {
        seating.act(visit, |live, me| live.room.check_new_name(me, &name))?;
        if !visit.may_chat() {
            return Err(Refusal::RenamingTooFast);
        }
    }
    let take = || visit.app.visitors.take_name(&visit.visitor, &name);
    let is_taken = match seating {
        Some(seating) => seating.rename_if(visit, &name, take),
        None => take(),
    };
    if is_taken { Ok(()) } else { Err(Refusal::NameInUse(name)) }
}

fn is_claimed(app: &App, name: &str) -> records::Result<bool> {
    app.records().map_or(Ok(false), |records| records.is_claimed(name))
}

fn looks_taken(visit: &Visit, seating: Option<&Seating>, name: &str) -> records::Result<bool> {
    let in_room = |it: &Seating| it.look(visit, |live, me| live.room.has_look_alike(name, me));
    Ok(visit.app.visitors.has_look_alike(visit.visitor.id, name)
        || seating.and_then(in_room) == Some(true)
        || visit.app.records().map_or(Ok(false), |records| records.has_look_alike(name))?)
}
