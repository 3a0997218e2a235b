//! Who is let in and as which member.

use super::knocks::{Knocker, Knocking, Reply};
use super::members::Member;
use super::talk::{name_has_seat, renamed};
use super::{Departure, Event, Identity, MemberId, Mute, Phase, Presence, Role, Room};
use crate::base::{VisitId, limits};
use crate::say::{Cause, Refusal};
use std::cmp::Reverse;
use std::time::Instant;

/// With why that counts as a knock, if it does.
struct TurnedAway(Option<Knocking>, Refusal);

impl From<Refusal> for TurnedAway {
    fn from(refusal: Refusal) -> Self {
        Self(None, refusal)
    }
}

impl Room {
    /// Whoever was here before is the same member again, with no second try at the same
    /// secret. A name proves nothing, so it brings back no board and no role.
    pub fn join(
        &mut self,
        who: Identity,
        name: &str,
        role: Role,
        now: Instant,
    ) -> Result<MemberId, Refusal> {
        let pupil = who.was.and_then(|id| self.member(id)).filter(|it| it.pupil.is_some());
        let name = &pupil.map_or(name, |it| &it.name).to_owned();
        let (why, refusal) = match self.try_to_join(who, name, role, now) {
            Ok(id) => {
                self.knocks.remove(name, who.visit);
                return Ok(id);
            }
            Err(TurnedAway(None, refusal)) => return Err(refusal),
            Err(TurnedAway(Some(why), refusal)) => (why, refusal),
        };
        if self.knocks.reply_to(who.visit) == Some(Reply::Declined) {
            return Err(declined());
        }
        let may_be = self.likely_member(who, name).map(|it| it.name.clone());
        let knocker = Knocker { name: name.to_owned(), may_be };
        let news = knocker.announce(why);
        // Among friends, someone who was removed does not get to bother the host.
        if self.knocks.knock(knocker, who.visit, now)
            && (self.is_lesson() || why != Knocking::WasRemoved)
        {
            let host = self.host.filter(|_| !self.is_open_race());
            self.tell(Event::Knocked(news), |id| Some(id) == host);
        }
        Err(refusal)
    }

    /// Who a knocker may be, going by their device and then by their name.
    fn likely_member(&self, who: Identity, name: &str) -> Option<&Member> {
        let others =
            || self.members.iter().filter(|it| self.owner != Some(it.id) && it.visit.is_some());
        let has_device =
            |it: &&Member| it.visit == who.visit || [who.was, who.follows].contains(&Some(it.id));
        let pupil = others().find(|it| it.pupil.is_some() && it.is_called(name));
        let likely = pupil.or(self.removed_as(who, name)).or_else(|| others().rfind(has_device));
        likely.or_else(|| others().rfind(|it| it.is_called(name))).filter(|_| !who.is_projector)
    }

    fn removed_as(&self, who: Identity, name: &str) -> Option<&Member> {
        let mut removed =
            self.members.iter().filter(|it| it.presence == Presence::Kicked && it.visit.is_some());
        removed.find(|it| {
            // In a class, a removal is neither the device's nor told to whoever types the name.
            if self.class().is_some() {
                return who.was == Some(it.id);
            }
            it.visit == who.visit
                || [who.was, who.follows].contains(&Some(it.id))
                || it.is_called(name)
        })
    }

    /// The seat that the host has given back to whoever has its name.
    pub fn seat_admitted_to(&self, name: &str, visit: VisitId) -> Option<MemberId> {
        let is_admitted = self.knocks.is_admitted(name, Some(visit));
        self.cut_off_seat(name).filter(|id| is_admitted && self.owner != Some(*id))
    }

    pub(super) fn cut_off_seat(&self, name: &str) -> Option<MemberId> {
        let is_it = |it: &&Member| matches!(it.presence, Presence::Away(_)) && it.is_called(name);
        self.members.iter().find(is_it).map(|member| member.id)
    }

    /// The member that someone with no seat was before.
    fn member_before(&self, who: Identity, name: &str) -> Option<&Member> {
        let seatless = || self.members.iter().filter(|it| !it.has_seat() && it.visit.is_some());
        let is_proven = |it: &&Member| {
            Some(it.id) == who.was || Some(it.id) == who.follows && it.is_called(name)
        };
        let proven = seatless().find(is_proven);
        // The host vouches for the name, so it brings back its points.
        let is_vouched_for =
            |it: &&Member| it.is_called(name) && self.knocks.is_admitted(name, who.visit);
        proven
            // Pupils share devices, and each has a slip.
            .or_else(|| seatless().find(|it| it.visit == who.visit && it.pupil.is_none()))
            .or_else(|| seatless().rfind(is_vouched_for))
    }

    fn check_door(
        &self,
        who: Identity,
        name: &str,
        before: Option<&Member>,
    ) -> Result<(), TurnedAway> {
        let mut names = before.map(|it| it.name.as_str()).into_iter().chain([name]);
        let is_hosts_screen =
            who.is_projector && who.follows.is_some() && who.follows == self.owner;
        let is_admitted = is_hosts_screen
            || who.has_class_key
            || who.visit.and_then(|it| self.vouched_for(it)).is_some()
            || names.any(|name| self.knocks.is_admitted(name, who.visit));
        let has_seat = self.cut_off_seat(name).is_some();
        if !is_admitted && self.removed_as(who, name).is_some() {
            return Err(TurnedAway(
                Some(Knocking::WasRemoved),
                refusal!(
                    "The host removed you, so you can't come back in unless they /admit you. I've knocked for you.",
                    on_page = "The host removed you, so you can't come back in unless they let you in. I've knocked for you."
                ),
            ));
        } else if before.is_some_and(|it| it.pupil.is_some()) {
            return Ok(());
        } else if self.class().is_some()
            && !is_admitted
            && before.is_none_or(|it| it.presence == Presence::Kicked)
        {
            // The same for every name, which so tells nothing of the roster.
            let refusal = refusal!(
                "This lesson is for a class, so I've knocked for you. If you have your slip, type its /join line.",
                on_page = "I've knocked for you. Your teacher can let you in."
            );
            return Err(TurnedAway(Some(Knocking::WithoutSlip), refusal.because(Cause::Locked)));
        } else if !has_seat {
            // Before any knock, which the host could not tell from the namesake.
            self.check_against_others(name, None)?;
        }
        let (why, refusal) = if !is_admitted && self.locked {
            let refusal = refusal!(
                "That room is locked, so I've knocked for you. Its host can /admit you.",
                on_page = "That room is locked, so I've knocked for you. Its host can let you in."
            );
            (Knocking::Locked, refusal.because(Cause::Locked))
        } else if !is_admitted && before.is_none() && self.makes_newcomers_knock() {
            let refusal = refusal!(
                "Newcomers have to knock just now, so I've knocked for you. The host can /admit you.",
                on_page = "Newcomers have to knock just now, so I've knocked for you. The host can let you in."
            );
            (Knocking::AfterRemoval, refusal.because(Cause::Locked))
        } else if has_seat {
            (Knocking::WithoutTicket, name_has_seat())
        } else {
            return Ok(self.check_for_phone_number(name)?);
        };
        Err(TurnedAway(Some(if has_seat { Knocking::WithoutTicket } else { why }), refusal))
    }

    fn mute_on_arrival(&self, who: Identity, name: &str, before: Option<&Member>) -> Option<Mute> {
        if let Some(pupil) = before.filter(|it| it.pupil.is_some()) {
            return pupil.mute;
        }
        let last_here = before.into_iter().chain(who.follows.and_then(|id| self.member(id)));
        let namesakes = self.members.iter().filter(|it| !it.has_seat() && it.is_called(name));
        let is_suspect = before.is_none() && who.visit.is_some() && self.mutes_newcomers();
        let own = last_here.chain(namesakes).find_map(|it| it.mute);
        own.or(is_suspect.then_some(Mute::AsNewcomer))
    }

    fn try_to_join(
        &mut self,
        who: Identity,
        name: &str,
        role: Role,
        now: Instant,
    ) -> Result<MemberId, TurnedAway> {
        let before = self.member_before(who, name);
        let is_bot = |role: Role| matches!(role, Role::Bot(_));
        let seats = || self.members.iter().filter(|member| member.has_seat());
        if self.is_closed() {
            return Err(room_closed().into());
        } else if !is_bot(role) {
            self.check_door(who, name, before)?;
        } else if seats().filter(|member| is_bot(member.role)).count() >= limits::ROOM_BOTS {
            return Err(refusal!("That's enough bots for one room.").by_limit("room-bots").into());
        }
        let is_full = seats().count() >= limits::ROOM_SEATS;
        let to_free = is_full.then(|| self.least_missed()).flatten();
        if is_full && to_free.is_none() {
            return Err(refusal!("Sorry, that room is full.").by_limit("room-seats").into());
        }
        // Whoever has found the secret comes back under the name that the others know.
        let first_seat = who.follows.filter(|_| before.is_none() && !who.is_projector);
        let first_seat = first_seat.and_then(|id| self.play()?.first_seat(id));
        let open_name = &match (before, first_seat) {
            (Some(it), _) if self.has_found(it.id) => it.name.clone(),
            (_, Some(first)) if self.has_found(first) => self.free_name(self.name(first)),
            _ => name.to_owned(),
        };
        let pupil = before.and_then(|it| it.pupil);
        if pupil.is_none() && !self.is_name_free(open_name, None) {
            return Err(name_has_seat().into());
        }

        let id = before.map_or(MemberId(self.next_id), |it| it.id);
        // A projector cannot talk anyway.
        let mute = self
            .mute_on_arrival(who, name, before)
            .filter(|_| !who.is_projector || before.is_some());
        let for_teacher = match before {
            Some(it) if it.name != *open_name => Some(renamed(&it.name, open_name)),
            None if mute.is_some() => Some(Event::from(sentence!(
                "{who} starts out muted, in case it is a muted pupil under another name.",
                tip = "/mute {who} undoes that.",
                who = name
            ))),
            _ => None,
        };
        let (standing, apart, has_played) =
            before.map(|it| (it.standing, it.apart, it.has_played)).unwrap_or_default();
        let is_outsider = self.class().is_some() && pupil.is_none() && role == Role::Player;
        let role = if is_outsider { Role::Watcher } else { role };
        let member = Member {
            veiled_name: (open_name != name).then(|| name.to_owned()),
            is_off_wall: before.is_some_and(|it| it.is_off_wall),
            standing,
            apart,
            has_played,
            is_easy: before.is_some_and(|it| it.is_easy),
            pupil,
            mute,
            ..Member::new(id, open_name, role, who.visit, now)
        };
        let is_new_name = before.is_none_or(|it| it.name != name);
        match self.member_mut(id) {
            Some(before) => *before = member,
            None => {
                self.forget_one_if_crowded();
                self.members.push(member);
                self.next_id += 1;
            }
        }
        if let (Some(first), Phase::Playing(play)) = (first_seat, &mut self.phase) {
            play.second_seats.insert(id, first);
        }
        if is_new_name {
            self.judge_name(id);
        }
        if let Some(absent) = to_free {
            self.depart(absent, Departure::Left, now);
        }
        self.announce_role(id, role);
        if let Some((event, teacher)) = for_teacher.zip(self.teacher()) {
            self.tell_one(teacher, event);
        }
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
        let seatless = self.members.iter().filter(|it| !it.has_seat() && it.pupil.is_none());
        let oldest = seatless
            .min_by_key(|it| (it.presence == Presence::Kicked, it.has_played))
            .map(|member| member.id);
        if let Some(id) = oldest.filter(|_| self.members.len() >= 2 * limits::ROOM_SEATS) {
            self.forget(id);
        }
    }
}

pub fn room_closed() -> Refusal {
    refusal!("That room has just closed.")
}

pub fn declined() -> Refusal {
    refusal!("The host can't let you in just now.")
}
