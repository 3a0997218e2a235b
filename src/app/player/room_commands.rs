//! Carries out the commands that exist only in a room.

use super::visit::chatting_too_fast;
use super::{Seating, Visit};
use crate::app::api::{ResultsForm, RoomCommand, not_in_room};
use crate::app::rooms::LiveRoom;
use crate::app::rooms::seat::{show_admission, show_removal};
use crate::app::safety::moderation;
use crate::base::{limits, text};
use crate::dictionary::Dictionary;
use crate::game::{Game, Rules, Secret};
use crate::guessing::unfit::{Whose, objection};
use crate::prose::render::{results, spreadsheets, standings};
use crate::room::{Admitted, Boards, MemberId, Power, Room, Settings, Viewer, cannot_host};
use crate::say::json::Message;
use crate::say::sentence::{Done, Refusal, Sentence, quoted};
use crate::web::room::{OthersBoard, RoomMessage};

/// More than a tall terminal shows.
const SCROLL_LINES: usize = 100;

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
            // No reply quotes a secret that is in play, since that would put it back on the screen.
            visit.print(|page| page.push(&"\n".repeat(SCROLL_LINES)));
            if is_unknown {
                visit.say(unknown_secret());
            }
        }
        RoomCommand::ConfirmSecret(is_meant) => {
            room.confirm(me, is_meant, now)?;
            if !is_meant {
                say!(visit, "Then think of another.");
            }
        }
        RoomCommand::TimeLimit(time_limit) => {
            room.set_up(me, Settings { time_limit, ..room.settings() })?;
            if time_limit.is_none() {
                visit.say(sentence!("Rounds have no time limit.").only_in_terminal());
            }
        }
        RoomCommand::AddBot(skill) => room.add_bot(me, skill, now)?,
        RoomCommand::Kick(name) => {
            room.require(me, Power::KeepDoor)?;
            let other = someone_else(room, me, &name)?;
            room.kick(me, other, now)?;
            live.show(other, show_removal);
        }
        RoomCommand::Lock(wish) => {
            visit.say(match room.set_lock(me, wish)? {
                true => sentence!(
                    "The room is locked: nobody new can come in.",
                    tip = "/lock opens it again."
                ),
                false => sentence!("The room is open again."),
            });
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
            let name = room.name(other);
            if seat.ignored.remove(&other) {
                say!(visit, "You'll see what {name} says again.", name);
            } else {
                seat.ignored.insert(other);
                say!(
                    visit,
                    "You won't see what {name} says.",
                    tip = "/ignore {name} again undoes that.",
                    name
                );
            }
        }
        RoomCommand::Quiet => {
            let seat = live.seats.get_mut(&me).ok_or_else(not_in_room)?;
            seat.quiet = !seat.quiet;
            visit.say(match seat.quiet {
                true => sentence!(
                    "Chat and news about others are hidden.",
                    tip = "/quiet brings them back."
                ),
                false => sentence!("Chat and news are back."),
            });
        }
        RoomCommand::Scores { as_csv } => {
            let tables = room.standings();
            visit.show(|page| match as_csv {
                true => spreadsheets::scores(page, &tables.main),
                false => standings::scores(page, &tables, me),
            });
        }
        RoomCommand::Results(ResultsForm::LastRound) => {
            let last = room.view(Viewer::Member(me)).results().back();
            let end = last.ok_or_else(|| refusal!("No round has been finished here yet."))?;
            visit.show(|page| {
                results::round(page, end);
                results::own_place(page, end, me);
            });
        }
        RoomCommand::Results(form) => {
            room.note_download(me);
            let write =
                if form == ResultsForm::Csv { spreadsheets::rounds } else { spreadsheets::tables };
            visit.show(|page| {
                write(page, &room.report());
                page.json(|text| Message::Csv { text });
            });
        }
        RoomCommand::Boards => {
            let boards = room.oversee(me)?;
            visit.show(|page| {
                results::boards(page, &boards);
                page.json(|_| RoomMessage::Boards {
                    boards: OthersBoard::all(visit.language(), &boards),
                });
            });
        }
        RoomCommand::BoardOf(name) => {
            let other = someone_else(room, me, &name)?;
            let Boards { rules, lines } = room.oversee(me)?;
            let turns = lines.into_iter().find(|(who, _)| who.id == other).map(|(_, turns)| turns);
            visit.show(|page| {
                results::one_board(page, rules, room.name(other), &turns.unwrap_or_default())
            });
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
            let code = &live.code;
            let Some(knocker) = knocker.and_then(|id| visit.app.visitors.get(id)) else {
                say!(
                    visit,
                    "{name} can come in now, by typing /name {name} and then: /join {code}",
                    on_page = "{name} can come in now.",
                    name,
                    code
                );
                return Ok(());
            };
            knocker.state.lock().invitation = Some(code.clone());
            knocker.show(|page| show_admission(page, code));
            say!(visit, "I've told {name} to come in.", name);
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

pub fn unknown_secret() -> Sentence {
    sentence!("That word isn't in my dictionary. Is it spelled right, and will they know it?")
}
