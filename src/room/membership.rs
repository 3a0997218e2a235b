//! Comings and goings.

use super::{
    Departure, Event, Identity, Member, MemberId, Phase, Presence, Progress, Role, Room,
    RoomRefusal,
};
use crate::base::address::VisitId;
use crate::base::limits;
use std::cmp::Reverse;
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

    pub fn name(&self, id: MemberId) -> &str {
        self.member(id).map_or("", |member| &member.name)
    }

    pub(super) fn member_mut(&mut self, id: MemberId) -> Option<&mut Member> {
        self.index_of(id).map(|at| &mut self.members[at])
    }

    fn index_of(&self, id: MemberId) -> Option<usize> {
        self.members.binary_search_by_key(&id, |member| member.id).ok()
    }

    /// Whoever was here before is the same member again, with no second try at the same
    /// secret. A name proves nothing, so it brings back no board and no role.
    pub fn join(
        &mut self,
        who: Identity,
        name: &str,
        role: Role,
        now: Instant,
    ) -> Result<MemberId, RoomRefusal> {
        let joined = self.try_to_join(who, name, role, now);
        let has_seat = self.cut_off_seat(name).is_some();
        match joined {
            Ok(_) => self.knocks.remove(name),
            Err(RoomRefusal::Kicked) => _ = self.knocks.knock(name, who.visit, now),
            Err(RoomRefusal::Locked | RoomRefusal::NameTaken) if self.locked || has_seat => {
                let host = self.host.filter(|_| !self.is_open_race());
                if self.knocks.knock(name, who.visit, now) {
                    self.tell(Event::Knocked { name: name.to_owned(), has_seat }, |id| {
                        Some(id) == host
                    });
                }
            }
            Err(_) => {}
        }
        joined
    }

    /// The seat that the host has given back to whoever has its name.
    pub fn seat_admitted_to(&self, name: &str) -> Option<MemberId> {
        self.cut_off_seat(name)
            .filter(|id| self.knocks.is_admitted(name) && self.owner != Some(*id))
    }

    pub(super) fn cut_off_seat(&self, name: &str) -> Option<MemberId> {
        let is_it = |it: &&Member| matches!(it.presence, Presence::Away(_)) && it.is_called(name);
        self.members.iter().find(is_it).map(|member| member.id)
    }

    fn try_to_join(
        &mut self,
        Identity { visit, was }: Identity,
        name: &str,
        role: Role,
        now: Instant,
    ) -> Result<MemberId, RoomRefusal> {
        let seatless =
            || self.members.iter().filter(|member| !member.has_seat() && member.visit.is_some());
        let before = seatless().find(|it| it.visit == visit || Some(it.id) == was);
        let is_admitted = self.knocks.is_admitted(name)
            || before.is_some_and(|it| self.knocks.is_admitted(&it.name));
        // The host vouches for the name, so it brings back its points.
        let before = before.or(seatless().rfind(|it| is_admitted && it.is_called(name)));
        let is_muted = before.is_some_and(|it| it.is_muted)
            || seatless().any(|it| it.is_muted && it.is_called(name));
        let was_kicked = seatless().any(|member| {
            member.presence == Presence::Kicked
                && (member.visit == visit || Some(member.id) == was || member.is_called(name))
        });
        let is_bot = |role: Role| matches!(role, Role::Bot(_));
        let seats = || self.members.iter().filter(|member| member.has_seat());
        if self.is_closed() {
            return Err(RoomRefusal::Closed);
        } else if is_bot(role)
            && seats().filter(|member| is_bot(member.role)).count() >= limits::ROOM_BOTS
        {
            return Err(RoomRefusal::TooManyBots);
        } else if !is_bot(role) && !is_admitted && was_kicked {
            return Err(RoomRefusal::Kicked);
        } else if !is_bot(role) && !is_admitted && self.locked {
            return Err(RoomRefusal::Locked);
        }
        self.check_for_phone_number(name)?;
        let is_full = seats().count() >= limits::ROOM_SEATS;
        let to_free = is_full.then(|| self.least_missed().ok_or(RoomRefusal::Full)).transpose()?;
        // Whoever has found the secret comes back under the name that the others know.
        let open_name = before.filter(|it| self.has_found(it.id)).map_or(name, |it| &it.name);
        if self.cut_off_seat(name).is_some()
            || open_name != name && !self.is_name_free(open_name, None)
        {
            return Err(RoomRefusal::NameTaken);
        }
        self.check_against_others(name, None)?;

        let id = before.map_or(MemberId(self.next_id), |it| it.id);
        let (standing, apart, has_played) =
            before.map(|it| (it.standing, it.apart, it.has_played)).unwrap_or_default();
        let veiled_name = (open_name != name).then(|| name.to_owned());
        let (name, presence) = (open_name.to_owned(), Presence::Here);
        let member = Member {
            id,
            name,
            veiled_name,
            role,
            presence,
            standing,
            apart,
            has_played,
            visit,
            is_muted,
            heard: now,
            expected_until: None,
            nudged: None,
        };
        match self.member_mut(id) {
            Some(before) => *before = member,
            None => {
                self.forget_one_if_crowded();
                self.members.push(member);
                self.next_id += 1;
            }
        }
        if let Some(absent) = to_free {
            self.depart(absent, Departure::Left, now);
        }
        self.tell_others(id, Event::Joined(self.who(id), role));
        self.settle(now);
        Ok(id)
    }

    /// The cut-off seat that gives way to a newcomer. The host's and those with guesses go last, and a
    /// teacher's never.
    /// Of equals the newest goes, so that a loop of short visits takes only its own seats.
    fn least_missed(&self) -> Option<MemberId> {
        let ranks =
            self.members.iter().filter(|it| self.teacher() != Some(it.id)).filter_map(|it| {
                let Presence::Away(since) = it.presence else { return None };
                let guesses =
                    it.standing.guesses + self.progress(it.id).map_or(0, |(_, made)| made);
                let is_host = self.owner == Some(it.id);
                Some((is_host, guesses > 0, it.role == Role::Player, Reverse((since, it.id))))
            });
        ranks.min().map(|(.., Reverse((_, id)))| id)
    }

    /// Those who never played are forgotten first, and those who were kicked last.
    fn forget_one_if_crowded(&mut self) {
        let seatless = self.members.iter().filter(|member| !member.has_seat());
        let oldest = seatless
            .min_by_key(|it| (it.presence == Presence::Kicked, it.has_played))
            .map(|member| member.id);
        if let Some(id) = oldest.filter(|_| self.members.len() >= 2 * limits::ROOM_SEATS) {
            self.members.retain(|member| member.id != id);
            if let Phase::Playing(play) = &mut self.phase {
                play.forget(id);
            }
        }
    }

    /// Gives a seat back to its owner, who may be on another visit by now.
    pub fn rejoin(&mut self, id: MemberId, visit: VisitId, now: Instant) {
        let Some(member) = self.member_mut(id).filter(|member| member.has_seat()) else { return };
        (member.presence, member.visit) = (Presence::Here, Some(visit));
        member.expected_until = None;
        let name = member.name.clone();
        self.knocks.remove(&name);
        self.tell_others(id, Event::Returned(self.who(id)));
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
        if how != Departure::CutOff {
            self.owner.take_if(|owner| *owner == id);
            self.stop_guessing(id, Progress::Left);
        }
        match self.teacher() == Some(id) {
            true => self.tell_all(Event::ClassWaits(self.who(id))),
            false => self.tell_others(id, Event::Left(self.who(id), how)),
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
        self.tell_others(id, Event::Joined(self.who(id), role));
        if role == Role::Watcher {
            self.become_class(id);
        }
        self.settle(now);
    }
}
