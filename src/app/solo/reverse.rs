//! The player thinks of the secret, and the computer guesses.

use crate::app::api::{Prompt, Reply, ReverseUpdate};
use crate::app::player::Visit;
use crate::game::{Board, Feedback, Game, Guess, Heat, Round, Rules, Score};
use crate::guessing::unfit::{Whose, objection};
use crate::prose::render::guessing::briefly;
use crate::say::sentence::{Done, Refusal, Sentence, quoted};

pub enum Reverse {
    NeedsLength,
    Guessed(Board, Guess),
    /// Nothing fits the answers.
    Stuck(Board),
    /// The last answer can still be taken back.
    Over(Board),
}

impl Reverse {
    pub fn begin(visit: &Visit, game: Game) -> Result<Self, Refusal> {
        visit.show(ReverseUpdate::ThinkOf(game.rules()));
        game.rules().map_or(Ok(Self::NeedsLength), |rules| Self::first_guess(visit, rules))
    }

    pub fn prompt(&self) -> Prompt {
        match self {
            Self::NeedsLength => Prompt::WordLength,
            Self::Guessed(board, _) => {
                Prompt::Feedback { rules: board.rules(), is_first: board.guesses() == 0 }
            }
            Self::Stuck(_) => Prompt::TrueSecret,
            Self::Over(_) => Prompt::PlayAgain,
        }
    }

    pub fn board(&self) -> Option<&Board> {
        match self {
            Self::NeedsLength => None,
            Self::Guessed(board, _) | Self::Stuck(board) | Self::Over(board) => Some(board),
        }
    }

    pub fn hear(&mut self, visit: &Visit, reply: Reply) -> Done {
        *self = match (&*self, reply) {
            (Self::NeedsLength, Reply::Length(length)) => {
                visit.playable(Game::Words(Some(length)), None)?;
                Self::first_guess(visit, Rules::Word(length))?
            }
            (Self::Guessed(board, guess), Reply::Feedback(feedback)) => {
                Self::after_feedback(visit, board.clone(), guess.clone(), feedback)?
            }
            (Self::Stuck(board), Reply::Secret(typed)) => {
                check_answers(visit, board, typed)?;
                Self::Over(board.clone())
            }
            _ => return Err(not_reversing()),
        };
        Ok(())
    }

    pub fn undo(&mut self, visit: &Visit) -> Done {
        let undone = self.board().cloned().and_then(|mut it| Some((it.undo()?.guess, it)));
        let (guess, board) =
            undone.ok_or_else(|| refusal!("There's no answer to take back yet."))?;
        visit.show(ReverseUpdate::Undone(guess.clone()));
        *self = Self::Guessed(board, guess);
        Ok(())
    }

    fn first_guess(visit: &Visit, rules: Rules) -> Result<Self, Refusal> {
        visit.show(ReverseUpdate::Began(rules));
        Self::next_guess(visit, Board::new(rules, visit.app.language))
    }

    fn after_feedback(
        visit: &Visit,
        mut board: Board,
        guess: Guess,
        feedback: Feedback,
    ) -> Result<Self, Refusal> {
        let rules = board.rules();
        let feedback = match feedback {
            // These are no answers in this game.
            Feedback::Heat(_) if rules.length().is_some() => return Err(not_reversing()),
            Feedback::Score(_) if rules.length().is_none() => return Err(not_reversing()),
            Feedback::Heat(_) if board.guesses() == 0 => Feedback::Heat(Heat::First),
            Feedback::Score(Score { cows: 0, bulls }) if Some(bulls) == rules.length() => {
                Feedback::Win
            }
            _ if is_possible(feedback, rules) => feedback,
            _ => {
                let score = briefly(rules, feedback);
                return Err(refusal!(
                    "\"{guess}\" can't get {score}. Please count again.",
                    guess,
                    score
                ));
            }
        };
        board.push(guess, feedback);
        if feedback == Feedback::Win {
            visit.show(ReverseUpdate::Won { guesses: board.guesses() });
            return Ok(Self::Over(board));
        }
        visit.show(ReverseUpdate::Understood(rules, feedback));
        Self::next_guess(visit, board)
    }

    fn next_guess(visit: &Visit, board: Board) -> Result<Self, Refusal> {
        let Some(advice) =
            visit.app.services.advise(visit.connection.address(), visit.solver(), board.clone())?
        else {
            visit.show(ReverseUpdate::Stuck(board.rules()));
            return Ok(Self::Stuck(board));
        };
        visit.show(ReverseUpdate::Guessed(advice.guess.clone()));
        Ok(Self::Guessed(board, advice.guess))
    }
}

/// With all but one in place, the last has nowhere else to be.
pub fn is_possible(feedback: Feedback, rules: Rules) -> bool {
    match (feedback, rules.length()) {
        (Feedback::Score(score), Some(length)) => {
            score.matches() < length || score.matches() == length && score.cows != 1
        }
        // After the first number, a bare "no" does not say whether it is nearer.
        _ => feedback != Feedback::Heat(Heat::First),
    }
}

fn check_answers(visit: &Visit, board: &Board, typed: String) -> Done {
    let rules = board.rules();
    let secret = rules
        .secret(&typed, board.language)
        .map_err(|fault| objection(quoted(&typed), rules, fault, Whose::Players))?;
    let (mut round, mut miscounts) = (Round::new(secret), Vec::new());
    for turn in board.turns() {
        let due = round.guess(turn.guess.clone());
        if due != turn.feedback {
            miscounts.push((turn.clone(), due));
        }
    }
    visit.show(match miscounts.is_empty() {
        true => ReverseUpdate::DidNotKnow(typed),
        false => ReverseUpdate::Miscounted(rules, miscounts),
    });
    Ok(())
}

pub fn how_to_answer(rules: Rules, is_first: bool) -> Sentence {
    match rules {
        Rules::Word(_) => {
            sentence!("Answer like \"1 cow and 2 bulls\" or \"none\", or \"yes\" if I got it.")
        }
        Rules::Digits(_) => {
            sentence!(
                "Answer like \"1 right place, 2 wrong place\" or \"none\", or \"yes\" if I got it."
            )
        }
        Rules::Number(_) if is_first => {
            sentence!("Answer \"yes\" or \"no\". After that, say if I'm warmer or colder.")
        }
        Rules::Number(_) => {
            sentence!("Answer \"warmer\", \"colder\" or \"same\", or \"yes\" if I got it.")
        }
    }
}

pub fn not_reversing() -> Refusal {
    refusal!(
        "/undo takes back an answer when I'm the guesser. Try /reverse.",
        on_page = "I'm not waiting for an answer right now."
    )
}
