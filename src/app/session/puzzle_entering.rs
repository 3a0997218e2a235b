//! The ways into a puzzle: its code and a name, or the ticket of an attempt.

use super::Session;
use super::entering::Newcomer;
use crate::app::App;
use crate::app::player::Visit;
use crate::app::player::naming::{self, NameFor};
use crate::app::puzzles::Contents;
use crate::app::rooms::wrong_code;
use crate::app::services::draining;
use crate::app::solo::{Place, Taking, attempt_gone, puzzle_closed};
use crate::base::token::Token;
use crate::base::{limits, name};
use crate::records::{Entering, Entrant, EntrantId, Error, KEYED_ROW_BYTES, PuzzleRow, Unplaced};
use crate::say::sentence::{Cause, Done, Refusal};
use crate::web::puzzle::PuzzleMessage;
use sha2::{Digest, Sha256};

type Found = (PuzzleRow, Vec<Entrant>);

impl Session {
    /// `ticket` is the last that this browser had there. It counts only with its own name, so that
    /// the next child at a shared tablet starts as themselves.
    pub(super) fn enter_puzzle(&mut self, code: &str, ticket: Option<&Token>) -> Done {
        let (puzzle, entrants) = self.find_puzzle(code, None)?.ok_or_else(wrong_code)?;
        let Self { visit, solo, .. } = &*self;
        let is_invented = !visit.visitor.state.lock().is_name_chosen;
        let is_own = |it: &Entrant| {
            let is_known = solo.entered.contains(&it.id)
                || ticket.is_some_and(|own| own.digest() == it.ticket);
            it.player.is_some() && it.player == visit.player()
                || is_known && name::is_same(&it.name, &visit.name())
        };
        if let Some(own) = entrants.iter().find(|it| is_own(it)) {
            return self.take_up(code, puzzle, own.id, &own.name, None);
        } else if puzzle.is_closed {
            return Err(puzzle_closed());
        }
        let is_taken = |name: &str| entrants.iter().any(|it| name::is_same(&it.name, name));
        while is_invented && is_taken(&visit.name()) {
            naming::invent(&visit.app, &visit.visitor);
        }
        let (name, ticket) = (visit.name(), Token::ticket());
        let entered = if is_taken(&name) {
            Err(Error::NameTaken.into())
        } else {
            add_entrant(visit, code, &ticket)
        };
        let entrant = entered.map_err(|why| match why.cause {
            Cause::NameTaken => {
                let why = refusal!(
                    "Someone called {name} has begun this puzzle already.",
                    tip = "If that was you, type your /rejoin line.",
                    name
                );
                naming::offer_unless(visit, why, &name, is_taken, NameFor::Room(code.to_owned()))
            }
            _ => why,
        })?;
        self.take_up(code, puzzle, entrant, &name, Some(ticket))
    }

    pub(super) fn rejoin_puzzle(&mut self, code: &str, ticket: &Token) -> Done {
        let (puzzle, entrants) = self.find_puzzle(code, Some(ticket))?.ok_or_else(attempt_gone)?;
        let own =
            entrants.iter().find(|it| it.ticket == ticket.digest()).ok_or_else(attempt_gone)?;
        if self.visit.player().is_none() {
            // The attempt keeps its name, also if someone has claimed that since.
            let _ = naming::choose(&self.visit, None, &own.name, NameFor::Guest);
        }
        self.take_up(code, puzzle, own.id, &own.name, None)
    }

    fn find_puzzle(
        &mut self,
        code: &str,
        ticket: Option<&Token>,
    ) -> Result<Option<Found>, Refusal> {
        let now = self.visit.now.unix_seconds;
        if self.visit.app.services.is_draining() {
            return Err(draining());
        }
        let find = |app: &App| {
            let records = app.puzzles()?;
            Ok(records.puzzle(code, now)?.zip(Some(records.entrants(code)?)))
        };
        let is_right = |(_, entrants): &Found| {
            ticket.is_none_or(|own| entrants.iter().any(|it| it.ticket == own.digest()))
        };
        Newcomer { visit: &mut self.visit, solo: &mut self.solo }
            .try_code(code, ticket, find, is_right)
    }

    /// There is a `ticket` only for a new attempt.
    fn take_up(
        &mut self,
        code: &str,
        puzzle: PuzzleRow,
        entrant: EntrantId,
        name: &str,
        ticket: Option<Token>,
    ) -> Done {
        let Self { visit, account, solo, .. } = self;
        let is_name_invented = !visit.visitor.state.lock().is_name_chosen && name == visit.name();
        let (contents, place) =
            (Contents::parse(&puzzle.contents)?, Place::start(entrant, is_name_invented));
        let (words, challenger) =
            (contents.list.entries.len(), contents.rival.as_ref().map(|it| it.name.clone()));
        if !puzzle.is_closed {
            visit.app.visitors.seize_attempt(&visit.visitor, entrant);
        }
        let loaded = Taking::load(visit.app.records()?, code, contents, place)?;
        if puzzle.is_closed && !loaded.0.is_finished() {
            return Err(puzzle_closed());
        }
        solo.entered.retain(|it| *it != entrant);
        solo.entered.truncate(limits::PUZZLES_REMEMBERED - 1);
        solo.entered.insert(0, entrant);
        solo.take_puzzle(visit, account, loaded, || {
            let greeting = match challenger {
                _ if ticket.is_none() => sentence!("Here is your puzzle again, {name}.", name),
                Some(friend) => {
                    sentence!("{friend} challenges you to find a word, {name}!", friend, name)
                }
                None => sentence!(
                    "Hello, {name}! This puzzle has {n} word."
                        | "Hello, {name}! This puzzle has {n} words.",
                    n = words,
                    name
                ),
            };
            let naming =
                sentence!("So that whoever set it knows who you are, type /name and your name.");
            visit.say(greeting.then(is_name_invented.then(|| naming.only_in_terminal())));
            if let Some(ticket) = ticket {
                show_puzzle_ticket(visit, code, name, &ticket);
            }
        });
        Ok(())
    }

    /// Only a hash of the ticket is kept, so whoever asks to see it gets a new one.
    pub(super) fn renew_puzzle_ticket(&self) -> Done {
        let (taking, ticket) = (
            self.solo.taking().ok_or_else(|| {
                refusal!("Type your ticket after it. In a room, /rejoin alone shows it again.")
            })?,
            Token::ticket(),
        );
        match self.visit.app.records()?.replace_ticket(taking.place.entrant, &ticket) {
            Err(Error::NoSuchPlayer) => return Err(attempt_gone()),
            replaced => replaced?,
        }
        show_puzzle_ticket(&self.visit, &taking.code, &self.visit.name(), &ticket);
        Ok(())
    }

    /// After `/name` or `/claim`. An attempt under an invented name, or the name that is claimed,
    /// goes along. Any other new name is the next player's, who must not go on with it.
    pub(super) fn follow_new_name(&mut self, old: &str) {
        let Self { visit, account, solo, .. } = self;
        let (Some(Taking { place, .. }), Ok(records)) = (solo.taking_mut(), visit.app.records())
        else {
            return;
        };
        let is_theirs = place.is_name_invented || name::is_same(old, &visit.name());
        match is_theirs
            .then(|| records.rename_entrant(place.entrant, &visit.name(), visit.player()))
        {
            Some(Ok(_)) => place.is_name_invented = false,
            Some(Err(_)) => say!(
                visit,
                "This puzzle can't take that name, so in it you are still {name}.",
                name = old
            ),
            None => solo.play(visit, account, solo.game),
        }
    }
}

fn add_entrant(visit: &Visit, code: &str, ticket: &Token) -> Result<EntrantId, Refusal> {
    let (records, payer, address) =
        (visit.app.puzzles()?, visit.payer(), visit.connection.address());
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
