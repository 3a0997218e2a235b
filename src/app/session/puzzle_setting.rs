//! What whoever sets a puzzle can do: make it, read its answers, and end it.

use super::Session;
use crate::app::api::{
    Answered, OwnPuzzle, Part, PuzzleAction, PuzzleCommand, PuzzleUpdate, Rival,
};
use crate::app::player::{Visit, not_logged_in};
use crate::app::puzzles::Contents;
use crate::app::puzzles::answers::Reader;
use crate::app::words::own_list::Draft;
use crate::base::token::{self, Token};
use crate::base::{limits, text};
use crate::game::{Level, Rules};
use crate::records::{AttemptRow, Error, KEYED_ROW_BYTES, Need, PuzzleRow};
use crate::say::sentence::{Done, Refusal, quoted};
use std::sync::Arc;

impl Session {
    pub(super) fn puzzle(&self, command: PuzzleCommand) -> Done {
        let (visit, servers) = (&self.visit, self.visit.solver());
        let level = self.situation().level;
        visit.app.puzzles()?;
        match command {
            PuzzleCommand::Set(line) if line.is_empty() => {
                let of_room =
                    self.seating.as_ref().map(|it| it.own_list(visit)).transpose()?.flatten();
                set(visit, Draft::of(of_room.as_ref().or(self.solo.deck.list())), level, None)
            }
            PuzzleCommand::Set(line) => {
                set(visit, Draft::default().with_line(&line, &servers.dictionary), level, None)
            }
            PuzzleCommand::SetChecked { entries, shows_notes, level: chosen } => {
                let list =
                    Draft { shows_notes, ..Draft::default() }.with(entries, &servers.dictionary);
                set(visit, list, chosen.unwrap_or(level), None)
            }
            PuzzleCommand::Challenge(typed) => self.challenge(text::unquote(&typed), level),
            PuzzleCommand::ListOwn => list_own(visit),
            PuzzleCommand::Manage { code, key, action } => manage(visit, &code, key, action),
        }
    }

    fn challenge(&self, typed: &str, level: Level) -> Done {
        let last = self.solo.last_round().filter(|it| matches!(it.rules(), Rules::Word(_)));
        let (word, level) = match last {
            _ if !typed.is_empty() => (typed, level),
            Some(round) => (round.secret().reveal().symbols(), round.board().level),
            None => {
                return Err(refusal!(
                    "A challenge needs a word, or a round of your own that you've just finished.",
                    tip = "Try: /challenge tiger"
                ));
            }
        };
        let list = Draft::default().with(vec![word.into()], &self.visit.solver().dictionary);
        let round = last.map(|it| {
            Answered::briefly(&AttemptRow::of(it, true, 0), it.secret().reveal().symbols())
        });
        set(
            &self.visit,
            list,
            level,
            Some(Rival { name: self.visit.name(), round, had_same_word: typed.is_empty() }),
        )
    }
}

fn set(visit: &Visit, mut list: Draft, level: Level, rival: Option<Rival>) -> Done {
    let (records, payer) = (visit.app.puzzles()?, visit.payer());
    let (words, is_challenge) = (list.entries.len(), rival.is_some());
    visit.show(PuzzleUpdate::Skipped(std::mem::take(&mut list.skipped)));
    if words == 0 {
        return Err(if is_challenge {
            refusal!("Please choose one word for your challenge.")
        } else {
            refusal!(
                "A puzzle needs some words.",
                tip = "Type them after it, like this: /puzzle cat dog"
            )
        });
    } else if words > limits::PUZZLE_WORDS {
        return Err(refusal!(
            "A puzzle has up to {most} words. Please make several.",
            most = limits::PUZZLE_WORDS
        )
        .by_limit("puzzle-words"));
    }
    // Challenges are play, and must take nothing from a teacher.
    let (count, bytes, need) = match is_challenge {
        true => (&records.shares.challenges, &records.shares.result_bytes, Need::Solo),
        false => (&records.shares.puzzles, &records.shares.puzzle_bytes, Need::Ordinary),
    };
    count.check(payer).and(bytes.check(payer))?;
    let contents = serde_json::to_string(&Contents { list, level, rival }).expect("it has no maps");
    let key = Token::key();
    loop {
        let code = token::puzzle_code();
        let row = PuzzleRow {
            key: key.digest(),
            owner: visit.player(),
            contents: contents.clone(),
            is_closed: false,
        };
        match records.add_puzzle(&code, row, need, visit.now.unix_seconds) {
            Err(Error::NameTaken) => continue,
            added => added?,
        }
        count.charge(payer, 1);
        bytes.charge(payer, KEYED_ROW_BYTES + contents.len());
        visit.show(PuzzleUpdate::Set {
            code,
            key,
            words,
            is_challenge,
            page: visit.app.web_url.clone(),
        });
        return Ok(());
    }
}

fn list_own(visit: &Visit) -> Done {
    let owner = visit.player().ok_or_else(not_logged_in)?;
    let mut own = Vec::new();
    for it in visit.app.records()?.puzzles(Some(owner), limits::PUZZLES_LISTED)? {
        let words = Contents::parse(&it.contents)?.words();
        own.push(OwnPuzzle { code: it.code, words, players: it.entrants, closed: it.is_closed });
    }
    visit.show(PuzzleUpdate::Own(own));
    Ok(())
}

fn manage(visit: &Visit, code: &str, key: Option<Token>, action: PuzzleAction) -> Done {
    let records = visit.app.records()?;
    let is_hers = |it: &PuzzleRow| match &key {
        Some(key) => key.digest() == it.key,
        None => it.owner.is_some() && it.owner == visit.player(),
    };
    let Some(puzzle) = records.puzzle(code, visit.now.unix_seconds)?.filter(is_hers) else {
        visit.pay_for_wrong_key();
        return Err(wrong_puzzle_key());
    };
    visit.show(match action {
        PuzzleAction::Answers | PuzzleAction::Csv => {
            return show_answers(visit, code, &puzzle, action);
        }
        PuzzleAction::Close(is_closed) if records.close_puzzle(code, is_closed)? => {
            PuzzleUpdate::Closed(is_closed)
        }
        PuzzleAction::Close(_) => return Err(wrong_puzzle_key()),
        PuzzleAction::Remove(name) if records.remove_entrant(code, &name)? => {
            PuzzleUpdate::Removed(name)
        }
        PuzzleAction::Remove(name) => {
            return Err(refusal!("Nobody called {name} has begun it.", name = quoted(&name)));
        }
        PuzzleAction::Erase => records.erase_puzzle(code).map(|_| PuzzleUpdate::Erased)?,
    });
    Ok(())
}

fn show_answers(visit: &Visit, code: &str, puzzle: &PuzzleRow, form: PuzzleAction) -> Done {
    let (contents, entrants) =
        (Contents::parse(&puzzle.contents)?, visit.app.records()?.entrants(code)?);
    let (services, entries) = (visit.app.services.clone(), &contents.list.entries);
    let reader = Reader::new(services, visit.connection.address(), entries.clone(), entrants);
    let send = |update: PuzzleUpdate| {
        visit.show(update);
        visit.subscriber.flush()
    };
    if let PuzzleAction::Csv = form {
        return reader.in_parts(|part| send(PuzzleUpdate::Csv(entries.clone(), part)));
    }
    let is_in_full = visit.subscriber.draws();
    let summary = Arc::new(reader.summary(code, contents, puzzle.is_closed, is_in_full)?);
    if is_in_full {
        return reader.in_parts(|part| send(PuzzleUpdate::Answers(summary.clone(), part)));
    }
    visit.show(PuzzleUpdate::Answers(
        summary,
        Part { players: Vec::new(), is_first: true, is_last: true },
    ));
    Ok(())
}

pub fn wrong_puzzle_key() -> Refusal {
    refusal!("That code and key don't match. Please check both.")
}
