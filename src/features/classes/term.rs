//! All the words that a class has been given, and how one pupil did at each.

use super::stored::Enrolled;
use crate::base::{Day, Language, limits};
use crate::features::puzzles::{Answered, Contents, share_right};
use crate::game::SpellingTest;
use crate::room::points_for_find;
use crate::store::{ATTEMPT_COLUMNS, AttemptRow, ClassId, PupilId, Records, Result, rows};
use crate::words::Listed;
use rusqlite::Row;
use serde::Serialize;
use std::collections::{BTreeMap, HashMap, HashSet};
use std::ops::Range;
use ts_rs::TS;

pub struct Term {
    pub pupils: Vec<Enrolled>,
    /// By their dates.
    pub activities: Vec<Activity>,
    /// Those of each activity in turn.
    pub words: Vec<Word>,
    /// The place in `words` of each homework's first, and of each round of a lesson.
    homework_places: HashMap<String, usize>,
    round_places: HashMap<i64, usize>,
}

pub struct Activity {
    pub day: Day,
    pub kind: Kind,
    pub words: Range<usize>,
}

pub enum Kind {
    Homework {
        code: String,
        title: String,
        is_closed: bool,
    },
    /// Its number in its day.
    Lesson(usize),
}

pub struct Word {
    pub written: String,
    letters: usize,
    pub spelling_test: Option<SpellingTest>,
}

impl Activity {
    pub fn title(&self, language: Language) -> String {
        match &self.kind {
            Kind::Homework { title, .. } => title.clone(),
            Kind::Lesson(1) => t!(language, "Lesson").to_owned(),
            Kind::Lesson(number) => t!(language, "Lesson {number}", number),
        }
    }
}

/// How many words someone finished and knew, their points for those as in a match, and how many they
/// tried to spell and had right first time.
#[derive(Default, Clone, Copy, Serialize, TS)]
#[ts(rename = "WordTally")]
pub struct Tally(pub usize, pub usize, pub usize, pub usize, pub usize);

impl Tally {
    pub fn of(answers: &[Answered]) -> Self {
        let known = || answers.iter().filter(|it| it.is_known());
        let points = known().map(|it| points_for_find(it.guesses + it.hints)).sum();
        let spelt = || answers.iter().filter_map(|it| it.right_first_time);
        let finished = answers.iter().filter(|it| it.finished).count();
        Self(finished, known().count(), points, spelt().count(), spelt().filter(|it| *it).count())
    }

    pub fn has_spelling(self) -> bool {
        let Self(.., spelt, _) = self;
        spelt > 0
    }

    /// Empty with no spelling.
    pub fn share_right(self, language: Language) -> String {
        let Self(.., spelt, right) = self;
        share_right(language, right, spelt)
    }

    /// Points for a word.
    pub fn mean(self) -> Option<f64> {
        let Self(finished, _, points, ..) = self;
        (finished > 0).then(|| points as f64 / finished as f64)
    }
}

/// Whether the last weeks with work in them beat those before by a point a word, which is a guess fewer.
pub fn is_improving(weeks: &[Tally]) -> bool {
    const MOST_COMPARED: usize = 3;
    let means = Vec::from_iter(weeks.iter().rev().filter_map(|it| it.mean()));
    let count = (means.len() / 2).min(MOST_COMPARED);
    let sum = |from: usize| means[from..from + count].iter().sum::<f64>();
    count > 0 && sum(0) - sum(count) >= count as f64
}

impl Term {
    pub fn read(records: &Records, class: ClassId) -> Result<Self> {
        let mut all = Vec::new();
        let sql = "SELECT due, code, title, closed FROM puzzles WHERE class = ? ORDER BY rowid";
        for (due, code, title, is_closed) in
            records.read(&records.listings, |db| rows(db, sql, [class.0]))?
        {
            // One at a time, since they have their notes.
            let Some(puzzle) = records.puzzle(String::as_str(&code), 0)? else { continue };
            let list = Contents::parse(&puzzle.contents)?.list;
            let word = |it: &Listed| {
                let written = list.as_asked(it).to_owned();
                (
                    0,
                    Word {
                        written,
                        letters: it.word.chars().count(),
                        spelling_test: list.spelling_test,
                    },
                )
            };
            all.push((
                Day(due),
                Kind::Homework { code, title, is_closed },
                Vec::from_iter(list.entries.iter().map(word)),
            ));
        }
        let sql = "SELECT id, day, lesson, word, letters, spelling_test FROM lesson_rounds WHERE class = ? ORDER BY id";
        let rounds: Vec<(i64, u64, u32, String, usize, Option<String>)> =
            records.read(&records.listings, |db| rows(db, sql, [class.0]))?;
        let mut lessons_by_day: BTreeMap<u64, usize> = BTreeMap::new();
        for lesson in rounds.chunk_by(|one, next| (one.1, one.2) == (next.1, next.2)) {
            let day = lesson[0].1;
            let number = lessons_by_day.entry(day).or_default();
            *number += 1;
            let (mut words, mut spelt) = (Vec::new(), HashSet::new());
            for (id, _, _, word, letters, test) in lesson {
                let spelling_test = test.as_ref().and_then(|it| serde_json::from_str(it).ok());
                // A spelling that comes back in the same lesson is practice.
                if spelling_test.is_none() || spelt.insert(word) {
                    words.push((
                        *id,
                        Word { written: word.clone(), letters: *letters, spelling_test },
                    ));
                }
            }
            all.push((Day(day), Kind::Lesson(*number), words));
        }
        all.sort_by_key(|(day, ..)| *day);

        let (activities, words, homework_places, round_places) = Default::default();
        let mut term = Self {
            pupils: records.roster(class)?,
            activities,
            words,
            homework_places,
            round_places,
        };
        all.into_iter().for_each(|(day, kind, words)| term.add(day, kind, words));
        Ok(term)
    }

    /// A lesson's `words` come with the ids of their rounds.
    fn add(&mut self, day: Day, kind: Kind, words: Vec<(i64, Word)>) {
        let places = self.words.len()..self.words.len() + words.len();
        match &kind {
            Kind::Homework { code, .. } => {
                _ = self.homework_places.insert(code.clone(), places.start)
            }
            Kind::Lesson(_) => {
                self.round_places.extend(words.iter().map(|it| it.0).zip(places.clone()))
            }
        }
        self.words.extend(words.into_iter().map(|it| it.1));
        self.activities.push(Activity { day, kind, words: places });
    }

    /// Each that has any words, by its Monday.
    pub fn weeks(&self) -> Vec<(Day, Range<usize>)> {
        let weeks = self.activities.chunk_by(|one, next| one.day.monday() == next.day.monday());
        weeks
            .map(|it| (it[0].day.monday(), it[0].words.start..it[it.len() - 1].words.end))
            .collect()
    }

    /// One answer for each word. Only those whose place `needs_tries` have theirs.
    pub fn work_of(
        &self,
        records: &Records,
        PupilId(pupil): PupilId,
        needs_tries: impl Fn(usize) -> bool,
    ) -> Result<Vec<Answered>> {
        let mut answers = vec![Answered::default(); self.words.len()];
        let sql = format!(
            "SELECT {ATTEMPT_COLUMNS}, '', word, puzzle FROM entrants JOIN puzzle_attempts ON entrant = id WHERE pupil = ?1
             UNION ALL SELECT {ATTEMPT_COLUMNS}, '', round, NULL FROM lesson_attempts WHERE pupil = ?1"
        );
        records.read(&records.listings, |db| {
            let mut query = db.prepare_cached(&sql)?;
            let mut found = query.query([pupil])?;
            while let Some(row) = found.next()? {
                // What has been added since the term was read is left out.
                if let Some(place) = self.place_of(row)? {
                    answers[place] = Answered::read(row, &self.words[place], needs_tries(place))?;
                }
            }
            Ok(())
        })?;
        Ok(answers)
    }

    fn place_of(&self, row: &Row) -> rusqlite::Result<Option<usize>> {
        let (number, code): (i64, _) = (row.get(10)?, row.get_ref(11)?);
        Ok(match code.as_str_or_null()? {
            Some(code) => self.homework_places.get(code).map(|first| first + number as usize),
            None => self.round_places.get(&number).copied(),
        })
    }
}

impl Answered {
    /// A year has 50,000, so their texts are read only where they matter.
    fn read(row: &Row, word: &Word, with_tries: bool) -> rusqlite::Result<Self> {
        let (guesses, hints, found, finished) =
            (row.get(1)?, row.get(2)?, row.get(3)?, row.get(4)?);
        let mut answer = Self { guesses, hints, found, finished, ..Self::default() };
        if hints > 0 || with_tries {
            let whole = AttemptRow::read(row)?;
            let tries = whole.moves.tries().filter(|_| with_tries);
            answer.tries = tries.take(limits::TRIES_REPORTED).collect();
            answer.spelled_out = whole.was_spelled_out(word.letters);
        }
        Ok(if word.spelling_test.is_some() { answer.into_spelling() } else { answer })
    }
}
