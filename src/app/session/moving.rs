//! What has one live holder: a claimed name, its unfinished round, and an attempt at a puzzle.
//!
//! The newer connection takes it, as it stands. The older one is told when it is next heard from.

use super::Session;
use super::saving::Saving;
use crate::app::player::account::replace_name;
use crate::app::player::lost_name;
use crate::app::presence::{LeftRound, Unfinished};
use crate::say::page::Page;

impl Session {
    /// For before each line or request. Answers whether it has cost the round that was on the screen.
    pub fn give_up_what_has_moved(&mut self) -> bool {
        let round = |it: &Self| (it.solo.round_id, it.solo.round().is_some());
        let before = round(self);
        self.give_up_lost_name();
        self.give_up_lost_attempt();
        round(self) != before
    }

    fn give_up_lost_name(&mut self) {
        if std::mem::take(&mut self.visit.visitor.state.lock().has_lost_claim) {
            self.visit.visitor.scorebook.set_claim(None);
            self.draw();
        }
        if !self.visit.visitor.state.lock().has_lost_name {
            return;
        }
        let was_taken = self.withdraw_round();
        let Self { visit, solo, seating, .. } = self;
        if let Some(seating) = seating {
            seating.keep_class_for_claim(visit);
        }
        let why = |page: &mut Page, old: &str, new: &str| page.say(lost_name(old, new));
        replace_name(&self.app.lobby, &visit.visitor, visit.now, why);
        if was_taken {
            solo.play(visit, solo.game)
        } else {
            solo.end_owned_round(visit)
        }
        solo.daily.change_hands(visit, None);
        self.show_change();
    }

    fn give_up_lost_attempt(&mut self) {
        let Self { visit, solo, .. } = self;
        if let Some(taking) = solo.taking().filter(|it| !it.is_finished())
            && visit.visitor.state.lock().attempt != Some(taking.place.entrant)
        {
            say!(
                visit,
                "Your puzzle has moved to another window or device.",
                tip = "To go on, type: /join {code}",
                code = taking.code
            );
            solo.stop(visit);
            self.show_change();
        }
    }

    fn show_change(&mut self) {
        self.save(Saving::BeforeShowing);
        self.draw();
        self.prompt();
    }

    /// Until the next command.
    pub(super) fn offer_round(&self) {
        if let Some(round) = self.solo.claimed_round(&self.visit) {
            let list = self.solo.deck.list().filter(|_| round.board().is_on_list()).cloned();
            let left = LeftRound { game: self.solo.game, round: round.clone(), list };
            let offer = Unfinished::Offered(Box::new(left));
            let unfinished = &mut self.visit.visitor.state.lock().unfinished;
            if !matches!(unfinished, Unfinished::Taken) {
                *unfinished = offer;
            }
        }
    }

    /// So that only this thread can end it. Answers whether a login has taken it first.
    pub(super) fn withdraw_round(&mut self) -> bool {
        let offer = std::mem::take(&mut self.visit.visitor.state.lock().unfinished);
        let was_taken = matches!(offer, Unfinished::Taken);
        if was_taken {
            self.solo.forget_round();
        }
        was_taken
    }

    /// For before the visit is stored.
    pub(super) fn forget_taken_round(&mut self) {
        if matches!(self.visit.visitor.state.lock().unfinished, Unfinished::Taken) {
            self.solo.forget_round();
        }
    }

    /// After a login. The round was only left, and is no loss. Answers whether there was one.
    pub(super) fn take_up_round(&mut self) -> bool {
        let Self { visit, solo, .. } = self;
        for other in visit.services.visitors.holders_of(&visit.name()) {
            if other.scorebook.player() == visit.player()
                && let Some(unfinished) = other.take_unfinished()
            {
                // Or a crash would bring the round back twice.
                if let Ok(records) = visit.services.records() {
                    records.save(|batch| other.delete_rows(batch));
                }
                solo.take_up(visit, *unfinished);
                return true;
            }
        }
        false
    }
}
