//! Playing alone: one round after another, of the server's secret, the daily word or the player's own.

use super::account::Account;
use super::command::{Refusal, Whose};
use super::daily::Daily;
use super::reverse::Reverse;
use super::scorebook::Owner;
use super::update::{DailyUpdate, PlayUpdate, Prompt};
use super::visit::Visit;
use crate::game::{Board, Game, Round};

pub struct Solo {
    pub game: Game,
    /// Draws secrets and nothing else, so that a seed repeats them whatever else is typed.
    pub secrets: fastrand::Rng,
    activity: Activity,
}

enum Activity {
    /// It has an owner from its first guess on.
    Guessing(Round, Option<Owner>),
    Daily(Daily),
    Reversing(Reverse),
    /// Between rounds or in a room, with the last board if there is one to look at.
    Resting(Option<Board>),
}

impl Solo {
    pub fn new(game: Game, secrets: fastrand::Rng) -> Self {
        Self { game, secrets, activity: Activity::Resting(None) }
    }

    pub fn prompt(&self) -> Prompt {
        match &self.activity {
            Activity::Reversing(reverse) => reverse.prompt(),
            _ => self.round().map_or(Prompt::PlayAgain, |round| Prompt::Guess(round.rules())),
        }
    }

    /// The round in which the player is guessing.
    pub fn round(&self) -> Option<&Round> {
        match &self.activity {
            Activity::Guessing(round, _) | Activity::Daily(Daily { round, .. }) => Some(round),
            Activity::Reversing(_) | Activity::Resting(_) => None,
        }
    }

    fn round_mut(&mut self) -> Option<&mut Round> {
        match &mut self.activity {
            Activity::Guessing(round, _) | Activity::Daily(Daily { round, .. }) => Some(round),
            Activity::Reversing(_) | Activity::Resting(_) => None,
        }
    }

    pub fn board(&self) -> Option<&Board> {
        match &self.activity {
            Activity::Reversing(reverse) => reverse.board(),
            Activity::Resting(board) => board.as_ref(),
            _ => self.round().map(Round::board),
        }
    }

    pub fn is_reversing(&self) -> bool {
        matches!(self.activity, Activity::Reversing(_)) && self.prompt() != Prompt::PlayAgain
    }

    pub fn reversed(&mut self) -> Result<&mut Reverse, Refusal> {
        match &mut self.activity {
            Activity::Reversing(reverse) => Ok(reverse),
            _ => Err(Refusal::NotReversing),
        }
    }

    pub fn play(&mut self, visit: &Visit, account: &Account, game: Game) {
        self.break_off(visit, account);
        if !game.is_same_kind(self.game) {
            visit.show(PlayUpdate::AnotherGame(game));
        }
        let secret = game.draw(&visit.solver().dictionary, &mut self.secrets);
        visit.app.services.count_round();
        visit.show(PlayUpdate::Began(secret.rules()));
        (self.game, self.activity) = (game, Activity::Guessing(Round::new(secret), None));
    }

    /// Another round, with the same guesser.
    pub fn play_again(&mut self, visit: &Visit, account: &Account) -> Result<(), Refusal> {
        match self.activity {
            Activity::Reversing(_) => self.reverse(visit, account, self.game)?,
            _ => self.play(visit, account, self.game),
        }
        Ok(())
    }

    pub fn reverse(&mut self, visit: &Visit, account: &Account, game: Game) -> Result<(), Refusal> {
        self.break_off(visit, account);
        self.activity = Activity::Reversing(Reverse::begin(visit, game)?);
        Ok(())
    }

    pub fn daily(&mut self, visit: &Visit, account: &Account) -> Result<(), Refusal> {
        if let Some(daily) = Daily::open(visit, account)? {
            self.break_off(visit, account);
            daily.introduce(visit);
            self.activity = Activity::Daily(daily);
        }
        Ok(())
    }

    pub fn guess(
        &mut self,
        visit: &Visit,
        account: &mut Account,
        typed: &str,
    ) -> Result<(), Refusal> {
        let round = self.round_mut().ok_or(Refusal::NoBoard)?;
        let rules = round.rules();
        let guess = rules.guess(typed).map_err(Refusal::unfit(typed, rules, Whose::Computers))?;
        visit.show(PlayUpdate::Answered(round.answer(guess)));
        let is_won = round.board().is_won();
        if let Activity::Guessing(_, owner) = &mut self.activity {
            owner.get_or_insert_with(|| account.scorebook.owner());
        }
        if is_won {
            self.end_round(visit, account);
        } else if let Activity::Daily(daily) = &self.activity {
            if daily.is_out_of_guesses() {
                visit.show(DailyUpdate::OutOfGuesses);
                return self.give_up(visit, account);
            }
            daily.keep(visit, account, false);
        }
        Ok(())
    }

    /// Counts a hint, and answers the board that it is for.
    pub fn use_hint(&mut self, visit: &Visit, account: &mut Account) -> Result<Board, Refusal> {
        let round = self.round_mut().ok_or(Refusal::NothingToHint)?;
        round.hints += 1;
        let board = round.board().clone();
        if let Activity::Daily(daily) = &self.activity {
            daily.keep(visit, account, false);
        }
        Ok(board)
    }

    pub fn give_up(&mut self, visit: &Visit, account: &mut Account) -> Result<(), Refusal> {
        if self.is_reversing() {
            self.play(visit, account, self.game);
        } else {
            let round = self.round().ok_or(Refusal::NothingToGiveUp)?;
            visit.show(PlayUpdate::Revealed(round.secret().clone()));
            self.end_round(visit, account);
        }
        Ok(())
    }

    fn end_round(&mut self, visit: &Visit, account: &mut Account) {
        if let Activity::Daily(daily) = &self.activity {
            daily.keep(visit, account, true);
        }
        let board = self.board().cloned();
        self.stop(visit, account);
        self.activity = Activity::Resting(board);
    }

    /// For when the account is about to change hands. A guest may finish their round, as the guest.
    pub fn end_owned_round(&mut self, visit: &Visit, account: &Account) {
        match self.activity {
            Activity::Guessing(_, Some(_)) if account.player().is_none() => {}
            Activity::Guessing(_, Some(_)) | Activity::Daily(_) => {
                self.play(visit, account, self.game)
            }
            _ => {}
        }
    }

    fn break_off(&mut self, visit: &Visit, account: &Account) {
        if matches!(&self.activity, Activity::Daily(daily) if daily.round.board().guesses() > 0) {
            visit.show(DailyUpdate::SetAside);
        }
        self.reveal_and_stop(visit, account);
    }

    /// The daily word stays a secret, since its attempt can be resumed.
    pub fn reveal_and_stop(&mut self, visit: &Visit, account: &Account) {
        if let Activity::Guessing(round, Some(_)) = &self.activity {
            visit.show(PlayUpdate::Revealed(round.secret().clone()));
        }
        self.stop(visit, account);
    }

    /// A round that is left after a guess counts as played, so that leaving improves no mean.
    pub fn stop(&mut self, visit: &Visit, account: &Account) {
        if let Activity::Guessing(round, Some(owner)) =
            std::mem::replace(&mut self.activity, Activity::Resting(None))
            && let Some(outcome) = round.outcome(None, round.board().is_won())
        {
            account.record(visit, &owner, outcome);
        }
    }
}
