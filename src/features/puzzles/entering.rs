//! The ways into a puzzle: its code and a name, or the ticket of an attempt.

use super::stored::{Entering, Entrant, PuzzleRow, Unplaced};
use super::taking::{attempt_gone, puzzle_closed};
use super::{Contents, Place, PuzzleMessage, Taking};
use crate::base::{Token, name};
use crate::features::names::{self, NameFor};
use crate::say::{Cause, Done, Refusal};
use crate::store::{AttemptRow, EntrantId, Error, KEYED_ROW_BYTES};
use crate::visit::connection::NoPlace;
use crate::visit::{Visit, wrong_code};
use sha2::{Digest, Sha256};

/// Someone who is about to begin a puzzle, or to go on with it.
pub struct Arrival {
    pub taking: Taking,
    pub attempts: Vec<AttemptRow>,
    name: String,
    /// Only for a new attempt.
    ticket: Option<Token>,
}

/// `ticket` is the last that this browser had there. It counts only with its own name, so that the
/// next child at a shared tablet starts as themselves. `entered` are this visit's own attempts.
pub fn enter(
    visit: &Visit,
    entered: &[EntrantId],
    code: &str,
    ticket: Option<&Token>,
) -> Result<Arrival, Refusal> {
    let (puzzle, entrants) = find(visit, code, None)?.ok_or_else(wrong_code)?;
    let is_invented = !visit.visitor.is_name_chosen();
    let is_own = |it: &&Entrant| {
        let is_known =
            entered.contains(&it.id) || ticket.is_some_and(|own| own.digest() == it.ticket);
        it.player.is_some() && it.player == visit.player()
            || is_known && name::is_same(&it.name, &visit.name())
    };
    if let Some(own) = entrants.iter().find(is_own) {
        return take_up(visit, code, &puzzle, own.id, &own.name);
    } else if puzzle.is_closed {
        return Err(puzzle_closed());
    }
    let is_taken = |name: &str| entrants.iter().any(|it| name::is_same(&it.name, name));
    while is_invented && is_taken(&visit.name()) {
        names::invent(&visit.services, &visit.visitor);
    }
    let (name, ticket) = (visit.name(), Token::ticket());
    let entered = if is_taken(&name) {
        Err(Error::NameTaken.into())
    } else {
        add_entrant(visit, code, &ticket)
    };
    if let Err(Refusal { cause: Cause::NameTaken, .. }) = entered {
        let why = refusal!(
            "Someone called {name} has begun this puzzle already.",
            tip = "If that was you, type your /rejoin line.",
            name
        );
        let why = why.because(Cause::NameTaken);
        return Err(names::offer_another(visit, why, &name, is_taken, NameFor::Room(code)));
    }
    Ok(Arrival { ticket: Some(ticket), ..take_up(visit, code, &puzzle, entered?, &name)? })
}

pub fn rejoin(visit: &Visit, code: &str, ticket: &Token) -> Result<Arrival, Refusal> {
    let (puzzle, entrants) = find(visit, code, Some(ticket))?.ok_or_else(attempt_gone)?;
    let own = entrants.iter().find(|it| it.ticket == ticket.digest()).ok_or_else(attempt_gone)?;
    if visit.player().is_none() {
        // The attempt keeps its name, also if someone has claimed that since.
        let _ = names::take(visit, &own.name);
    }
    take_up(visit, code, &puzzle, own.id, &own.name)
}

fn find(visit: &Visit, code: &str, ticket: Option<&Token>) -> Result<Option<Found>, Refusal> {
    if visit.services.is_draining() {
        return Err(NoPlace::Draining.explain().into());
    }
    let records = visit.services.puzzles()?;
    let find =
        || Ok(records.puzzle(code, visit.now.unix_seconds)?.zip(Some(records.entrants(code)?)));
    let is_right = |(_, entrants): &Found| {
        ticket.is_none_or(|own| entrants.iter().any(|it| it.ticket == own.digest()))
    };
    visit.try_code(code, ticket, find, is_right)
}

fn take_up(
    visit: &Visit,
    code: &str,
    puzzle: &PuzzleRow,
    entrant: EntrantId,
    name: &str,
) -> Result<Arrival, Refusal> {
    let is_name_invented = !visit.visitor.is_name_chosen() && name == visit.name();
    let (contents, place) =
        (Contents::parse(&puzzle.contents)?, Place::start(entrant, is_name_invented));
    if !puzzle.is_closed {
        visit.services.registry.seize_attempt(&visit.visitor, entrant);
    }
    let (taking, attempts) = Taking::load(visit.records()?, code, contents, place)?;
    if puzzle.is_closed && !taking.is_finished() {
        return Err(puzzle_closed());
    }
    Ok(Arrival { taking, attempts, name: name.to_owned(), ticket: None })
}

impl Arrival {
    pub fn greet(&self, visit: &Visit) {
        let Self { taking: Taking { code, contents, place, .. }, name, ticket, .. } = self;
        let greeting = match &contents.rival {
            _ if ticket.is_none() => sentence!("Here is your puzzle again, {name}.", name),
            Some(it) => {
                sentence!("{friend} challenges you to find a word, {name}!", friend = it.name, name)
            }
            None => sentence!(
                "Hello, {name}! This puzzle has {n} word."
                    | "Hello, {name}! This puzzle has {n} words.",
                n = contents.list.entries.len(),
                name
            ),
        };
        let naming =
            sentence!("So that whoever set it knows who you are, type /name and your name.");
        visit.say(greeting.then(place.is_name_invented.then(|| naming.only_in_terminal())));
        if let Some(ticket) = ticket {
            show_puzzle_ticket(visit, code, name, ticket);
        }
    }
}

/// Only a hash of the ticket is kept, so whoever asks to see it gets a new one.
pub fn renew_ticket(visit: &Visit, taking: Option<&Taking>) -> Done {
    visit.services.require_rooms()?;
    let taking = taking.ok_or_else(|| {
        refusal!("Type your ticket after it. In a room, /rejoin alone shows it again.")
    })?;
    let ticket = Token::ticket();
    match visit.records()?.replace_ticket(taking.place.entrant, &ticket) {
        Err(Error::NoSuchPlayer) => return Err(attempt_gone()),
        replaced => replaced?,
    }
    show_puzzle_ticket(visit, &taking.code, &visit.name(), &ticket);
    Ok(())
}

/// After `/name` or `/claim`. An attempt under an invented name, or the name that is claimed, goes
/// along. Any other new name is the next player's. Answers whether they may go on with it.
pub fn follow_new_name(visit: &Visit, place: &mut Place, old: &str) -> bool {
    let is_theirs = place.is_name_invented || name::is_same(old, &visit.name());
    if let Some(records) = visit.services.records.as_ref().filter(|_| is_theirs) {
        match records.rename_entrant(place.entrant, &visit.name(), visit.player()) {
            Ok(_) => place.is_name_invented = false,
            Err(_) => say!(
                visit,
                "This puzzle can't take that name, so in it you are still {name}.",
                name = old
            ),
        }
    }
    is_theirs
}

type Found = (PuzzleRow, Vec<Entrant>);

fn add_entrant(visit: &Visit, code: &str, ticket: &Token) -> Result<EntrantId, Refusal> {
    let (records, payer, address) = (visit.services.puzzles()?, visit.payer(), visit.address());
    records.shares.entries.check(payer)?;
    records.shares.puzzle_bytes.check(payer)?;
    let hash = Sha256::digest(format!("{code} {}", address.range()));
    let origin = u16::from_le_bytes([hash[0], hash[1]]) >> 4;
    let who =
        Entering { name: visit.name(), ticket: ticket.digest(), player: visit.player(), origin };
    let entrant = records.enter_puzzle(code, who)?.map_err(|why| match why {
        Unplaced::PuzzleFull => refusal!("Sorry, that puzzle is full.").by_limit("puzzle-players"),
        Unplaced::AddressFull => Error::AddressShareUsed("puzzle-players-per-address").into(),
    })?;
    records.shares.entries.charge(payer, 1);
    records.shares.puzzle_bytes.charge(payer, KEYED_ROW_BYTES);
    Ok(entrant)
}

fn show_puzzle_ticket(visit: &Visit, code: &str, name: &str, ticket: &Token) {
    visit.show_key(|page| {
        say!(
            page,
            "Keep this to yourself. To go on later, type: /rejoin {code}-{ticket}",
            code,
            ticket
        );
        page.json(|_| PuzzleMessage::PuzzleTicket { code, name, ticket: ticket.to_string() });
    });
}
