//! One player's visit: each input goes to whatever they are doing, and a prompt follows.

use super::commands::{self, Done, Place, Situation};
use super::ledger::Ledger;
use super::page::{Page, say};
use super::reverse::Reverse;
use super::rooms::Seating;
use super::roster::Badge;
use super::{Link, Now, Services, identity, notices, wording};
use crate::base::address::Address;
use crate::base::limits;
use crate::base::rate::Allowance;
use crate::game::{Board, Game, Letters, Round};
use crate::records::{Attempt, Day};
use crate::room::Departure;
use crate::telnet::Input;
use std::sync::Arc;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Flow {
    Stay,
    Leave,
}

pub(super) enum Activity {
    /// With the day, if it is that day's daily word.
    Guessing(Round, Option<Day>),
    /// Asked "Play again?", with the last board still there to look at.
    Resting(Option<Board>),
    Reversing(Reverse),
    InRoom(Seating),
    Gone,
}

pub struct Session {
    pub(super) services: Arc<Services>,
    pub(super) link: Arc<dyn Link>,
    pub(super) address: Address,
    /// Draws secrets and nothing else, so that a seed repeats them whatever else is typed.
    pub(super) secrets: fastrand::Rng,
    pub(super) now: Now,
    pub(super) page: Page,
    pub(super) game: Game,
    pub(super) activity: Activity,
    /// Whether "Play again?" means another round with the computer guessing.
    pub(super) reversed: bool,
    /// Tells this connection from every other.
    pub(super) visit: u64,
    pub(super) badge: Badge,
    pub(super) ledger: Arc<Ledger>,
    /// The latest daily attempt, running or not.
    pub(super) daily: Option<Box<Attempt>>,
    pub(super) chat: Allowance,
    pub(super) room_lines: Allowance,
    pub(super) entering: Allowance,
    pub(super) wrong_codes: Allowance,
    interrupted: bool,
}

impl Session {
    /// Greets the player and starts the first round.
    pub fn begin(
        services: Arc<Services>,
        link: Arc<dyn Link>,
        address: Address,
        secrets: fastrand::Rng,
        now: Now,
    ) -> Self {
        let mut session = Self {
            game: services.first_game,
            visit: services.next_visit(),
            badge: identity::invented_name(&services),
            ledger: Arc::new(Ledger::guest()),
            daily: None,
            chat: Allowance::default(),
            room_lines: Allowance::default(),
            entering: Allowance::default(),
            wrong_codes: Allowance::default(),
            services,
            link,
            address,
            secrets,
            now,
            page: Page::default(),
            activity: Activity::Resting(None),
            reversed: false,
            interrupted: false,
        };
        session.welcome();
        session.start_round();
        session.send_answer();
        session
    }

    fn welcome(&mut self) {
        let page = &mut self.page;
        say!(
            page,
            "Welcome to {}! I think of a secret, and you guess it.\n",
            wording::title(self.game)
        );
        wording::how_to_play(page, self.game);
        page.line("\nYou can also type /hint, /giveup, /new or /quit. For more, type /help.");
        if self.services.lobby.is_some() {
            say!(
                page,
                "To play with friends, type /host. You are {}, or pick a /name.",
                self.badge.name()
            );
        }
        self.services.motd.lines().for_each(|line| page.line(line));
        page.line("");
    }

    pub fn handle(&mut self, input: Input, now: Now) -> Flow {
        self.now = now;
        let again = std::mem::replace(&mut self.interrupted, input == Input::Interrupt);
        if self.seating().is_some()
            && matches!(input, Input::Line(_) | Input::Interrupt | Input::Eof)
        {
            self.keep_pace_in_room();
            self.begin_answer_in_room();
        }
        match input {
            Input::Line(line) => {
                if self.badge.was_seized() {
                    self.give_up_seized_name();
                }
                if let Err(refusal) = self.line(line.trim()) {
                    self.page.line(refusal);
                }
            }
            Input::NotUtf8 => {
                self.page.line("I couldn't read that. Is your terminal set to UTF-8?")
            }
            Input::TooLong => {
                say!(
                    self.page,
                    "That line is too long for me. I read up to {} bytes.",
                    limits::LINE_BYTES
                );
            }
            Input::AreYouThere => self.page.line("\nStill here, yes."),
            Input::Interrupt if !again => {
                say!(self.page, "\n{}", notices::HOW_TO_LEAVE);
            }
            Input::Interrupt | Input::Eof => {
                self.page.line("");
                self.leave();
            }
        }
        self.send_answer();
        if matches!(self.activity, Activity::Gone) { Flow::Leave } else { Flow::Stay }
    }

    /// Says something unasked, on a fresh line, and prompts again.
    pub fn notify(&mut self, notice: &str) {
        say!(self.page, "\n{notice}");
        self.send_answer();
    }

    /// The connection has ended. If there was no goodbye, a seat in a room is kept for a while.
    pub fn hang_up(&mut self, now: Now) {
        self.now = now;
        let _ = self.depart(Departure::CutOff);
        self.switch_to(Activity::Gone);
    }

    fn line(&mut self, line: &str) -> Done {
        if let Some(command) = crate::base::text::unquote(line).strip_prefix('/') {
            let (command, arguments) = commands::parse(command)?;
            return (command.run)(self, arguments);
        }
        match self.activity {
            Activity::Guessing(..) => self.guess(line),
            Activity::Resting(_) => self.play_again(line),
            Activity::Reversing(_) => self.reverse_line(line),
            Activity::InRoom(_) => self.room_line(line),
            Activity::Gone => Ok(()),
        }
    }

    fn send_answer(&mut self) {
        if self.seating().is_some() && self.finish_answer_in_room() {
            return;
        }
        self.page.push(match &self.activity {
            Activity::Guessing(round, _) => wording::prompt(round.rules()),
            Activity::Resting(_) | Activity::InRoom(_) => wording::AGAIN_PROMPT,
            Activity::Reversing(reverse) => reverse.prompt(),
            Activity::Gone => "",
        });
        self.link.reply(self.page.as_str());
        self.page.clear();
    }

    /// The board that `/history` and `/letters` are about.
    fn board(&mut self, in_room: fn(&mut Self) -> Option<Board>) -> Result<Board, String> {
        let board = match &self.activity {
            Activity::Guessing(round, _) => Some(round.board().clone()),
            Activity::Resting(board) => board.clone(),
            Activity::Reversing(reverse) => reverse.board().cloned(),
            Activity::InRoom(_) => in_room(self),
            Activity::Gone => None,
        };
        board.ok_or_else(|| "You have no guesses to look at right now.".to_owned())
    }

    pub(super) fn history(&mut self, _: &str) -> Done {
        let board = self.board(Self::history_in_room)?;
        wording::history(&mut self.page, &board);
        Ok(())
    }

    pub(super) fn letters(&mut self, _: &str) -> Done {
        let board = self.board(Self::board_in_room)?;
        wording::letters(&mut self.page, self.services.think(move || Letters::of(&board))?);
        Ok(())
    }

    pub(super) fn help(&mut self, _: &str) -> Done {
        let game = match &self.activity {
            Activity::Guessing(round, _) => round.rules().game(),
            _ => self.room_game().unwrap_or(self.game),
        };
        let reversing = matches!(self.activity, Activity::Reversing(_));
        let situation = Situation {
            place: self.place_in_room().unwrap_or(if reversing {
                Place::Reversing
            } else {
                Place::Solo
            }),
            has_letters: game != Game::Warmer,
            has_rooms: self.services.lobby.is_some(),
            has_chat: self.services.chat,
            has_records: self.services.records.is_some(),
            is_guest: self.ledger.player().is_none(),
        };
        wording::how_to_play(&mut self.page, game);
        commands::list(&mut self.page, &situation);
        Ok(())
    }

    pub(super) fn quit(&mut self, _: &str) -> Done {
        self.leave();
        Ok(())
    }

    pub(super) fn leave(&mut self) {
        let _ = self.depart(Departure::Left);
        self.switch_to(Activity::Gone);
        self.page.line(wording::GOODBYE);
    }

    /// Breaks off what the player was doing alone.
    pub(super) fn switch_to(&mut self, next: Activity) {
        let last = std::mem::replace(&mut self.activity, next);
        match &last {
            Activity::Guessing(round, _) if round.board().guesses() == 0 => {}
            Activity::Guessing(round, None) => wording::reveal(&mut self.page, round.secret()),
            Activity::Guessing(_, Some(_)) if !matches!(self.activity, Activity::Gone) => {
                self.page.line("You can go back to the daily word with /daily.");
            }
            _ => {}
        }
        self.count_as_abandoned(&last);
    }
}
