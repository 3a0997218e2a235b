//! One visit. It holds the parts that a player has, and routes each command to one of them.
//!
//! It may use everything else in `app` but `admin`.

mod entering;
mod listings;
pub mod reports;
pub mod returning;

use super::App;
use super::api::command::{Command, Refusal};
use super::api::scene::Scene;
use super::api::situation::{Place, Situation};
use super::api::update::{AccountUpdate, PlayUpdate, Prompt, RoomUpdate, Subscriber, Update};
use super::player::account::Account;
use super::player::seating::Seating;
use super::player::visit::Visit;
use super::player::{naming, room_commands};
use super::presence::connection::Connection;
use super::rooms::live_room::LiveRoom;
use super::solo::Solo;
use super::words::deck::Deck;
use super::words::own_list;
use crate::base::clock::Now;
use crate::base::token::Token;
use crate::game::{Board, Letters, Mode};
use crate::room::{Departure, RoomView, Settings, Viewer};
use entering::Newcomer;
use std::sync::Arc;
use std::time::Instant;

pub struct Session {
    pub(super) visit: Visit,
    pub(super) account: Account,
    /// It rests while the player has a seat.
    pub(super) solo: Solo,
    pub(super) seating: Option<Seating>,
}

impl Session {
    /// Greets the player and starts the first round.
    pub fn begin(
        app: Arc<App>,
        connection: Arc<Connection>,
        subscriber: Arc<dyn Subscriber>,
        secrets: fastrand::Rng,
        now: Now,
    ) -> Self {
        let (game, motd, account) = (app.first_game, app.motd.lock().clone(), Account::guest());
        let visit = Visit::new(app, connection, subscriber, now);
        naming::invent(&visit.app, &visit.connection);
        let name = visit.app.lobby.is_some().then(|| visit.name());
        visit.show(Update::Welcome { game, name, motd });
        let mut solo = Solo::new(game, visit.app.first_level, secrets);
        solo.play(&visit, &account, game);
        let session = Self { visit, account, solo, seating: None };
        session.draw();
        session.prompt();
        session
    }

    /// Updates go to the subscriber, and include the next prompt.
    pub fn execute(&mut self, command: Command, now: Now) -> Result<(), Refusal> {
        self.catch_up(now);
        let is_last = matches!(command, Command::Quit);
        let redraws = !command.is_told_in_full();
        let outcome = match command {
            // Apart from the rest, whose large stack frame would cost every idle player a page.
            Command::Guess(typed) => self.guess(&typed),
            command => self.route(command),
        };
        if redraws {
            self.draw();
        }
        if is_last {
            self.visit.show(Prompt::Gone)
        } else {
            self.prompt()
        }
        outcome
    }

    #[inline(never)]
    fn route(&mut self, command: Command) -> Result<(), Refusal> {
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
            (Command::Top(wanted), _) => listings::top(visit, wanted)?,

            (Command::ListRooms, _) => listings::public_rooms(visit)?,
            (Command::Who, None) => listings::census(visit)?,
            (Command::Who, Some(seating)) => seating.who(visit),
            (Command::Report(typed), seating) => reports::report(visit, seating, &typed)?,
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

    /// Makes a player who floods a room wait, before their next line. Answers the time after that.
    pub fn keep_pace(&self, now: Now) -> Now {
        let wait = self.visit.usage.borrow().wait_for_next_line(now.instant);
        self.visit.subscriber.pause(wait);
        now.after(wait)
    }

    /// The player has pressed a key.
    pub fn stir(&mut self, now: Now) {
        self.catch_up(now);
        if let Some(seating) = &self.seating {
            seating.update(&self.visit, |live, me| {
                live.room.heard(me, now.instant);
                live.room.tick(now.instant);
            });
        }
    }

    /// A name has one connection at a time, and the newer one has it.
    pub fn give_up_lost_name(&mut self) {
        if self.visit.connection.take_lost_claim() {
            self.account.scorebook.set_claim(None);
            self.draw();
        }
        let Self { visit, account, solo, seating } = self;
        if !visit.connection.has_lost_name() {
            return;
        }
        let old = visit.name();
        naming::invent(&visit.app, &visit.connection);
        visit.show(AccountUpdate::LostName { old, new: visit.name() });
        solo.end_owned_round(visit, account);
        account.become_guest();
        if let Some(seating) = seating {
            seating.rename_if(visit, &visit.name(), || true);
        }
        self.draw();
        self.prompt();
    }

    /// The connection has ended. If there was no goodbye, a seat in a room is kept for a while.
    pub fn hang_up(&mut self, now: Now) {
        self.catch_up(now);
        let is_expelled = self.visit.connection.is_expelled();
        self.depart(if is_expelled { Departure::Left } else { Departure::CutOff });
        self.solo.stop(&self.visit, &self.account);
    }

    pub fn situation(&self) -> Situation {
        let Self { visit, account, solo, seating } = self;
        let alone = if solo.is_reversing() { Place::Reversing } else { Place::Solo };
        let in_room = seating.as_ref().and_then(|seating| seating.place_and_settings(visit));
        let (place, chosen_game, level) = in_room
            .map_or((alone, solo.game, solo.level), |(place, it)| (place, it.game, it.level));
        Situation {
            place,
            chosen_game,
            level,
            current_game: solo.round().map_or(chosen_game, |round| round.rules().game()),
            word_lengths: visit.solver().dictionary.lengths(),
            has_rooms: visit.app.lobby.is_some(),
            has_public_rooms: visit.app.public_lobby().is_ok(),
            has_chat: visit.app.chat,
            has_records: visit.app.records().is_ok(),
            is_guest: account.player().is_none(),
        }
    }

    /// The last moment at which the player had nothing to do but wait for others.
    pub fn waited_until(&self, now: Instant) -> Option<Instant> {
        self.seating.as_ref()?.look(&self.visit, |live, me| live.room.waited_until(me, now))
    }

    /// The room may have taken the seat away since the last command.
    fn catch_up(&mut self, now: Now) {
        self.visit.now = now;
        self.seating.take_if(|_| self.visit.connection.room().is_none());
    }

    /// A room draws its own members' boards.
    pub(super) fn draw(&self) {
        let Self { visit, account, solo, seating } = self;
        if !visit.subscriber.draws() {
            return;
        }
        visit.show(Scene::Player {
            name: visit.name(),
            is_claimed: account.player().is_some(),
            game: solo.game,
            level: solo.level,
            has_list: solo.deck.list().is_some(),
        });
        if seating.is_none() {
            visit.show(Scene::Board(solo.board_view()));
        }
    }

    /// Ends each change. A room prompts its own members.
    pub(super) fn prompt(&self) {
        self.visit.connection.set_own_round(self.solo.progress());
        if self.seating.is_none() {
            self.visit.show(self.solo.prompt());
        }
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

    fn go_in(
        &mut self,
        way: impl FnOnce(Newcomer) -> Result<Seating, Refusal>,
    ) -> Result<(), Refusal> {
        let Self { visit, account, solo, seating } = self;
        *seating = Some(way(Newcomer { visit, scorebook: &account.scorebook, solo })?);
        // Counting the solo round may wait for the disk, so it happens outside the room's lock.
        solo.stop(visit, account);
        Ok(())
    }

    fn depart(&mut self, how: Departure) {
        let (visit, now) = (&self.visit, self.visit.now.instant);
        if let Some(seating) = self.seating.take() {
            seating.update(visit, |live, me| live.room.depart(me, how, now));
            let (address, usage) = (visit.connection.address(), visit.usage.take());
            seating.shared.lock().past_usage.leave(address, usage, now);
        }
    }

    fn guess(&mut self, typed: &str) -> Result<(), Refusal> {
        match &self.seating {
            Some(seating) => seating.guess(&self.visit, typed),
            None => self.solo.guess(&self.visit, &mut self.account, typed),
        }
    }

    fn hint(&mut self) -> Result<(), Refusal> {
        let servers = self.visit.solver();
        let with_solver = |deck: &Deck, board: Board| (deck.solver_for(&board, servers), board);
        let (solver, board) = match &self.seating {
            Some(seating) => seating.act(&self.visit, |live, me| {
                live.room.use_hint(me).map(|board| with_solver(&live.deck, board))
            })?,
            None => {
                let board = self.solo.use_hint(&self.visit, &mut self.account)?;
                with_solver(&self.solo.deck, board)
            }
        };
        let rules = board.rules();
        let advice =
            self.visit.app.services.advise(self.visit.connection.address(), solver, board)?;
        let advice = advice.ok_or(Refusal::NothingFits(rules))?;
        self.visit.show(PlayUpdate::Hint(rules, advice));
        Ok(())
    }

    fn history(&self) -> Result<(), Refusal> {
        self.visit.show(PlayUpdate::History(self.board(|view| view.masked_board())?));
        Ok(())
    }

    fn board(&self, in_room: fn(RoomView<'_>) -> Option<&Board>) -> Result<Board, Refusal> {
        let of_seat = |live: &LiveRoom, me| in_room(live.room.view(Viewer::Member(me))).cloned();
        let board = match &self.seating {
            Some(seating) => seating.look(&self.visit, of_seat).flatten(),
            None => self.solo.board().cloned(),
        };
        board.ok_or(Refusal::NoBoard)
    }

    fn letters(&self) -> Result<(), Refusal> {
        let board = self.board(|view| view.board())?;
        let asker = self.visit.connection.address();
        let letters = self.visit.app.services.think(asker, move || Letters::of(&board))?;
        self.visit.show(PlayUpdate::Letters(letters));
        Ok(())
    }
}
