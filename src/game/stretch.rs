//! Where the number can still be, in Warmer and Colder.

use super::{Board, Feedback, Heat, Rules};
use serde::Serialize;
use ts_rs::TS;

/// Both ends are in it. It is empty after answers that contradict each other.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS)]
pub struct Stretch {
    pub low: i32,
    pub high: i32,
}

impl Stretch {
    /// `None` for another game.
    pub fn of(board: &Board) -> Option<Self> {
        let Rules::Number(top) = board.rules() else { return None };
        let (mut stretch, mut previous) = (Self { low: 0, high: top.into() }, None);
        for turn in board.turns() {
            if let (Some(guess), Feedback::Heat(heat)) = (turn.guess.number(), turn.feedback) {
                stretch = stretch.after(previous.replace(guess.into()), guess.into(), heat);
            }
        }
        Some(stretch)
    }

    /// An answer tells on which side of the midpoint of the last two guesses the secret lies.
    pub fn after(self, previous: Option<i32>, guess: i32, heat: Heat) -> Self {
        let (low, high) = match (previous, heat) {
            (None, _) | (_, Heat::First) => (self.low, self.high),
            (Some(previous), Heat::Same) if previous == guess => (self.low, self.high),
            (Some(previous), _) if previous == guess => (1, 0),
            (Some(previous), Heat::Same) => ((previous + guess + 1) / 2, (previous + guess) / 2),
            (Some(previous), _) if (guess > previous) == (heat == Heat::Warmer) => {
                ((previous + guess) / 2 + 1, self.high)
            }
            (Some(previous), _) => (self.low, (previous + guess + 1) / 2 - 1),
        };
        let (low, high) = (low.max(self.low), high.min(self.high));
        Self { low: low + i32::from(low == guess), high: high - i32::from(high == guess) }
    }
}
