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
use std::cmp::Reverse;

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

/// Greets the pupil. With a `code`, they want that lesson or homework and no other.
pub fn follow(
    visit: &Visit,
    lobby: &Lobby,
    slip: &Slip,
    code: Option<&str>,
) -> Result<(Pupil, Destination), Refusal> {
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
        return Err(refusal!("That slip doesn't work. Please check it, or ask your teacher."));
    };
    records.note_use(class.id, now);
    if !enrolled.has_joined {
        // Where the records cannot be written, play goes on.
        let _ = records.note_joining(enrolled.pupil.id);
    }
    let (Class { id, title, .. }, name) = (&class, &enrolled.pupil.name);
    visit.show_key(|page| {
        page.json(|_| ClassMessage::Pupil { class: id.0, title, name, slip: slip.to_string() })
    });
    let (news, destination) = choose(visit, lobby, &class, enrolled.pupil.id, code)?;
    visit.say(sentence!("Hello, {name}!", name).and(news));
    Ok((enrolled.pupil, destination))
}

/// The homework that is due soonest comes first, and then what is late, from the latest back.
fn choose(
    visit: &Visit,
    lobby: &Lobby,
    class: &Class,
    pupil: PupilId,
    code: Option<&str>,
) -> Result<(Sentence, Destination), Refusal> {
    let is_wanted = |other: &str| code.is_none_or(|code| code == other);
    let lesson = class.open_lesson(lobby).filter(|it| is_wanted(it.code()));
    if let Some(shared) =
        lesson.clone().filter(|it| it.look(|live| live.room.is_under_way(visit.now.instant)))
    {
        return Ok((Sentence::Nothing, Destination::Lesson(shared)));
    }
    let mut all = match visit.services.puzzles() {
        Ok(records) => records.homework_for(class.id, pupil)?,
        Err(_) => Vec::new(),
    };
    all.retain(|it| is_wanted(&it.code));
    let (today, is_due) = (visit.today(), |it: &&Assigned| !it.is_finished && !it.is_closed);
    let urgency = |it: &&Assigned| (it.homework.due < today, it.homework.due.0.abs_diff(today.0));
    let next = all.iter().filter(is_due).min_by_key(urgency);
    let done = all
        .iter()
        .filter(|it| it.is_finished || code.is_some())
        .min_by_key(|it| Reverse(it.homework.due));
    Ok(match (next, lesson, done) {
        (Some(Assigned { code, homework: Homework { title, due, .. }, .. }), ..) => {
            let own = sentence!(
                "Your homework is {title}, for {date}.",
                title = quoted_whole(title),
                date = due.date()
            );
            let n = all.iter().filter(is_due).count() - 1;
            let more = sentence!("After it, your slip leads to {n} more." | _, n = n);
            (own.then((n > 0).then_some(more)), Destination::Homework(code.clone()))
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
