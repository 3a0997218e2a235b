//! Which part of a session each command is for.

use super::{Session, leaderboards, reporting, room_lists};
use crate::app::api::{AccountUpdate, Command, Refusal, RoomUpdate, Update};
use crate::app::player::{naming, room_commands};
use crate::app::rooms::LiveRoom;
use crate::app::words::own_list;
use crate::base::token::Token;
use crate::game::Mode;
use crate::room::{Departure, Settings};

impl Session {
    #[inline(never)]
    pub(super) fn route(&mut self, command: Command) -> Result<(), Refusal> {
        let Self { visit, account, solo, seating } = self;
        if command.asks_for_a_round() && visit.app.services.is_draining() {
            return Err(Refusal::Draining);
        }
        match (command, seating.as_ref()) {
            (Command::InRoom(_) | Command::Enter { .. }, Some(seating)) if seating.is_projector => {
                return Err(Refusal::NotInRoom);
            }
            (Command::Guess(typed), _) => self.guess(&typed)?,
            (Command::GiveUp, None) => solo.give_up(visit, account)?,
            (Command::GiveUp, Some(seating)) => {
                seating.act(visit, |live, me| live.room.give_up(me, visit.now.instant))?;
            }
            (Command::Hint, _) => self.hint()?,
            (Command::Clue, None) => solo.clue(visit, account)?,
            (Command::Clue, Some(seating)) => {
                seating.act(visit, |live, me| live.room.use_clue(me))?
            }
            (Command::Level(level), None) => solo.set_level(visit, account, level),
            (Command::Level(level), Some(seating)) => seating.set_up(visit, |old| Settings {
                level,
                game: old.game.for_level(level),
                ..old
            })?,
            (Command::List(command), None) => solo.list(visit, account, command),
            (Command::List(command), Some(seating)) => seating.list(visit, command)?,
            (Command::CheckList(text), _) => {
                visit.show(own_list::check(&text, &visit.solver().dictionary))
            }
            (Command::History, _) => self.history()?,
            (Command::Letters, _) => self.letters()?,
            (Command::Play(game), None) => {
                let game =
                    game.map(|game| visit.playable(game, solo.deck.list().cloned())).transpose()?;
                solo.play(visit, account, game.unwrap_or(solo.game));
            }
            (Command::Play(game), Some(seating)) => seating.change_game(visit, game)?,
            (Command::PlayAgain, None) => solo.play_again(visit, account)?,
            (Command::Daily, None) => solo.daily(visit, account)?,
            (Command::Reverse(game), None) => {
                let game = game.map_or(Ok(solo.game), |game| visit.playable(game, None))?;
                solo.reverse(visit, account, game)?;
            }
            (Command::Reply(reply), _) => solo.reversed()?.hear(visit, reply)?,
            (Command::Undo, _) => solo.reversed()?.undo(visit)?,

            (Command::WhoAmI, _) => visit.show(AccountUpdate::Name(visit.name())),
            (Command::Rename(name), seating) => account.rename(visit, seating, &name)?,
            (Command::Claim(name), seating) => account.claim(visit, seating, &name)?,
            (Command::LogIn { name, key }, _) => self.log_in(&name, &key)?,
            (Command::LogOut, _) => self.log_out(),
            (Command::NewKey, _) => account.new_key(visit)?,
            (Command::Erase(name), _) => account.erase(visit, &name)?,
            (Command::Stats, _) => account.show_stats(visit)?,
            (Command::Top(wanted), _) => leaderboards::top(visit, wanted)?,

            (Command::ListRooms, _) => room_lists::public_rooms(visit)?,
            (Command::Who, None) => room_lists::census(visit)?,
            (Command::Who, Some(seating)) => seating.who(visit),
            (Command::Report(typed), seating) => reporting::report(visit, seating, &typed)?,
            (Command::FindRace, None) => self.go_in(|me| me.find_race())?,
            (Command::Host { mode, public }, None) => {
                self.go_in(|me| me.open(mode.unwrap_or(Mode::Thinker), public.unwrap_or(false)))?;
            }
            (Command::Host { mode, public }, Some(seating)) => {
                seating.change_mode(visit, mode, public)?
            }
            (Command::Enter { code, to_watch }, None) => {
                self.go_in(|me| me.enter(&code, to_watch))?
            }
            (Command::Enter { code, to_watch }, Some(seating)) => {
                seating.switch_role(visit, &code, to_watch)?
            }
            (Command::Project(code), None) => self.go_in(|me| me.project(&code))?,
            (Command::Rejoin { code, ticket }, None) => {
                self.go_in(|me| me.rejoin(&code, &ticket))?
            }
            (Command::InRoom(command), Some(seating)) => {
                room_commands::execute(seating, visit, &mut solo.secrets, command)?
            }
            (Command::Leave, Some(_)) => {
                self.depart(Departure::Left);
                self.visit.show(RoomUpdate::Left);
                self.solo.play(&self.visit, &self.account, self.solo.game);
            }

            (Command::Quit, _) => {
                self.depart(Departure::Left);
                self.solo.reveal_and_stop(&self.visit, &self.account);
                self.visit.show(Update::Goodbye);
            }
            (Command::InRoom(_) | Command::Leave, None) => return Err(Refusal::NotInRoom),
            (Command::PlayAgain | Command::Daily | Command::Reverse(_), Some(_))
            | (Command::Rejoin { .. } | Command::Project(_) | Command::FindRace, Some(_)) => {
                return Err(Refusal::NotAlone);
            }
        }
        Ok(())
    }

    fn log_in(&mut self, name: &str, key: &Token) -> Result<(), Refusal> {
        let Self { visit, account, solo, seating } = self;
        let before = account.player();
        account
            .log_in(visit, seating.as_ref(), (name, key), |old| solo.end_owned_round(visit, old))?;
        let has_guessed = match seating {
            Some(seating) => seating.look(visit, LiveRoom::has_begun_round) == Some(true),
            None => solo.round().is_some_and(|round| round.board().guesses() > 0),
        };
        if has_guessed && account.player() != before {
            visit.show(AccountUpdate::RoundKeepsItsOwner);
        }
        Ok(())
    }

    /// The next person at this computer gets nothing of the last one's: no seat, round or list.
    fn log_out(&mut self) {
        self.depart(Departure::Left);
        let Self { visit, account, solo, .. } = self;
        solo.reveal_and_stop(visit, account);
        solo.deck.set_list(None);
        account.become_guest();
        naming::invent(&visit.app, &visit.connection);
        visit.show(AccountUpdate::LoggedOut(visit.name()));
        solo.play(visit, account, solo.game);
    }
}
