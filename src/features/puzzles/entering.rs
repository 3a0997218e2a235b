//! The ways into a puzzle: its code and a name, or the ticket of an attempt.

use super::stored::{Entering, Entrant, PuzzleRow, Unplaced};
use super::taking::{attempt_gone, puzzle_closed};
use super::{Contents, Place, PuzzleMessage, Taking};
use crate::base::{Token, name};
use crate::features::names::{self, NameFor};
use crate::features::practice::misspelt::revision_for;
use crate::room::{Pupil, name_is_given};
use crate::safety;
use crate::say::{Cause, Done, Refusal, Sentence};
use crate::store::{AttemptRow, EntrantId, Error, KEYED_ROW_BYTES};
use crate::visit::connection::NoPlace;
use crate::visit::{Visit, wrong_code};
use sha2::{Digest, Sha256};

/// Someone who is about to begin a puzzle, or to go on with it.
pub struct Arrival {
    pub taking: Taking,
    pub attempts: Vec<AttemptRow>,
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
    if puzzle.homework.is_some() {
        return Err(refusal!(
            "That homework is for a class, so it needs your slip.",
            tip = "Type the /join line that is on it."
        ));
    }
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
        add_entrant(visit, code, &ticket, None)
    };
    if let Err(Refusal { cause: Cause::NameTaken, .. }) = entered {
        let why = has_begun(&name).because(Cause::NameTaken);
        return Err(names::offer_another(visit, why, &name, is_taken, NameFor::Room(code)));
    }
    Ok(Arrival { ticket: Some(ticket), ..take_up(visit, code, &puzzle, entered?, &name)? })
}

/// Their slip is their ticket, so the attempt's own is shown to nobody.
pub fn enter_as_pupil(visit: &Visit, code: &str, pupil: &Pupil) -> Result<Arrival, Refusal> {
    if visit.services.is_draining() {
        return Err(NoPlace::Draining.explain().into());
    }
    let records = visit.services.puzzles()?;
    let puzzle = records.puzzle(code, visit.now.unix_seconds)?.ok_or_else(wrong_code)?;
    let entrant = match records.entrants(code)?.iter().find(|it| it.pupil == Some(pupil.id)) {
        Some(own) => own.id,
        None if puzzle.is_closed => return Err(puzzle_closed()),
        None => add_entrant(visit, code, &Token::key(), Some(pupil))?,
    };
    let mut arrival = take_up(visit, code, &puzzle, entrant, &pupil.name)?;
    let next = arrival.attempts.iter().find(|it| !it.finished);
    if next.is_some_and(|it| it.guesses + it.moves.hints == 0) {
        let revision = revision_for(visit, pupil, &arrival.taking.contents.list)?;
        arrival.taking.revision = revision.map(Box::new);
    }
    Ok(arrival)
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
    Ok(Arrival { taking, attempts, ticket: None })
}

impl Arrival {
    pub fn greet(&self, visit: &Visit) {
        let Self { taking: Taking { code, name, contents, place, .. }, ticket, .. } = self;
        let greeting = match &contents.rival {
            _ if self.taking.is_pupil => Sentence::Nothing,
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
    if taking.is_pupil {
        return Err(taking.way_back().into());
    }
    let ticket = Token::ticket();
    match visit.records()?.replace_ticket(taking.place.entrant, &ticket) {
        Err(Error::NoSuchPlayer) => return Err(attempt_gone()),
        replaced => replaced?,
    }
    show_puzzle_ticket(visit, &taking.code, &taking.name, &ticket);
    Ok(())
}

/// After `/name` or `/claim`. Once a word is done, a new name may be the next player's, who must not
/// get this one's answers. A claim takes along all that was played under an invented name.
pub fn follow_new_name(visit: &Visit, taking: &mut Taking, is_claim: bool) {
    let (old, new, code) = (taking.name.clone(), visit.name(), taking.code.clone());
    let is_same_player = taking.is_asking_for_name() || is_claim && taking.place.is_name_invented;
    if taking.is_pupil {
        visit.say(*name_is_given().why);
    } else if !is_same_player && !name::is_same(&old, &new) {
        let choices = sentence!("To correct that: /fixname {new}", new)
            .then(sentence!("If it is someone else's turn: /join {code}", code));
        visit.say(
            sentence!("In this puzzle you are still {name}.", name = old)
                .then(choices.only_in_terminal()),
        );
    } else if rename(visit, taking, new).is_err() {
        say!(visit, "This puzzle can't take that name, so in it you are still {name}.", name = old);
    }
}

/// The same person goes on under another name. A claimed name itself stays as it is.
pub fn fix_name(visit: &Visit, taking: Option<&mut Taking>, typed: &str) -> Done {
    let taking = taking.ok_or_else(|| {
        refusal!("That corrects your name in a puzzle.", tip = "Elsewhere, use /name.")
    })?;
    if taking.is_pupil {
        return Err(name_is_given());
    }
    let name = safety::check_name(typed, &visit.solver().dictionary)?;
    if visit.player().is_none() || !name::is_same(&name, &visit.name()) {
        names::check_unclaimed(visit, &name)?;
    }
    match rename(visit, taking, name.clone()) {
        Err(Refusal { cause: Cause::NameTaken, .. }) => return Err(has_begun(&name)),
        renamed => renamed?,
    }
    if visit.player().is_none() {
        visit.services.registry.give_name(&visit.visitor, &name, true);
    }
    say!(visit, "Your answers are now under the name {name}.", name);
    Ok(())
}

fn rename(visit: &Visit, taking: &mut Taking, name: String) -> Done {
    if !visit.records()?.rename_entrant(taking.place.entrant, &name, visit.player())? {
        return Err(attempt_gone());
    }
    visit.show(|page| page.json(|_| PuzzleMessage::PuzzleName { code: &taking.code, name: &name }));
    (taking.name, taking.place.is_name_invented) = (name, false);
    Ok(())
}

fn has_begun(name: &str) -> Refusal {
    refusal!(
        "Someone called {name} has begun this puzzle already.",
        tip = "If that was you, type your /rejoin line.",
        name
    )
}

type Found = (PuzzleRow, Vec<Entrant>);

fn add_entrant(
    visit: &Visit,
    code: &str,
    ticket: &Token,
    pupil: Option<&Pupil>,
) -> Result<EntrantId, Refusal> {
    let (records, payer, address) = (visit.services.puzzles()?, visit.payer(), visit.address());
    records.shares.entries.check(payer)?;
    records.shares.puzzle_bytes.check(payer)?;
    let hash = Sha256::digest(format!("{code} {}", address.range()));
    let origin = u16::from_le_bytes([hash[0], hash[1]]) >> 4;
    let (name, player) = pupil.map_or((visit.name(), visit.player()), |it| (it.name.clone(), None));
    let who =
        Entering { name, ticket: ticket.digest(), player, pupil: pupil.map(|it| it.id), origin };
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
