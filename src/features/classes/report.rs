//! How a whole class is doing: who has done what, who is improving, and which words are hard.

use super::lists::SavedList;
use super::owning::pupils;
use super::term::{Kind, Tally, Term, is_improving};
use super::{Class, ClassMessage};
use crate::base::{Day, limits};
use crate::features::downloads::{self, send_rows};
use crate::features::puzzles::{
    Answered, HardWord, Hardness, spelling_cells, spelling_fields, write_hardest,
};
use crate::features::rooms::Lobby;
use crate::say::spreadsheet::Cell::{Count, Text};
use crate::say::{Done, Page, Refusal, Sentence, quoted_whole};
use crate::visit::Visit;
use serde::Serialize;
use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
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
        let work = downloads::read(visit, move |records| term.work_of(records, id, |_| false))?;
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
        hardest: hardest(visit, &term, &hardness)?,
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

/// A word that was set twice is one word, and a code or a number is none.
fn hardest(
    visit: &Visit,
    term: &Arc<Term>,
    by_place: &[Hardness],
) -> Result<Vec<HardWord>, Refusal> {
    let mut by_word: BTreeMap<&str, (Hardness, Vec<usize>)> = BTreeMap::new();
    for (place, (word, more)) in term.words.iter().zip(by_place).enumerate() {
        let (sum, spelt_at) = by_word.entry(&word.written).or_default();
        sum.goes += more.goes;
        sum.missed += more.missed;
        sum.guesses += more.guesses;
        spelt_at.extend(word.spelling_test.map(|_| place));
    }
    let mut hard = Vec::from_iter(by_word);
    hard.retain(|(word, (it, _))| {
        word.contains(char::is_alphabetic) && (it.missed > 0 || it.guesses > it.goes)
    });
    hard.sort_by_key(|(_, (it, _))| Reverse((it.missed, 1000 * it.guesses / it.goes)));
    hard.truncate(limits::CLASS_HARDEST_WORDS);

    // The tries of a whole year are too many to hold, so only those of these words are read.
    let wanted = BTreeSet::from_iter(hard.iter().flat_map(|(_, (_, places))| places.clone()));
    for enrolled in term.pupils.iter().filter(|_| !wanted.is_empty()) {
        let (id, own, wanted) = (enrolled.pupil.id, term.clone(), wanted.clone());
        let work =
            downloads::read(visit, move |it| own.work_of(it, id, |at| wanted.contains(&at)))?;
        for (_, (sum, places)) in &mut hard {
            for &at in &*places {
                sum.count_misspellings(&work[at], term.words[at].spelling_test.unwrap_or_default());
            }
        }
    }
    let test = |places: &[usize]| {
        places.iter().filter_map(|at| term.words[*at].spelling_test).max_by_key(|it| it.capitals)
    };
    Ok(hard.iter().map(|(word, (sum, places))| sum.of_word(word, test(places))).collect())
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
        let has_spelling = self.pupils.iter().any(|it| it.total.has_spelling());
        let spelling = if has_spelling { t!(language, "Right first time") } else { "" };
        let heading =
            [t!(language, "Name"), t!(language, "Homework"), t!(language, "Found"), spelling, ""];
        let rows = self.pupils.iter().map(
            |PupilLine {
                 name,
                 homework,
                 total: total @ Tally(finished, known, ..),
                 improving,
                 ..
             }| {
                let trend = if *improving { t!(language, "improving") } else { "" };
                [
                    name.clone(),
                    of(*homework, self.homework.len()),
                    of(*known, *finished),
                    total.share_right(language),
                    trend.to_owned(),
                ]
            },
        );
        page.table([heading.map(str::to_owned)].into_iter().chain(rows));
        write_hardest(page, &self.hardest);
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
            let [first_try, right_first_time] = spelling_fields(language);
            rows.fields(&[
                t!(language, "Name"),
                t!(language, "Date"),
                t!(language, "Activity"),
                t!(language, "Word"),
                t!(language, "Guesses"),
                t!(language, "Hints"),
                t!(language, "Found"),
                t!(language, "Finished"),
                first_try,
                right_first_time,
            ]);
        }
        let Some(pupil) = term.pupils.get(at).map(|it| &it.pupil) else { return Ok(None) };
        let work = term.work_of(records, pupil.id, |at| term.words[at].spelling_test.is_some())?;
        for activity in &term.activities {
            let (date, title) = (activity.day.date().to_string(), activity.title(language));
            for place in activity.words.clone() {
                let texts = [&pupil.name, &date, &title, &term.words[place].written]
                    .map(|it| Text(it.clone()));
                let Answered { guesses, hints, found, finished, .. } = work[place];
                rows.add(
                    texts
                        .into_iter()
                        .chain([guesses, hints, found.into(), finished.into()].map(Count))
                        .chain(spelling_cells(&work[place])),
                );
            }
        }
        Ok(Some(at + 1).filter(|it| *it < term.pupils.len()))
    })
}
