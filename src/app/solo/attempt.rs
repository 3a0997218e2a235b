//! One player's go at a secret that others share, which is stored, and can be left and taken up again.

use crate::base::clock::Now;
use crate::game::Round;
use crate::records::AttemptRow;

pub struct Attempt {
    pub round: Round,
    /// Kept up with the round move by move, so that a long board is not written out anew each time.
    pub row: AttemptRow,
    /// Of the row, from its player's share of the records.
    paid_bytes: usize,
}

impl Attempt {
    pub fn new(round: Round, finished: bool) -> Self {
        Self { row: AttemptRow::of(&round, finished, 0), round, paid_bytes: 0 }
    }

    /// As far as `row` had got.
    pub fn resume(blank: Round, row: &AttemptRow) -> Self {
        let paid_bytes = if row.guesses + row.moves.hints > 0 { row.bytes() } else { 0 };
        Self { round: row.replay(blank), row: row.clone(), paid_bytes }
    }

    pub fn is_over(&self) -> bool {
        self.row.finished
    }

    pub fn note_try(&mut self, tried: &str) {
        add_word(&mut self.row.moves.guesses, tried);
    }

    /// Answers whether it is a new one.
    pub fn note_suggestion(&mut self, word: &str) -> bool {
        let is_new = self.row.suggested.split(' ').all(|it| it != word);
        if is_new {
            add_word(&mut self.row.suggested, word);
        }
        is_new
    }

    /// After a move. Answers by how many bytes its row has grown.
    pub fn catch_up(&mut self, now: Now) -> usize {
        let (row, board) = (&mut self.row, self.round.board());
        (row.guesses, row.won, row.updated_at) =
            (board.guesses(), board.is_won(), now.unix_seconds);
        (row.moves.hints, row.moves.placed) = (self.round.hints, board.places_shown());
        row.bytes().saturating_sub(std::mem::replace(&mut self.paid_bytes, row.bytes()))
    }
}

fn add_word(words: &mut String, word: &str) {
    words.extend([if words.is_empty() { "" } else { " " }, word]);
}
