//! A lesson that belongs to a class. Each pupil is a member from the start, under the name that the
//! teacher gave them, and nobody else plays.

use super::lesson::{Kind, Lesson};
use super::members::Member;
use super::points::ranked;
use super::{Departure, MemberId, Presence, Role, Room};
use crate::base::{VisitId, limits};
use crate::game::Round;
use crate::say::{Done, Refusal, Sentence};
use crate::store::{AttemptRow, ClassId, LessonRound, PupilId};
use serde::{Deserialize, Serialize};
use std::sync::Arc;
use std::time::Instant;

#[derive(Clone)]
pub struct Pupil {
    pub id: PupilId,
    pub name: String,
    pub is_easy: bool,
}

/// Part of the records' format.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct OfClass {
    class: ClassId,
    /// Tells it from the class's other lessons.
    number: u32,
}

/// A pupil's go at a round as it now stands, which is to be kept before they are shown it.
pub struct Work {
    pub member: MemberId,
    pub pupil: PupilId,
    pub round: LessonRound,
    pub row: AttemptRow,
    /// If it is a spelling test.
    pub spelt: Option<Round>,
}

impl Room {
    /// For a room that has just been opened.
    pub fn belong_to(&mut self, class: ClassId, roster: &[Pupil], now: Instant) {
        let of_class = Some(OfClass { class, number: self.round_id });
        self.kind = Kind::Lesson(Lesson { of_class, ..Lesson::default() });
        self.members.iter_mut().for_each(|teacher| teacher.role = Role::Watcher);
        for pupil in roster {
            self.enrol(pupil, now);
        }
    }

    fn of_class(&self) -> Option<OfClass> {
        if let Kind::Lesson(lesson) = &self.kind { lesson.of_class } else { None }
    }

    pub fn class(&self) -> Option<ClassId> {
        self.of_class().map(|it| it.class)
    }

    /// A lesson stays open for hours, when its pupils may be at home and want their homework.
    pub fn is_under_way(&self, now: Instant) -> bool {
        let teacher = self.teacher().and_then(|id| self.member(id));
        teacher.is_some_and(|it| now < it.heard.max(self.changed) + limits::LESSON_UNDER_WAY)
            && self.waiting_since().is_none_or(|since| now < since + limits::LESSON_BREAK)
    }

    pub fn is_pupil(&self, id: MemberId) -> bool {
        self.member(id).is_some_and(|it| it.pupil.is_some())
    }

    pub fn member_of(&self, pupil: PupilId) -> Option<MemberId> {
        self.members.iter().find(|it| it.pupil == Some(pupil)).map(|it| it.id)
    }

    /// Adds a pupil, or brings their name and level up to date.
    pub fn enrol(&mut self, pupil: &Pupil, now: Instant) -> MemberId {
        let id = self.member_of(pupil.id).unwrap_or_else(|| {
            let id = MemberId(self.next_id);
            self.next_id += 1;
            // Only a bot has no visit.
            let absent = Member::new(id, "", Role::Player, Some(VisitId(0)), now);
            self.members.push(Member { pupil: Some(pupil.id), presence: Presence::Gone, ..absent });
            id
        });
        if let Some(member) = self.member_mut(id) {
            (member.name, member.is_easy) = (pupil.name.clone(), pupil.is_easy);
        }
        id
    }

    /// Nothing of them stays in the room.
    pub fn erase_pupil(&mut self, id: MemberId, now: Instant) {
        self.depart(id, Departure::Left, now);
        self.forget(id);
        for end in self.results.iter_mut().map(Arc::make_mut) {
            end.placings.retain(|it| it.member.id != id);
            end.totals.iter_mut().for_each(|lines| lines.retain(|it| it.member.id != id));
            end.totals = end.totals.take().map(ranked);
        }
    }

    pub fn require_right_to_play(&self, id: MemberId) -> Done {
        match self.class().is_none() || self.is_pupil(id) || self.teacher() == Some(id) {
            true => Ok(()),
            false => Err(refusal!("Only the pupils of this class play here. You can watch.")),
        }
    }

    /// After each of their guesses, and once they are done.
    pub(super) fn note_work(&mut self, member: MemberId, is_done: bool) {
        let pupil = self.member(member).and_then(|it| it.pupil);
        let (Some(pupil), Some(OfClass { number, .. }), Some(play)) =
            (pupil, self.of_class(), self.play())
        else {
            return;
        };
        if let Some(round) = play.first_seat(member).and_then(|_| play.round(member)) {
            let row = AttemptRow::of(round, is_done, 0);
            let row = AttemptRow { word: round.secret().reveal_as_written(), ..row };
            let letters = round.rules().length().unwrap_or(0);
            let spelt = round.board().is_spelling.then(|| round.clone());
            let round = LessonRound { lesson: number, round: self.round_id, letters };
            self.work.retain(|it| it.member != member || it.round != round);
            self.work.push(Work { member, pupil, round, row, spelt });
        }
    }

    pub fn take_work(&mut self) -> Vec<Work> {
        std::mem::take(&mut self.work)
    }
}

pub fn name_is_given() -> Refusal {
    refusal!("In your class you have the name that your teacher gave you.")
}

pub fn slip_withdrawn() -> Sentence {
    sentence!("Your slip doesn't work any more. Please ask your teacher.")
}
