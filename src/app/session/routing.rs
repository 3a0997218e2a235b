//! Which part of a session each command is for.

use super::{Session, leaderboards, reporting, room_lists};
use crate::app::api::{Command, not_alone, not_in_room};
use crate::app::player::{Account, Seating, Visit, room_commands};
use crate::app::rooms::LiveRoom;
use crate::app::services::draining;
use crate::app::words::own_list;
use crate::base::token::{Token, is_for_puzzle};
use crate::say::sentence::Done;
use crate::web::word_list::{show_list, show_preview};

impl Session {
    #[inline(never)]
    pub(super) fn route(&mut self, command: Command) -> Done {
        use Command::*;
        let Self { visit, account, solo, seating, .. } = self;
        // A server with no puzzles has only rooms to look among.
        let is_for_puzzle = |code: &str| is_for_puzzle(code) && visit.app.has_puzzles();
        let on_wall = seating.as_ref().is_some_and(|seat| seat.is_projector);
        if command.asks_for_a_round() && visit.app.services.is_draining() {
            return Err(draining());
        }
        match (command, seating.as_ref()) {
            (InRoom(_) | Enter(_) | ShowTicket, _) if on_wall => {
                return Err(not_in_room());
            }
            (Guess(typed), _) => self.guess(&typed)?,
            (GiveUp, None) => solo.give_up(visit, account)?,
            (GiveUp, Some(seat)) => seat.give_up(visit)?,
            (Hint, _) => self.hint()?,
            (Clue, None) => solo.clue(visit, account)?,
            (Clue, Some(seat)) => seat.act(visit, |live, me| live.room.use_clue(me))?,
            (Level(level), None) => solo.set_level(visit, account, level)?,
            (Level(level), Some(seat)) => seat.set_level(visit, level)?,
            (ShowList, None) => visit.show(|page| show_list(page, solo.deck.list())),
            (ShowList, Some(seat)) => {
                let list = seat.own_list(visit)?;
                visit.show(|page| show_list(page, list.as_ref()))
            }
            (List(change), None) => solo.change_list(visit, account, change),
            (List(change), Some(seat)) => seat.change_list(visit, change)?,
            (CheckList(file, column), _) => {
                let servers = visit.solver();
                let check = move || own_list::check(*file, column.as_ref(), &servers.dictionary);
                let preview = visit.read_in_turn(check)??;
                visit.show(|page| show_preview(page, &preview))
            }
            (History, _) => self.history()?,
            (Review { of, on_projector }, _) => self.review(of.as_deref(), on_projector)?,
            (Letters, _) => self.letters()?,
            (Play(game), None) => solo.change_game(visit, account, game)?,
            (Play(game), Some(seat)) => seat.change_game(visit, game)?,
            (PlayAgain, None) => solo.play_again(visit, account)?,
            (Daily, None) => solo.daily(visit, account)?,
            (Reverse(game), None) => solo.reverse(visit, account, game)?,
            (Reply(reply), _) => solo.reversed()?.hear(visit, reply)?,
            (Undo, _) => solo.reversed()?.undo(visit)?,
            (PlayAgain | Daily | Reverse(_), Some(_)) => return Err(not_alone()),

            (WhoAmI, _) => say!(
                visit,
                "You are {name}. To change that, type /name and a new name.",
                name = visit.name()
            ),
            (Rename(name), _) => self.change_name(Account::rename, &name)?,
            (Claim(name), _) => self.change_name(Account::claim, &name)?,
            (LogIn { name, key }, _) => self.log_in(&name, &key)?,
            (LogOut, _) => self.log_out(),
            (NewKey, _) => account.new_key(visit)?,
            (Erase(name), _) => account.erase(visit, &name)?,
            (Stats, _) => account.show_stats(visit)?,
            (Top(wanted), _) => leaderboards::top(visit, wanted)?,

            (Puzzle(command), _) => self.puzzle(command)?,
            (Enter(wish), None) if is_for_puzzle(&wish.code) => {
                self.enter_puzzle(&wish.code, wish.ticket.as_ref())?
            }
            (Rejoin { code, ticket }, None) if is_for_puzzle(&code) => {
                self.rejoin_puzzle(&code, &ticket)?
            }
            (Leave, None) if solo.taking().is_some() => solo.play(visit, account, solo.game),
            (Report(why), None) if let Some(it) = solo.taking() => {
                reporting::report_puzzle(visit, it, &why)?
            }

            (ListRooms, _) => room_lists::public_rooms(visit)?,
            (Who, None) => room_lists::census(visit)?,
            (Who, Some(seat)) => seat.who(visit),
            (Report(typed), seat) => reporting::report(visit, seat, &typed)?,
            (FindRace, None) => self.go_in(|me| me.find_race())?,
            (Host { mode, public }, None) => self.go_in(|me| me.open(mode, public))?,
            (Host { mode, public }, Some(seat)) => seat.change_mode(visit, mode, public)?,
            (Enter(wish), None) => self.go_in(|me| me.enter(&wish))?,
            (Enter(wish), Some(seat)) => seat.switch_role(visit, &wish.code, wish.to_watch)?,
            (Project(wish), None) => self.go_in(|me| me.project(&wish))?,
            (Rejoin { code, ticket }, None) => self.go_in(|me| me.rejoin(&code, &ticket))?,
            (Rejoin { .. } | Project(_) | FindRace, Some(_)) => return Err(not_alone()),
            (ShowTicket, Some(seat)) => seat.show_ticket(visit),
            (ShowTicket, None) => visit.app.lobby().map(drop).and(self.renew_puzzle_ticket())?,
            (InRoom(it), Some(seat)) => room_commands::execute(seat, visit, &mut solo.secrets, it)?,
            (Leave, Some(_)) => self.leave()?,
            (InRoom(_) | Leave, None) => return Err(not_in_room()),

            (Language(language), _) => self.change_language(language),
            (Quit, _) => self.quit(),
        }
        Ok(())
    }

    fn change_name(
        &mut self,
        change: fn(&Account, &Visit, Option<&Seating>, &str) -> Done,
        name: &str,
    ) -> Done {
        let old = self.visit.name();
        change(&self.account, &self.visit, self.seating.as_ref(), name)?;
        self.follow_new_name(&old);
        Ok(())
    }

    fn log_in(&mut self, name: &str, key: &Token) -> Done {
        let Self { visit, account, solo, seating, .. } = self;
        let before = visit.player();
        account
            .log_in(visit, seating.as_ref(), (name, key), |old| solo.end_owned_round(visit, old))?;
        let has_guessed = match seating {
            Some(seating) => seating.look(visit, LiveRoom::has_begun_round) == Some(true),
            None => solo.round().is_some_and(|round| round.board().guesses() > 0),
        };
        let has_taken_up = seating.is_none() && self.take_up_round();
        if has_guessed && !has_taken_up && self.visit.player() != before {
            say!(
                self.visit,
                "You began this round before you logged in, so it isn't added to your results."
            );
        }
        room_lists::waiting_classes(&self.visit);
        Ok(())
    }
}
