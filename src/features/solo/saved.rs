//! Playing alone, as it is stored. This is part of the records' format.

use super::moves::{SharedRound, Source};
use super::{Activity, Solo};
use crate::base::token::unguessable_rng;
use crate::base::{Day, Language};
use crate::features::daily::Daily;
use crate::features::practice::Practice;
use crate::features::puzzles::{Contents, Place, Taking};
use crate::features::reverse::{self, Reverse};
use crate::game::{Board, Feedback, Heat, Level, SavedGame, SavedRound};
use crate::store::{Attempt, EntrantId, Records};
use crate::visit::{SavedOwner, Visitor};
use crate::words::SavedDeck;
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub struct SavedSolo {
    game: SavedGame,
    level: Level,
    deck: SavedDeck,
    has_had_offer: bool,
    #[serde(default)]
    quick_wins: u8,
    #[serde(default)]
    puzzle_stars: u16,
    entered: Vec<EntrantId>,
    #[serde(default)]
    round_id: u32,
    activity: SavedActivity,
}

#[derive(Serialize, Deserialize)]
enum SavedActivity {
    Guessing(SavedRound, Option<SavedOwner>),
    Daily(Day, SavedRound),
    DailyOver(Day, SavedRound),
    /// With its code, whether the round is over, and any words that come first.
    Puzzle(String, Place, SavedRound, bool, #[serde(default)] Option<Box<Practice>>),
    Practising(Box<Practice>, SavedRound, bool),
    Resting(Option<SavedRound>),
    // The computer guesses.
    NeedsLength,
    Guessed(Answers, String),
    Stuck(Answers),
    Over(Answers),
}

/// The computer's guesses, with what the player said to each.
#[derive(Serialize, Deserialize)]
struct Answers(SavedGame, Vec<(String, Feedback)>, #[serde(default)] Language);

impl Answers {
    fn of(board: &Board) -> Self {
        let turns = board.turns().iter().map(|turn| (turn.guess.to_string(), turn.feedback));
        Self(SavedGame(board.rules().game()), turns.collect(), board.language)
    }

    fn restore(self) -> Option<Board> {
        let rules = self.0.0.rules()?;
        let mut board = Board::new(rules, self.2);
        for (guess, feedback) in self.1 {
            let fits =
                feedback == Feedback::Heat(Heat::First) || reverse::is_possible(feedback, rules);
            board.push(rules.saved_guess(&guess).filter(|_| fits)?, feedback);
        }
        Some(board)
    }
}

impl SavedSolo {
    pub fn of(solo: &Solo, visitor: &Visitor) -> Self {
        use SavedActivity::*;
        let activity = match &solo.activity {
            Activity::Guessing(round, owner) => {
                Guessing(SavedRound::of(round), owner.as_ref().map(|it| visitor.save_owner(it)))
            }
            Activity::Shared(shared) => {
                match (&shared.source, SavedRound::of(&shared.attempt.round)) {
                    (Source::Day(day), round) if shared.attempt.is_over() => DailyOver(*day, round),
                    (Source::Day(day), round) => Daily(*day, round),
                    (Source::Puzzle(it), round) => Puzzle(
                        it.code.clone(),
                        it.place,
                        round,
                        shared.attempt.is_over(),
                        it.revision.clone(),
                    ),
                    (Source::Practice(it), round) => {
                        Practising(it.clone(), round, shared.attempt.is_over())
                    }
                }
            }
            Activity::Resting(round) => Resting(round.as_ref().map(SavedRound::of)),
            Activity::Reversing(Reverse::NeedsLength) => NeedsLength,
            Activity::Reversing(Reverse::Guessed(board, guess)) => {
                Guessed(Answers::of(board), guess.to_string())
            }
            Activity::Reversing(Reverse::Stuck(board)) => Stuck(Answers::of(board)),
            Activity::Reversing(Reverse::Over(board)) => Over(Answers::of(board)),
        };
        Self {
            game: SavedGame(solo.game),
            level: solo.level,
            deck: solo.deck.save(),
            has_had_offer: solo.has_had_offer,
            quick_wins: solo.quick_wins,
            puzzle_stars: solo.puzzle_stars,
            entered: solo.entered.clone(),
            round_id: solo.round_id,
            activity,
        }
    }

    pub fn restore(
        self,
        visitor: &Visitor,
        daily: Daily,
        records: &Records,
        now: u64,
    ) -> Option<Solo> {
        let shared = |source, attempt| Activity::Shared(Box::new(SharedRound { source, attempt }));
        let taking = |code: &str, place| {
            let contents = Contents::parse(&records.puzzle(code, now).ok()??.contents).ok()?;
            Taking::load(records, code, contents, place).ok()
        };
        let activity = match self.activity {
            SavedActivity::Guessing(round, owner) => {
                Activity::Guessing(round.restore()?, owner.map(|it| visitor.restore_owner(it)))
            }
            SavedActivity::Daily(day, round) => {
                shared(Source::Day(day), Attempt::new(round.restore()?, false))
            }
            SavedActivity::DailyOver(day, round) => {
                shared(Source::Day(day), Attempt::new(round.restore()?, true))
            }
            SavedActivity::Puzzle(code, place, round, is_over, revision) => {
                let round = round.restore()?;
                let resumed = taking(&code, place)
                    .and_then(|(it, rows)| Some((it.restore(&rows, round, is_over)?, it)));
                resumed.map_or(Activity::Resting(None), |(attempt, mut it)| {
                    it.revision = revision;
                    shared(Source::Puzzle(Box::new(it)), attempt)
                })
            }
            SavedActivity::Practising(practice, round, is_over) => {
                shared(Source::Practice(practice), Attempt::new(round.restore()?, is_over))
            }
            SavedActivity::Resting(round) => Activity::Resting(round.and_then(|it| it.restore())),
            SavedActivity::NeedsLength => Activity::Reversing(Reverse::NeedsLength),
            SavedActivity::Guessed(answers, guess) => {
                let board = answers.restore()?;
                let guess = board.rules().saved_guess(&guess)?;
                Activity::Reversing(Reverse::Guessed(board, guess))
            }
            SavedActivity::Stuck(answers) => {
                Activity::Reversing(Reverse::Stuck(answers.restore()?))
            }
            SavedActivity::Over(answers) => Activity::Reversing(Reverse::Over(answers.restore()?)),
        };
        let blank = Solo::new(self.game.0, self.level, daily, unguessable_rng());
        let Self { has_had_offer, quick_wins, puzzle_stars, entered, round_id, .. } = self;
        let deck = self.deck.into();
        Some(Solo {
            deck,
            has_had_offer,
            quick_wins,
            puzzle_stars,
            entered,
            round_id,
            activity,
            ..blank
        })
    }
}
