//! Where a pupil's slip takes them.

use super::{Class, ClassMessage};
use crate::base::Day;
use crate::base::token::{self, Slip};
use crate::features::puzzles::Homework;
use crate::features::rooms::{Lobby, SharedRoom};
use crate::room::Pupil;
use crate::say::{Done, Refusal, Sentence, quoted_whole};
use crate::store::{self, ClassId, PupilId, Records, rows};
use crate::visit::{Visit, wrong_code};

pub enum Destination {
    Lesson(SharedRoom),
    /// With its code.
    Homework(String),
    Nowhere,
}

/// A slip by itself, or one after the code of a lesson or of homework.
pub fn slip_in(symbols: &str) -> Option<(Slip, Option<String>)> {
    let (code, rest) = token::split_code(symbols);
    let after_code =
        Slip::parse(rest.symbols()).filter(Slip::is_well_formed).map(|it| (it, Some(code)));
    Slip::parse(symbols).map(|it| (it, None)).or(after_code)
}

pub fn wrong_slip() -> Refusal {
    refusal!("That slip doesn't work. Please check it, or ask your teacher.")
}

pub fn holder(visit: &Visit, slip: &Slip) -> Result<(Class, Pupil), Refusal> {
    let (records, now) = (visit.records()?, visit.now.unix_seconds);
    // It is short, so like a code it waits its turn before it is known to be right.
    let found = visit.try_code(
        slip.0.symbols(),
        None,
        || Ok(records.holder_of_slip(slip, now)?),
        |_| true,
    )?;
    let Some((class, enrolled)) = found else {
        visit.pay_for_wrong_key();
        visit.show(|page| page.json(|_| ClassMessage::WrongSlip { slip: slip.to_string() }));
        return Err(wrong_slip());
    };
    records.note_use(class.id, now);
    if !enrolled.has_joined {
        // Where the records cannot be written, play goes on.
        let _ = records.note_joining(enrolled.pupil.id);
    }
    Ok((class, enrolled.pupil))
}

/// Greets the pupil. With a `code`, they want that lesson or homework and no other.
pub fn follow(
    visit: &Visit,
    lobby: &Lobby,
    slip: &Slip,
    code: Option<&str>,
) -> Result<(Pupil, Destination), Refusal> {
    let (class, pupil) = holder(visit, slip)?;
    let homework = match visit.services.puzzles() {
        Ok(records) => records.homework_for(class.id, pupil.id)?,
        Err(_) => Vec::new(),
    };
    let (news, destination) = choose(visit, class.open_lesson(lobby), &homework, code)?;
    let is_next =
        |it: &Assigned| matches!(&destination, Destination::Homework(next) if *next == it.code);
    let more = homework.iter().filter(|it| it.is_due() && !is_next(it)).count();
    let (Class { id, title, .. }, name) = (&class, &pupil.name);
    visit.show_key(|page| {
        page.json(|_| ClassMessage::Pupil {
            class: id.0,
            title,
            name,
            slip: slip.to_string(),
            more,
        })
    });
    let afterwards = sentence!("After it, your slip leads to {n} more." | _, n = more);
    let has_more = more > 0 && homework.iter().any(is_next);
    visit.say(sentence!("Hello, {name}!", name).and(news).then(has_more.then_some(afterwards)));
    if visit.records()?.misspelt_by(pupil.id)?.iter().any(|it| it.to_spell.test.repeat) {
        visit.print(|page| say!(page, "To practise the words that you missed, type /practise."));
    }
    Ok((pupil, destination))
}

/// The homework that is due soonest comes first, and then what is late, from the latest back.
fn choose(
    visit: &Visit,
    lesson: Option<SharedRoom>,
    homework: &[Assigned],
    code: Option<&str>,
) -> Result<(Sentence, Destination), Refusal> {
    let is_wanted = |other: &str| code.is_none_or(|code| code == other);
    let (lesson, today) = (lesson.filter(|it| is_wanted(it.code())), visit.today());
    let is_under_way =
        lesson.as_ref().is_some_and(|it| it.look(|live| live.room.is_under_way(visit.now.instant)));
    let wanted = || homework.iter().filter(|it| is_wanted(&it.code));
    let urgency = |it: &&Assigned| (it.homework.due < today, it.homework.due.0.abs_diff(today.0));
    let next = wanted().filter(|it| it.is_due() && !is_under_way).min_by_key(urgency);
    let done =
        wanted().filter(|it| it.is_finished || code.is_some()).max_by_key(|it| it.homework.due);
    Ok(match (next, lesson, done) {
        (Some(Assigned { code, homework: Homework { title, due, .. }, .. }), ..) => {
            let own = sentence!(
                "Your homework is {title}, for {date}.",
                title = quoted_whole(title),
                date = due.date()
            );
            (own, Destination::Homework(code.clone()))
        }
        (None, Some(shared), _) => (Sentence::Nothing, Destination::Lesson(shared)),
        (None, None, Some(last)) => {
            let all_done = code.is_none().then(|| sentence!("You've done all your homework."));
            (all_done.unwrap_or_default(), Destination::Homework(last.code.clone()))
        }
        (None, None, None) if code.is_some() => {
            return Err(refusal!("That code is not for your class, or its lesson is over."));
        }
        (None, None, None) => {
            (sentence!("Your class has no lesson or homework just now."), Destination::Nowhere)
        }
    })
}

/// For those who are at their homework when a lesson opens.
pub fn call_to_lesson(visit: &Visit, roster: &[Pupil]) {
    for pupil in roster {
        let entrants = visit.records().ok().and_then(|it| it.entrants_of(pupil.id).ok());
        for holder in visit.services.registry.holders_of_attempts(&entrants.unwrap_or_default()) {
            holder.show(|page| {
                say!(page, "Your lesson has begun.", tip = "Your slip takes you there.");
                page.json(|text| ClassMessage::LessonBegun { name: &pupil.name, text });
            });
        }
    }
}

/// Tells a page whether a code is a class's, so that it can ask for a slip and not for a name.
pub fn describe_door(visit: &Visit, lobby: &Lobby, typed: &str) -> Done {
    let code = &token::code_in(typed);
    let find = || match visit.services.puzzles() {
        Ok(records) if token::is_for_puzzle(code) => Ok(records
            .puzzle(code, visit.now.unix_seconds)?
            .map(|it| it.homework.map(|it| it.class))),
        _ => Ok(lobby.find(code).map(|it| it.look(|live| live.room.class()))),
    };
    let class = visit.try_code(code, None, find, |_| true)?.ok_or_else(wrong_code)?;
    visit.show(|page| page.json(|_| ClassMessage::Door { code, class: class.map(|it| it.0) }));
    Ok(())
}

struct Assigned {
    code: String,
    homework: Homework,
    is_closed: bool,
    is_finished: bool,
}

impl Assigned {
    fn is_due(&self) -> bool {
        !self.is_finished && !self.is_closed
    }
}

impl Records {
    /// In the order in which it was set. Words are done in order, so the last tells whether all are.
    fn homework_for(
        &self,
        class: ClassId,
        PupilId(pupil): PupilId,
    ) -> store::Result<Vec<Assigned>> {
        let sql = "SELECT code, title, due, closed, EXISTS (
                       SELECT 1 FROM entrants JOIN puzzle_attempts ON entrant = id
                       WHERE pupil = ?2 AND puzzle = code AND finished
                       AND word = json_array_length(contents, '$.list.entries') - 1)
                   FROM puzzles WHERE class = ?1 ORDER BY rowid";
        let assigned = |(code, title, due, is_closed, is_finished)| Assigned {
            code,
            homework: Homework { class, title, due: Day(due) },
            is_closed,
            is_finished,
        };
        let all = self.read(&self.listings, |db| rows(db, sql, (class.0, pupil)))?;
        Ok(all.into_iter().map(assigned).collect())
    }
}
