//! `/reverse`: the player thinks of the secret, and the computer guesses.

use super::commands::Done;
use super::page::{count, quoted, say};
use super::session::{Activity, Session};
use super::{answers, choice, wording};
use crate::game::{Board, Feedback, Game, Guess, Heat, Round, Rules};

pub enum Reverse {
    NeedsLength,
    Guessed(Board, Guess),
    /// Nothing fits the answers.
    Stuck(Board),
}

impl Reverse {
    pub fn prompt(&self) -> &'static str {
        match self {
            Self::NeedsLength => "How many letters? ",
            Self::Guessed(..) => "Your answer? ",
            Self::Stuck(_) => "What was it? ",
        }
    }

    pub fn board(&self) -> Option<&Board> {
        match self {
            Self::NeedsLength => None,
            Self::Guessed(board, _) | Self::Stuck(board) => Some(board),
        }
    }
}

fn how_to_answer(board: &Board) -> &'static str {
    match board.rules() {
        Rules::Word(_) => "Answer like \"1 cow and 2 bulls\" or \"none\", or \"yes\" if I got it.",
        Rules::Digits(_) => {
            "Answer like \"1 right place, 2 wrong place\" or \"none\", or \"yes\" if I got it."
        }
        Rules::Number if board.guesses() == 0 => {
            "Answer \"yes\" or \"no\". After that, say if I'm warmer or colder."
        }
        Rules::Number => "Answer \"warmer\", \"colder\" or \"same\", or \"yes\" if I got it.",
    }
}

impl Session {
    pub(super) fn reverse(&mut self, arguments: &str) -> Done {
        self.require_solo()?;
        let game = choice::resized(self.game, arguments, &self.services.solver().dictionary)?;
        self.switch_to(Activity::Reversing(Reverse::NeedsLength));
        self.reversed = true;
        let Some(rules) = game.rules() else {
            self.page.line("My turn to guess! Think of a word, and don't tell me.");
            return Ok(());
        };
        say!(self.page, "My turn to guess! Think of {}.", wording::describe(rules));
        self.begin_guessing(rules)
    }

    fn begin_guessing(&mut self, rules: Rules) -> Done {
        let board = Board::new(rules);
        self.page.line(how_to_answer(&board));
        self.page.line("/undo takes an answer back, and /new makes you the guesser again.");
        self.guess_next(board)
    }

    pub(super) fn reverse_line(&mut self, typed: &str) -> Done {
        match &self.activity {
            _ if typed.is_empty() => Ok(()),
            Activity::Reversing(Reverse::Guessed(board, guess)) => {
                self.take_score(typed, board.clone(), guess.clone())
            }
            Activity::Reversing(Reverse::Stuck(board)) => self.take_secret(typed, board.clone()),
            _ => {
                let length = typed.trim_end_matches("letters").trim();
                match choice::words(length, &self.services.solver().dictionary)? {
                    Game::Words(Some(length)) => self.begin_guessing(Rules::Word(length)),
                    _ => Ok(()),
                }
            }
        }
    }

    fn take_score(&mut self, typed: &str, mut board: Board, guess: Guess) -> Done {
        let rules = board.rules();
        let feedback = match answers::parse(typed, rules) {
            Some(Feedback::Heat(_)) if board.guesses() == 0 => Feedback::Heat(Heat::First),
            None | Some(Feedback::Heat(Heat::First)) => {
                wording::slash_tip(&mut self.page, typed);
                return Err(format!(
                    "I didn't understand {}.\n{}",
                    quoted(typed),
                    how_to_answer(&board)
                ));
            }
            Some(feedback) if !answers::is_possible(feedback, rules) => {
                return Err(format!(
                    "\"{guess}\" can't get {}. Please count again.",
                    wording::briefly(rules, feedback)
                ));
            }
            Some(feedback) => feedback,
        };
        board.push(guess, feedback);
        match feedback {
            Feedback::Win => {
                say!(self.page, "Hooray! I got it in {}.", count(board.guesses(), "guess"));
                self.activity = Activity::Resting(Some(board));
                return Ok(());
            }
            Feedback::Score(_) => {
                say!(self.page, "So that's {}.", wording::briefly(rules, feedback))
            }
            Feedback::Heat(_) => {}
        }
        self.guess_next(board)
    }

    fn guess_next(&mut self, board: Board) -> Done {
        self.activity = Activity::Reversing(match self.services.advise(board.clone())? {
            Some(advice) => {
                say!(self.page, "My guess is \"{}\".", advice.guess);
                Reverse::Guessed(board, advice.guess)
            }
            None => {
                let noun = wording::noun(board.rules());
                say!(self.page, "I'm stuck! No {noun} that I know fits all your answers.");
                say!(self.page, "Tell me your secret {noun}, or /undo your last answer.");
                Reverse::Stuck(board)
            }
        });
        Ok(())
    }

    fn take_secret(&mut self, typed: &str, board: Board) -> Done {
        let rules = board.rules();
        let secret =
            rules.secret(typed).map_err(|fault| wording::objection(typed, rules, fault, "your"))?;
        let mut round = Round::new(secret);
        let mut miscounted = false;
        for turn in board.turns() {
            let due = round.guess(turn.guess.clone());
            if due != turn.feedback {
                miscounted = true;
                say!(
                    self.page,
                    "For \"{}\" you said: {}",
                    turn.guess,
                    wording::briefly(rules, turn.feedback)
                );
                say!(self.page, "  It should have been: {}", wording::briefly(rules, due));
            }
        }
        match miscounted {
            true => self.page.line("That's an easy thing to miscount. No harm done!"),
            false => say!(
                self.page,
                "You win! Your answers were right, and I didn't know {}.",
                quoted(typed)
            ),
        }
        self.activity = Activity::Resting(Some(board));
        Ok(())
    }

    pub(super) fn undo(&mut self, _: &str) -> Done {
        let board = match &self.activity {
            Activity::Reversing(reverse) => reverse.board(),
            Activity::Resting(board) if self.reversed => board.as_ref(),
            _ => {
                return Err(
                    "/undo takes back an answer when I'm the guesser. Try /reverse.".to_owned()
                );
            }
        };
        let nothing = || "There's no answer to take back yet.".to_owned();
        let mut board = board.ok_or_else(nothing)?.clone();
        let guess = board.undo().ok_or_else(nothing)?.guess;
        say!(self.page, "Taken back. My guess is \"{guess}\".");
        self.activity = Activity::Reversing(Reverse::Guessed(board, guess));
        Ok(())
    }
}
