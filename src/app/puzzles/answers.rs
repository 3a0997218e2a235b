//! How everyone did at a puzzle, and which words were hard.

use super::Contents;
use crate::app::api::{Answered, Answers, HardWord};
use crate::base::limits;
use crate::records::{self, AttemptRow, Records};
use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

impl From<&AttemptRow> for Answered {
    fn from(row: &AttemptRow) -> Self {
        let tries = row.moves.guesses.split_whitespace().map(str::to_owned).collect();
        Self {
            guesses: row.guesses,
            hints: row.moves.hints,
            found: row.won,
            finished: row.finished,
            tries,
        }
    }
}

pub fn gather(
    records: &Records,
    code: &str,
    contents: Contents,
    is_closed: bool,
) -> records::Result<Answers> {
    let Contents { list, level, .. } = contents;
    let mut players = Vec::new();
    for entrant in records.entrants(code)? {
        let attempts = records.attempts_of(entrant.id, list.entries.len())?;
        let answers = Vec::from_iter(attempts.iter().map(Answered::from));
        players.push((entrant.name, answers));
    }
    let of_word = |((word, _), at): (&(String, String), usize)| {
        hard_word(word, players.iter().map(|(_, answers)| &answers[at]))
    };
    let mut hardest =
        Vec::from_iter(list.entries.iter().zip(0..).map(of_word).filter(|it| it.players > 0));
    let shares = |it: &HardWord| [it.missed, it.guesses].map(|count| 1000 * count / it.players);
    hardest.sort_by_key(|it| Reverse(shares(it)));
    let (code, entries, shows_notes) = (code.to_owned(), list.entries, list.shows_notes);
    Ok(Answers { code, is_closed, level, entries, shows_notes, players, hardest })
}

fn hard_word<'a>(word: &str, answers: impl Iterator<Item = &'a Answered>) -> HardWord {
    let mut hard =
        HardWord { word: word.to_owned(), players: 0, missed: 0, guesses: 0, wrong: Vec::new() };
    let mut wrong: BTreeMap<&String, usize> = BTreeMap::new();
    for answer in answers.filter(|it| it.finished) {
        hard.players += 1;
        hard.missed += usize::from(!answer.found);
        hard.guesses += answer.guesses;
        for tried in BTreeSet::from_iter(answer.tries.iter().rev().skip(usize::from(answer.found)))
        {
            *wrong.entry(tried).or_default() += 1;
        }
    }
    // Of those that are equally common, a near miss is likelier to be a misspelling than a probe.
    let mut wrong = Vec::from_iter(wrong);
    wrong.sort_by_cached_key(|(tried, players)| {
        (Reverse(*players), strsim::osa_distance(tried, word))
    });
    hard.wrong = wrong
        .into_iter()
        .take(limits::WRONG_SPELLINGS)
        .map(|(it, players)| (it.clone(), players))
        .collect();
    hard
}
