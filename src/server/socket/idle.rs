//! Decides when a player has been idle for too long. Only a whole line counts as activity.

use crate::base::limits;
use std::time::{Duration, Instant};

#[derive(Debug, PartialEq, Eq)]
pub enum Verdict {
    Fine,
    /// With the time that is left.
    Warn(Duration),
    Expired,
}

pub struct Idle {
    before_warning: Duration,
    after_warning: Duration,
    active: Instant,
    warned: Option<Instant>,
    patience: Duration,
}

impl Idle {
    /// A `timeout` of zero never expires.
    pub fn new(timeout: Duration, now: Instant) -> Self {
        let after_warning = limits::IDLE_WARNING.min(timeout / 2);
        let before_warning = timeout - after_warning;
        Self { before_warning, after_warning, active: now, warned: None, patience: before_warning }
    }

    /// How long the next read may block before `check` is due.
    pub fn patience(&self) -> Option<Duration> {
        Some(self.patience).filter(|patience| !patience.is_zero())
    }

    pub fn active(&mut self, now: Instant) {
        (self.active, self.warned, self.patience) = (now, None, self.before_warning);
    }

    pub fn check(&mut self, now: Instant, waited_until: Option<Instant>) -> Verdict {
        if let Some(waited) = waited_until.filter(|waited| *waited > self.active) {
            self.active(waited);
        }
        let due =
            self.warned.map_or(self.active + self.before_warning, |at| at + self.after_warning);
        match self.warned {
            _ if self.before_warning.is_zero() => Verdict::Fine,
            _ if now < due => {
                self.patience = due - now;
                Verdict::Fine
            }
            None => {
                (self.warned, self.patience) = (Some(now), self.after_warning);
                Verdict::Warn(self.after_warning)
            }
            Some(_) => Verdict::Expired,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_warning_comes_first_and_waiting_is_not_idling() {
        let start = Instant::now();
        let at = |seconds: u64| start + Duration::from_secs(seconds);
        let mut idle = Idle::new(Duration::from_secs(600), start);
        assert_eq!(idle.check(at(500), None), Verdict::Fine);
        assert_eq!(idle.patience(), Some(Duration::from_secs(40)));
        assert_eq!(idle.check(at(540), Some(at(100))), Verdict::Fine);
        assert_eq!(idle.check(at(640), Some(at(100))), Verdict::Warn(Duration::from_secs(60)));
        assert_eq!(idle.check(at(699), None), Verdict::Fine);
        assert_eq!(idle.check(at(700), None), Verdict::Expired);
        idle.active(at(700));
        assert_eq!(idle.check(at(800), None), Verdict::Fine);
    }

    #[test]
    fn zero_never_expires() {
        let start = Instant::now();
        let mut idle = Idle::new(Duration::ZERO, start);
        assert_eq!(idle.check(start + Duration::from_secs(1 << 20), None), Verdict::Fine);
        assert_eq!(idle.patience(), None);
    }
}
