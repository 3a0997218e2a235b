//! What a player does from their seat in a room.

use super::command::{ListCommand, Refusal, RoomCommand, Whose};
use super::live_room::{LiveRoom, SharedRoom};
use super::situation::Place;
use super::update::{ListUpdate, Report, RoomUpdate};
use super::visit::Visit;
use super::{moderation, own_list};
use crate::base::{limits, text};
use crate::dictionary::Dictionary;
use crate::game::{Game, Mode, Rules, Secret};
use crate::room::{MemberId, Role, Room, RoomRefusal, Settings, Task, Viewer};
use crate::solver::Solver;
use std::sync::Arc;
use std::time::Instant;

/// A session's hold on its seat. The room can take the seat away at any time.
pub struct Seating {
    pub shared: SharedRoom,
    pub me: MemberId,
}

impl Seating {
    /// Changes the room under its lock, and delivers all that follows before letting go.
    pub fn act<T, E>(
        &self,
        visit: &Visit,
        change: impl FnOnce(&mut LiveRoom, MemberId) -> Result<T, E>,
    ) -> Result<T, Refusal>
    where
        Refusal: From<E>,
    {
        let mut live = self.shared.lock();
        if !live.is_seated(self.me, visit.connection.id) {
            return Err(Refusal::NotInRoom);
        }
        let outcome = change(&mut live, self.me);
        live.deliver_for(&mut visit.usage.borrow_mut(), visit.now);
        Ok(outcome?)
    }

    /// A change that the room never refuses. It is dropped if the seat has been lost.
    pub fn update(&self, visit: &Visit, change: impl FnOnce(&mut LiveRoom, MemberId)) {
        let _ = self.act(visit, |live, me| {
            change(live, me);
            Ok::<(), Refusal>(())
        });
    }

    /// `None` if the seat has been lost.
    pub fn look<T>(&self, visit: &Visit, at: impl FnOnce(&LiveRoom, MemberId) -> T) -> Option<T> {
        let live = self.shared.lock();
        live.is_seated(self.me, visit.connection.id).then(|| at(&live, self.me))
    }

    pub fn place_and_settings(&self, visit: &Visit) -> Option<(Place, Settings)> {
        self.look(visit, |LiveRoom { room, .. }, me| {
            let place = Place::Room {
                hosting: room.require_host(me).is_ok(),
                between_rounds: room.is_between_rounds(),
                guessing: matches!(room.task(me), Task::Guess(_)),
                in_team: room.settings().mode == Mode::Team,
            };
            (place, room.settings())
        })
    }

    /// Renames the seat if no other has the name and `is_granted` agrees.
    pub fn rename_if(&self, visit: &Visit, name: &str, is_granted: impl FnOnce() -> bool) -> bool {
        let renamed = self.act(visit, |live, me| {
            let is_free = live.room.is_name_free(name, Some(me));
            if is_free && is_granted() {
                live.room.rename(me, name)
            } else {
                Err(RoomRefusal::NameTaken)
            }
        });
        renamed.is_ok()
    }

    /// It is never taken for chat, since it may be a late secret.
    pub fn guess(&self, visit: &Visit, typed: &str) -> Result<(), Refusal> {
        let is_rude = moderation::is_rude_word(typed, &visit.solver().dictionary);
        self.act(visit, |LiveRoom { room, seats, .. }, me| {
            let Task::Guess(rules) = room.task(me) else {
                let outlook = room.view(Viewer::Member(me)).outlook();
                return Err(Refusal::NothingToGuess { has_chat: visit.app.chat, outlook });
            };
            let guess =
                rules.guess(typed).map_err(Refusal::unfit(typed, rules, Whose::Computers))?;
            if let Some(seat) = seats.get_mut(&me) {
                seat.owner.get_or_insert_with(|| seat.scorebook.owner());
            }
            Ok(room.guess(me, guess, is_rude, visit.now.instant)?)
        })
    }

    pub fn set_up(
        &self,
        visit: &Visit,
        change: impl FnOnce(Settings) -> Settings,
    ) -> Result<(), Refusal> {
        self.act(visit, |LiveRoom { room, .. }, me| room.set_up(me, change(room.settings())))
    }

    pub fn change_game(&self, visit: &Visit, game: Option<Game>) -> Result<(), Refusal> {
        let game = game
            .map(|game| visit.playable(game, self.own_list(visit).ok().flatten()))
            .transpose()?;
        self.set_up(visit, |old| Settings { game: game.unwrap_or(old.game), ..old })
    }

    /// Only its owner may know anything of the room's list.
    fn own_list(&self, visit: &Visit) -> Result<Option<Arc<Solver>>, Refusal> {
        self.act(visit, |live, me| match live.room.list_owner().is_none_or(|owner| owner == me) {
            true => Ok(live.deck.list().cloned()),
            false => Err(RoomRefusal::NotYourList),
        })
    }

    pub fn list(&self, visit: &Visit, command: ListCommand) -> Result<(), Refusal> {
        let old = self.own_list(visit);
        let (list, report) = match command {
            ListCommand::Show => {
                visit.show(ListUpdate::Words(own_list::words(old?.as_ref())));
                return Ok(());
            }
            // A new host starts a list of their own.
            ListCommand::Add(line) => {
                own_list::extended(old.ok().flatten().as_ref(), &line, &visit.solver().dictionary)
            }
            ListCommand::Off => (None, ListUpdate::Off),
        };
        self.act(visit, |live, me| -> Result<(), RoomRefusal> {
            live.room.set_list(me, list.is_some())?;
            live.deck.set_list(list);
            live.tell(me, report);
            Ok(())
        })
    }

    pub fn change_mode(
        &self,
        visit: &Visit,
        mode: Option<Mode>,
        public: Option<bool>,
    ) -> Result<(), Refusal> {
        self.act(visit, |live, me| -> Result<(), RoomRefusal> {
            if let Some(mode) = mode {
                live.room.set_up(me, Settings { mode, ..live.room.settings() })?;
            }
            let is_public = live.room.set_public(me, public)?;
            live.tell(me, RoomUpdate::Listed { code: live.code.clone(), is_public });
            Ok(())
        })
    }

    pub fn switch_role(&self, visit: &Visit, code: &str, to_watch: bool) -> Result<(), Refusal> {
        if !code.is_empty() && visit.connection.room().is_some_and(|own| !code.starts_with(&own)) {
            return Err(Refusal::InAnotherRoom);
        }
        self.update(visit, |live, me| {
            live.room.set_role(
                me,
                if to_watch { Role::Watcher } else { Role::Player },
                visit.now.instant,
            );
            live.tell(me, RoomUpdate::Switched { to_watch });
            live.tell(me, RoomUpdate::Outlook(live.room.view(Viewer::Member(me)).outlook()));
        });
        Ok(())
    }

    pub fn execute(
        &self,
        visit: &Visit,
        secrets: &mut fastrand::Rng,
        mut command: RoomCommand,
    ) -> Result<(), Refusal> {
        let (solver, now) = (visit.solver(), visit.now.instant);
        // The filter is slow, so it runs before the room is locked.
        match &mut command {
            RoomCommand::Say(message) => *message = check_message(visit, message)?,
            RoomCommand::ChooseSecret(typed)
                if moderation::is_rude_word(typed, &solver.dictionary) =>
            {
                return Err(Refusal::UnsuitableSecret);
            }
            _ => {}
        }
        self.act(visit, |live, me| apply(live, me, command, &solver.dictionary, secrets, now))
    }
}

fn apply(
    live: &mut LiveRoom,
    me: MemberId,
    command: RoomCommand,
    dictionary: &Dictionary,
    secrets: &mut fastrand::Rng,
    now: Instant,
) -> Result<(), Refusal> {
    let room = &mut live.room;
    match command {
        RoomCommand::Start => room.start(
            me,
            |it| live.deck.deal(it.game, it.level, dictionary, &mut secrets.fork()),
            now,
        )?,
        RoomCommand::End => room.end(me, now)?,
        RoomCommand::ChooseSecret(typed) => {
            let secret = check_secret(room.settings().game, &typed)?;
            let is_unknown = matches!(secret.rules(), Rules::Word(_))
                && !dictionary.contains(secret.reveal().symbols());
            if is_unknown { room.propose(me, secret) } else { room.choose(me, secret, now) }?;
            live.tell(me, RoomUpdate::SecretTaken);
            if is_unknown {
                live.tell(me, RoomUpdate::SecretUnknown);
            }
        }
        RoomCommand::ConfirmSecret(is_meant) => {
            room.confirm(me, is_meant, now)?;
            if !is_meant {
                live.tell(me, RoomUpdate::SecretWithdrawn);
            }
        }
        RoomCommand::TimeLimit(time_limit) => {
            room.set_up(me, Settings { time_limit, ..room.settings() })?;
            if time_limit.is_none() {
                live.tell(me, RoomUpdate::NoTimeLimit);
            }
        }
        RoomCommand::AddBot(skill) => room.add_bot(me, skill, now)?,
        RoomCommand::Kick(name) => {
            room.require_host(me)?;
            let other = someone_else(room, me, &name)?;
            room.kick(me, other, now)?;
            live.tell(other, RoomUpdate::Kicked);
        }
        RoomCommand::Lock(wish) => {
            let is_locked = room.set_lock(me, wish)?;
            live.tell(me, RoomUpdate::Locked(is_locked));
        }
        RoomCommand::Say(message) => room.say(me, message)?,
        RoomCommand::Ignore(name) => {
            let other = someone_else(room, me, &name)?;
            let seat = live.seats.get_mut(&me).ok_or(Refusal::NotInRoom)?;
            seat.ignored.retain(|id| room.remembers(*id));
            let is_ignoring = !seat.ignored.remove(&other);
            if is_ignoring {
                seat.ignored.insert(other);
            }
            seat.tell(RoomUpdate::Ignoring(room.name(other).to_owned(), is_ignoring));
        }
        RoomCommand::Quiet => {
            let seat = live.seats.get_mut(&me).ok_or(Refusal::NotInRoom)?;
            seat.quiet = !seat.quiet;
            seat.tell(RoomUpdate::Quiet(seat.quiet));
        }
        RoomCommand::Who => {
            let view = room.view(Viewer::Member(me));
            let (is_locked, members) = (view.is_locked(), view.members());
            live.tell(me, Report::Members { code: live.code.clone(), is_locked, members });
        }
        RoomCommand::Scores { as_csv } => {
            let lines = room.view(Viewer::Member(me)).standings();
            live.tell(me, Report::Standings { lines, as_csv });
        }
    }
    Ok(())
}

fn someone_else(room: &Room, me: MemberId, name: &str) -> Result<MemberId, Refusal> {
    match room.view(Viewer::Member(me)).find(text::unquote(name)) {
        _ if name.is_empty() => Err(Refusal::NobodyNamed),
        None => Err(Refusal::NobodyCalled(name.to_owned())),
        Some(other) if other == me => Err(Refusal::ThatIsYou(room.name(me).to_owned())),
        Some(other) => Ok(other),
    }
}

fn check_message(visit: &Visit, typed: &str) -> Result<String, Refusal> {
    if !visit.app.chat {
        return Err(Refusal::NoChat);
    } else if !visit.may_chat() {
        return Err(Refusal::ChattingTooFast);
    }
    moderation::check_chat(typed, &visit.solver().dictionary).map_err(Refusal::BadMessage)
}

fn check_secret(game: Game, typed: &str) -> Result<Secret, Refusal> {
    let length = text::fold(text::unquote(typed)).chars().count();
    let as_typed = limits::CHOSEN_WORD_LETTERS.contains(&length).then_some(Rules::Word(length));
    let rules = game.rules().or(as_typed).ok_or(Refusal::SecretLength)?;
    rules.secret(typed).map_err(Refusal::unfit(typed, rules, Whose::Rooms))
}
