//! The members, and their going and coming back.

use super::member::Member;
use super::{Departure, Event, MemberId, Presence, Progress, Role, Room};
use crate::base::address::VisitId;
use crate::base::limits;
use crate::say::json::Tone;
use std::time::{Duration, Instant};

impl Room {
    /// The people who are connected, players and watchers alike.
    pub(super) fn people(&self) -> impl Iterator<Item = &Member> {
        let is_person = |member: &&Member| !matches!(member.role, Role::Bot(_));
        self.members.iter().filter(is_person).filter(|member| member.presence == Presence::Here)
    }

    pub(super) fn member(&self, id: MemberId) -> Option<&Member> {
        self.index_of(id).map(|at| &self.members[at])
    }

    /// Those who have left are kept for a while, for their scores.
    pub fn remembers(&self, id: MemberId) -> bool {
        self.member(id).is_some()
    }

    pub fn has_met(&self, visit: VisitId) -> bool {
        self.members.iter().any(|member| member.visit == Some(visit))
    }

    pub fn presence(&self, id: MemberId) -> Presence {
        self.member(id).map_or(Presence::Gone, |member| member.presence)
    }

    pub fn role(&self, id: MemberId) -> Role {
        self.member(id).map_or(Role::Player, |member| member.role)
    }

    pub fn name(&self, id: MemberId) -> &str {
        self.member(id).map_or("", |member| &member.name)
    }

    pub(super) fn member_mut(&mut self, id: MemberId) -> Option<&mut Member> {
        self.index_of(id).map(|at| &mut self.members[at])
    }

    fn index_of(&self, id: MemberId) -> Option<usize> {
        self.members.binary_search_by_key(&id, |member| member.id).ok()
    }

    /// Gives a seat back to its owner, who may be on another visit by now.
    pub fn rejoin(&mut self, id: MemberId, visit: VisitId, now: Instant) {
        let Some(member) = self.member_mut(id).filter(|member| member.has_seat()) else { return };
        (member.presence, member.visit) = (Presence::Here, Some(visit));
        member.expected_until = None;
        let name = member.name.clone();
        self.knocks.remove(&name);
        self.tell_others(id, sentence!("{who} is back.", who = self.name(id)));
        self.heard(id, now);
        self.settle(now);
    }

    /// For a member who is about to be cut off.
    pub fn expect_back(&mut self, id: MemberId, until: Option<Instant>) {
        if let Some(member) = self.member_mut(id) {
            member.expected_until = until;
        }
    }

    pub fn depart(&mut self, id: MemberId, how: Departure, now: Instant) {
        let Some(member) = self.member_mut(id).filter(|member| member.has_seat()) else { return };
        member.presence = match how {
            Departure::Left => Presence::Gone,
            Departure::CutOff => Presence::Away(now),
            Departure::Kicked => Presence::Kicked,
        };
        if member.mute.is_some() {
            self.change_class(|class| class.mutes_until = Some(now + limits::CLASS_WARY));
        }
        if how != Departure::CutOff {
            self.owner.take_if(|owner| *owner == id);
            self.stop_guessing(id, Progress::Left);
        }
        let who = self.name(id);
        let news = match how {
            Departure::Left => sentence!("{who} has left.", who),
            Departure::CutOff => sentence!("{who} was cut off, and may come back.", who),
            Departure::Kicked => sentence!("The host has removed {who}.", who),
        };
        match self.teacher() == Some(id) {
            true => self.tell_all(Event::Minor(Tone::Info, self.awaiting_teacher())),
            false => self.tell_others(id, news),
        }
        self.settle(now);
    }

    /// For when the server stops: those who were cut off before then have left their rounds.
    pub fn give_up_on_absent(&mut self, now: Instant) {
        self.free_seats(|room, id, _| room.teacher() != Some(id), now);
    }

    /// `is_over` is asked about each member who is cut off, with the length of their absence.
    pub(super) fn free_seats(
        &mut self,
        is_over: fn(&Self, MemberId, Duration) -> bool,
        now: Instant,
    ) {
        let is_expired = |it: &&Member| matches!(it.presence, Presence::Away(since) if is_over(self, it.id, now - since));
        for id in Vec::from_iter(self.members.iter().filter(is_expired).map(|it| it.id)) {
            self.depart(id, Departure::Left, now);
        }
    }

    /// Switches between playing and watching.
    pub fn set_role(&mut self, id: MemberId, role: Role, now: Instant) {
        let Some(member) = self.member_mut(id).filter(|member| member.role != role) else { return };
        member.role = role;
        self.stop_guessing(id, Progress::Left);
        self.announce_role(id, role);
        if role == Role::Watcher {
            self.become_class(id);
        }
        self.settle(now);
    }

    pub(super) fn announce_role(&mut self, id: MemberId, role: Role) {
        let who = self.name(id);
        let news = match role {
            Role::Player => sentence!("{who} has joined.", who),
            Role::Watcher => sentence!("{who} is watching.", who),
            Role::Bot(_) => sentence!("{who}, a computer player, has joined.", who),
        };
        self.tell_others(id, news);
    }
}
