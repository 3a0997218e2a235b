//! What happens because time passes.

use super::member::Member;
use super::{Ending, Event, MemberId, Phase, Progress, Role, Room, Skill, Task};
use crate::base::limits;
use crate::game::Mode;
use std::time::{Duration, Instant};

const LAST_CALL: Duration = Duration::from_secs(15);
const EASY_BOT_THINKS: Duration = Duration::from_secs(8);
const HARD_BOT_THINKS: Duration = Duration::from_secs(4);
/// Once people are only waiting for the bots.
const HURRIED_BOT_THINKS: Duration = Duration::from_millis(700);

impl Room {
    pub fn tick(&mut self, now: Instant) {
        self.free_seats(|room, id, absence| absence >= room.patience_for(id), now);
        self.watch_the_time_limit(now);
        self.wake_sleepers(now);
        self.summarise(now);
        self.knocks.forget_old(now);
        self.change_class(|class| {
            class.knocks_until.take_if(|until| now >= *until);
            class.mutes_until.take_if(|until| now >= *until);
        });
        self.settle(now);
    }

    fn watch_the_time_limit(&mut self, now: Instant) {
        let (Phase::Playing(play), Some(limit)) = (&mut self.phase, self.settings.time_limit)
        else {
            return;
        };
        let left = (play.started + limit).saturating_duration_since(now);
        if left.is_zero() {
            self.end_round(Ending::TimeUp, now);
        } else if left <= LAST_CALL && limit > 2 * LAST_CALL && !play.warned_of_time {
            play.warned_of_time = true;
            self.tell_all(Event::TimeRunningOut(LAST_CALL));
        }
    }

    /// A line for each guess in a class would scroll everything else off a watcher's screen.
    fn summarise(&mut self, now: Instant) {
        let Phase::Playing(play) = &mut self.phase else { return };
        let (last, since) = play.summary;
        if play.is_large() && play.mode != Mode::Team && now >= since + limits::SUMMARY_EVERY {
            let headway = play.headway();
            play.summary = (headway, now);
            if headway != last {
                self.tell_all(Event::Headway(headway));
            }
            if headway.found != last.found {
                let finders = self
                    .members
                    .iter()
                    .filter(|it| self.has_found(it.id))
                    .map(|it| it.name.clone())
                    .collect();
                let onlookers = Vec::from_iter(
                    self.people().map(|it| it.id).filter(|id| self.may_oversee(*id)),
                );
                self.tell(Event::Finders(finders), |id| onlookers.contains(&id));
            }
        }
    }

    /// Whoever keeps others waiting is nudged, and then passed over.
    fn wake_sleepers(&mut self, now: Instant) {
        if !self
            .people()
            .any(|member| member.role == Role::Player && self.task(member.id) == Task::Wait)
            && !matches!(self.phase, Phase::Choosing { .. })
        {
            return;
        }
        let people: Vec<MemberId> = self.people().map(|member| member.id).collect();
        for id in people {
            let (task, changed) = (self.task(id), self.changed);
            let patience = match task {
                Task::ChooseSecret | Task::ConfirmSecret => limits::THINKER_PATIENCE,
                Task::Guess(_) => limits::GUESSER_PATIENCE,
                Task::Start | Task::Wait => continue,
            };
            let Some(member) = self.member_mut(id) else { continue };
            match member.nudged {
                None if now >= member.heard.max(changed) + patience => {
                    member.nudged = Some(now);
                    self.tell(Event::Nudged(limits::AFTER_NUDGE), |other| other == id);
                }
                Some(nudged) if now >= nudged + limits::AFTER_NUDGE => match task {
                    Task::ChooseSecret | Task::ConfirmSecret => self.pass_on(now),
                    _ => self.stop_guessing(id, Progress::Dozed),
                },
                _ => {}
            }
        }
    }

    /// The bots whose move it is.
    pub fn due_bots(&self, now: Instant) -> Vec<(MemberId, Skill)> {
        let Some(play) = self.play().filter(|_| !self.is_deserted()) else { return Vec::new() };
        let is_guessing = |member: &Member| play.progress(member.id) == Some(Progress::Guessing);
        let hurried = !self.people().any(is_guessing);
        let due = |bot: &Member| {
            let Role::Bot(skill) = bot.role else { return None };
            let since = match play.last_move {
                _ if play.mode != Mode::Team => bot.heard.max(play.started),
                // In a team a bot moves only after a person, or it would win with nobody's help.
                Some((when, by)) if self.member(by)?.role == Role::Player => when,
                _ => return None,
            };
            let thinks = match skill {
                _ if hurried && play.thinker.is_none() => HURRIED_BOT_THINKS,
                Skill::Easy => EASY_BOT_THINKS,
                Skill::Hard => HARD_BOT_THINKS,
            };
            (now >= since + thinks).then_some((bot.id, skill))
        };
        self.members.iter().filter(|member| is_guessing(member)).filter_map(due).collect()
    }
}
