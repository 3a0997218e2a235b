//! One player's visit: each input goes to whatever they are doing, and a prompt follows.

use super::commands::{self, Done, Situation};
use super::page::{Page, say};
use super::reverse::Reverse;
use super::{Link, Now, Services, notices, wording};
use crate::address::Address;
use crate::game::{Board, Game, Letters, Round};
use crate::limits;
use crate::telnet::Input;
use std::sync::Arc;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Flow {
    Stay,
    Leave,
}

pub(super) enum Activity {
    Guessing(Round),
    /// Asked "Play again?", with the last board still there to look at.
    Resting(Option<Board>),
    Reversing(Reverse),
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
        self.services.motd.lines().for_each(|line| page.line(line));
        page.line("");
    }

    pub fn handle(&mut self, input: Input, now: Now) -> Flow {
        self.now = now;
        let again = std::mem::replace(&mut self.interrupted, input == Input::Interrupt);
        match input {
            Input::Line(line) => {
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
            Input::Interrupt | Input::EndOfInput => {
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

    fn line(&mut self, line: &str) -> Done {
        if let Some(command) = crate::text::unquote(line).strip_prefix('/') {
            let (command, arguments) = commands::parse(command)?;
            return (command.run)(self, arguments);
        }
        match self.activity {
            Activity::Guessing(_) => self.guess(line),
            Activity::Resting(_) => return self.play_again(line),
            Activity::Reversing(_) => return self.reverse_line(line),
            Activity::Gone => {}
        }
        Ok(())
    }

    fn send_answer(&mut self) {
        self.page.push(match &self.activity {
            Activity::Guessing(round) => wording::prompt(round.rules()),
            Activity::Resting(_) => wording::AGAIN_PROMPT,
            Activity::Reversing(reverse) => reverse.prompt(),
            Activity::Gone => "",
        });
        self.link.reply(self.page.as_str());
        self.page.clear();
    }

    /// The board that `/history` and `/letters` are about.
    fn board(&self) -> Result<Board, String> {
        let board = match &self.activity {
            Activity::Guessing(round) => Some(round.board().clone()),
            Activity::Resting(board) => board.clone(),
            Activity::Reversing(reverse) => reverse.board().cloned(),
            Activity::Gone => None,
        };
        board.ok_or_else(|| "You have no guesses to look at right now.".to_owned())
    }

    pub(super) fn history(&mut self, _: &str) -> Done {
        let board = self.board()?;
        wording::history(&mut self.page, &board);
        Ok(())
    }

    pub(super) fn letters(&mut self, _: &str) -> Done {
        let board = self.board()?;
        wording::letters(&mut self.page, self.services.think(move || Letters::of(&board))?);
        Ok(())
    }

    pub(super) fn help(&mut self, _: &str) -> Done {
        wording::how_to_play(&mut self.page, self.game);
        commands::list(
            &mut self.page,
            &Situation {
                has_letters: self.game != Game::Warmer,
                reversing: matches!(self.activity, Activity::Reversing(_)),
            },
        );
        Ok(())
    }

    pub(super) fn quit(&mut self, _: &str) -> Done {
        self.leave();
        Ok(())
    }

    pub(super) fn leave(&mut self) {
        self.switch_to(Activity::Gone);
        self.page.line(wording::GOODBYE);
    }

    /// Ends what the player was doing. Every change of activity but a round's own end comes here.
    pub(super) fn switch_to(&mut self, next: Activity) {
        match std::mem::replace(&mut self.activity, next) {
            Activity::Guessing(round) if round.board().guesses() > 0 => {
                wording::reveal(&mut self.page, round.secret());
            }
            _ => {}
        }
    }
}
