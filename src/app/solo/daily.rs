//! One word a day, the same for everyone.

use crate::app::api::{DailyUpdate, PlayUpdate, Refusal};
use crate::app::player::{Account, Visit};
use crate::base::limits;
use crate::game::{Round, Secret};
use crate::records::{Attempt, Day};
use std::time::Duration;

/// An attempt at one day's word.
#[derive(Clone)]
pub struct Daily {
    pub day: Day,
    pub round: Round,
}

impl Daily {
    /// Today's attempt, new or resumed. One that is over is only shown.
    pub fn open(visit: &Visit, account: &Account) -> Result<Option<Self>, Refusal> {
        let day = visit.today();
        match account.todays_attempt(visit)? {
            Some(Attempt { round, finished: true, .. }) => {
                visit.show(DailyUpdate::AlreadyPlayed);
                Self { day, round }.summarise(visit);
                Ok(None)
            }
            Some(Attempt { round, .. }) => Ok(Some(Self { day, round })),
            None => {
                let round =
                    Round::new(Secret::word(&visit.app.daily_words.of(day, &visit.app.services)));
                Ok(Some(Self { day, round }))
            }
        }
    }

    pub fn introduce(&self, visit: &Visit) {
        visit.show(DailyUpdate::Opened(self.day));
        visit.show(PlayUpdate::Began(self.round.rules(), None));
        if self.round.board().guesses() > 0 {
            visit.show(PlayUpdate::History(self.round.board().clone()));
        }
    }

    /// Before each move. The word may have been replaced since an untouched attempt was opened.
    pub fn settle_word(&mut self, visit: &Visit) {
        if self.round.board().guesses() == 0
            && self.round.hints == 0
            && let Some(word) = visit.app.daily_words.fix(self.day)
            && word != self.round.secret().reveal().symbols()
        {
            self.round = Round::new(Secret::word(&word));
            self.introduce(visit);
        }
    }

    /// The whole board is stored, so it cannot go on once the oldest guesses would be forgotten.
    pub fn is_out_of_guesses(&self) -> bool {
        self.round.board().guesses() >= limits::TURNS_KEPT
    }

    pub fn keep(&self, visit: &Visit, account: &mut Account, finished: bool) {
        if finished {
            self.summarise(visit);
        }
        let (round, updated_at) = (self.round.clone(), visit.now.unix_seconds);
        account.keep_attempt(visit, Attempt { day: self.day, round, finished, updated_at });
    }

    pub fn summarise(&self, visit: &Visit) {
        let next_day = self.day.end(&visit.app.zone);
        visit.show(DailyUpdate::Summary {
            day: self.day,
            board: self.round.board().clone(),
            hints: self.round.hints,
            next_in: Duration::from_secs(next_day.saturating_sub(visit.now.unix_seconds)),
        });
    }
}
