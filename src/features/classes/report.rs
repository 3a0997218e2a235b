//! How a whole class is doing: who has done what, who is improving, and which words are hard.

use super::lists::SavedList;
use super::owning::pupils;
use super::term::{Kind, Tally, Term, is_improving};
use super::{Class, ClassMessage};
use crate::base::{Day, limits};
use crate::features::downloads::{self, send_rows};
use crate::features::puzzles::{Answered, HardWord, hardness};
use crate::features::rooms::Lobby;
use crate::say::spreadsheet::Cell::{Count, Text};
use crate::say::{Done, Page, Refusal, Sentence, quoted_whole};
use crate::visit::Visit;
use serde::Serialize;
use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;
use ts_rs::TS;

#[derive(Serialize, TS)]
#[ts(rename = "ClassReport")]
pub struct Report {
    code: String,
    title: String,
    /// The code of the lesson that is open.
    lesson: Option<String>,
    lessons: usize,
    weeks: Vec<Week>,
    pupils: Vec<PupilLine>,
    /// The latest comes first.
    homework: Vec<HomeworkLine>,
    hardest: Vec<HardWord>,
    lists: Vec<SavedList>,
}

#[derive(Serialize, TS)]
pub struct Week {
    pub date: String,
    pub words: usize,
}

impl Week {
    pub fn of((monday, words): &(Day, Range<usize>)) -> Self {
        Self { date: monday.date().to_string(), words: words.len() }
    }
}

#[derive(Serialize, TS)]
struct PupilLine {
    name: String,
    easy: bool,
    joined: bool,
    improving: bool,
    /// How much homework they have finished.
    homework: usize,
    total: Tally,
    weeks: Vec<Tally>,
}

#[derive(Serialize, TS)]
struct HomeworkLine {
    code: String,
    title: String,
    due: String,
    closed: bool,
    finished: usize,
    /// Those who have not, for the latest homework only.
    missing: Option<Vec<String>>,
    #[serde(skip)]
    last_word: usize,
}

pub fn read_term(visit: &Visit, class: &Class) -> Result<Arc<Term>, Refusal> {
    let id = class.id;
    downloads::read(visit, move |records| Term::read(records, id).map(Arc::new))
}

pub fn show(visit: &Visit, lobby: &Lobby, class: &Class) -> Done {
    let term = read_term(visit, class)?;
    let mut weeks = term.weeks();
    weeks.drain(..weeks.len().saturating_sub(limits::WEEKS_REPORTED));
    let (mut homework, mut pupils) = (homework_lines(&term), Vec::new());
    let mut hardness = vec![Hardness::default(); term.words.len()];
    for enrolled in &term.pupils {
        let (pupil, term) = (&enrolled.pupil, term.clone());
        let id = pupil.id;
        let work = downloads::read(visit, move |records| term.work_of(records, id, 0..0))?;
        for (word, answer) in hardness.iter_mut().zip(&work) {
            word.count(answer);
        }
        let mut finished = 0;
        for line in &mut homework {
            if work[line.last_word].finished {
                line.finished += 1;
                finished += 1;
            } else if let Some(missing) = &mut line.missing {
                missing.push(pupil.name.clone());
            }
        }
        let weeks = Vec::from_iter(weeks.iter().map(|(_, words)| Tally::of(&work[words.clone()])));
        pupils.push(PupilLine {
            name: pupil.name.clone(),
            easy: pupil.is_easy,
            joined: enrolled.has_joined,
            improving: is_improving(&weeks),
            homework: finished,
            total: Tally::of(&work),
            weeks,
        });
    }
    let report = Report {
        code: class.code.clone(),
        title: class.title.clone(),
        lesson: class.open_lesson(lobby).map(|it| it.code().to_owned()),
        lessons: term.activities.len() - homework.len(),
        weeks: weeks.iter().map(Week::of).collect(),
        pupils,
        homework,
        hardest: hardest(&term, &hardness),
        lists: visit.records()?.saved_lists(class.id)?,
    };
    visit.print(|page| report.write(page));
    visit.show(|page| page.json(|_| ClassMessage::ClassReport(&report)));
    Ok(())
}

fn homework_lines(term: &Term) -> Vec<HomeworkLine> {
    let mut lines = Vec::new();
    for activity in term.activities.iter().rev() {
        if let Kind::Homework { code, title, is_closed } = &activity.kind {
            lines.push(HomeworkLine {
                code: code.clone(),
                title: title.clone(),
                due: activity.day.date().to_string(),
                closed: *is_closed,
                finished: 0,
                missing: (lines.len() < limits::HOMEWORK_WITH_NAMES).then(Vec::new),
                last_word: activity.words.end - 1,
            });
        }
    }
    lines
}

/// Of the goes at a word that were finished.
#[derive(Default, Clone, Copy)]
struct Hardness {
    goes: usize,
    missed: usize,
    guesses: usize,
}

impl Hardness {
    fn count(&mut self, answer: &Answered) {
        if answer.finished {
            self.goes += 1;
            self.missed += usize::from(!answer.is_known());
            self.guesses += answer.guesses;
        }
    }
}

/// A word that was set twice is one word, and a code or a number is none.
fn hardest(term: &Term, hardness: &[Hardness]) -> Vec<HardWord> {
    let mut by_word: BTreeMap<&str, Hardness> = BTreeMap::new();
    for (word, more) in term.words.iter().zip(hardness).filter(|(_, it)| it.goes > 0) {
        let sum = by_word.entry(&word.written).or_default();
        *sum = Hardness {
            goes: sum.goes + more.goes,
            missed: sum.missed + more.missed,
            guesses: sum.guesses + more.guesses,
        };
    }
    let is_hard = |(word, it): &(&str, Hardness)| {
        word.contains(char::is_alphabetic) && (it.missed > 0 || it.guesses > it.goes)
    };
    let mut hard = Vec::from_iter(by_word.into_iter().filter(is_hard));
    hard.sort_by_key(|(_, it)| Reverse((it.missed, 1000 * it.guesses / it.goes)));
    let line = |(word, Hardness { goes, missed, guesses }): (&str, _)| HardWord {
        word: word.to_owned(),
        players: goes,
        missed,
        guesses,
        wrong: Vec::new(),
    };
    hard.into_iter().take(limits::CLASS_HARDEST_WORDS).map(line).collect()
}

impl Report {
    fn write(&self, page: &mut Page) {
        const HOMEWORK_SHOWN: usize = 6;
        let (language, all) = (page.language, self.pupils.len());
        let lessons = sentence!("{n} lesson" | "{n} lessons", n = self.lessons);
        page.line(t!(
            page,
            "{label}: {text}",
            label = self.title,
            text = Sentence::list([pupils(all), lessons].into_iter())
        ));
        let of = |some: usize, all: usize| t!(language, "{some} of {all}", some, all);
        let heading = [t!(language, "Name"), t!(language, "Homework"), t!(language, "Found"), ""];
        let rows = self.pupils.iter().map(
            |PupilLine { name, homework, total: Tally(finished, known, _), improving, .. }| {
                let trend = if *improving { t!(language, "improving") } else { "" };
                [
                    name.clone(),
                    of(*homework, self.homework.len()),
                    of(*known, *finished),
                    trend.to_owned(),
                ]
            },
        );
        page.table([heading.map(str::to_owned)].into_iter().chain(rows));
        if !self.hardest.is_empty() {
            say!(page, "The hardest words:");
            page.table(
                self.hardest
                    .iter()
                    .take(limits::HARDEST_WORDS)
                    .map(|it| [it.word.clone(), hardness(language, it)]),
            );
        }
        for HomeworkLine { code, title, due, finished, missing, .. } in
            self.homework.iter().take(HOMEWORK_SHOWN).rev()
        {
            say!(
                page,
                "{title}, due on {date}: {finished} of {all} finished. See /answers {code}",
                title = quoted_whole(title),
                date = due,
                finished,
                all,
                code
            );
            if let Some(names) = missing.as_ref().filter(|it| !it.is_empty()) {
                page.line(format!(
                    "  {}",
                    t!(page, "Not finished: {names}", names = names.join(", "))
                ));
            }
        }
        say!(page, "For more, add a pupil's name, or csv.");
    }
}

/// A row for each pupil, activity and word.
pub fn download(visit: &Visit, class: &Class, as_workbook: bool) -> Done {
    let term = read_term(visit, class)?;
    send_rows(visit, as_workbook, move |records, at, rows| {
        let language = rows.language();
        if at == 0 {
            rows.fields(&[
                t!(language, "Name"),
                t!(language, "Date"),
                t!(language, "Activity"),
                t!(language, "Word"),
                t!(language, "Guesses"),
                t!(language, "Hints"),
                t!(language, "Found"),
                t!(language, "Finished"),
            ]);
        }
        let Some(pupil) = term.pupils.get(at).map(|it| &it.pupil) else { return Ok(None) };
        let work = term.work_of(records, pupil.id, 0..0)?;
        for activity in &term.activities {
            let (date, title) = (activity.day.date().to_string(), activity.title(language));
            for place in activity.words.clone() {
                let texts = [&pupil.name, &date, &title, &term.words[place].written]
                    .map(|it| Text(it.clone()));
                let Answered { guesses, hints, found, finished, .. } = work[place];
                rows.add(
                    texts
                        .into_iter()
                        .chain([guesses, hints, found.into(), finished.into()].map(Count)),
                );
            }
        }
        Ok(Some(at + 1).filter(|it| *it < term.pupils.len()))
    })
}
