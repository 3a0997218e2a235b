//! Seeing everyone's board, which is for a thinker and for a host who only watches.

use super::member::Who;
use super::rounds::no_round;
use super::{MemberId, Phase, Power, Role, Room};
use crate::game::{Mode, Round, Rules, Turn};
use crate::say::sentence::{Done, Refusal};

pub struct Boards {
    pub rules: Rules,
    /// Each guesser who has a seat, with their latest turns.
    pub lines: Vec<(Who, Vec<Turn>)>,
}

impl Room {
    pub(super) fn may_oversee(&self, id: MemberId) -> bool {
        let Some(play) = self.play() else { return false };
        play.sees_every_guess(id)
            || play.mode != Mode::Team
                && play.overseer.is_none()
                && self.may(id, Power::Oversee)
                && self.member(id).is_some_and(|it| it.role == Role::Watcher)
    }

    /// The round that has just ended, as `of` played it. Only a class's teacher may see another's.
    pub fn last_round(&self, by: MemberId, of: MemberId) -> Result<Option<&Round>, Refusal> {
        if by != of {
            self.require_teacher(by)?;
        }
        match &self.last_play {
            _ if self.play().is_some() => Err(too_early_to_review()),
            Some(play) if play.entry(of).is_some() => Ok(play.round(of)),
            _ => Ok(None),
        }
    }

    pub fn require_teacher(&self, id: MemberId) -> Done {
        if self.teacher() == Some(id) {
            Ok(())
        } else {
            Err(refusal!("Only the teacher of a class can do that."))
        }
    }

    /// From now on `by` is told each guess of this round, and cannot play in it.
    pub fn oversee(&mut self, by: MemberId) -> Result<Boards, Refusal> {
        let is_allowed = self.may_oversee(by);
        match &mut self.phase {
            Phase::Playing(_) if !is_allowed => {
                return Err(refusal!(
                    "Only the thinker sees the others' boards, or a host who watches and doesn't play."
                ));
            }
            Phase::Playing(play) if !play.sees_every_guess(by) => play.overseer = Some(by),
            _ => {}
        }
        let play = self.play().ok_or_else(no_round)?;
        let seated = self.members.iter().filter(|it| it.has_seat() && it.id != by);
        let lines = seated.filter_map(|member| {
            Some((self.who(member.id), play.entry(member.id)?.shown.clone().into()))
        });
        Ok(Boards { rules: play.blank.rules(), lines: lines.collect() })
    }
}

pub fn too_early_to_review() -> Refusal {
    refusal!("Let's look back once the round is over.")
}
