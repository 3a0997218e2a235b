//! A stored attempt at a secret that others share, which can be left and taken up again.

use super::daily;
use super::puzzle::Taking;
use crate::app::player::{Account, Visit};
use crate::base::limits;
use crate::game::{Round, Secret};
use crate::guessing::secrets;
use crate::prose::render::guessing;
use crate::records::{Attempt, Day};
use crate::say::json::Tone;
use crate::say::sentence::{Done, Refusal};

pub struct SharedRound {
    pub source: Source,
    pub round: Round,
    pub is_over: bool,
}

pub enum Source {
    Day(Day),
    Puzzle(Box<Taking>),
}

impl SharedRound {
    /// Today's attempt, new or resumed. One that is over is only shown.
    pub fn daily(visit: &Visit, account: &Account) -> Result<Option<Self>, Refusal> {
        let day = visit.today();
        let round = match account.todays_attempt(visit)? {
            Some(Attempt { round, finished: true, .. }) => {
                say!(visit, "You've already played today's word.");
                daily::summarise(visit, day, &round);
                return Ok(None);
            }
            Some(Attempt { round, .. }) => round,
            None => Round::new(Secret::word(
                &visit.app.daily_words.of(day, &visit.app.services),
                visit.app.language,
            )),
        };
        Ok(Some(Self { source: Source::Day(day), round, is_over: false }))
    }

    pub fn introduce(&self, visit: &Visit) {
        match &self.source {
            Source::Day(day) => say!(
                visit,
                "Here is the daily word for {date}. Everyone gets the same one.",
                date = day.date()
            ),
            Source::Puzzle(taking) => taking.show_standing(visit, false),
        }
        let board = self.round.board();
        visit.notice(Tone::Began, secrets::introduce(board.rules(), &board.theme));
        if board.guesses() > 0 {
            visit.print(|page| guessing::history(page, board));
        }
    }

    /// The day's word may have been replaced, or the puzzle closed.
    pub fn before_move(&mut self, visit: &Visit) -> Done {
        match &self.source {
            Source::Day(day) => {
                if let Some(round) = daily::replacement(visit, *day, &self.round) {
                    self.round = round;
                    self.introduce(visit);
                }
                Ok(())
            }
            Source::Puzzle(taking) => taking.allow_move(visit),
        }
    }

    /// The whole board is stored, so it has a bound. Says so if that is reached.
    pub fn runs_out_of_guesses(&self, visit: &Visit) -> bool {
        let guesses = self.round.board().guesses();
        match self.source {
            Source::Day(_) if guesses >= limits::TURNS_KEPT => {
                say!(visit, "That's all the guesses for today's word.")
            }
            Source::Puzzle(_) if guesses >= limits::PUZZLE_TRIES => {
                say!(visit, "That's all the guesses for this word.")
            }
            _ => return false,
        }
        true
    }

    /// After each move, and once more when it is over.
    pub fn keep(&mut self, visit: &Visit, account: &mut Account) {
        match &mut self.source {
            Source::Day(day) => daily::keep(visit, account, *day, &self.round, self.is_over),
            Source::Puzzle(taking) => taking.keep(visit, &self.round, self.is_over),
        }
    }

    /// For a player who has come back.
    pub fn recap(&self, visit: &Visit) {
        match &self.source {
            Source::Day(day) if self.is_over => daily::summarise(visit, *day, &self.round),
            Source::Day(_) => {}
            Source::Puzzle(taking) => taking.show_standing(visit, self.is_over),
        }
    }

    pub fn set_aside(&self, visit: &Visit) {
        match &self.source {
            Source::Day(_) if !self.is_over && self.round.board().guesses() > 0 => {
                say!(
                    visit,
                    "You can go back to the daily word with /daily.",
                    on_page = "You can go back to the daily word later today."
                )
            }
            Source::Puzzle(taking) if !taking.is_finished() => {
                say!(
                    visit,
                    "Your place in the puzzle is kept.",
                    tip = "To go on, type: /join {code}",
                    code = taking.code
                )
            }
            _ => {}
        }
    }
}
