//! The player thinks of the secret, and the computer guesses.

pub mod answers;

use crate::game::{Board, Feedback, Game, Guess, Heat, Round, Rules, Score};
use crate::guessing::{Whose, briefly, objection, secrets};
use crate::say::{Done, Prompt, Refusal, Sentence, Tone, quoted};
use crate::visit::Visit;
use serde::Deserialize;
use ts_rs::TS;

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
        visit.notice(Tone::Began, my_turn(game.rules()));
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

    /// The guess that waits for an answer.
    pub fn asked(&self) -> Option<&Guess> {
        if let Self::Guessed(_, guess) = self { Some(guess) } else { None }
    }

    pub fn hear_length(&mut self, visit: &Visit, length: usize) -> Done {
        let Self::NeedsLength = self else { return Err(not_reversing()) };
        visit.playable(Game::Words(Some(length)), None)?;
        *self = Self::first_guess(visit, Rules::Word(length))?;
        Ok(())
    }

    pub fn hear(&mut self, visit: &Visit, feedback: Feedback) -> Done {
        let Self::Guessed(board, guess) = self else { return Err(not_reversing()) };
        *self = Self::after_feedback(visit, board.clone(), guess.clone(), feedback)?;
        Ok(())
    }

    pub fn hear_secret(&mut self, visit: &Visit, typed: &str) -> Done {
        let Self::Stuck(board) = self else { return Err(not_reversing()) };
        check_answers(visit, board, typed)?;
        *self = Self::Over(board.clone());
        Ok(())
    }

    pub fn undo(&mut self, visit: &Visit) -> Done {
        let undone = self.board().cloned().and_then(|mut it| Some((it.undo()?.guess, it)));
        let (guess, board) =
            undone.ok_or_else(|| refusal!("There's no answer to take back yet."))?;
        say!(visit, "Taken back. My guess is \"{guess}\".", guess);
        *self = Self::Guessed(board, guess);
        Ok(())
    }

    fn first_guess(visit: &Visit, rules: Rules) -> Result<Self, Refusal> {
        let undoing =
            sentence!("/undo takes an answer back, and /new makes you the guesser again.");
        visit.say(how_to_answer(rules, true).then(undoing).only_in_terminal());
        Self::next_guess(visit, Board::new(rules, visit.services.language))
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
            say!(
                visit,
                "Hooray! I got it in {n} guess." | "Hooray! I got it in {n} guesses.",
                n = board.guesses()
            );
            return Ok(Self::Over(board));
        }
        if !matches!(feedback, Feedback::Heat(_)) {
            say!(visit, "So that's {score}.", score = briefly(rules, feedback));
        }
        Self::next_guess(visit, board)
    }

    fn next_guess(visit: &Visit, board: Board) -> Result<Self, Refusal> {
        let (solver, asked) = (visit.solver(), board.clone());
        // Most people think of an everyday word.
        let advise = move || {
            let everyday = solver.everyday().filter(|_| matches!(asked.rules(), Rules::Word(_)));
            everyday.and_then(|it| it.advise(&asked)).or_else(|| solver.advise(&asked))
        };
        let Some(advice) = visit.think(advise)? else {
            visit.say(stuck(board.rules()));
            return Ok(Self::Stuck(board));
        };
        say!(visit, "My guess is \"{guess}\".", guess = advice.guess);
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

fn check_answers(visit: &Visit, board: &Board, typed: &str) -> Done {
    let rules = board.rules();
    let secret = rules
        .secret(typed, board.language)
        .map_err(|fault| objection(quoted(typed), rules, fault, Whose::Players))?;
    let (mut round, mut miscounts) = (Round::new(secret), None::<Sentence>);
    for turn in board.turns() {
        let due = round.guess(turn.guess.clone());
        if due != turn.feedback {
            let said = sentence!(
                "For \"{guess}\" you said: {score}",
                guess = turn.guess,
                score = briefly(rules, turn.feedback)
            );
            let due = sentence!("It should have been: {score}", score = briefly(rules, due));
            miscounts = Some(miscounts.unwrap_or_default().then(said).then(due.indented()));
        }
    }
    visit.say(match miscounts {
        Some(all) => all.then(sentence!("That's an easy thing to miscount. No harm done!")),
        None => sentence!(
            "You win! Your answers were right, and I didn't know {typed}.",
            typed = quoted(typed)
        ),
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

/// With no rules, the player is then asked for a length.
pub fn my_turn(rules: Option<Rules>) -> Sentence {
    match rules {
        None => sentence!("My turn to guess! Think of a word, and don't tell me."),
        Some(rules) => sentence!("My turn to guess!").and(secrets::think_of(rules)),
    }
}

pub fn stuck(rules: Rules) -> Sentence {
    match rules {
        Rules::Word(_) => {
            sentence!("I'm stuck! No word that I know fits all your answers.").then(sentence!(
                "Tell me your secret word, or /undo your last answer.",
                on_page = "Tell me your secret word, or undo your last answer."
            ))
        }
        Rules::Digits(_) => sentence!("I'm stuck! No code that I know fits all your answers.")
            .then(sentence!(
                "Tell me your secret code, or /undo your last answer.",
                on_page = "Tell me your secret code, or undo your last answer."
            )),
        Rules::Number(_) => sentence!("I'm stuck! No number that I know fits all your answers.")
            .then(sentence!(
                "Tell me your secret number, or /undo your last answer.",
                on_page = "Tell me your secret number, or undo your last answer."
            )),
    }
}

#[derive(Deserialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(rename = "Answer")]
pub enum ShortAnswer {
    Yes,
    No,
    Warmer,
    Colder,
    Same,
}

impl From<ShortAnswer> for Feedback {
    fn from(answer: ShortAnswer) -> Self {
        match answer {
            ShortAnswer::Yes => Self::Win,
            ShortAnswer::No => Self::Heat(Heat::First),
            ShortAnswer::Warmer => Self::Heat(Heat::Warmer),
            ShortAnswer::Colder => Self::Heat(Heat::Colder),
            ShortAnswer::Same => Self::Heat(Heat::Same),
        }
    }
}

pub fn score(cows: u8, bulls: u8) -> Feedback {
    Feedback::Score(Score { cows: cows.into(), bulls: bulls.into() })
}
