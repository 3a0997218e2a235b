//! One player's way through a puzzle: each word once, and then the missed ones as practice.

use super::{Answered, Contents, PuzzleMessage, PuzzleStage, PuzzleStanding, Rival};
use crate::base::Language;
use crate::features::practice::Practice;
use crate::game::{Level, Round};
use crate::say::{Cause, Done, Page, Refusal, Sentence, amounts};
use crate::store::{self, Attempt, AttemptRow, EntrantId, Occasion, Records};
use crate::visit::Visit;
use crate::words::OwnList;
use serde::{Deserialize, Serialize};
use std::cmp::Ordering;
use ts_rs::TS;

pub struct Taking {
    pub code: String,
    /// That the answers are under, which need not be the visit's.
    pub name: String,
    /// It is a class's homework, and they came by their slip.
    pub is_pupil: bool,
    pub place: Place,
    pub contents: Contents,
    pub list: OwnList,
    /// Words that a pupil missed before, until they have been through them. They come first.
    pub revision: Option<Box<Practice>>,
    /// For each word so far, less its tries.
    finished: Vec<Answered>,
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
        mut contents: Contents,
        place: Place,
    ) -> store::Result<(Self, Vec<AttemptRow>)> {
        let list =
            OwnList::try_from(contents.list.clone()).map_err(|_| store::Error::Unavailable)?;
        let attempts = records.attempts_of(place.entrant, contents.list.entries.len())?;
        let finished = attempts.iter().take_while(|it| it.finished).zip(&contents.list.entries);
        let finished = finished.map(|(row, it)| Answered::at(row, it, &contents.list)).collect();
        let (name, is_easy) = records.entrant_name(place.entrant)?;
        if is_easy == Some(true) {
            contents.level = Level::Easy;
        }
        let is_pupil = is_easy.is_some();
        Ok((
            Self {
                code: code.to_owned(),
                name,
                is_pupil,
                place,
                contents,
                list,
                revision: None,
                finished,
            },
            attempts,
        ))
    }

    /// The attempt that a stored visit had. `None` if another visit has gone on with the puzzle since.
    pub fn restore(&self, attempts: &[AttemptRow], round: Round, is_over: bool) -> Option<Attempt> {
        let Place { word: Some(word), is_practice: false, .. } = self.place else {
            return Some(Attempt::new(round, is_over));
        };
        let row = attempts.get(word).filter(|it| it.guesses == round.board().guesses())?;
        (self.finished.len() == word + usize::from(is_over))
            .then(|| self.attempt_at(word, Some(row)))
    }

    pub fn bytes(&self) -> usize {
        2 * self.list.bytes() + self.revision.as_ref().map_or(0, |it| it.bytes())
    }

    fn words(&self) -> usize {
        self.contents.list.entries.len()
    }

    pub fn way_back(&self) -> Sentence {
        match self.is_pupil {
            true => sentence!("Your slip gets you back to it."),
            false => sentence!("To go on, type: /join {code}", code = self.code),
        }
    }

    pub fn is_asking_for_name(&self) -> bool {
        self.place.is_name_invented && self.finished.is_empty()
    }

    pub fn is_finished(&self) -> bool {
        self.finished.len() >= self.words()
    }

    /// The next word to answer, or else the next missed one to practise.
    pub fn next_word(&self) -> Option<usize> {
        let practised = self.place.word.filter(|_| self.place.is_practice);
        let is_due = |at: &usize| !self.finished[*at].is_known() && Some(*at) > practised;
        match self.is_finished() {
            true if self.contents.list.spelling_test.is_some_and(|it| !it.repeat) => None,
            true => (0..self.words()).find(is_due),
            false => Some(self.finished.len()),
        }
    }

    /// Goes on to the next word, if there is one, as far as `attempts` had got with it.
    pub fn next_attempt(&mut self, attempts: &[AttemptRow]) -> Option<Attempt> {
        if let Some(attempt) = self.revision.as_mut().and_then(|it| it.next_attempt()) {
            self.place.is_practice = true;
            return Some(attempt);
        }
        self.revision = None;
        let at = self.next_word()?;
        (self.place.word, self.place.is_practice) = (Some(at), self.is_finished());
        Some(self.attempt_at(at, attempts.get(at).filter(|it| !it.finished)))
    }

    /// The last word's, for someone who comes back to a puzzle that they have finished.
    pub fn last_attempt(&self, attempts: &[AttemptRow]) -> Attempt {
        self.attempt_at(self.words() - 1, attempts.get(self.words() - 1))
    }

    fn attempt_at(&self, at: usize, begun: Option<&AttemptRow>) -> Attempt {
        let blank = self.list.round_of(&self.contents.list.entries[at], self.contents.level);
        Attempt::resume(blank, begun.unwrap_or(&AttemptRow::default()))
    }

    pub fn allow_move(&self, visit: &Visit) -> Done {
        if self.place.is_practice {
            return Ok(());
        }
        let records = visit.services.puzzles()?;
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

    pub fn keep(&mut self, visit: &Visit, attempt @ Attempt { row, .. }: &Attempt, growth: usize) {
        if let Some(revision) = &mut self.revision {
            revision.keep(visit, attempt);
        }
        if let Place { entrant, word: Some(word), is_practice: false, .. } = self.place
            && let Ok(records) = visit.services.puzzles()
        {
            records.shares.puzzle_bytes.charge(visit.payer(), growth);
            let list = &self.contents.list;
            self.finished
                .extend(row.finished.then(|| Answered::at(row, &list.entries[word], list)));
            visit.unsaved.borrow_mut().attempt =
                Some((Occasion::Puzzle(entrant, word), row.clone().into()));
        }
        if row.finished {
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
            (false, next) if self.revision.is_some() => (PuzzleStage::Revision, next),
            (true, next) if self.revision.as_ref().is_some_and(|it| it.has_next()) => {
                (PuzzleStage::BeforeRevision, next)
            }
            (false, _) if self.place.is_practice => (PuzzleStage::Practice, self.place.word),
            (false, _) => (PuzzleStage::Guessing, self.place.word),
            (true, None) => (PuzzleStage::Over, None),
            (true, next) if self.is_finished() => (PuzzleStage::BeforePractice, next),
            (true, next) => (PuzzleStage::Between, next),
        };
        let (code, name, words) = (self.code.clone(), self.name.clone(), self.words());
        let number = word.map_or(words, |at| at + 1);
        visit.show(|page| stand(page, &PuzzleStanding { code, name, stage, number, words }));
    }
}

pub fn puzzle_closed() -> Refusal {
    refusal!("That puzzle has been closed.").because(Cause::ShutOut)
}

pub fn attempt_gone() -> Refusal {
    refusal!("There is no such attempt at that puzzle now. If it was removed, you can join again.")
        .because(Cause::ShutOut)
}

pub fn stand(page: &mut Page, standing: &PuzzleStanding) {
    let PuzzleStanding { stage, number, words, .. } = *standing;
    match stage {
        PuzzleStage::Revision => say!(page, "First, a word that you missed before."),
        PuzzleStage::BeforeRevision => {}
        PuzzleStage::Guessing if words == 1 => {}
        PuzzleStage::Guessing => say!(page, "Word {number} of {words}.", number, words),
        PuzzleStage::Between => {
            page.tip(t!(page, "Press Enter for word {number} of {words}.", number, words))
        }
        PuzzleStage::BeforePractice => page.tip(t!(
            page,
            "Press Enter to practise a word that you missed. That changes no answer."
        )),
        PuzzleStage::Practice => say!(page, "This one is for practice."),
        PuzzleStage::Over => page.tip(t!(page, "Press Enter to play on your own.")),
    }
    page.json(|_| PuzzleMessage::Puzzle(standing));
}

fn show_finished(page: &mut Page, words: &[(String, Answered)], rival: Option<&Rival>) {
    let language = page.language;
    say_how_it_went(page, words, rival);
    if words.len() > 1 && !page.is_for_browser() {
        page.table(words.iter().map(|(word, answer)| [word.clone(), briefly(language, answer)]));
    }
    let words = words.iter().map(|(word, it)| FinishedWord::of(language, word, it));
    page.json(|text| PuzzleMessage::PuzzleOver { words: words.collect(), text });
}

fn say_how_it_went(page: &mut Page, words: &[(String, Answered)], rival: Option<&Rival>) {
    if words.iter().any(|(_, it)| it.right_first_time.is_some()) {
        let (some, all) = (words.iter().filter(|(_, it)| it.is_known()).count(), words.len());
        let result = sentence!("Right first time: {some} of {all}.", some, all);
        return page.say(sentence!("That's all of them!").and(result));
    }
    let (Some(Rival { name, round, had_same_word }), [(_, own)]) = (rival, words) else {
        let found = words.iter().filter(|(_, it)| it.found).count();
        return say!(
            page,
            "That's the whole puzzle! You found {found} of {n} word."
                | "That's the whole puzzle! You found {found} of {n} words.",
            n = words.len(),
            found
        );
    };
    let Some(theirs) = round.as_ref().filter(|_| *had_same_word) else {
        return say!(page, "{name} chose that word for you.", name);
    };
    say!(page, "You: {result}.", result = briefly(page.language, own));
    let result = briefly(page.language, theirs);
    page.line(t!(page, "{label}: {text}", label = name, text = result) + ".");
    let rank = |it: &Answered| it.found.then_some(std::cmp::Reverse(it.guesses + it.hints));
    match rank(own).cmp(&rank(theirs)) {
        Ordering::Greater => say!(page, "You win!"),
        Ordering::Equal => say!(page, "It's a draw!"),
        Ordering::Less => say!(page, "{name} wins this time.", name),
    }
}

/// "found in 3 guesses, with 1 hint".
pub fn briefly(language: Language, answer: &Answered) -> String {
    let (n, hints) = (answer.guesses, amounts::hints(answer.hints));
    match (answer.found, answer.hints) {
        _ if answer.right_first_time == Some(true) => t!(language, "right first time").to_owned(),
        (true, _) if answer.right_first_time.is_some() => {
            t!(language, "put right at try {number}", number = n)
        }
        (false, _) if answer.right_first_time.is_some() => t!(language, "not spelt").to_owned(),
        (true, 0) => t!(language, "found in {n} guess" | "found in {n} guesses", n = n),
        (true, _) => t!(
            language,
            "found in {n} guess, with {hints}" | "found in {n} guesses, with {hints}",
            n = n,
            hints
        ),
        (false, _) => t!(language, "missed, after {n} guess" | "missed, after {n} guesses", n = n),
    }
}

#[derive(Serialize, TS)]
pub struct FinishedWord<'a> {
    word: &'a str,
    found: bool,
    text: String,
}

impl<'a> FinishedWord<'a> {
    pub fn of(language: Language, word: &'a str, answer: &Answered) -> Self {
        Self {
            word,
            found: answer.right_first_time.unwrap_or(answer.found),
            text: briefly(language, answer),
        }
    }
}
