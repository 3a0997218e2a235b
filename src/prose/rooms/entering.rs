//! Into a room and out again.

use super::table::{Seat, Table};
use super::{Lobby, Seating, announce};
use crate::base::limits;
use crate::base::token;
use crate::game::Mode;
use crate::prose::commands::Done;
use crate::prose::notices::span;
use crate::prose::page::{Page, quoted, say};
use crate::prose::session::{Activity, Session};
use crate::prose::wording;
use crate::room::{Departure, MemberId, Role, Room, Stage};
use parking_lot::Mutex;
use std::sync::Arc;
use std::time::Instant;

impl Session {
    pub(super) fn lobby(&self) -> Result<Arc<Lobby>, String> {
        self.services.lobby.clone().ok_or_else(|| "Playing together needs a server.".to_owned())
    }

    pub(in crate::prose) fn host(&mut self, arguments: &str) -> Done {
        let lobby = self.lobby()?;
        let (mut mode, mut public) = (None, None);
        for word in arguments.to_lowercase().split_whitespace() {
            match (word, Mode::ALL.into_iter().find(|mode| mode.name() == word)) {
                (_, Some(named)) => mode = Some(named),
                ("public" | "private", _) => public = Some(word == "public"),
                _ => {
                    return Err(format!(
                        "I don't know {}. Try /host, /host race or /host team public.",
                        quoted(word)
                    ));
                }
            }
        }
        if self.seating().is_some() {
            return self.change_mode(mode, public);
        }
        let now = self.now.instant;
        if !lobby.openings.allows(self.address, now) {
            return Err("Too many rooms have been opened from your address. Please wait a little."
                .to_owned());
        }
        let mut room = Room::new(mode.unwrap_or(Mode::Thinker), self.game, now);
        let member = room.join(Some(self.visit), self.badge.name(), Role::Player, now)?;
        let table = lobby
            .open(room, public.unwrap_or(false))
            .ok_or("Sorry, all the rooms are taken right now.")?;
        self.sit_down(&table, |table, page| {
            say!(page, "Your room is open! Your friends connect and type: /join {}", table.code);
            Ok(member)
        })
    }

    pub(in crate::prose) fn join(&mut self, code: &str) -> Done {
        self.enter(code, Role::Player)
    }

    pub(in crate::prose) fn watch(&mut self, code: &str) -> Done {
        self.enter(code, Role::Watcher)
    }

    fn enter(&mut self, typed: &str, role: Role) -> Done {
        let (code, rest) = token::split_code(typed);
        let now = self.now.instant;
        if self.seating().is_some() {
            return self.at_table(|table, me| {
                if !code.is_empty() && code != table.code {
                    return Err("You're in a room already. Type /leave first.".to_owned());
                }
                table.page(me).line(if role == Role::Watcher {
                    "You're watching. /join plays again."
                } else {
                    "You're a player here."
                });
                table.room.set_role(me, role, now);
                table.explain_situation(me);
                Ok(())
            });
        } else if code.is_empty() {
            return Err(
                "Type the room's code after it. Its host has the code, or see /rooms.".to_owned()
            );
        } else if token::appears_in(typed) {
            return self.rejoin(typed);
        }

        let (name, visit, player) =
            (self.badge.name().to_owned(), self.visit, self.ledger.player());
        let own_seat = move |table: &Table| {
            table
                .seats
                .iter()
                .find(|(_, seat)| player.is_some() && seat.ledger.player() == player)
                .map(|(id, _)| *id)
        };
        let table = self
            .look_up(&code, |_| rest.symbols().is_empty())?
            .ok_or("There's no room with that code. Please check it with the host.")?;
        self.sit_down(&table, |table, page| {
            let member = match own_seat(table) {
                Some(member) => take_back(table, member, &name, visit, now)?,
                None if table.room.people().count() == 0 => {
                    return Err("Nobody is in that room right now, so you can't go in.".to_owned());
                }
                None => table.room.join(Some(visit), &name, role, now)?,
            };
            table.room.set_role(member, role, now);
            let verb = if role == Role::Watcher { "watching" } else { "in" };
            say!(
                page,
                "You're {verb} room {}, as {name}. /who shows who else is here.",
                table.code
            );
            Ok(member)
        })
    }

    pub(in crate::prose) fn rejoin(&mut self, typed: &str) -> Done {
        self.require_solo()?;
        let (code, ticket) = token::split_code(typed);
        let refusal =
            || format!("That ticket doesn't work. A seat is kept for {}.", span(limits::SEAT_KEPT));
        let holder = |table: &Table| {
            let (member, seat) = table.seats.iter().find(|(_, seat)| seat.ticket == ticket)?;
            let is_guests_own = seat.is_connected() && seat.ledger.player().is_none();
            Some((*member, announce::name(&table.room, *member).to_owned(), is_guests_own))
        };
        let table = self.look_up(&code, |table| holder(table).is_some())?.ok_or_else(refusal)?;
        let (_, old_name, still_held) = holder(&table.lock()).ok_or_else(refusal)?;
        if self.ledger.player().is_none() {
            // The server may not have noticed yet that the old connection is dead.
            if still_held {
                self.badge = self.services.roster.seize(&old_name);
            } else if self.take_name(&old_name).is_err() {
                say!(
                    self.page,
                    "The name {old_name} is claimed or in use. If it's yours, /login gets it back."
                );
            }
        }
        let (name, visit, now) = (self.badge.name().to_owned(), self.visit, self.now.instant);
        self.sit_down(&table, |table, page| {
            let (member, ..) = holder(table).ok_or_else(refusal)?;
            say!(page, "Welcome back, {name}! You have your seat again.");
            take_back(table, member, &name, visit, now)
        })
    }

    /// Every try waits its turn before it is answered, and a right one then gets the turn back.
    /// If only wrong ones waited, a guesser would simply not wait for the answer.
    fn look_up(
        &mut self,
        code: &str,
        is_right: impl Fn(&Table) -> bool,
    ) -> Result<Option<Arc<Mutex<Table>>>, String> {
        let lobby = self.lobby()?;
        let now = self.now.instant;
        let wait = lobby.wrong_codes.take(self.address, now, limits::LONGEST_PAUSE);
        let wait =
            wait.ok_or("Too many wrong codes have come from your address. Please wait a little.")?;
        let own_wait = self.entering.delay(limits::ENTERING_ROOMS, now, limits::LONGEST_PAUSE);
        self.link.pause(wait.max(own_wait));
        let table = lobby.find(code).filter(|table| is_right(&table.lock()));
        if table.is_some() {
            lobby.wrong_codes.refund(self.address);
        } else {
            // The address's allowance is a whole class's, so one connection is slowed well before it.
            let wait = self.wrong_codes.delay(limits::OWN_WRONG_CODES, now, limits::LONGEST_PAUSE);
            self.link.pause(wait);
        }
        Ok(table)
    }

    /// `admit` gets the player a place in the room, and says so.
    fn sit_down(
        &mut self,
        shared: &Arc<Mutex<Table>>,
        admit: impl FnOnce(&mut Table, &mut Page) -> Result<MemberId, String>,
    ) -> Done {
        let mut page = Page::default();
        let mut table = shared.lock();
        if table.room.stage() == Stage::Closed {
            return Err("That room has just closed.".to_owned());
        }
        let member = admit(&mut table, &mut page)?;
        let mut seat = Seat::new(self.link.clone(), self.visit, self.ledger.clone());
        if let Some(old) = table.seats.remove(&member) {
            (seat.ticket, seat.quiet, seat.ignored) = (old.ticket, old.quiet, old.ignored);
            seat.owed = old.owed.or(Some(old.ledger).filter(|ledger| ledger.player().is_some()));
        }
        say!(
            page,
            "Keep this to yourself. If you get cut off, type: /rejoin {}-{}",
            table.code,
            seat.ticket
        );
        announce::set_up(&mut page, &table.room, !table.room.game().is_same_kind(self.game));
        announce::situation(&mut page, &table.room, member);
        if let Some(board) = table
            .room
            .view(crate::room::Viewer::Member(member))
            .board()
            .filter(|board| board.guesses() > 0)
        {
            wording::history(
                &mut page,
                &super::playing::fit_to_show(board, &table.room, &self.services),
            );
        }
        table.seats.insert(member, seat);
        table.page(member).push(self.page.as_str());
        self.page.clear();
        table.page(member).push(page.as_str());
        table.deliver(&self.services, self.now);
        drop(table);

        // Counting the solo round may wait for the disk, so it happens outside the lock.
        let solo = std::mem::replace(
            &mut self.activity,
            Activity::InRoom(Seating { table: shared.clone(), member }),
        );
        self.reversed = false;
        self.count_as_abandoned(&solo);
        Ok(())
    }

    pub(in crate::prose) fn leave_room(&mut self, _: &str) -> Done {
        self.depart(Departure::Left)?;
        self.page.line("You've left the room.");
        self.start_round();
        Ok(())
    }

    pub(in crate::prose) fn depart(&mut self, how: Departure) -> Done {
        let now = self.now.instant;
        self.at_table(|table, me| {
            table.room.depart(me, how, now);
            Ok(())
        })
    }
}

fn take_back(
    table: &mut Table,
    member: MemberId,
    name: &str,
    visit: u64,
    now: Instant,
) -> Result<MemberId, String> {
    table.room.rename(member, name)?;
    if let Some(seat) = table.seats.get_mut(&member) {
        seat.vacate("Your seat has moved to another connection, so here you're on your own.\n");
    }
    table.room.rejoin(member, visit, now);
    Ok(member)
}
