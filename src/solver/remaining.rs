//! The secrets that fit a board, against which any guess can be weighed.

use super::{Advice, Fitting, Solver, long_codes, ranking, warmer};
use crate::base::limits;
use crate::game::{Board, Feedback, Guess, Level, Rules, marks};

pub struct Remaining {
    pub fitting: Fitting,
    /// All of them, or an even sample.
    pub secrets: Vec<Guess>,
    /// The guess that narrows them most, as far as the solver can tell.
    pub best: Guess,
}

impl Solver {
    /// `None` when no secret fits.
    pub fn remaining(&self, board: &Board) -> Option<Remaining> {
        let clues: Vec<_> = board.scores().collect();
        let (Advice { fitting, guess: best }, secrets) =
            match (board.rules(), self.player(board.rules())) {
                (_, Some(player)) => {
                    let (space, set) = (&player.space, player.fitting(&clues, board));
                    let guess = space.guess((!set.is_empty()).then(|| ranking::best(space, &set))?);
                    let sample = ranking::spread(&set, limits::REVIEW_SAMPLE).into_iter();
                    let fitting = Fitting::Exactly(set.len() as u64);
                    (Advice { fitting, guess }, sample.map(|id| space.guess(id)).collect())
                }
                (Rules::Digits(digits), None) => long_codes::advise(digits, &clues, board)?,
                (_, None) => (self.advise(board)?, warmer::fitting(board)),
            };
        Some(Remaining { fitting, secrets, best })
    }
}

impl Remaining {
    /// How many of `secrets` are left, on average, after `guess` is added to `board`.
    pub fn expected_after(&self, board: &Board, guess: &Guess) -> f64 {
        let mut answers: Vec<(Feedback, Box<[_]>, usize)> = Vec::new();
        for secret in self.secrets.iter().filter(|it| !it.is_same(board.language, guess)) {
            let feedback = secret.as_secret_answers(board.language, board.last_guess(), guess);
            let marks = match board.level {
                Level::Easy => marks(board.language, secret.symbols(), guess.symbols()),
                Level::Normal => Box::default(),
            };
            match answers.iter_mut().find(|it| it.0 == feedback && it.1 == marks) {
                Some((.., secrets)) => *secrets += 1,
                None => answers.push((feedback, marks, 1)),
            }
        }
        let pairs: usize = answers.iter().map(|(.., secrets)| secrets * secrets).sum();
        pairs as f64 / self.secrets.len().max(1) as f64
    }
}
