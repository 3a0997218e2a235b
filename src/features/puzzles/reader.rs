//! How everyone did at a puzzle, and which words were hard.
//!
//! A puzzle can hold far more than fits in memory. So it is read a word or a few players at a time.

use super::stored::Entrant;
use super::{Answered, Counts, HardWord, Hardness};
use crate::base::limits;
use crate::features::downloads::{self, Next};
use crate::say::Refusal;
use crate::store::{self, AttemptRow, Occasion, Records};
use crate::visit::Visit;
use crate::words::{Draft, Listed};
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
            ..Self::default()
        }
    }

    /// The same, at an entry of a puzzle's `list`.
    pub fn at(row: &AttemptRow, entry: &Listed, list: &Draft) -> Self {
        let answer = Self::briefly(row, &entry.word);
        if list.spelling_test.is_some() { answer.into_spelling() } else { answer }
    }
}

/// A player's name, and one answer for each word.
pub type Answers = (String, Vec<Answered>);

pub struct Summary {
    pub players: Vec<(String, Counts)>,
    /// How many of them have erased their names.
    pub erased: usize,
    /// The words that someone did not know, hardest first.
    pub hardest: Vec<HardWord>,
}

pub struct Entered {
    pub list: Draft,
    pub entrants: Vec<Entrant>,
}

impl Entered {
    /// Counting wrong guesses is most of the work, and only a page shows them.
    pub fn summary(self: &Arc<Self>, visit: &Visit, with_tries: bool) -> Result<Summary, Refusal> {
        let Entered { list, entrants } = &**self;
        let mut players =
            Vec::from_iter(entrants.iter().map(|it| (it.name.clone(), Counts::default())));
        let mut hardest = Vec::new();
        for at in 0..list.entries.len() {
            let puzzle = self.clone();
            let (answers, word) =
                downloads::read(visit, move |records| puzzle.word(records, at, with_tries))?;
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

    /// Everyone's answer to one word, and how hard it was.
    fn word(
        &self,
        records: &Records,
        at: usize,
        with_tries: bool,
    ) -> store::Result<(Vec<Answered>, HardWord)> {
        let (entry, test) = (&self.list.entries[at], self.list.spelling_test);
        let (mut answers, mut rows, mut hardness) = (Vec::new(), Vec::new(), Hardness::default());
        for entrant in &self.entrants {
            let row = records.attempt_at(Occasion::Puzzle(entrant.id, at))?.unwrap_or_default();
            let answer = Answered::at(&row, entry, &self.list);
            hardness.count(&answer);
            answers.push(answer);
            match test {
                Some(test) => hardness.count_misspellings(&self.with_tries(&row, entry), test),
                None => rows.extend((with_tries && row.finished).then_some(row)),
            }
        }
        let hard = hardness.of_word(self.list.as_asked(entry), test);
        let (word, wrong) = (entry.written().to_owned(), commonest_wrong_tries(&entry.word, &rows));
        Ok((answers, HardWord { word, wrong, ..hard }))
    }

    fn with_tries(&self, row: &AttemptRow, entry: &Listed) -> Answered {
        Answered { tries: row.moves.tries().collect(), ..Answered::at(row, entry, &self.list) }
    }

    /// One at least, if there are any left.
    pub fn players(&self, records: &Records, first: usize) -> store::Result<(Vec<Answers>, Next)> {
        let (mut players, mut bytes) = (Vec::new(), 0);
        for entrant in &self.entrants[first..] {
            let rows = records.attempts_of(entrant.id, self.list.entries.len())?;
            let answers =
                rows.iter().zip(&self.list.entries).map(|(row, entry)| self.with_tries(row, entry));
            players.push((entrant.name.clone(), answers.collect()));
            bytes += rows.iter().map(AttemptRow::bytes).sum::<usize>();
            if bytes >= limits::ANSWERS_AT_ONCE_BYTES {
                break;
            }
        }
        let next = Some(first + players.len()).filter(|it| *it < self.entrants.len());
        Ok((players, next))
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
