//! Browsers' visits by their tokens, so that one whose connection has ended can go on in another.
//!
//! A session holds the `App`, so these are kept beside it. `T` is what a front end remembers.

use super::Absent;
use crate::app::load::Load;
use crate::app::presence::{CloseReason, Link};
use crate::base::address::Address;
use crate::base::clock::Now;
use crate::base::language::Language;
use crate::base::limits;
use crate::base::token::{Token, TokenDigest};
use parking_lot::{Condvar, Mutex, MutexGuard};
use std::collections::HashMap;
use std::sync::{Arc, Weak};
use std::time::Instant;

#[derive(Default)]
pub struct Visits<T> {
    all: Mutex<HashMap<TokenDigest, Slot<T>>>,
    changed: Condvar,
}

enum Slot<T> {
    /// With its reader's language.
    Held(Weak<dyn Link>, Language),
    Waiting(Box<Absent<T>>),
}

/// A connection's hold on a visit. Dropping it lets go, also in a panic.
pub struct Hold<T> {
    visits: Arc<Visits<T>>,
    pub token: Token,
    /// What goes on waiting then.
    left: Option<Box<Absent<T>>>,
}

impl<T> Slot<T> {
    fn waiting(&self) -> Option<&Absent<T>> {
        if let Self::Waiting(absent) = self { Some(absent) } else { None }
    }
}

impl<T> Visits<T> {
    /// Takes hold of the visit that `token` names, or else of a new one. `None` if its old
    /// connection, which may be dead and not yet known to be, does not let go in time.
    pub fn take(
        self: &Arc<Self>,
        token: Option<Token>,
        link: Weak<dyn Link>,
        language: Language,
    ) -> Option<Hold<T>> {
        let (start, mut all) = (Instant::now(), self.all.lock());
        while let Some(Slot::Held(old, language)) =
            token.as_ref().and_then(|it| all.get(&it.digest()))
        {
            let close_old = |reason| old.upgrade().inspect(|it| it.close(*language, reason));
            close_old(CloseReason::Replaced);
            // Until then it may be saying why it ends. After that it is writing to a peer that is gone.
            let is_stuck = start.elapsed() >= limits::HANDOVER_GRACE;
            if is_stuck {
                close_old(CloseReason::NotReading);
            }
            let patience =
                if is_stuck { limits::HANDOVER_PATIENCE } else { limits::HANDOVER_GRACE };
            if self.changed.wait_until(&mut all, start + patience).timed_out() && is_stuck {
                return None;
            }
        }
        // A banned visit goes on waiting, for an unban.
        let is_free = |it: &Absent<T>| !it.is_banned(Now::read_clock());
        let may_resume =
            |token: &Token| all.get(&token.digest()).and_then(Slot::waiting).is_some_and(is_free);
        let token = token.filter(may_resume).unwrap_or_else(Token::key);
        let left = match all.insert(token.digest(), Slot::Held(link, language)) {
            Some(Slot::Waiting(absent)) => Some(absent),
            _ => None,
        };
        Some(Hold { visits: self.clone(), token, left })
    }

    pub(super) fn insert(&self, token: TokenDigest, absent: Box<Absent<T>>) {
        self.all.lock().insert(token, Slot::Waiting(absent));
        self.changed.notify_all();
    }

    /// Of those that wait.
    pub fn loads(&self) -> Vec<(Load, TokenDigest)> {
        let all = self.all.lock();
        all.iter().filter_map(|(token, slot)| Some((slot.waiting()?.load(), *token))).collect()
    }

    /// Unless it has been resumed meanwhile.
    pub fn end(&self, token: TokenDigest, now: Now) {
        let mut all = self.all.lock();
        if all.get(&token).and_then(Slot::waiting).is_some() {
            let ended = all.remove(&token);
            drop(all);
            abandon(ended, now);
        }
    }

    /// For when the server stops.
    pub fn save_news(&self, now: Now) {
        for slot in self.all.lock().values_mut() {
            if let Slot::Waiting(absent) = slot {
                absent.save_news(now);
            }
        }
    }

    /// Blocks until `tick` may have something to do.
    pub fn await_tick(&self) {
        let mut all = self.all.lock();
        match all.values().filter_map(Slot::waiting).map(Absent::due).min() {
            None => self.changed.wait(&mut all),
            Some(due) => _ = self.changed.wait_until(&mut all, due),
        }
    }

    /// Tells rooms of those who are not back after a moment, and ends the visits that are too old,
    /// which may wait for the disk.
    pub fn tick(&self, now: Now) {
        let is_due = |slot: &Slot<T>| slot.waiting().is_some_and(|it| it.due() <= now.instant);
        let mut all = self.all.lock();
        let due = all.iter().filter(|(_, slot)| is_due(slot));
        for token in Vec::from_iter(due.map(|(token, _)| *token)) {
            match all.get_mut(&token).filter(|slot| is_due(slot)) {
                Some(Slot::Waiting(absent)) if !absent.is_cut_off() => {
                    absent.cut_off(now);
                    MutexGuard::bump(&mut all);
                }
                Some(_) => {
                    let expired = all.remove(&token);
                    MutexGuard::unlocked(&mut all, || abandon(expired, now));
                }
                None => {}
            }
        }
    }
}

impl<T> Hold<T> {
    /// The visit that was waiting, if any. Until this is called, it goes back to waiting at a drop.
    pub fn resume(&mut self) -> Option<Box<Absent<T>>> {
        self.left.take()
    }

    pub fn hang_up(mut self, absent: Box<Absent<T>>, reason: CloseReason, now: Now) {
        if matches!(reason, CloseReason::Goodbye | CloseReason::Panic) || absent.is_expelled() {
            return absent.abandon(now);
        }
        let visits = self.visits.clone();
        self.left = Some(absent);
        drop(self);
        if reason != CloseReason::Shutdown {
            let crowded_out = crowd_out(&mut visits.all.lock(), now);
            if let Some(absent) = crowded_out.as_ref().and_then(Slot::waiting) {
                absent.log_limit("waiting-visits");
            }
            abandon(crowded_out, now);
        }
    }
}

impl<T> Drop for Hold<T> {
    fn drop(&mut self) {
        match self.left.take() {
            Some(absent) => {
                self.visits.all.lock().insert(self.token.digest(), Slot::Waiting(absent))
            }
            None => self.visits.all.lock().remove(&self.token.digest()),
        };
        self.visits.changed.notify_all();
    }
}

/// From the address that has the most, so that a loop of visits ends only its own. A school
/// shares one, so of those it is the oldest that has the least to lose.
fn crowd_out<T>(all: &mut HashMap<TokenDigest, Slot<T>>, now: Now) -> Option<Slot<T>> {
    // Just after a restart everyone is waiting, however many they are.
    let waiting = || {
        let all = all.iter().filter_map(|(token, slot)| Some((token, slot.waiting()?)));
        all.filter(|(_, absent)| !absent.is_on_its_way(now))
    };
    if all.len() <= limits::WAITING_VISITS || waiting().count() <= limits::WAITING_VISITS {
        return None;
    }
    let mut counts: HashMap<Address, usize> = HashMap::new();
    for (_, absent) in waiting() {
        *counts.entry(absent.address()).or_default() += 1;
    }
    let (greediest, _) = counts.into_iter().max_by_key(|(_, count)| *count)?;
    let its_own = waiting().filter(|(_, it)| it.address() == greediest);
    let least = *its_own.min_by_key(|(_, it)| it.stake())?.0;
    all.remove(&least)
}

fn abandon<T>(slot: Option<Slot<T>>, now: Now) {
    if let Some(Slot::Waiting(absent)) = slot {
        absent.abandon(now);
    }
}
