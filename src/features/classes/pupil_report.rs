//! How one child is doing: their weeks, and the words and tries of one of those.

use super::report::{Week, read_term};
use super::term::{Tally, Term, is_improving};
use super::{Class, ClassMessage};
use crate::base::{Day, Language, limits, spelling};
use crate::features::downloads;
use crate::features::practice::misspelt::Misspelt;
use crate::features::puzzles::{Answered, briefly};
use crate::room::Pupil;
use crate::say::{Done, Page, Sentence};
use crate::visit::Visit;
use serde::Serialize;
use std::collections::HashSet;
use std::ops::Range;
use ts_rs::TS;

#[derive(Serialize, TS)]
pub struct PupilReport {
    name: String,
    easy: bool,
    improving: bool,
    weeks: Vec<Week>,
    /// One for each week.
    tallies: Vec<Tally>,
    /// The Monday of the week that `activities` are from.
    week: Option<String>,
    activities: Vec<ActivityDone>,
    /// The words that they missed when they last had them, the latest first.
    missed: Vec<String>,
    /// Their spellings that have yet to be right first time on enough days.
    unlearnt: Vec<Unlearnt>,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
struct Unlearnt {
    word: String,
    right_days: usize,
}

#[derive(Serialize, TS)]
struct ActivityDone {
    title: String,
    date: String,
    words: Vec<WordDone>,
}

#[derive(Serialize, TS)]
struct WordDone {
    word: String,
    #[serde(flatten)]
    answer: Answered,
    text: String,
}

/// Of the week that has this `date`, or else of the last that they worked in.
pub fn show(visit: &Visit, class: &Class, pupil: &Pupil, date: Option<&str>) -> Done {
    let (term, id) = (read_term(visit, class)?, pupil.id);
    let work_with_tries = |words: Range<usize>| {
        let term = term.clone();
        downloads::read(visit, move |records| term.work_of(records, id, |at| words.contains(&at)))
    };
    let (mut weeks, work) = (term.weeks(), work_with_tries(0..0)?);
    let week = match date {
        Some(date) => {
            let wanted =
                weeks.iter().find(|(monday, _)| Day::parse(date).map(Day::monday) == Some(*monday));
            Some(wanted.ok_or_else(|| refusal!("The class had no words in that week."))?)
        }
        None => weeks
            .iter()
            .rfind(|(_, words)| work[words.clone()].iter().any(Answered::has_begun))
            .or(weeks.last()),
    };
    let shown =
        week.map_or(0..0, |(_, it)| it.start..it.end.min(it.start + limits::WORDS_REPORTED));
    let week = week.map(|(monday, _)| monday.date().to_string());
    weeks.drain(..weeks.len().saturating_sub(limits::WEEKS_REPORTED));
    let tallies = Vec::from_iter(weeks.iter().map(|(_, words)| Tally::of(&work[words.clone()])));
    let misspelt = visit.records()?.misspelt_by(id)?;
    let unlearnt = |it: Misspelt| Unlearnt { word: it.to_spell.word, right_days: it.right_days };
    let report = PupilReport {
        name: pupil.name.clone(),
        easy: pupil.is_easy,
        improving: is_improving(&tallies),
        weeks: weeks.iter().map(Week::of).collect(),
        tallies,
        week,
        activities: activities(visit.language(), &term, &work_with_tries(shown.clone())?, shown),
        missed: still_missed(&term, &work),
        unlearnt: misspelt.into_iter().map(unlearnt).collect(),
    };
    visit.print(|page| report.write(page));
    visit.show(|page| page.json(|_| ClassMessage::PupilReport(&report)));
    Ok(())
}

fn activities(
    language: Language,
    term: &Term,
    work: &[Answered],
    shown: Range<usize>,
) -> Vec<ActivityDone> {
    let word_done = |place: usize| {
        let answer = work[place].clone();
        let text = match answer {
            Answered { finished: true, .. } => briefly(language, &answer),
            _ if answer.has_begun() => t!(language, "not finished").to_owned(),
            _ => t!(language, "not begun").to_owned(),
        };
        WordDone { word: term.words[place].written.clone(), answer, text }
    };
    let in_week = term.activities.iter().filter(|it| shown.contains(&it.words.start));
    let done = in_week.map(|it| ActivityDone {
        title: it.title(language),
        date: it.day.date().to_string(),
        words: (it.words.start..it.words.end.min(shown.end)).map(word_done).collect(),
    });
    done.collect()
}

fn still_missed(term: &Term, work: &[Answered]) -> Vec<String> {
    const MOST: usize = 30;
    let (mut seen, mut missed) = (HashSet::new(), Vec::new());
    for (word, answer) in term.words.iter().zip(work).rev().filter(|(_, it)| it.finished) {
        if seen.insert(&word.written)
            && !answer.is_known()
            && word.spelling_test.is_none()
            && missed.len() < MOST
        {
            missed.push(word.written.clone());
        }
    }
    missed
}

impl PupilReport {
    fn write(&self, page: &mut Page) {
        let (language, name) = (page.language, &self.name);
        let Some(week) = &self.week else { return say!(page, "The class has had no words yet.") };
        let has_spelling = self.tallies.iter().any(|it| it.has_spelling());
        let heading = [
            t!(language, "Week"),
            t!(language, "Finished"),
            t!(language, "Found"),
            t!(language, "Points a word"),
            if has_spelling { t!(language, "Right first time") } else { "" },
        ];
        let rows = self.weeks.iter().zip(&self.tallies).map(
            |(Week { date, words }, tally @ Tally(finished, known, ..))| {
                let mean = tally.mean().map_or(String::new(), |it| language.decimal(it, 1));
                [
                    date.clone(),
                    t!(language, "{some} of {all}", some = finished, all = words),
                    known.to_string(),
                    mean,
                    tally.share_right(language),
                ]
            },
        );
        page.table([heading.map(str::to_owned)].into_iter().chain(rows));
        if self.improving {
            say!(page, "{name} is improving.", name);
        }
        for ActivityDone { title, date, words } in &self.activities {
            page.line(t!(page, "{label}: {text}", label = date, text = title));
            page.table(words.iter().map(|it| {
                [
                    it.word.clone(),
                    it.text.clone(),
                    it.answer
                        .tries
                        .join(spelling::gap_between(it.answer.tries.iter().map(String::as_str))),
                ]
            }));
        }
        if !self.missed.is_empty() {
            let gap = spelling::gap_between(self.missed.iter().map(String::as_str));
            say!(page, "Still missed: {words}", words = self.missed.join(gap));
        }
        let (wrong, learning): (Vec<_>, Vec<_>) =
            self.unlearnt.iter().partition(|it| it.right_days == 0);
        let list = |all: &[&Unlearnt]| {
            Sentence::list(all.iter().map(|it| Sentence::Text(it.word.clone())))
        };
        if !wrong.is_empty() {
            say!(page, "Cannot spell yet: {words}", words = list(&wrong));
        }
        if !learning.is_empty() {
            say!(page, "Right since, but not yet on three days: {words}", words = list(&learning));
        }
        say!(page, "For another week, add its date: /class report {name} {week}", name, week);
    }
}
