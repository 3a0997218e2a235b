//! A visit in a class: as its teacher, or as a pupil with a slip.

use super::Session;
use crate::base::token::Slip;
use crate::features::classes::roster::Roster;
use crate::features::classes::slips::{self, Destination};
use crate::features::classes::{Class, Teaching, lists, owning, pupil_report, report};
use crate::features::lists::ListChange;
use crate::features::puzzles::entering;
use crate::features::rooms::LiveRoom;
use crate::room::Departure;
use crate::say::{Done, Refusal};

impl Session {
    /// The one that she is in, if any. If she has been shut out of it, she is told so once.
    pub(super) fn class_if_any(&mut self) -> Result<Option<Class>, Refusal> {
        let Some(teaching) = &self.teaching else { return Ok(None) };
        let class = teaching.class(&self.visit)?;
        if class.is_none() {
            self.teaching = None;
            self.draw();
            return Err(owning::shut_out().into());
        }
        Ok(class)
    }

    pub(super) fn class(&mut self) -> Result<Class, Refusal> {
        self.visit.records()?;
        Ok(self.class_if_any()?.ok_or_else(owning::not_in_class)?)
    }

    pub(super) fn roster(&mut self) -> Result<Roster<'_>, Refusal> {
        let class = self.class()?;
        Roster::of(&self.visit, &self.app.lobby, class)
    }

    pub(super) fn teach(&mut self, teaching: Teaching) {
        self.teaching = Some(Box::new(teaching));
    }

    pub(super) fn enter_class(&mut self, code: &str, key: Option<&str>) -> Done {
        owning::enter(&self.visit, &self.app.lobby, code, key).map(|it| self.teach(it))
    }

    pub(super) fn list_classes(&mut self) -> Done {
        let class = self.class_if_any()?;
        owning::list_own(&self.visit, &self.app.lobby, class.as_ref())
    }

    pub(super) fn leave_class(&mut self) -> Done {
        self.teaching.take().ok_or_else(owning::not_in_class)?;
        self.visit.print(|page| say!(page, "You've left the class, which is kept as it is."));
        Ok(())
    }

    pub(super) fn rename_class(&mut self, title: &str) -> Done {
        self.class().and_then(|class| owning::rename(&self.visit, &class, title))
    }

    pub(super) fn replace_class_key(&mut self) -> Done {
        let class = self.class()?;
        owning::replace_key(&self.visit, &self.app.lobby, &class).map(|it| self.teach(it))
    }

    pub(super) fn erase_class(&mut self, code: &str) -> Done {
        let class = self.class()?;
        owning::erase(&self.visit, &self.app.lobby, &class, code)?;
        self.teaching = None;
        self.catch_up(self.visit.now);
        Ok(())
    }

    pub(super) fn report_on_class(&mut self, name: Option<&str>, date: Option<&str>) -> Done {
        let class = self.class()?;
        let Some(name) = name else { return report::show(&self.visit, &self.app.lobby, &class) };
        let roster = Roster::of(&self.visit, &self.app.lobby, class)?;
        pupil_report::show(&self.visit, &roster.class, roster.find(name)?, date)
    }

    pub(super) fn download_class(&mut self, as_workbook: bool) -> Done {
        self.class().and_then(|class| report::download(&self.visit, &class, as_workbook))
    }

    pub(super) fn save_list(&mut self, title: &str) -> Done {
        let (class, servers) = (self.class()?, self.visit.solver().dictionary.language);
        lists::save(&self.visit, &class, title, &self.own_words()?.draft(servers))
    }

    pub(super) fn use_saved_list(&mut self, title: &str) -> Done {
        let class = self.class()?;
        self.list(Some(ListChange::Load(lists::load(&self.visit, &class, title)?)))
    }

    pub(super) fn forget_list(&mut self, title: &str) -> Done {
        self.class().and_then(|class| lists::forget(&self.visit, &class, title))
    }

    /// It works anywhere, since the next child may pick up a device in the middle of anything.
    pub(super) fn follow_slip(&mut self, slip: &Slip, code: Option<&str>) -> Done {
        let (pupil, destination) = slips::follow(&self.visit, &self.app.lobby, slip, code)?;
        (self.teaching, self.slip) = (None, Some(Box::new(slip.clone())));
        let stays = |live: &LiveRoom, me| match &destination {
            // Leaving even for a moment could end the round.
            Destination::Lesson(it) => {
                it.code() == live.code && live.room.member_of(pupil.id) == Some(me)
            }
            Destination::Homework(_) => false,
            Destination::Nowhere => !live.room.is_pupil(me),
        };
        let seat = |live: &LiveRoom, me| (stays(live, me), live.room.keeps_seat(me));
        match self.seating.as_ref().and_then(|it| it.look(&self.visit, seat)) {
            Some((true, _)) => return Ok(()),
            Some((_, true)) => self.depart(Departure::CutOff),
            _ => self.depart(Departure::Left),
        }
        let entered = match destination {
            Destination::Lesson(shared) => {
                self.knock_at(shared.clone().code(), |it| it.attend(shared, &pupil))
            }
            Destination::Homework(code) => {
                let arrival = entering::enter_as_pupil(&self.visit, &code, &pupil);
                return arrival
                    .map(|it| self.solo.take_puzzle(&self.visit, it))
                    .inspect_err(|_| self.leave_last_childs_work());
            }
            Destination::Nowhere => Ok(()),
        };
        self.leave_last_childs_work();
        entered
    }

    fn leave_last_childs_work(&mut self) {
        if self.solo.taking().is_some() || self.solo.practice().is_some_and(|it| it.is_pupils()) {
            self.solo.play(&self.visit, self.solo.game);
        }
    }

    /// Their name in their class's lesson or homework.
    pub(super) fn pupils_name(&self) -> Option<String> {
        let name = |LiveRoom { room, .. }: &LiveRoom, me| {
            room.is_pupil(me).then(|| room.name(me).to_owned())
        };
        match &self.seating {
            Some(seating) => seating.look(&self.visit, name)?,
            None => self.solo.taking().filter(|it| it.is_pupil).map(|it| it.name.clone()),
        }
    }
}
