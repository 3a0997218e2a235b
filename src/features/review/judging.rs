//! Goes over a finished round, and judges each guess by what was known when it was made.

use crate::base::limits;
use crate::game::{Board, Feedback, Guess, Round, Rules, Turn, marks};
use crate::solver::{Fitting, Remaining, Solver};
use crate::words::OwnList;
use std::sync::Arc;

const NAMED: u64 = 5;
/// A guess that leaves at most this many times as much as the best one is good.
const GOOD: f64 = 1.25;
const POOR: f64 = 1.75;

pub struct Review {
    pub rules: Rules,
    /// `None` where nothing is counted, as in each step then.
    pub at_first: Option<Fitting>,
    pub steps: Vec<Step>,
    /// The guesses after the last step.
    pub unreviewed: usize,
    /// How many guesses the solver needs.
    pub computer: Option<usize>,
    /// The reader's own, which says how the words that are named are written.
    pub list: Option<OwnList>,
}

pub struct Step {
    pub turn: Turn,
    pub left: Option<Fitting>,
    /// Those that are left, if they are few.
    pub named: Vec<Guess>,
    pub choice: Choice,
    /// The earlier step that showed this guess not to be the secret.
    pub ruled_out_by: Option<usize>,
}

#[derive(Debug, PartialEq)]
pub enum Choice {
    Good,
    Fair,
    /// With a much better guess.
    Poor(Guess),
}

/// It works in steps, each as small as a hint, so that others get their turns in between.
pub struct Reviewer {
    review: Review,
    solver: Arc<Solver>,
    guesses: std::vec::IntoIter<Guess>,
    /// The player's round so far, and what fits it.
    replay: Round,
    remaining: Option<Remaining>,
    /// The solver's own round, until that is over.
    rival: Option<Round>,
}

impl Reviewer {
    /// `counts` if the secret was drawn from the solver's words, and the reader may know those.
    pub fn new(round: &Round, solver: Arc<Solver>, counts: bool) -> Self {
        let (secret, board) = (round.secret(), round.board());
        let turns = board.turns().iter().take(limits::REVIEWED_GUESSES);
        let guesses: Vec<Guess> = turns.map(|turn| turn.guess.clone()).collect();
        let replay = Round::of(secret.clone(), board.level, None);
        let is_known = !matches!(round.rules(), Rules::Word(_))
            || solver.dictionary.contains(secret.reveal().symbols());
        let remaining = (counts && is_known).then(|| solver.remaining(replay.board())).flatten();
        let review = Review {
            rules: round.rules(),
            at_first: remaining.as_ref().map(|it| it.fitting),
            steps: Vec::new(),
            unreviewed: board.guesses() - guesses.len(),
            computer: None,
            list: None,
        };
        let rival = Some(replay.clone());
        Self { review, solver, guesses: guesses.into_iter(), replay, remaining, rival }
    }

    pub fn is_done(&self) -> bool {
        self.rival.is_none()
    }

    pub fn advance(mut self) -> Self {
        match self.guesses.next() {
            Some(guess) => self.judge(guess),
            None => self.rival = self.rival.take().and_then(|round| self.compete(round)),
        }
        self
    }

    pub fn finish(self) -> Review {
        self.review
    }

    fn judge(&mut self, guess: Guess) {
        let board = self.replay.board();
        let ruled_out_by = ruled_out_by(board, &guess);
        let choice = match &self.remaining {
            Some(remaining) if !remaining.secrets.is_empty() => weigh(remaining, board, &guess),
            _ if ruled_out_by.is_some() && is_mostly_untried(board, &guess) => Choice::Good,
            _ => Choice::Fair,
        };
        self.replay.guess(guess);
        let board = self.replay.board();
        let is_counted = self.remaining.is_some() && !board.is_won();
        self.remaining = is_counted.then(|| self.solver.remaining(board)).flatten();
        let few =
            self.remaining.iter().filter(|it| matches!(it.fitting, Fitting::Exactly(..=NAMED)));
        self.review.steps.push(Step {
            turn: board.turns()[board.turns().len() - 1].clone(),
            left: self.remaining.as_ref().map(|it| it.fitting),
            named: few.flat_map(|it| it.secrets.clone()).collect(),
            choice,
            ruled_out_by,
        });
    }

    /// Makes one guess, and answers the round unless that has ended it.
    fn compete(&mut self, mut round: Round) -> Option<Round> {
        if round.guess(self.solver.insist(round.board(), &[])?) == Feedback::Win {
            self.review.computer = Some(round.board().guesses());
            return None;
        }
        Some(round).filter(|it| it.board().guesses() < limits::REVIEW_OWN_GUESSES)
    }
}

fn weigh(remaining: &Remaining, board: &Board, guess: &Guess) -> Choice {
    let [own, best] = [guess, &remaining.best].map(|it| remaining.expected_after(board, it));
    match own {
        // The first number is told nothing, whichever it is.
        _ if guess.number().is_some() && board.guesses() == 0 => Choice::Fair,
        _ if own <= GOOD * best => Choice::Good,
        _ if own >= POOR * best && own >= best + 1.0 => Choice::Poor(remaining.best.clone()),
        _ => Choice::Fair,
    }
}

fn ruled_out_by(board: &Board, guess: &Guess) -> Option<usize> {
    let previous = std::iter::once(None).chain(board.turns().iter().map(|it| Some(&it.guess)));
    board.turns().iter().zip(previous).position(|(turn, previous)| {
        guess.as_secret_answers(board.language, previous, &turn.guess) != turn.feedback
            || !turn.marks.is_empty()
                && marks(board.language, guess.symbols(), turn.guess.symbols()) != turn.marks
    })
}

/// Where nothing is counted, this stands for a good probe.
fn is_mostly_untried(board: &Board, guess: &Guess) -> bool {
    let is_untried = |it: &char| board.scores().all(|(earlier, _)| !earlier.contains(*it));
    let untried: std::collections::BTreeSet<char> =
        guess.symbols().chars().filter(is_untried).collect();
    2 * untried.len() > guess.symbols().chars().count()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::language::Language;
    use crate::dictionary::Dictionary;
    use crate::game::{Digits, Level, Secret};
    use crate::testing::seeded;
    use proptest::prelude::*;

    fn review(words: &str, mut round: Round, guesses: &[String]) -> Review {
        for guess in guesses {
            if !round.board().is_won() {
                round.guess(round.rules().guess(guess).unwrap());
            }
        }
        let mut reviewer =
            Reviewer::new(&round, Arc::new(Solver::new(Dictionary::of(words), 1)), true);
        while !reviewer.is_done() {
            reviewer = reviewer.advance();
        }
        reviewer.finish()
    }

    /// Against playing the same guesses for each of `all`.
    fn assert_counts(
        rules: Rules,
        level: Level,
        all: &[String],
        secret: usize,
        guesses: &[String],
    ) {
        let start = |secret: &String| {
            Round::of(rules.secret(secret, Language::ENGLISH).unwrap(), level, None)
        };
        let words = if matches!(rules, Rules::Word(_)) { all.join("\n") } else { "cow".into() };
        let review = review(&words, start(&all[secret % all.len()]), guesses);
        assert_eq!(review.at_first, Some(Fitting::Exactly(all.len() as u64)));
        assert!(review.computer.is_some());
        let mut fitting: Vec<Round> = all.iter().map(start).collect();
        for step in review.steps.iter().filter(|it| it.turn.feedback != Feedback::Win) {
            let is_listed = all.contains(&step.turn.guess.to_string());
            let could_win = fitting.iter().any(|it| *it.secret().reveal() == step.turn.guess);
            assert!(!is_listed || could_win == step.ruled_out_by.is_none());
            fitting.retain_mut(|it| {
                it.guess(step.turn.guess.clone());
                it.board().turns().back() == Some(&step.turn)
            });
            assert_eq!(step.left, Some(Fitting::Exactly(fitting.len() as u64)));
            let few = fitting.iter().filter(|_| fitting.len() <= 5);
            assert!(few.map(|it| it.secret().reveal()).eq(&step.named));
        }
    }

    proptest! {
        #![proptest_config(seeded(100))]

        #[test]
        fn counts_agree_with_a_plain_filter(
            words in prop::collection::btree_set("[b-g]{3}", 1..80),
            word_guesses in prop::collection::vec("[a-g]{3}", 1..7),
            code_guesses in prop::collection::vec("[0-3]{3}", 1..7),
            number_guesses in prop::collection::vec("[1-4]?[0-9]", 1..7),
            secret in 0..1000_usize,
            level in prop::sample::select(vec![Level::Normal, Level::Easy]),
        ) {
            assert_counts(Rules::Word(3), level, &Vec::from_iter(words), secret, &word_guesses);
            let codes: Vec<String> = (0..64).map(|n| format!("{}{}{}", n / 16, n / 4 % 4, n % 4)).collect();
            let digits = Digits::new(Some(3), Some(4), false).unwrap();
            assert_counts(Rules::Digits(digits), level, &codes, secret, &code_guesses);
            let numbers: Vec<String> = (0..=50).map(|n| n.to_string()).collect();
            assert_counts(Rules::Number(50), level, &numbers, secret, &number_guesses);
        }
    }

    #[test]
    fn the_choice_is_judged_and_not_its_luck() {
        let words = "bat\ncat\nfat\nhat\nmat\nvat\nbcf";
        let second = |secret, guess: &str| {
            review(
                words,
                Round::new(Secret::word(secret, Language::ENGLISH)),
                &["zat".into(), guess.into()],
            )
            .steps
            .remove(1)
        };
        let (lucky, unlucky, probe) =
            (second("vat", "vat"), second("bat", "vat"), second("vat", "bcf"));
        assert!(matches!(lucky.choice, Choice::Poor(_)) && lucky.choice == unlucky.choice);
        assert_eq!((probe.choice, probe.ruled_out_by), (Choice::Good, Some(0)));
    }

    #[test]
    fn long_codes_are_estimated() {
        let rules = Rules::Digits(Digits::new(Some(10), None, false).unwrap());
        let review = review(
            "cow",
            Round::new(rules.secret("3141592653", Language::ENGLISH).unwrap()),
            &["0123456789".into()],
        );
        assert!(matches!(review.steps[0].left, Some(Fitting::About(_))));
    }
}
