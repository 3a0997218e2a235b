//! The rules of the three games, and one round of any of them.

mod letters;
mod marks;
mod outcome;
mod round;
mod rules;
pub mod saved;
mod score;
mod stretch;

pub use letters::Letters;
pub use marks::{Level, Mark, marks};
pub use outcome::{Mode, Outcome};
pub use round::{Answer, Board, Novelty, Placed, Round, Theme, Turn};
pub use rules::{BadGuess, Digits, Game, Guess, HIGHEST_NUMBER, Rules, Secret};
pub use score::{Feedback, Heat, Score};
pub use stretch::Stretch;
