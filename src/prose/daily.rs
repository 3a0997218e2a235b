//! `/daily`: one word a day, the same for everyone.

use super::commands::Done;
use super::identity::explain;
use super::page::{Page, count, say};
use super::session::{Activity, Session};
use super::wording;
use crate::base::token;
use crate::game::{Round, Secret};
use crate::records::{Attempt, Day, wait_for};

impl Session {
    pub(super) fn daily(&mut self, _: &str) -> Done {
        self.require_solo()?;
        let today = Day::at(self.now.unix_seconds);
        let remembered = self.daily.as_deref().filter(|attempt| attempt.day == today).cloned();
        let attempt = match (remembered, self.ledger.player()) {
            (None, Some(player)) => self.records()?.attempt(player, today).map_err(explain)?,
            (remembered, _) => remembered,
        };
        if let Some(attempt) = attempt.as_ref().filter(|attempt| attempt.finished) {
            self.page.line("You've already played today's word.");
            summarise(&mut self.page, attempt, self.now.unix_seconds);
            return Ok(());
        }

        let round =
            attempt.map_or_else(|| Round::new(Secret::word(&self.word_of(today))), |it| it.round);
        self.switch_to(Activity::Resting(None));
        self.reversed = false;
        say!(self.page, "Here is the daily word for {}. Everyone gets the same one.", date(today));
        wording::introduce(&mut self.page, round.rules());
        if round.board().guesses() > 0 {
            wording::history(&mut self.page, round.board());
        }
        self.activity = Activity::Guessing(round, Some(today));
        Ok(())
    }

    /// Drawn with the system's randomness and then stored, so that neither the source nor a seed
    /// tells it, and neither a restart nor a new dictionary changes it.
    fn word_of(&self, day: Day) -> String {
        let mut remembered = self.services.daily_word.lock();
        let proposal = match remembered.take().filter(|(drawn_on, _)| *drawn_on == day) {
            Some((_, word)) => word,
            None => self
                .services
                .solver()
                .dictionary
                .draw(None, &mut token::unguessable_rng())
                .to_owned(),
        };
        *remembered = Some((day, proposal.clone()));
        drop(remembered);
        let stored = self
            .services
            .records
            .as_ref()
            .and_then(|records| records.daily_word(day, &proposal).ok());
        stored
            .inspect(|word| *self.services.daily_word.lock() = Some((day, word.clone())))
            .unwrap_or(proposal)
    }

    /// Notes how the daily round stands, if that is what is being played.
    pub(super) fn keep_daily(&mut self, finished: bool) {
        let Activity::Guessing(round, Some(day)) = &self.activity else { return };
        let attempt = Attempt {
            day: *day,
            round: round.clone(),
            finished,
            updated_at: self.now.unix_seconds,
        };
        if finished {
            summarise(&mut self.page, &attempt, self.now.unix_seconds);
        }
        self.daily = Some(Box::new(attempt.clone()));
        match (self.ledger.player(), &self.services.records) {
            (Some(player), Some(records)) if finished => {
                self.report_save(wait_for(|done| records.save_attempt(player, attempt, done)));
            }
            // A guess never waits for the disk.
            (Some(player), Some(records)) => records.save_attempt(player, attempt, drop),
            (None, Some(_)) if finished => {
                self.page.line("To keep a streak and be in /top, use /claim.")
            }
            _ => {}
        }
    }
}

/// Scores without letters, so that it gives nothing away.
fn summarise(page: &mut Page, attempt: &Attempt, now: u64) {
    const ROWS: usize = 12;
    let (board, hints) = (attempt.round.board(), attempt.round.hints);
    let length = board.rules().length().unwrap_or(0);
    let verb = if board.is_won() { "found in" } else { "gave up after" };
    let help = if hints > 0 { format!(", {}", count(hints, "hint")) } else { String::new() };
    page.line("Here's a summary to share. It gives nothing away:\n");
    say!(
        page,
        "  Cows and Bulls {}: {verb} {}{help}",
        date(attempt.day),
        count(board.guesses(), "guess")
    );
    for (_, score) in board.scores().take(ROWS) {
        say!(page, "  {:.<length$}", "B".repeat(score.bulls) + &"c".repeat(score.cows));
    }
    if let more @ 1.. = board.scores().count().saturating_sub(ROWS) {
        say!(page, "  (and {more} more)");
    }
    if board.is_won() {
        say!(page, "  {}", "B".repeat(length));
    }
    match ((attempt.day.0 + 1) * Day::SECONDS).saturating_sub(now).div_ceil(3600) {
        0 => page.line("\nThe next daily word is ready."),
        hours => {
            say!(page, "\nThe next daily word comes within {}.", count(hours as usize, "hour"))
        }
    }
}

pub fn date(day: Day) -> String {
    let midnight = jiff::Timestamp::from_second((day.0 * Day::SECONDS) as i64).unwrap_or_default();
    midnight.strftime("%F").to_string()
}
