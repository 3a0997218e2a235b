//! When a visit and its results go to the disk.

use super::Session;
use super::saved::SavedVisit;
use crate::app::player::Unsaved;
use crate::base::clock::Now;
use crate::base::limits;
use crate::base::token::Token;
use crate::records::{Error, Occasion};
use std::time::Instant;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Saving {
    /// Nothing of the visit has changed.
    Needless,
    /// A few guesses go together. In a room they change nothing of the visit.
    Soon,
    Now {
        absent_since: Option<Instant>,
    },
    /// What was done is not shown before it is safe.
    BeforeShowing,
}

impl Session {
    /// From now on the visit outlasts a restart, under this token.
    pub fn keep_under(&mut self, token: &Token) {
        self.visit.token = Some(token.digest());
        self.save(Saving::Now { absent_since: None });
    }

    pub fn last_request(&self) -> u64 {
        self.visit.last_request
    }

    /// The id is stored with whatever the request changes.
    pub fn begin_request(&mut self, id: u64) {
        self.visit.last_request = id;
    }

    /// If so, `save_if_due` must be called even with no input.
    pub fn has_unsaved_guesses(&self) -> bool {
        self.unsaved_since.is_some()
    }

    pub fn save_if_due(&mut self, now: Now) {
        if self.unsaved_since.is_some_and(|since| now.instant >= since + limits::SAVE_EVERY) {
            self.visit.now = now;
            self.save(Saving::Now { absent_since: None });
        }
    }

    pub(super) fn save(&mut self, saving: Saving) {
        let unsaved = self.visit.unsaved.take();
        let saving = if unsaved.has_ended_round { Saving::BeforeShowing } else { saving };
        match saving {
            _ if unsaved.has_records() => self.store(unsaved, saving),
            _ if self.visit.token.is_none() => {}
            Saving::Needless => {}
            Saving::Soon => _ = self.unsaved_since.get_or_insert(self.visit.now.instant),
            _ => self.store(unsaved, saving),
        }
    }

    /// A visit that has ended is deleted with the same commit, so its last round counts once.
    #[inline(never)]
    pub(super) fn store(&mut self, unsaved: Unsaved, saving: Saving) {
        self.unsaved_since = None;
        self.forget_taken_round();
        let (visit, now) = (&self.visit, self.visit.now);
        let Ok(records) = visit.services.records() else { return };
        let absent_since =
            if let Saving::Now { absent_since } = saving { absent_since } else { None };
        let snapshot = records.uptime_clock().and_then(|it| SavedVisit::of(self, absent_since, it));
        let occasion = unsaved.attempt.as_ref().map(|(occasion, _)| *occasion);
        let is_final = unsaved.attempt.as_ref().is_some_and(|(_, it)| it.finished);
        let wants_to_wait =
            occasion.is_some() || saving == Saving::BeforeShowing && snapshot.is_some();
        let waits = is_final || wants_to_wait && !records.is_failing();
        let (results, all) = records.keep(now.instant, |batch| {
            match snapshot {
                Some(snapshot) => visit.visitor.put_rows(batch, snapshot),
                None => visit.visitor.delete_rows(batch),
            }
            let all = match unsaved.attempt {
                Some((occasion, row)) => Some(batch.await_attempt(occasion, row)),
                None => waits.then(|| batch.committed()),
            };
            let from = visit.connection.address();
            let add = |(player, outcome)| {
                (player, batch.add_result(&records.shares, (player, from), outcome, now))
            };
            (Vec::from_iter(unsaved.results.into_iter().map(add)), all.filter(|_| waits))
        });
        for (player, pending) in results {
            if let Err(error) = pending.wait() {
                visit.report_loss(player, error);
            }
        }
        match all.map(|pending| pending.wait()) {
            Some(Err(error)) if let Some(Occasion::Daily(player, _)) = occasion => {
                visit.report_loss(player, error)
            }
            Some(Err(error @ Error::Superseded)) => {
                visit.say(error.explain_loss());
                self.solo.stop(visit);
                self.draw();
            }
            Some(Err(error)) if is_final => visit.say(error.explain_loss()),
            // A failure is in the log, and play goes on.
            _ => {}
        }
    }
}
