//! Rate limits: a burst is free, and after it each use has to wait its turn.

use super::Address;
use parking_lot::Mutex;
use std::collections::HashMap;
use std::hash::Hash;
use std::time::{Duration, Instant};

#[derive(Debug, Clone, Copy)]
pub struct Rate {
    pub burst: u32,
    pub every: Duration,
}

impl Rate {
    /// A burst that is earned back in so many days.
    pub const fn over_days(burst: u32, days: u64) -> Self {
        Self { burst, every: Duration::from_nanos(days * 86_400_000_000_000 / burst as u64) }
    }
}

/// When all that has been used will have been earned back.
#[derive(Debug, Default)]
pub struct Allowance(Option<Instant>);

impl Allowance {
    /// Takes a turn, and answers how long to wait for it. `None` if that is longer than `patience`.
    pub fn take(&mut self, rate: Rate, now: Instant, patience: Duration) -> Option<Duration> {
        let rested = self.0.map_or(now, |rested| rested.max(now)) + rate.every;
        let wait = (rested - now).saturating_sub(rate.every * rate.burst);
        (wait <= patience).then(|| self.0 = Some(rested)).map(|()| wait)
    }

    /// How long to wait for a turn, for a use that is slowed and never refused.
    pub fn delay(&mut self, rate: Rate, now: Instant, longest: Duration) -> Duration {
        self.take(rate, now, longest).unwrap_or(longest)
    }

    /// Pays afterwards for a use of any `cost`. Answers when the debt is down to `burst` again,
    /// which is after `longest` at the latest.
    pub fn charge(
        &mut self,
        cost: Duration,
        burst: Duration,
        now: Instant,
        longest: Duration,
    ) -> Instant {
        let debt = self.0.map_or(Duration::ZERO, |rested| rested.saturating_duration_since(now));
        let debt = (debt + cost).min(burst + longest);
        self.0 = Some(now + debt);
        now + debt.saturating_sub(burst)
    }

    pub fn is_rested(&self, now: Instant) -> bool {
        self.0.is_none_or(|rested| rested <= now)
    }

    /// Takes a turn if one is free now.
    pub fn allows(&mut self, rate: Rate, now: Instant) -> bool {
        self.take(rate, now, Duration::ZERO).is_some()
    }
}

pub type AddressAllowances = Allowances<Address>;

/// An allowance for each address, or for each person.
pub struct Allowances<Key> {
    rate: Rate,
    allowances: Mutex<HashMap<Key, Allowance>>,
}

impl<Key: Eq + Hash> Allowances<Key> {
    pub fn new(rate: Rate) -> Self {
        Self { rate, allowances: Mutex::default() }
    }

    pub fn take(&self, key: Key, now: Instant, patience: Duration) -> Option<Duration> {
        self.with(key, now, |it| it.take(self.rate, now, patience))
    }

    fn with<T>(&self, key: Key, now: Instant, take: impl FnOnce(&mut Allowance) -> T) -> T {
        let mut allowances = self.allowances.lock();
        make_room(&mut allowances, |allowance| !allowance.is_rested(now));
        take(allowances.entry(key).or_default())
    }

    pub fn delay(&self, key: Key, now: Instant, longest: Duration) -> Duration {
        self.take(key, now, longest).unwrap_or(longest)
    }

    pub fn allows(&self, key: Key, now: Instant) -> bool {
        self.take(key, now, Duration::ZERO).is_some()
    }

    /// As `allows`, but it takes nothing.
    pub fn has_turn(&self, key: Key, now: Instant) -> bool {
        self.with(key, now, |it| Allowance(it.0).allows(self.rate, now))
    }

    /// Takes so many turns, even if they are not free.
    pub fn charge(&self, key: Key, turns: u32, now: Instant) {
        let cost = self.rate.every * turns;
        self.with(key, now, |it| it.charge(cost, Duration::ZERO, now, Duration::MAX));
    }

    /// Gives back a turn that proved to be honest.
    pub fn refund(&self, key: Key) {
        if let Some(allowance) = self.allowances.lock().get_mut(&key) {
            allowance.0 = allowance.0.and_then(|rested| rested.checked_sub(self.rate.every));
        }
    }
}

/// Before a map grows, it forgets what no longer matters.
pub fn make_room<Key: Eq + Hash, T>(map: &mut HashMap<Key, T>, matters: impl Fn(&T) -> bool) {
    if map.len() == map.capacity() {
        map.retain(|_, value| matters(value));
        let room = 2 * map.len();
        map.shrink_to(room);
        map.reserve(room / 2);
    }
}

/// A count that reaches zero leaves the map.
pub fn count_down<Key: Eq + Hash>(counts: &mut HashMap<Key, usize>, key: &Key) {
    match counts.get_mut(key) {
        Some(count @ 2..) => *count -= 1,
        _ => drop(counts.remove(key)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_burst_is_free_and_then_turns_queue_up() {
        let second = Duration::from_secs(1);
        let (rate, now, mut allowance) =
            (Rate { burst: 2, every: second }, Instant::now(), Allowance::default());
        let waits =
            [(); 5].map(|()| allowance.take(rate, now, 2 * second).map(|wait| wait.as_secs()));
        assert_eq!(waits, [Some(0), Some(0), Some(1), Some(2), None]);
        assert!(
            !allowance.allows(rate, now + 2 * second) && allowance.allows(rate, now + 3 * second)
        );
    }
}
