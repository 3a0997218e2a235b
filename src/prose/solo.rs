//! Playing alone: the server thinks and the player guesses.

use super::commands::Done;
use super::session::{Activity, Session};
use super::{choice, wording};
use crate::base::limits;
use crate::game::{Feedback, Game, Round};

impl Session {
    pub(super) fn start_round(&mut self) {
        let secret = self.game.draw(&self.services.solver().dictionary, &mut self.secrets);
        let rules = secret.rules();
        self.reversed = false;
        self.switch_to(Activity::Guessing(Round::new(secret), None));
        self.services.count_round();
        wording::introduce(&mut self.page, rules);
    }

    pub(super) fn guess(&mut self, typed: &str) -> Done {
        let Activity::Guessing(round, daily) = &mut self.activity else { return Ok(()) };
        match round.rules().guess(typed) {
            _ if typed.is_empty() => {}
            Err(fault) => wording::refuse_guess(&mut self.page, typed, round.rules(), fault),
            Ok(guess) => {
                let feedback = round.guess(guess);
                let guesses = round.board().guesses();
                wording::answer(&mut self.page, round.rules(), feedback, guesses, round.hints);
                if feedback == Feedback::Win {
                    self.end_round();
                    return Ok(());
                } else if daily.is_some() && guesses >= limits::TURNS_KEPT {
                    self.page.line("That's all the guesses for today's word.");
                    return self.give_up("");
                }
                self.keep_daily(false);
            }
        }
        wording::slash_tip(&mut self.page, typed);
        Ok(())
    }

    pub(super) fn give_up(&mut self, _: &str) -> Done {
        match &self.activity {
            Activity::Guessing(round, _) => wording::reveal(&mut self.page, round.secret()),
            Activity::Reversing(_) => return self.choose(self.game),
            Activity::InRoom(_) => return self.give_up_in_room(),
            _ => return Err("There's nothing to give up right now.".to_owned()),
        }
        self.end_round();
        Ok(())
    }

    fn end_round(&mut self) {
        self.keep_daily(true);
        let Activity::Guessing(round, daily) = &self.activity else { return };
        let outcome = round.outcome(None, round.board().is_won()).filter(|_| daily.is_none());
        self.activity = Activity::Resting(Some(round.board().clone()));
        outcome.into_iter().for_each(|outcome| self.record(outcome));
    }

    /// A round that is left after a guess counts as played, so that leaving improves no mean.
    pub(super) fn count_as_abandoned(&mut self, activity: &Activity) {
        if let Activity::Guessing(round, None) = activity
            && let Some(outcome) = round.outcome(None, false)
        {
            self.record(outcome);
        }
    }

    pub(super) fn play_again(&mut self, typed: &str) -> Done {
        match wording::yes_or_no(typed) {
            Some(false) => self.leave(),
            None if !typed.is_empty() => {
                self.page.line("Please type yes or no.");
                wording::slash_tip(&mut self.page, typed);
            }
            _ if self.reversed => return self.reverse(""),
            _ => self.start_round(),
        }
        Ok(())
    }

    pub(super) fn new_round(&mut self, arguments: &str) -> Done {
        let game = self.room_game().unwrap_or(self.game);
        self.choose(choice::resized(game, arguments, &self.services.solver().dictionary)?)
    }

    pub(super) fn words(&mut self, arguments: &str) -> Done {
        self.choose(choice::words(arguments, &self.services.solver().dictionary)?)
    }

    pub(super) fn digits(&mut self, arguments: &str) -> Done {
        self.choose(choice::digits(arguments)?)
    }

    pub(super) fn warmer(&mut self, arguments: &str) -> Done {
        self.choose(choice::resized(Game::Warmer, arguments, &self.services.solver().dictionary)?)
    }

    fn choose(&mut self, game: Game) -> Done {
        if self.seating().is_some() {
            return self.change_game(game);
        }
        self.switch_to(Activity::Resting(None));
        if !game.is_same_kind(self.game) {
            self.page.line(format_args!("Let's play {}!", wording::title(game)));
            wording::how_to_play(&mut self.page, game);
        }
        self.game = game;
        self.start_round();
        Ok(())
    }
}
