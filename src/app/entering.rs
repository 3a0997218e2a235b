//! The ways into a room: opening one, its code, and a ticket.

use super::command::Refusal;
use super::live_room::{LiveRoom, Occupant, Seat, SharedRoom};
use super::naming;
use super::scorebook::Scorebook;
use super::seating::Seating;
use super::solo::Solo;
use super::update::{Arrival, Entrance, RoomUpdate};
use super::visit::Visit;
use crate::base::limits;
use crate::base::token::Token;
use crate::game::Mode;
use crate::room::{Identity, MemberId, Role, Room, RoomRefusal, Settings, Viewer};
use std::sync::Arc;

/// Someone who is playing alone, with what they bring to a room.
pub struct Newcomer<'a> {
    pub visit: &'a mut Visit,
    pub scorebook: &'a Arc<Scorebook>,
    pub solo: &'a Solo,
}

impl Newcomer<'_> {
    pub fn open(self, mode: Mode, public: bool) -> Result<Seating, Refusal> {
        let (visit, now) = (&*self.visit, self.visit.now.instant);
        let lobby = visit.app.lobby()?;
        if !lobby.openings.allows(visit.connection.address(), now) {
            return Err(Refusal::TooManyOpenings);
        }
        let mut room = Room::new(
            Settings { mode, game: self.solo.game, level: self.solo.level, time_limit: None },
            public,
            now,
        );
        let me = room.join(visit.connection.id.into(), &visit.name(), Role::Player, now)?;
        let shared = lobby
            .open(room, visit.connection.address(), &visit.app.services, &visit.app.directory)
            .ok_or(Refusal::NoFreeRoom)?;
        self.sit_down(shared, Entrance::Opened, |live| {
            // A list that was typed before /host comes along.
            if let Some(list) = self.solo.deck.list() {
                live.room.set_list(me, true)?;
                live.room.take_notices();
                live.deck.set_list(Some(list.clone()));
            }
            Ok(me)
        })
    }

    pub fn enter(mut self, code: &str, to_watch: bool) -> Result<Seating, Refusal> {
        if code.is_empty() {
            return Err(Refusal::NoCode);
        }
        let shared = self.look_up(code, |_| true)?.ok_or(Refusal::WrongCode)?;
        let (visit, player) = (&*self.visit, self.scorebook.player());
        let (role, entrance) = if to_watch {
            (Role::Watcher, Entrance::ToWatch)
        } else {
            (Role::Player, Entrance::ToPlay)
        };
        self.sit_down(shared, entrance, |live| {
            let is_own = |seat: &Seat| player.is_some() && seat.scorebook.player() == player;
            let now = visit.now.instant;
            let me = match live.seats.iter().find(|(_, seat)| is_own(seat)) {
                Some((&me, _)) => take_back(visit, live, me)?,
                None => {
                    let was = player.and_then(|player| live.departed.get(&player).copied());
                    live.room.join(
                        Identity { connection: Some(visit.connection.id), was },
                        &visit.name(),
                        role,
                        now,
                    )?
                }
            };
            live.room.set_role(me, role, now);
            Ok(me)
        })
    }

    pub fn rejoin(mut self, code: &str, ticket: &Token) -> Result<Seating, Refusal> {
        let holder = |live: &LiveRoom| {
            let (&member, seat) = live.seats.iter().find(|(_, seat)| seat.ticket == *ticket)?;
            let is_guests_own = seat.occupant.is_some() && seat.scorebook.player().is_none();
            Some((member, live.room.true_name(member).to_owned(), is_guests_own))
        };
        let shared =
            self.look_up(code, |live| holder(live).is_some())?.ok_or(Refusal::WrongTicket)?;
        let (_, old_name, is_still_held) = holder(&shared.lock()).ok_or(Refusal::WrongTicket)?;
        if self.scorebook.player().is_none() {
            // The server may not have noticed yet that the old connection is dead.
            if is_still_held {
                self.visit.app.directory.seize_name(&self.visit.connection, &old_name);
            } else if naming::choose(self.visit, None, &old_name).is_err() {
                self.visit.show(RoomUpdate::NameGone(old_name));
            }
        }
        self.sit_down(shared, Entrance::ByTicket, |live| {
            let (me, ..) = holder(live).ok_or(Refusal::WrongTicket)?;
            take_back(self.visit, live, me)
        })
    }

    /// Every try waits its turn before it is answered, and a right one then gets the turn back.
    /// If only wrong ones waited, a guesser would simply not wait for the answer.
    fn look_up(
        &mut self,
        code: &str,
        is_right: impl Fn(&LiveRoom) -> bool,
    ) -> Result<Option<SharedRoom>, Refusal> {
        let Visit { app, connection, subscriber, now, entries, wrong_codes, .. } = &mut *self.visit;
        let (lobby, address, longest) = (app.lobby()?, connection.address(), limits::LONGEST_PAUSE);
        // This wait comes first, so that right codes do not hold the turns for wrong ones meanwhile.
        let own_turn = entries.delay(limits::OWN_ENTRIES, now.instant, longest);
        let wait =
            own_turn.max(lobby.entries.take(address, now.instant, longest).unwrap_or(longest));
        subscriber.pause(wait);
        let wait = lobby.wrong_codes.take(address, now.instant, longest);
        subscriber.pause(wait.ok_or(Refusal::TooManyWrongCodes)?);
        let shared = lobby.find(code).filter(|shared| is_right(&shared.lock()));
        if shared.is_some() {
            lobby.wrong_codes.refund(address);
        } else {
            // The address's allowance is a whole class's, so one connection is slowed well before it.
            subscriber.pause(wrong_codes.delay(limits::OWN_WRONG_CODES, now.instant, longest));
        }
        Ok(shared)
    }

    /// `admit` gets the player a place in the room.
    fn sit_down(
        &self,
        shared: SharedRoom,
        entrance: Entrance,
        admit: impl FnOnce(&mut LiveRoom) -> Result<MemberId, Refusal>,
    ) -> Result<Seating, Refusal> {
        let visit = &*self.visit;
        let mut live = shared.lock();
        if live.room.is_closed() {
            return Err(RoomRefusal::Closed.into());
        }
        let me = admit(&mut live)?;
        let mut seat = live.seats.remove(&me).unwrap_or_else(|| Seat::new(self.scorebook.clone()));
        seat.scorebook = self.scorebook.clone();
        // A guest's results ended with their connection, so a guest who comes back starts them anew.
        if self.scorebook.player().is_none()
            && seat.owner.as_ref().is_some_and(|it| it.player().is_none())
        {
            seat.owner = Some(self.scorebook.owner());
        }
        if let Some(usage) = live.leftovers.take(visit.connection.address()) {
            visit.usage.replace(usage);
        }
        seat.occupant =
            Some(Occupant::new(visit.connection.clone(), visit.subscriber.clone(), &live.code));
        let (settings, view) = (live.room.settings(), live.room.view(Viewer::Member(me)));
        seat.tell(RoomUpdate::Seated(Box::new(Arrival {
            entrance,
            code: live.code.clone(),
            ticket: seat.ticket.clone(),
            name: visit.name(),
            settings,
            is_another_game: !settings.game.is_same_kind(self.solo.game),
            outlook: view.outlook(),
            board: view.masked_board().cloned(),
        })));
        live.seats.insert(me, seat);
        live.deliver_for(&mut visit.usage.borrow_mut(), visit.now);
        drop(live);
        Ok(Seating { shared, me })
    }
}

fn take_back(visit: &Visit, live: &mut LiveRoom, me: MemberId) -> Result<MemberId, Refusal> {
    live.room.rename(me, &visit.name())?;
    if let Some(seat) = live.seats.get_mut(&me) {
        seat.tell(RoomUpdate::SeatMoved);
        seat.vacate();
    }
    live.room.rejoin(me, visit.connection.id, visit.now.instant);
    Ok(me)
}
