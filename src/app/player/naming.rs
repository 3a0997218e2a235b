//! Gives a visit its name: an invented one, or one that the player chose.

use super::Visit;
use crate::app::presence::Visitor;
use crate::app::safety::moderation;
use crate::app::services::Services;
use crate::base::limits;
use crate::base::name::JOINERS;
use crate::records;
use crate::room::name_looks_taken;
use crate::say::sentence::{Cause, Done, Refusal};

/// Takes a friendly name that nobody on the server has, or has claimed.
pub fn invent(services: &Services, visitor: &Visitor) {
    let names = &visitor.connection().map_or(services.language, |it| it.language()).facts().names;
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
        if is_claimed(services, &name) != Ok(true) && services.visitors.holders_of(&name).is_empty()
        {
            return services.visitors.give_name(visitor, &name, false);
        }
    }
}

/// Invents another for a guest whose invented name is not in the language that they now read.
pub fn follow_language(visit: &Visit) {
    let (name, names) = (visit.name(), &visit.connection.language().facts().names);
    let is_own = visit.player().is_some() || visit.visitor.state.lock().is_name_chosen;
    let mut rests = names.first.split(' ').filter_map(|it| name.strip_prefix(it));
    if !is_own && !rests.any(|rest| names.second.split(' ').any(|it| rest.starts_with(it))) {
        invent(&visit.services, &visit.visitor);
    }
}

fn is_claimed(services: &Services, name: &str) -> records::Result<bool> {
    services.records().map_or(Ok(false), |records| records.is_claimed(name))
}

pub fn name_in_use(name: &str) -> Refusal {
    refusal!("Someone here is already called {name}.", name).because(Cause::NameTaken)
}

/// Takes a name that a ticket has, if it is still free.
pub fn take(visit: &Visit, name: &str) -> Done {
    let name = moderation::check_name(name, &visit.solver().dictionary)?;
    check_unclaimed(visit, &name)?;
    visit.services.visitors.give_name(&visit.visitor, &name, true);
    Ok(())
}

pub fn check_unclaimed(visit: &Visit, name: &str) -> Done {
    match &visit.services.records {
        Some(records) if records.is_claimed(name)? => Err(records::Error::NameTaken.into()),
        Some(records) if records.has_look_alike(name)? => Err(name_looks_taken()),
        _ => Ok(()),
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum NameFor<'a> {
    Guest,
    Claim,
    /// For entering the room or the puzzle that has this code.
    Room(&'a str),
}

/// If `why` is that `name` is taken, adds one that is close to it, and that nothing stands against.
pub fn offer_another(
    visit: &Visit,
    why: Refusal,
    name: &str,
    is_taken: impl Fn(&str) -> bool,
    purpose: NameFor,
) -> Refusal {
    let why = match why.cause {
        Cause::NameInUse => name_in_use(name),
        Cause::NameTaken => why,
        _ => return why,
    };
    let stem = name.trim_end_matches(|c: char| c.is_ascii_digit() || JOINERS.contains(&c));
    let numbers = (2..10).chain(std::iter::repeat_with(|| fastrand::u16(10..1000)).take(10));
    let mut names = numbers.map(|number| number.to_string()).map(|number| {
        String::from_iter(stem.chars().take(limits::NAME_LETTERS - number.len())) + &number
    });
    let is_free = |name: &String| {
        !is_taken(name)
            && check_unclaimed(visit, name).is_ok()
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
