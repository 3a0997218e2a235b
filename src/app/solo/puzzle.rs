//! One player's way through a puzzle: each word once, and then the missed ones as practice.

use crate::app::api::{Answered, PuzzleStage, PuzzleStanding};
use crate::app::player::Visit;
use crate::app::puzzles::Contents;
use crate::app::words::OwnList;
use crate::base::text;
use crate::game::{Round, Secret};
use crate::prose::render::puzzle::{show_finished, stand};
use crate::records::{self, AttemptRow, EntrantId, Occasion, Records};
use crate::say::sentence::{Cause, Done, Refusal};
use serde::{Deserialize, Serialize};

pub struct Taking {
    pub code: String,
    pub place: Place,
    pub contents: Contents,
    pub list: OwnList,
    /// For each word so far, less its tries.
    finished: Vec<Answered>,
    written: Written,
}

/// What is stored of the running word, beside its round.
#[derive(Default)]
struct Written {
    /// As they were typed. The board has a win as the word is spelt.
    tries: Vec<String>,
    suggested: Vec<String>,
    /// What has been paid for.
    bytes: usize,
}

impl Written {
    fn of(row: Option<&AttemptRow>) -> Self {
        let Some(row) = row.filter(|it| it.guesses + it.moves.hints > 0) else {
            return Self::default();
        };
        let words = |text: &str| text.split_whitespace().map(str::to_owned).collect();
        Self {
            tries: words(&row.moves.guesses),
            suggested: words(&row.suggested),
            bytes: row.bytes(),
        }
    }
}

/// Part of the records' format.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Place {
    pub entrant: EntrantId,
    /// The word that is being played, or was last. `None` before the first.
    word: Option<usize>,
    is_practice: bool,
    /// If so, the attempt goes along with a new name.
    pub is_name_invented: bool,
}

impl Place {
    pub fn start(entrant: EntrantId, is_name_invented: bool) -> Self {
        Self { entrant, word: None, is_practice: false, is_name_invented }
    }
}

impl Taking {
    /// With the attempts at its words as they are stored.
    pub fn load(
        records: &Records,
        code: &str,
        contents: Contents,
        place: Place,
    ) -> records::Result<(Self, Vec<AttemptRow>)> {
        let list =
            OwnList::try_from(contents.list.clone()).map_err(|_| records::Error::Unavailable)?;
        let attempts = records.attempts_of(place.entrant, contents.list.entries.len())?;
        let finished = attempts.iter().take_while(|it| it.finished).zip(&contents.list.entries);
        let finished = finished.map(|(row, (word, _))| Answered::briefly(row, word)).collect();
        let written = Written::of(place.word.and_then(|at| attempts.get(at)));
        Ok((Self { code: code.to_owned(), place, contents, list, finished, written }, attempts))
    }

    /// Whether the attempts have got no further than this round. Another visit may have gone on.
    pub fn is_at(&self, attempts: &[AttemptRow], round: &Round, is_over: bool) -> bool {
        let Place { word: Some(word), is_practice: false, .. } = self.place else { return true };
        self.finished.len() == word + usize::from(is_over)
            && attempts.get(word).is_some_and(|it| it.guesses == round.board().guesses())
    }

    pub fn bytes(&self) -> usize {
        let tries = self.written.tries.iter().chain(&self.written.suggested);
        2 * self.list.bytes() + tries.map(|it| 48 + it.len()).sum::<usize>()
    }

    fn words(&self) -> usize {
        self.contents.list.entries.len()
    }

    pub fn is_finished(&self) -> bool {
        self.finished.len() >= self.words()
    }

    /// The next word to answer, or else the next missed one to practise.
    fn next_word(&self) -> Option<usize> {
        let practised = self.place.word.filter(|_| self.place.is_practice);
        let is_due = |at: &usize| !self.finished[*at].is_known() && Some(*at) > practised;
        match self.is_finished() {
            true => (0..self.words()).find(is_due),
            false => Some(self.finished.len()),
        }
    }

    /// Goes on to the next word, if there is one, as far as `attempts` had got with it.
    pub fn next_round(&mut self, attempts: &[AttemptRow]) -> Option<Round> {
        let at = self.next_word()?;
        (self.place.word, self.place.is_practice) = (Some(at), self.is_finished());
        let begun = attempts.get(at).filter(|it| !it.finished);
        self.written = Written::of(begun);
        Some(self.round_at(at, begun))
    }

    /// The last word's, for someone who comes back to a puzzle that they have finished.
    pub fn last_round(&self, attempts: &[AttemptRow]) -> Round {
        self.round_at(self.words() - 1, attempts.get(self.words() - 1))
    }

    fn round_at(&self, at: usize, begun: Option<&AttemptRow>) -> Round {
        let word = &self.contents.list.entries[at].0;
        let secret = Secret::word(word, self.contents.list.language);
        let blank = Round::of(secret, self.contents.level, Some(self.list.theme_of(word)));
        begun.map_or_else(|| blank.clone(), |it| it.replay(blank.clone()))
    }

    pub fn allow_move(&self, visit: &Visit) -> Done {
        if self.place.is_practice {
            return Ok(());
        }
        let records = visit.app.puzzles()?;
        // Where the records cannot be read, play goes on.
        match records.is_closed_to(self.place.entrant).unwrap_or(Some(false)) {
            None => Err(attempt_gone()),
            Some(true) => Err(puzzle_closed()),
            Some(false) => {
                records.shares.puzzle_bytes.check(visit.payer())?;
                Ok(records.has_room_for_answers()?)
            }
        }
    }

    pub fn note_try(&mut self, typed: &str) {
        self.written.tries.push(text::fold(text::unquote(typed)));
    }

    /// Answers whether it is a new one.
    pub fn note_suggestion(&mut self, word: &str) -> bool {
        let is_new = self.written.suggested.iter().all(|it| it != word);
        if is_new {
            self.written.suggested.push(word.to_owned());
        }
        is_new
    }

    pub fn keep(&mut self, visit: &Visit, round: &Round, is_over: bool) {
        if let Place { entrant, word: Some(word), is_practice: false, .. } = self.place
            && let Ok(records) = visit.app.puzzles()
        {
            let mut row = AttemptRow::of(round, is_over, visit.now.unix_seconds);
            (row.moves.guesses, row.suggested) =
                (self.written.tries.join(" "), self.written.suggested.join(" "));
            let growth =
                row.bytes().saturating_sub(std::mem::replace(&mut self.written.bytes, row.bytes()));
            records.shares.puzzle_bytes.charge(visit.payer(), growth);
            self.finished.extend(
                is_over.then(|| Answered::briefly(&row, &self.contents.list.entries[word].0)),
            );
            visit.unsaved.borrow_mut().answer = Some((Occasion::Puzzle(entrant, word), row));
        }
        if is_over {
            self.show_standing(visit, true);
        }
    }

    pub fn show_standing(&self, visit: &Visit, is_round_over: bool) {
        if is_round_over && self.is_finished() && !self.place.is_practice {
            let words: Vec<_> =
                self.contents.words().into_iter().zip(self.finished.iter().cloned()).collect();
            visit.show(|page| show_finished(page, &words, self.contents.rival.as_ref()));
        }
        let (stage, word) = match (is_round_over, self.next_word()) {
            (false, _) if self.place.is_practice => (PuzzleStage::Practice, self.place.word),
            (false, _) => (PuzzleStage::Guessing, self.place.word),
            (true, None) => (PuzzleStage::Over, None),
            (true, next) if self.is_finished() => (PuzzleStage::BeforePractice, next),
            (true, next) => (PuzzleStage::Between, next),
        };
        let (code, words) = (self.code.clone(), self.words());
        let number = word.map_or(words, |at| at + 1);
        visit.show(|page| stand(page, &PuzzleStanding { code, stage, number, words }));
    }
}

pub fn puzzle_closed() -> Refusal {
    refusal!("That puzzle has been closed.").because(Cause::ShutOut)
}

pub fn attempt_gone() -> Refusal {
    refusal!("There is no such attempt at that puzzle now. If it was removed, you can join again.")
        .because(Cause::ShutOut)
}
