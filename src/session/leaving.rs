//! Giving up a room, a login or the whole visit, or what a newer connection has taken.

use super::Session;
use super::saving::Saving;
use crate::base::{Token, limits};
use crate::features::accounts::{logged_out, lost_name, replace_name};
use crate::features::names;
use crate::features::rooms::{By, LiveRoom, Seating, not_in_room};
use crate::room::Departure;
use crate::say::{Done, Sentence, span};
use crate::visit::connection::goodbye;
use crate::visit::{LeftRound, Unfinished};
use crate::words::OwnWords;

impl Session {
    pub(super) fn leave(&mut self) -> Done {
        if self.solo.taking().is_none() && self.solo.practice().is_none() {
            if self.stop_knocking() {
                say!(self.visit, "You've stopped knocking.");
                return Ok(());
            }
            let seating = self.seating.as_ref().ok_or_else(not_in_room)?;
            seating
                .act(&self.visit, |live, me| live.room.ask_to_leave(me, self.visit.now.instant))?;
            let left = has_left(self.is_teacher());
            self.depart(Departure::Left);
            self.visit.say(left);
        }
        self.solo.play(&self.visit, self.solo.game);
        Ok(())
    }

    /// Answers whether the player was knocking.
    pub(super) fn stop_knocking(&mut self) -> bool {
        let (visit, Some(shared)) = (&self.visit, self.turned_away_at.take()) else { return false };
        shared.change(By::Player(&visit.usage), visit.now, |it| {
            it.room.withdraw_knock(visit.visitor.id)
        })
    }

    /// In a lesson it is as if the connection were cut.
    pub(super) fn quit(&mut self) {
        let Self { visit, seating, .. } = &*self;
        let keeps =
            |it: &&Seating| it.look(visit, |live, me| live.room.keeps_seat(me)) == Some(true);
        if let Some(seating) = seating.as_ref().filter(keeps) {
            visit.say(match self.is_teacher() {
                true => {
                    sentence!("Your lesson is kept for {time}.", time = span(limits::LESSON_KEPT))
                }
                false => sentence!("Your seat and points are kept for as long as the lesson is."),
            });
            seating.show_ticket(visit);
            self.depart(Departure::CutOff);
        }
        if let Some(taking) = self.solo.taking().filter(|it| !it.is_finished()) {
            let by_ticket = sentence!("Your /rejoin line gets you back to it.");
            let way_back = if taking.is_pupil { taking.way_back() } else { by_ticket };
            self.visit.say(sentence!("Your place in the puzzle is kept.").tip(way_back));
        }
        self.depart(Departure::Left);
        self.solo.reveal_and_stop(&self.visit);
        self.visit.say(goodbye());
    }

    /// The next person at this computer gets nothing of the last one's: no seat, round, list or class.
    pub(super) fn log_out(&mut self) {
        // The ticket is still on this screen, but for a guest's lesson it is the only way back.
        let is_needed = self.is_teacher() && self.visit.player().is_none();
        if let Some(seating) = self.seating.as_ref().filter(|_| !is_needed) {
            seating.update(&self.visit, |live, me| {
                live.seats.entry(me).and_modify(|seat| seat.ticket = Token::ticket());
            });
        }
        self.depart(if self.is_teacher() { Departure::CutOff } else { Departure::Left });
        (self.teaching, self.slip, self.spellings) = Default::default();
        let Self { visit, solo, .. } = self;
        solo.reveal_and_stop(visit);
        solo.deck.set_own_words(OwnWords::None);
        solo.entered.clear();
        solo.puzzle_stars = 0;
        visit.become_stranger();
        solo.daily.change_hands(visit, None);
        names::invent(&visit.services, &visit.visitor);
        visit.say(logged_out(&visit.name()));
        solo.play(visit, solo.game);
    }

    pub(super) fn is_teacher(&self) -> bool {
        let teaches = |live: &LiveRoom, me| live.room.teacher() == Some(me);
        self.seating.as_ref().and_then(|it| it.look(&self.visit, teaches)) == Some(true)
    }

    pub(super) fn depart(&mut self, how: Departure) {
        self.stop_knocking();
        let (visit, now) = (&self.visit, self.visit.now.instant);
        if let Some(seating) = self.seating.take() {
            seating.update(visit, |live, me| live.room.depart(me, how, now));
            let (address, usage) = (visit.address(), visit.usage.take());
            seating
                .shared
                .change(By::Server, visit.now, |it| it.past_usage.leave(address, usage, now));
        }
    }
}

pub fn has_left(was_teacher: bool) -> Sentence {
    match was_teacher {
        true => sentence!("You've left, and the lesson has closed."),
        false => sentence!("You've left the room."),
    }
}

/// A newer connection takes a name, a round or an attempt as it stands. The older one is told when
/// it is next heard from.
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
        let (is_claim_gone, is_name_gone) = self.visit.visitor.state.lock().naming.take_losses();
        if is_claim_gone {
            self.visit.visitor.set_claim(None);
            self.draw();
        }
        if !is_name_gone {
            return;
        } else if self.absence.is_some() && self.visit.player().is_none() && !is_claim_gone {
            // A guest's results are the visit's and not the name's, so they stay.
            return replace_name(
                &self.app.lobby,
                &self.visit.visitor,
                self.visit.now,
                |page, old, new| {
                    say!(
                        page,
                        "Someone claimed the name {old} while you were away, so you are now {new}.",
                        old,
                        new
                    )
                },
            );
        }
        let was_taken = self.withdraw_round();
        let Self { visit, solo, seating, .. } = self;
        if let Some(seating) = seating {
            seating.keep_lesson_for_claim(visit);
        }

        replace_name(&self.app.lobby, &visit.visitor, visit.now, |page, old, new| {
            page.say(lost_name(old, new))
        });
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
            let moved = sentence!("Your puzzle has moved to another window or device.");
            visit.say(moved.tip(taking.way_back()));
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
        for other in visit.services.registry.holders_of(&visit.name()) {
            if other.player() == visit.player()
                && let Some(unfinished) = other.take_unfinished()
            {
                // Or a crash would bring the round back twice.
                if let Ok(records) = visit.records() {
                    records.save(|batch| other.delete_rows(batch));
                }
                solo.take_up(visit, *unfinished);
                return true;
            }
        }
        false
    }
}
