//! `/hint`.

use super::commands::Done;
use super::page::{count, say};
use super::session::{Activity, Session};
use super::wording;
use crate::solver::{Advice, Fitting};

impl Session {
    pub(super) fn hint(&mut self, _: &str) -> Done {
        let board = match &mut self.activity {
            Activity::Guessing(round, _) => {
                round.hints += 1;
                round.board().clone()
            }
            Activity::InRoom(_) => self.use_hint_in_room()?,
            _ => return Err("There's no secret to give a hint about right now.".to_owned()),
        };
        self.keep_daily(false);
        let noun = wording::noun(board.rules());
        let Some(Advice { fitting, guess }) = self.services.advise(board)? else {
            return Err(format!("No {noun} in my list fits those scores. Try /letters."));
        };
        match fitting {
            Fitting::Exactly(1) => say!(self.page, "Only 1 {noun} still fits."),
            Fitting::Exactly(left) => say!(self.page, "{} still fit.", count(left as usize, noun)),
            Fitting::About(left) => say!(self.page, "About {} {noun}s still fit.", rounded(left)),
            Fitting::Unknown => say!(self.page, "I can't count the {noun}s that still fit yet."),
        }
        say!(self.page, "Try \"{guess}\".");
        Ok(())
    }
}

/// To two figures, which is all that an estimate is good for.
fn rounded(number: u64) -> u64 {
    let unit = 10_u64.pow(number.max(10).ilog10() - 1);
    (number + unit / 2) / unit * unit
}
