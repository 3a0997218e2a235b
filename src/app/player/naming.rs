//! Gives a visit its name: an invented one, or one that the player chose.

use super::{Seating, Visit};
use crate::app::presence::Visitor;
use crate::app::rooms::{By, LiveRoom, SharedRoom};
use crate::app::safety::moderation;
use crate::app::{App, Lobby};
use crate::base::clock::Now;
use crate::base::limits;
use crate::base::name::{self, JOINERS};
use crate::records;
use crate::room::name_looks_taken;
use crate::say::page::Page;
use crate::say::sentence::{Cause, Done, Refusal};
use std::sync::Arc;

/// Takes a friendly name that nobody on the server has, or has claimed.
pub fn invent(app: &App, visitor: &Visitor) {
    let names = &visitor.connection().map_or(app.language, |it| it.language()).facts().names;
    // With no `Vec`, whose freed blocks would go on costing an idle player.
    let pick = |list: &'static str| {
        list.split(' ').nth(fastrand::usize(..list.split(' ').count())).unwrap_or(list)
    };
    for tries in 1.. {
        let number = match tries {
            ..=2 => String::new(),
            3..=4 => fastrand::u8(2..10).to_string(),
            _ => fastrand::u16(100..10_000).to_string(),
        };
        let name = [pick(&names.first), pick(&names.second), &number].concat();
        if is_claimed(app, &name) != Ok(true) && app.visitors.holders_of(&name).is_empty() {
            return app.visitors.give_name(visitor, &name, false);
        }
    }
}

/// Invents another for a guest whose invented name is not in the language that they now read.
pub fn follow_language(visit: &Visit) {
    let (name, names) = (visit.name(), &visit.connection.language().facts().names);
    let is_own = visit.player().is_some() || visit.visitor.state.lock().is_name_chosen;
    let mut rests = names.first.split(' ').filter_map(|it| name.strip_prefix(it));
    if !is_own && !rests.any(|rest| names.second.split(' ').any(|it| rest.starts_with(it))) {
        invent(&visit.app, &visit.visitor);
    }
}

/// Forces an invented name on someone, also in their room. `why` gets the old name and the new.
pub fn replace(app: &App, visitor: &Visitor, now: Now, why: fn(&mut Page, &str, &str)) {
    let old = visitor.name();
    invent(app, visitor);
    visitor.show(|page| why(page, &old, &visitor.name()));
    let Some(shared) = app.room_of(visitor) else { return };
    shared.change(By::Server, now, |live| {
        let own = live.seats.iter().find(|(_, it)| it.visitor.id == visitor.id && !it.is_projector);
        own.map(|(member, _)| live.room.rename(*member, &visitor.name()))
    });
}

/// Checks a name, and takes it if it is free, also in the player's room.
pub fn choose(visit: &Visit, seating: Option<&Seating>, typed: &str, purpose: NameFor) -> Done {
    let name = moderation::check_name(typed, &visit.solver().dictionary)?;
    let in_room = |it: &Seating| it.act(visit, |live, me| live.room.check_new_name(me, &name));
    if let Err(why) = check(visit, &name, &purpose).and_then(|()| seating.map_or(Ok(()), in_room)) {
        return Err(offer_another(visit, why, &name, seating.map(|it| &it.shared), purpose));
    }
    if let Some(seating) = seating {
        if !visit.may_chat() {
            return Err(refusal!("Please wait a moment before you change your name again.")
                .by_limit("chat-rate"));
        }
        seating.act(visit, |live, me| live.room.rename(me, &name))?;
    }
    visit.app.visitors.give_name(&visit.visitor, &name, true);
    Ok(())
}

/// What stands against a name outside any room.
fn check(visit: &Visit, name: &str, purpose: &NameFor) -> Done {
    if is_claimed(&visit.app, name)? {
        Err(records::Error::NameTaken.into())
    } else if visit.app.records().map_or(Ok(false), |records| records.has_look_alike(name))? {
        Err(name_looks_taken())
    } else if *purpose == NameFor::Claim && is_anothers(visit, name) {
        Err(name_in_use(name))
    } else {
        Ok(())
    }
}

/// A claim must not take a classmate's name in the middle of a round, or a teacher's in her break.
fn is_anothers(visit: &Visit, name: &str) -> bool {
    let is_other = |it: &Arc<Visitor>| it.id != visit.visitor.id && it.connection().is_some();
    let awaits_her = |LiveRoom { room, .. }: &LiveRoom| {
        room.waiting_since()
            .and(room.teacher())
            .is_some_and(|id| name::is_same(room.name(id), name))
    };
    visit.app.visitors.holders_of(name).iter().any(is_other)
        || visit.app.lobby.iter().flat_map(Lobby::all).any(|it| it.look(awaits_her))
}

/// Adds a free name that is close, if `why` is that `name` is taken.
pub fn offer_another(
    visit: &Visit,
    why: Refusal,
    name: &str,
    room: Option<&SharedRoom>,
    purpose: NameFor,
) -> Refusal {
    let why = match why.cause {
        Cause::NameInUse => name_in_use(name),
        Cause::NameTaken => why,
        _ => return why,
    };
    let is_taken =
        |name: &str| room.is_some_and(|it| !it.look(|live| live.room.welcomes_name(name)));
    offer_unless(visit, why, name, is_taken, purpose)
}

/// Adds a name that is close to `name`, and that nothing stands against.
pub fn offer_unless(
    visit: &Visit,
    why: Refusal,
    name: &str,
    is_taken: impl Fn(&str) -> bool,
    purpose: NameFor,
) -> Refusal {
    let stem = name.trim_end_matches(|c: char| c.is_ascii_digit() || JOINERS.contains(&c));
    let numbers = (2..10).chain(std::iter::repeat_with(|| fastrand::u16(10..1000)).take(10));
    let mut names = numbers.map(|number| number.to_string()).map(|number| {
        String::from_iter(stem.chars().take(limits::NAME_LETTERS - number.len())) + &number
    });
    let is_free = |name: &String| {
        !is_taken(name)
            && check(visit, name, &purpose).is_ok()
            && moderation::check_name(name, &visit.solver().dictionary).is_ok()
    };
    let Some(free) = names.find(is_free).filter(|_| visit.player().is_none()) else { return why };
    let how = match purpose {
        NameFor::Guest => sentence!("Type: {command}", command = format!("/name {free}")),
        NameFor::Claim => sentence!("Type: {command}", command = format!("/claim {free}")),
        NameFor::Room(code) => sentence!("Type /name {free} and then: /join {code}", free, code),
    };
    let offer = sentence!("The name {free} is free.", free).tip(how);
    Refusal::from(why.why.then(offer)).because(Cause::FreeName(free))
}

fn is_claimed(app: &App, name: &str) -> records::Result<bool> {
    app.records().map_or(Ok(false), |records| records.is_claimed(name))
}

fn name_in_use(name: &str) -> Refusal {
    refusal!("Someone here is already called {name}.", name).because(Cause::NameTaken)
}

#[derive(PartialEq)]
pub enum NameFor {
    Guest,
    Claim,
    /// For entering the room that has this code.
    Room(String),
}
