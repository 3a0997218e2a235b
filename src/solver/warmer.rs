//! Warmer and Colder.
//!
//! An answer halves the numbers at the midpoint of the last two guesses. So the
//! plain rule reflects the last guess about the middle of what is left. Near the ends of the range
//! the reflection falls outside it, and the rule guesses the middle instead. That wastes guesses, so
//! each move is chosen among many, by playing the plain rule out after each.

use super::{Advice, Fitting};
use crate::game::{Board, Feedback, Guess, HIGHEST_NUMBER, Heat, Rules, Stretch};
use rayon::prelude::*;
use std::collections::BTreeSet;
use std::sync::LazyLock;

/// No way of playing needs fewer for every secret.
const WORST: i32 = 15;
/// What a secret that needs more than `WORST` costs, in guesses.
const LATE: i64 = 10_000;
const CHOICES: i32 = 48;
const ANSWERS: [Heat; 3] = [Heat::Warmer, Heat::Colder, Heat::Same];

#[derive(Clone, Copy)]
struct State {
    top: i32,
    low: i32,
    high: i32,
    previous: Option<i32>,
    guesses_left: i32,
}

pub fn advise(board: &Board) -> Option<Advice> {
    let (mut state, tried) = replay(board);
    let fitting = state.size() as usize - tried.len();
    let untried = |number: &i32| !tried.contains(number);
    state.low = (state.low..=state.high).find(untried)?;
    state.high = (state.low..=state.high).rfind(untried)?;
    // After careless guesses the cap is out of reach, and only the mean is left to care about.
    if state.size() >= 1 << state.guesses_left.max(0) {
        state.guesses_left = 2 * WORST;
    }
    let guess = state.best(&tried).1;
    Some(Advice { fitting: Fitting::Exactly(fitting as u64), guess: Guess::Number(guess as u16) })
}

pub fn fitting(board: &Board) -> Vec<Guess> {
    let (state, tried) = replay(board);
    (state.low..=state.high)
        .filter(|it| !tried.contains(it))
        .map(|it| Guess::Number(it as u16))
        .collect()
}

/// Follows every answer that could come after `board`, and reports each win.
pub fn play_all(board: &Board, report: &(impl Fn(Vec<Guess>) + Sync)) {
    let Some(Advice { guess, .. }) = advise(board) else { return };
    let (state, tried) = replay(board);
    let could_win =
        |number: i32| (state.low..=state.high).contains(&number) && !tried.contains(&number);
    if guess.number().is_some_and(|number| could_win(number.into())) {
        report(board.turns().iter().map(|turn| &turn.guess).chain([&guess]).cloned().collect());
    }
    let heats: &[Heat] = if state.previous.is_none() { &[Heat::First] } else { &ANSWERS };
    heats.par_iter().for_each(|&heat| {
        let mut board = board.clone();
        board.push(guess.clone(), Feedback::Heat(heat));
        play_all(&board, report);
    });
}

/// Where the secret can be, and the wrong guesses within that stretch.
fn replay(board: &Board) -> (State, BTreeSet<i32>) {
    let Rules::Number(top) = board.rules() else { unreachable!("a board of numbers") };
    let mut state =
        State { top: top.into(), low: 0, high: top.into(), previous: None, guesses_left: WORST };
    let mut tried = BTreeSet::new();
    for turn in board.turns() {
        if let (Some(guess), Feedback::Heat(heat)) = (turn.guess.number(), turn.feedback) {
            state = state.after(guess.into(), heat);
            tried.insert(guess.into());
        }
    }
    tried.retain(|guess| (state.low..=state.high).contains(guess));
    (state, tried)
}

impl State {
    fn size(self) -> i32 {
        (self.high - self.low + 1).max(0)
    }

    fn after(self, guess: i32, heat: Heat) -> Self {
        let Stretch { low, high } =
            Stretch { low: self.low, high: self.high }.after(self.previous, guess, heat);
        Self { low, high, previous: Some(guess), guesses_left: self.guesses_left - 1, ..self }
    }

    /// The lowest cost and its guess. The `tried` numbers cannot win.
    fn best(self, tried: &BTreeSet<i32>) -> (i64, i32) {
        let across = (0..=CHOICES).map(|step| self.low + (self.size() - 1) * step / CHOICES);
        let Some(previous) = self.previous else {
            // The first answer says nothing, so the first guess is judged by the best second one.
            let cost = |first: i32| self.after(first, Heat::First).best(tried).0;
            return across
                .filter(|first| *first <= self.top / 2)
                .map(|it| (cost(it), it))
                .min()
                .unwrap_or_default();
        };
        let middle = (self.low + self.high) / 2;
        let splits = across.clone().chain(middle - 2..=middle + 2);
        let reflections = splits.flat_map(|split| [2 * split - previous, 2 * split - previous + 1]);
        let mut guesses: Vec<i32> =
            reflections.map(|guess| guess.clamp(0, self.top)).chain(across).collect();
        guesses.sort_unstable();
        guesses.dedup();
        let is_inside = |guess: i32| (self.low..=self.high).contains(&guess);
        guesses.retain(|&guess| {
            is_inside(guess) && !tried.contains(&guess) || self.is_split_by(guess)
        });
        // Of equal choices, one near the secret looks the most sensible to a person.
        let costs = guesses.into_iter().map(|guess| (self.cost_of(guess), guess));
        costs.min_by_key(|(cost, guess)| (*cost, guess.abs_diff(middle))).unwrap_or((0, self.low))
    }

    fn is_split_by(self, guess: i32) -> bool {
        self.previous.is_some_and(|previous| {
            previous != guess && (2 * self.low + 1..2 * self.high).contains(&(previous + guess))
        })
    }

    /// The total of guesses over all the secrets, with `guess` next and the plain rule after it.
    fn cost_of(self, guess: i32) -> i64 {
        let after = ANSWERS.map(|heat| self.after(guess, heat).cost());
        i64::from(self.size()) + after.iter().sum::<i64>()
    }

    fn cost(self) -> i64 {
        let (size, middle) = (self.size(), (self.low + self.high) / 2);
        let previous = self.previous.unwrap_or(0);
        let reflection = 2 * middle - previous;
        let has_room = |guess: i32, swing: i32| (swing..=self.top - swing).contains(&guess);
        // Later reflections stay this near the last two, so from here on it is a binary search.
        if size <= 2 || has_room(previous, 2 * size / 3 + 8) && has_room(reflection, size / 3 + 8) {
            let late = size - ((1 << self.guesses_left.max(0)) - 1).min(size);
            return BINARY_SEARCH[size as usize] + LATE * i64::from(late);
        }
        let in_range = (0..=self.top).contains(&reflection) && self.is_split_by(reflection);
        self.cost_of(if in_range { reflection } else { middle + i32::from(middle == previous) })
    }
}

/// For each number of secrets, the total of guesses where any split can be had.
static BINARY_SEARCH: LazyLock<Vec<i64>> = LazyLock::new(|| {
    let mut totals = vec![0, 1, 3];
    for size in 3..=HIGHEST_NUMBER as usize + 1 {
        totals.push(size as i64 + totals[(size - 1) / 2] + 1 + totals[size / 2]);
    }
    totals
});
