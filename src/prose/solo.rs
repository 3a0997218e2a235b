//! Playing alone: the server thinks and the player guesses.

use super::commands::Done;
use super::session::{Activity, Session};
use super::{choice, wording};
use crate::game::{Feedback, Game, Round};
use std::mem::discriminant;

impl Session {
    pub(super) fn start_round(&mut self) {
        let secret = self.game.draw(&self.services.solver().dictionary, &mut self.secrets);
        let rules = secret.rules();
        self.reversed = false;
        self.switch_to(Activity::Guessing(Round::new(secret)));
        wording::introduce(&mut self.page, rules);
    }

    pub(super) fn guess(&mut self, typed: &str) {
        let Activity::Guessing(round) = &mut self.activity else { return };
        if typed.is_empty() {
            return;
        }
        match round.rules().guess(typed) {
            Ok(guess) => {
                let feedback = round.guess(guess);
                wording::answer(&mut self.page, round.board(), round.hints);
                if feedback == Feedback::Win {
                    return self.end_round();
                }
            }
            Err(fault) => wording::refuse_guess(&mut self.page, typed, round.rules(), fault),
        }
        wording::slash_tip(&mut self.page, typed);
    }

    pub(super) fn give_up(&mut self, _: &str) -> Done {
        let round = match &self.activity {
            Activity::Guessing(round) => round,
            Activity::Reversing(_) => return self.choose(self.game),
            _ => return Err("There's nothing to give up right now.".to_owned()),
        };
        wording::reveal(&mut self.page, round.secret());
        self.end_round();
        Ok(())
    }

    fn end_round(&mut self) {
        if let Activity::Guessing(round) = &self.activity {
            self.activity = Activity::Resting(Some(round.board().clone()));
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
        self.choose(choice::resized(self.game, arguments, &self.services.solver().dictionary)?)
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
        self.switch_to(Activity::Resting(None));
        if discriminant(&game) != discriminant(&self.game) {
            self.page.line(format_args!("Let's play {}!", wording::title(game)));
            wording::how_to_play(&mut self.page, game);
        }
        self.game = game;
        self.start_round();
        Ok(())
    }
}
