//! One round: a secret, and the board on which its guesses are written.

use super::{Feedback, Guess, Mode, Outcome, Rules, Score, Secret};
use crate::base::limits;
use std::collections::VecDeque;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Turn {
    pub guess: Guess,
    pub feedback: Feedback,
}

/// What the guesser knows. It holds no secret, so it is all that a solver is given.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Board {
    rules: Rules,
    turns: VecDeque<Turn>,
    guesses: usize,
}

impl Board {
    pub fn new(rules: Rules) -> Self {
        Self { rules, turns: VecDeque::new(), guesses: 0 }
    }

    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// The latest turns, oldest first.
    pub fn turns(&self) -> &VecDeque<Turn> {
        &self.turns
    }

    /// Every guess made, including those too old to be kept.
    pub fn guesses(&self) -> usize {
        self.guesses
    }

    pub fn last_guess(&self) -> Option<&Guess> {
        self.turns.back().map(|turn| &turn.guess)
    }

    pub fn is_won(&self) -> bool {
        self.turns.back().is_some_and(|turn| turn.feedback == Feedback::Win)
    }

    /// The wrong guesses of a word or digit game.
    pub fn scores(&self) -> impl Iterator<Item = (&str, Score)> {
        self.turns.iter().filter_map(|turn| match turn.feedback {
            Feedback::Score(score) => Some((turn.guess.symbols(), score)),
            _ => None,
        })
    }

    pub fn push(&mut self, guess: Guess, feedback: Feedback) {
        if self.turns.len() == limits::TURNS_KEPT {
            self.turns.pop_front();
        }
        self.turns.push_back(Turn { guess, feedback });
        self.guesses += 1;
    }

    pub fn undo(&mut self) -> Option<Turn> {
        self.turns.pop_back().inspect(|_| self.guesses -= 1)
    }
}

/// What a guesser is told about a guess.
#[derive(Debug, Clone)]
pub struct Answer {
    pub rules: Rules,
    pub turn: Turn,
    /// In the round so far.
    pub guesses: usize,
    pub hints: usize,
}

#[derive(Debug, Clone)]
pub struct Round {
    secret: Secret,
    board: Board,
    pub hints: usize,
}

impl Round {
    pub fn new(secret: Secret) -> Self {
        Self { board: Board::new(secret.rules()), secret, hints: 0 }
    }

    pub fn secret(&self) -> &Secret {
        &self.secret
    }

    pub fn board(&self) -> &Board {
        &self.board
    }

    pub fn rules(&self) -> Rules {
        self.board.rules
    }

    /// `None` before the first guess, when the round does not count as played.
    pub fn outcome(&self, mode: Option<Mode>, won: bool) -> Option<Outcome> {
        let guesses = self.board.guesses;
        (guesses > 0).then_some(Outcome {
            rules: self.rules(),
            mode,
            guesses,
            hints: self.hints,
            won,
        })
    }

    pub fn answer(&mut self, guess: Guess) -> Answer {
        let turn = Turn { feedback: self.guess(guess.clone()), guess };
        Answer { rules: self.rules(), turn, guesses: self.board.guesses, hints: self.hints }
    }

    pub fn guess(&mut self, guess: Guess) -> Feedback {
        let feedback = self.secret.judge(self.board.last_guess(), &guess);
        self.board.push(guess, feedback);
        feedback
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Heat::{Colder, First, Same, Warmer};

    #[test]
    fn heat_is_against_the_previous_guess() {
        let mut round = Round::new(Rules::Number(9999).secret("1588").unwrap());
        let guesses = [5000, 2500, 3000, 1500, 1000, 1800, 1600, 1550, 1575, 1590, 1585, 1591];
        let heats = [
            First, Warmer, Colder, Warmer, Colder, Warmer, Warmer, Colder, Warmer, Warmer, Colder,
            Same,
        ];
        assert_eq!(guesses.map(|n| round.guess(Guess::Number(n))), heats.map(Feedback::Heat));
        assert_eq!(round.guess(Guess::Number(1588)), Feedback::Win);
    }

    #[test]
    fn history_is_bounded_but_every_guess_counts() {
        let mut round = Round::new(Secret::word("cow"));
        for _ in 0..limits::TURNS_KEPT + 5 {
            round.guess(Guess::Symbols("cab".into()));
        }
        assert_eq!(round.board().turns().len(), limits::TURNS_KEPT);
        assert_eq!(round.board().guesses(), limits::TURNS_KEPT + 5);
    }
}
