//! What whoever sets a puzzle can do: make it, read its answers, and end it.

use super::Session;
use crate::app::api::{
    Answered, Done, OwnPuzzle, PuzzleAction, PuzzleCommand, PuzzleRefusal, PuzzleUpdate, Refusal,
    Rival,
};
use crate::app::player::Visit;
use crate::app::puzzles::{Contents, answers};
use crate::app::words::own_list::Draft;
use crate::base::token::{self, Token};
use crate::base::{limits, text};
use crate::game::{Level, Rules};
use crate::records::{AttemptRow, Error, KEYED_ROW_BYTES, Need, PuzzleRow};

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
            None => return Err(PuzzleRefusal::NothingToChallenge.into()),
        };
        let list = Draft::default().with(vec![word.into()], &self.visit.solver().dictionary);
        let round =
            last.map(|it| Answered { tries: Vec::new(), ..(&AttemptRow::of(it, true, 0)).into() });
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
        return Err(
            if is_challenge { PuzzleRefusal::NotOneWord } else { PuzzleRefusal::NoWords }.into()
        );
    } else if words > limits::PUZZLE_WORDS {
        return Err(PuzzleRefusal::TooManyWords.into());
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
    let owner = visit.player().ok_or(Refusal::NotLoggedIn)?;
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
        return Err(PuzzleRefusal::WrongKey.into());
    };
    let gather =
        || answers::gather(records, code, Contents::parse(&puzzle.contents)?, puzzle.is_closed);
    visit.show(match action {
        PuzzleAction::Answers => PuzzleUpdate::Answers(Box::new(gather()?)),
        PuzzleAction::Csv => PuzzleUpdate::Csv(Box::new(gather()?)),
        PuzzleAction::Close(is_closed) => {
            records.close_puzzle(code, is_closed).map(|_| PuzzleUpdate::Closed(is_closed))?
        }
        PuzzleAction::Remove(name) if records.remove_entrant(code, &name)? => {
            PuzzleUpdate::Removed(name)
        }
        PuzzleAction::Remove(name) => return Err(PuzzleRefusal::NobodyEntered(name).into()),
        PuzzleAction::Erase => records.erase_puzzle(code).map(|_| PuzzleUpdate::Erased)?,
    });
    Ok(())
}
