//! Carries out the commands that exist only in a room.

use super::visit::chatting_too_fast;
use super::{Seating, Visit};
use crate::app::api::{Listing, ResultsForm, RoomCommand, RoomUpdate, not_in_room};
use crate::app::rooms::LiveRoom;
use crate::app::safety::moderation;
use crate::base::{limits, text};
use crate::dictionary::Dictionary;
use crate::game::{Game, Rules, Secret};
use crate::guessing::unfit::{Whose, objection};
use crate::room::{Admitted, Boards, MemberId, Power, Room, Settings, Viewer, cannot_host};
use crate::say::sentence::{Done, Refusal, quoted};

pub fn execute(
    seating: &Seating,
    visit: &Visit,
    secrets: &mut fastrand::Rng,
    mut command: RoomCommand,
) -> Done {
    let solver = visit.solver();
    // The filter is slow, so it runs before the room is locked.
    match &mut command {
        RoomCommand::Say(message) => *message = check_message(visit, message)?,
        RoomCommand::ChooseSecret(typed) if moderation::is_rude_word(typed, &solver.dictionary) => {
            return Err(refusal!("That word isn't suitable here. Please choose another."));
        }
        _ => {}
    }
    seating.act(visit, |live, me| apply(live, me, command, &solver.dictionary, secrets, visit))
}

fn apply(
    live: &mut LiveRoom,
    me: MemberId,
    command: RoomCommand,
    dictionary: &Dictionary,
    secrets: &mut fastrand::Rng,
    visit: &Visit,
) -> Done {
    let (room, now) = (&mut live.room, visit.now.instant);
    match command {
        RoomCommand::Start => room.start(
            me,
            |it| live.deck.deal(it.game, it.level, dictionary, &mut secrets.fork()),
            now,
        )?,
        RoomCommand::End => room.end(me, now)?,
        RoomCommand::ChooseSecret(typed) => {
            let secret =
                check_secret(room.settings().game, &dictionary.casing.apply(&typed), dictionary)?;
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
            room.require(me, Power::KeepDoor)?;
            let other = someone_else(room, me, &name)?;
            room.kick(me, other, now)?;
            live.tell(other, RoomUpdate::Kicked);
        }
        RoomCommand::Lock(wish) => {
            let is_locked = room.set_lock(me, wish)?;
            live.tell(me, RoomUpdate::Locked(is_locked));
        }
        RoomCommand::Say(message) => {
            let has_contact_details = moderation::has_contact_details(&message);
            room.say(me, message.clone(), has_contact_details)?;
            live.recent_chat.add(me, visit.name(), visit.connection.peer.ip(), message);
        }
        RoomCommand::Ignore(name) => {
            let other = someone_else(room, me, &name)?;
            let seat = live.seats.get_mut(&me).ok_or_else(not_in_room)?;
            seat.ignored.retain(|id| room.remembers(*id));
            let is_ignoring = !seat.ignored.remove(&other);
            if is_ignoring {
                seat.ignored.insert(other);
            }
            seat.tell(RoomUpdate::Ignoring(room.name(other).to_owned(), is_ignoring));
        }
        RoomCommand::Quiet => {
            let seat = live.seats.get_mut(&me).ok_or_else(not_in_room)?;
            seat.quiet = !seat.quiet;
            seat.tell(RoomUpdate::Quiet(seat.quiet));
        }
        RoomCommand::Scores { as_csv } => {
            let tables = room.standings();
            live.tell(me, Listing::Standings { tables, reader: me, as_csv });
        }
        RoomCommand::Results(ResultsForm::LastRound) => {
            let last = room.view(Viewer::Member(me)).results().back().cloned();
            live.tell(
                me,
                Listing::LastRound(
                    last.ok_or_else(|| refusal!("No round has been finished here yet."))?,
                    me,
                ),
            );
        }
        RoomCommand::Results(form) => {
            room.note_download(me);
            let (report, is_csv) = (room.report(), form == ResultsForm::Csv);
            live.tell(
                me,
                if is_csv { Listing::Results(report) } else { Listing::ResultsTable(report) },
            );
        }
        RoomCommand::Boards => {
            let boards = room.oversee(me)?;
            live.tell(me, Listing::Boards(boards));
        }
        RoomCommand::BoardOf(name) => {
            let other = someone_else(room, me, &name)?;
            let Boards { rules, lines } = room.oversee(me)?;
            let turns = lines.into_iter().find(|(who, _)| who.id == other).map(|(_, turns)| turns);
            let name = room.name(other).to_owned();
            live.tell(me, Listing::OneBoard(rules, name, turns.unwrap_or_default()));
        }
        RoomCommand::Match(wish) => room.set_match(me, wish)?,
        RoomCommand::Thinker(name) => {
            room.require(me, Power::RunRounds)?;
            room.name_thinker(me, someone(room, me, &name)?)?;
        }
        RoomCommand::Chat(wish) => room.allow_chat(me, wish)?,
        RoomCommand::Mute(name) => {
            room.require(me, Power::Moderate)?;
            room.mute(me, someone_else(room, me, &name)?, now)?;
        }
        RoomCommand::HandOver(name) => {
            room.require(me, Power::HandOver)?;
            let heir = someone_else(room, me, &name)?;
            if live.seats.get(&heir).is_some_and(|seat| seat.is_projector) {
                return Err(cannot_host());
            }
            room.hand_over(me, heir, now)?;
        }
        RoomCommand::Admit(name) => {
            let Admitted { name, knocker } = room.admit(me, text::unquote(&name), now)?;
            let (knocker, code) =
                (knocker.and_then(|id| visit.app.visitors.get(id)), live.code.clone());
            if let Some(knocker) = &knocker {
                knocker.state.lock().invitation = Some(code.clone());
                knocker.tell(RoomUpdate::LetIn(code.clone()));
            }
            live.tell(me, RoomUpdate::Admitted { name, code, is_told: knocker.is_some() });
        }
    }
    Ok(())
}

pub fn someone(room: &Room, me: MemberId, name: &str) -> Result<MemberId, Refusal> {
    match room.view(Viewer::Member(me)).find(text::unquote(name)) {
        _ if name.is_empty() => Err(nobody_named()),
        found => found.ok_or_else(|| nobody_called(name)),
    }
}

fn someone_else(room: &Room, me: MemberId, name: &str) -> Result<MemberId, Refusal> {
    match someone(room, me, name)? {
        other if other == me => Err(refusal!("You are {name}!", name = room.name(me))),
        other => Ok(other),
    }
}

fn check_message(visit: &Visit, typed: &str) -> Result<String, Refusal> {
    if !visit.app.chat {
        return Err(refusal!("Chat is turned off on this server."));
    } else if !visit.may_chat() {
        return Err(chatting_too_fast());
    }
    moderation::check_chat(typed, &visit.solver().dictionary)
}

fn check_secret(game: Game, typed: &str, dictionary: &Dictionary) -> Result<Secret, Refusal> {
    let word = text::fold(text::unquote(typed));
    let length = word.chars().count();
    let as_typed = limits::CHOSEN_WORD_LETTERS.contains(&length).then_some(Rules::Word(length));
    let (least, most) = limits::CHOSEN_WORD_LETTERS.into_inner();
    let rules = game.rules().or(as_typed).ok_or_else(|| {
        refusal!("Please choose a word of {least} to {most} letters.", least, most)
    })?;
    let spelt = dictionary.with_accents(&word).unwrap_or(typed);
    // A browser hides a secret as it is typed.
    let named = quoted(typed).or_on_page(sentence!("That"));
    Ok(rules
        .secret(spelt, dictionary.language)
        .map_err(|fault| objection(named, rules, fault, Whose::Rooms))?)
}

pub fn nobody_called(typed: &str) -> Refusal {
    refusal!("Nobody here is called {typed}.", tip = "/who shows the names.", typed = quoted(typed))
}

pub fn nobody_named() -> Refusal {
    refusal!("Type a name after it. /who shows the names.", on_page = "Type a name.")
}
