//! How everyone did at a puzzle, and which words were hard.
//!
//! A puzzle can hold far more than fits in memory. So it is read a word or a few players at a time,
//! each as a job that takes its turn with the workers.

use super::stored::Entrant;
use super::{Answered, Counts, HardWord, Part};
use crate::base::{Address, Language, limits};
use crate::say::spreadsheet::{Rows, Spreadsheet};
use crate::say::{Done, Message, Refusal};
use crate::store::{self, AttemptRow, Occasion, Records};
use crate::visit::{Lane, Services, Visit, no_records};
use crate::words::Listed;
use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};
use std::sync::Arc;

impl Answered {
    /// With no tries.
    pub fn briefly(row: &AttemptRow, word: &str) -> Self {
        Self {
            guesses: row.guesses,
            hints: row.moves.hints,
            found: row.won,
            spelled_out: row.was_spelled_out(word.chars().count()),
            finished: row.finished,
            tries: Vec::new(),
        }
    }
}

pub struct Summary {
    pub players: Vec<(String, Counts)>,
    /// How many of them have erased their names.
    pub erased: usize,
    /// The words that someone did not know, hardest first.
    pub hardest: Vec<HardWord>,
}

pub struct Reader {
    services: Arc<Services>,
    asker: Address,
    puzzle: Arc<Entered>,
}

struct Entered {
    entries: Vec<Listed>,
    entrants: Vec<Entrant>,
}

impl Reader {
    pub fn new(
        services: Arc<Services>,
        asker: Address,
        entries: Vec<Listed>,
        entrants: Vec<Entrant>,
    ) -> Self {
        Self { services, asker, puzzle: Arc::new(Entered { entries, entrants }) }
    }

    /// Counting wrong tries is most of the work, and only a page shows them.
    pub fn summary(&self, with_tries: bool) -> Result<Summary, Refusal> {
        let Entered { entries, entrants } = &*self.puzzle;
        let mut players =
            Vec::from_iter(entrants.iter().map(|it| (it.name.clone(), Counts::default())));
        let mut hardest = Vec::new();
        for at in 0..entries.len() {
            let (answers, word) =
                self.read(move |records, puzzle| puzzle.word(records, at, with_tries))?;
            for ((_, counts), answer) in players.iter_mut().zip(&answers) {
                *counts = counts.and(answer);
            }
            hardest.extend((word.missed > 0).then_some(word));
        }
        let shares = |it: &HardWord| [it.missed, it.guesses].map(|count| 1000 * count / it.players);
        hardest.sort_by_key(|it| Reverse(shares(it)));
        let erased = entrants.iter().filter(|it| it.is_erased()).count();
        Ok(Summary { players, erased, hardest })
    }

    /// It stops if the reader has gone. There is a last part even after a failure.
    pub fn in_parts(&self, visit: &Visit, send: impl Fn(&Part)) -> Done {
        let mut sent = 0;
        loop {
            let (players, outcome) =
                match self.read(move |records, puzzle| puzzle.players(records, sent)) {
                    Ok(players) => (players, Ok(())),
                    Err(why) => (Vec::new(), Err(why)),
                };
            let is_first = sent == 0;
            sent += players.len();
            let is_last = outcome.is_err() || sent == self.puzzle.entrants.len();
            send(&Part { players, is_first, is_last });
            if !visit.connection.link().is_some_and(|it| it.flush()) || is_last {
                return outcome;
            }
        }
    }

    /// `None` if it would be too large. It is one job, so that only the workers ever hold one.
    pub fn workbook(
        &self,
        language: Language,
        add_rows: fn(&mut Rows, &[Listed], &Part),
    ) -> Result<Option<Message<'static>>, Refusal> {
        let build = move |records: &Records, puzzle: &Entered| {
            let (mut sheet, mut added) = (Spreadsheet::new(language), 0);
            while !sheet.is_too_large() {
                let (players, is_first) = (puzzle.players(records, added)?, added == 0);
                added += players.len();
                let is_last = added == puzzle.entrants.len();
                add_rows(
                    &mut Rows::Workbook(&mut sheet),
                    &puzzle.entries,
                    &Part { players, is_first, is_last },
                );
                if is_last {
                    return Ok(Some(sheet.into_message()));
                }
            }
            Ok(None)
        };
        self.read(build)?.transpose()
    }

    fn read<T: Send + 'static>(
        &self,
        job: impl FnOnce(&Records, &Entered) -> store::Result<T> + Send + 'static,
    ) -> Result<T, Refusal> {
        let (services, puzzle) = (self.services.clone(), self.puzzle.clone());
        let job = move || Ok(job(services.records.as_ref().ok_or_else(no_records)?, &puzzle)?);
        self.services.in_turn(Lane::Reading(self.asker), job)?
    }
}

impl Entered {
    /// Everyone's answer to one word, and how hard it was.
    fn word(
        &self,
        records: &Records,
        at: usize,
        with_tries: bool,
    ) -> store::Result<(Vec<Answered>, HardWord)> {
        let entry @ Listed { word, .. } = &self.entries[at];
        let (mut answers, mut rows) = (Vec::new(), Vec::new());
        for entrant in &self.entrants {
            let row = records.attempt_at(Occasion::Puzzle(entrant.id, at))?.unwrap_or_default();
            answers.push(Answered::briefly(&row, word));
            rows.extend((with_tries && row.finished).then_some(row));
        }
        let finished = || answers.iter().filter(|it| it.finished);
        let hard = HardWord {
            word: entry.written().to_owned(),
            players: finished().count(),
            missed: finished().filter(|it| !it.is_known()).count(),
            guesses: finished().map(|it| it.guesses).sum(),
            wrong: commonest_wrong_tries(word, &rows),
        };
        Ok((answers, hard))
    }

    /// One at least, if there are any left.
    fn players(
        &self,
        records: &Records,
        first: usize,
    ) -> store::Result<Vec<(String, Vec<Answered>)>> {
        let (mut players, mut bytes) = (Vec::new(), 0);
        for entrant in &self.entrants[first..] {
            let rows = records.attempts_of(entrant.id, self.entries.len())?;
            let answers =
                rows.iter().zip(&self.entries).map(|(row, Listed { word, .. })| Answered {
                    tries: row.moves.guesses.split_whitespace().map(str::to_owned).collect(),
                    ..Answered::briefly(row, word)
                });
            players.push((entrant.name.clone(), answers.collect()));
            bytes += rows.iter().map(AttemptRow::bytes).sum::<usize>();
            if bytes >= limits::ANSWERS_AT_ONCE_BYTES {
                break;
            }
        }
        Ok(players)
    }
}

/// Each with how many players tried it. What a hint gave them is not their mistake.
fn commonest_wrong_tries(word: &str, rows: &[AttemptRow]) -> Vec<(String, usize)> {
    let mut counts: HashMap<&str, usize> = HashMap::new();
    for row in rows {
        let mut seen: HashSet<&str> = row.suggested.split_whitespace().collect();
        for tried in row.moves.guesses.split_whitespace().rev().skip(usize::from(row.won)) {
            if seen.insert(tried) {
                *counts.entry(tried).or_default() += 1;
            }
        }
    }
    // Of those that are equally common, a near miss is likelier to be a misspelling than a probe.
    let mut wrong = Vec::from_iter(counts);
    wrong.sort_by_cached_key(|&(tried, players)| {
        (Reverse(players), strsim::osa_distance(tried, word), tried)
    });
    wrong
        .iter()
        .take(limits::WRONG_SPELLINGS)
        .map(|&(it, players)| (it.to_owned(), players))
        .collect()
}
