//! A stored attempt at a secret that others share, which can be left and taken up again.

use super::attempt::Attempt;
use super::daily::{self, Daily};
use super::puzzle::Taking;
use crate::app::player::Visit;
use crate::base::{limits, text};
use crate::game::Guess;
use crate::guessing::secrets;
use crate::prose::render::guessing;
use crate::records::Day;
use crate::say::json::Tone;
use crate::say::sentence::Done;

pub struct SharedRound {
    pub source: Source,
    pub attempt: Attempt,
}

pub enum Source {
    Day(Day),
    Puzzle(Box<Taking>),
}

impl SharedRound {
    pub fn introduce(&self, visit: &Visit) {
        match &self.source {
            Source::Day(day) => say!(
                visit,
                "Here is the daily word for {date}. Everyone gets the same one.",
                date = day.date()
            ),
            Source::Puzzle(taking) => taking.show_standing(visit, false),
        }
        let board = self.attempt.round.board();
        visit.notice(Tone::Began, secrets::introduce(board.rules(), &board.theme));
        if board.guesses() > 0 {
            visit.print(|page| guessing::history(page, board));
        }
    }

    /// The day's word may have been replaced, or the puzzle closed.
    pub fn before_move(&mut self, visit: &Visit, daily: &Daily) -> Done {
        match &self.source {
            Source::Day(day) => {
                if let Some(attempt) = daily.replacement(visit, *day, &self.attempt) {
                    self.attempt = attempt;
                    self.introduce(visit);
                }
                Ok(())
            }
            Source::Puzzle(taking) => taking.allow_move(visit),
        }
    }

    /// The whole board is stored, so it has a bound. Says so if that is reached.
    pub fn runs_out_of_guesses(&self, visit: &Visit) -> bool {
        let guesses = self.attempt.round.board().guesses();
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
    pub fn keep(&mut self, visit: &Visit, daily: &mut Daily) {
        let growth = self.attempt.catch_up(visit.now);
        match &mut self.source {
            Source::Day(day) => {
                if self.attempt.is_over() {
                    daily::summarise(visit, *day, &self.attempt.round);
                }
                daily.keep(visit, *day, self.attempt.row.clone(), growth)
            }
            Source::Puzzle(taking) => taking.keep(visit, &self.attempt.row, growth),
        }
    }

    /// A puzzle keeps a try as it was `typed`. The board has a win as the word is spelt.
    pub fn note_try(&mut self, typed: &str, on_board: &Guess) {
        match self.source {
            Source::Day(_) => self.attempt.note_try(on_board.symbols()),
            Source::Puzzle(_) => self.attempt.note_try(&text::fold(text::unquote(typed))),
        }
    }

    /// For a player who has come back.
    pub fn recap(&self, visit: &Visit) {
        match &self.source {
            Source::Day(day) if self.attempt.is_over() => {
                daily::summarise(visit, *day, &self.attempt.round)
            }
            Source::Day(_) => {}
            Source::Puzzle(taking) => taking.show_standing(visit, self.attempt.is_over()),
        }
    }

    pub fn set_aside(&self, visit: &Visit) {
        match &self.source {
            Source::Day(_)
                if !self.attempt.is_over() && self.attempt.round.board().guesses() > 0 =>
            {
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
