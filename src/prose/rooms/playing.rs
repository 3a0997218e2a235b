//! Guessing and thinking in a room.

use super::table::Table;
use crate::base::{limits, text};
use crate::dictionary::Dictionary;
use crate::game::{Board, Game, Guess, Mode, Rules, Secret};
use crate::prose::commands::{Done, Place};
use crate::prose::moderation::is_rude_word;
use crate::prose::page::say;
use crate::prose::session::Session;
use crate::prose::{Services, wording};
use crate::room::{MemberId, Room, Stage, Task};
use std::time::Instant;

/// More than a tall terminal shows.
const SCROLL_LINES: usize = 100;

impl Session {
    /// A line that is not a command. It is never taken for chat, since it may be a late secret.
    pub(in crate::prose) fn room_line(&mut self, typed: &str) -> Done {
        let (services, now) = (self.services.clone(), self.now.instant);
        let may_have_meant_a_command = self.at_table(|table, me| match table.room.task(me) {
            _ if typed.is_empty() => Ok(false),
            Task::ChooseSecret => {
                choose_secret(table, me, typed, &services.solver().dictionary, now).map(|()| false)
            }
            Task::Guess(rules) => {
                match rules.guess(typed) {
                    Ok(guess) => table.room.guess(me, guess, now)?,
                    Err(fault) => wording::refuse_guess(table.page(me), typed, rules, fault),
                }
                Ok(table.room.task(me) == Task::Guess(rules))
            }
            Task::Start | Task::Wait => {
                let tip = if services.chat { " To talk, type /say first." } else { "" };
                say!(table.page(me), "There's nothing to guess right now.{tip}");
                table.explain_situation(me);
                Ok(true)
            }
        })?;
        if may_have_meant_a_command {
            wording::slash_tip(&mut self.page, typed);
        }
        Ok(())
    }

    /// A flood of lines is slowed to what the others' connections can carry.
    pub(in crate::prose) fn keep_pace_in_room(&mut self) {
        let wait =
            self.room_lines.delay(limits::ROOM_LINES, self.now.instant, limits::LONGEST_PAUSE);
        self.link.pause(wait);
    }

    pub(in crate::prose) fn give_up_in_room(&mut self) -> Done {
        let now = self.now.instant;
        self.at_table(|table, me| Ok(table.room.give_up(me, now)?))
    }

    pub(in crate::prose) fn use_hint_in_room(&mut self) -> Result<Board, String> {
        self.at_table(|table, me| Ok(table.room.use_hint(me)?))
    }

    pub(in crate::prose) fn board_in_room(&mut self) -> Option<Board> {
        self.at_table(|table, me| {
            Ok(table.room.view(crate::room::Viewer::Member(me)).board().cloned())
        })
        .ok()?
    }

    pub(in crate::prose) fn history_in_room(&mut self) -> Option<Board> {
        let services = self.services.clone();
        self.at_table(|table, me| {
            Ok(table
                .room
                .view(crate::room::Viewer::Member(me))
                .board()
                .map(|it| fit_to_show(it, &table.room, &services)))
        })
        .ok()?
    }

    pub(in crate::prose) fn place_in_room(&mut self) -> Option<Place> {
        let place = self.at_table(|table, me| {
            let room = &table.room;
            Ok(Place::Room {
                hosting: room.host() == Some(me),
                between_rounds: room.stage() == Stage::Between,
                guessing: matches!(room.task(me), Task::Guess(_)),
                in_team: room.mode() == Mode::Team,
            })
        });
        place.ok()
    }
}

/// A team's board has other people's guesses on it, so rude ones are masked.
pub fn fit_to_show(board: &Board, room: &Room, services: &Services) -> Board {
    let solver = services.solver();
    let is_rude = |guess: &Guess| {
        room.mode() == Mode::Team && is_rude_word(guess.symbols(), &solver.dictionary)
    };
    board.with_guesses(|guess| {
        if is_rude(guess) { Guess::Symbols("***".to_owned()) } else { guess.clone() }
    })
}

/// No reply quotes a secret that is in play, since that would put it back on the screen.
fn choose_secret(
    table: &mut Table,
    me: MemberId,
    typed: &str,
    dictionary: &Dictionary,
    now: Instant,
) -> Done {
    if let Some((_, secret)) = table.unconfirmed.clone() {
        let meant = wording::yes_or_no(typed).ok_or("Please type yes or no.")?;
        table.unconfirmed = None;
        return if meant {
            Ok(table.room.choose(me, secret, now)?)
        } else {
            Err("Then think of another.".to_owned())
        };
    }
    let secret = check_secret(table.room.game(), typed, dictionary)?;
    table.page(me).push(&"\n".repeat(SCROLL_LINES));
    if matches!(secret.rules(), Rules::Word(_)) && !dictionary.contains(secret.reveal().symbols()) {
        table
            .page(me)
            .line("That word isn't in my dictionary. Is it spelled right, and will they know it?");
        table.unconfirmed = Some((me, secret));
        return Ok(());
    }
    Ok(table.room.choose(me, secret, now)?)
}

fn check_secret(game: Game, typed: &str, dictionary: &Dictionary) -> Result<Secret, String> {
    let length = text::fold(text::unquote(typed)).chars().count();
    let rules = game
        .rules()
        .or(limits::CHOSEN_WORD_LETTERS.contains(&length).then_some(Rules::Word(length)));
    let rules = rules.ok_or_else(|| {
        format!(
            "Please choose a word of {} to {} letters.",
            limits::CHOSEN_WORD_LETTERS.start(),
            limits::CHOSEN_WORD_LETTERS.end()
        )
    })?;
    let secret =
        rules.secret(typed).map_err(|fault| wording::objection(typed, rules, fault, "the"))?;
    match is_rude_word(secret.reveal().symbols(), dictionary) {
        true => Err("That word isn't suitable here. Please choose another.".to_owned()),
        false => Ok(secret),
    }
}
