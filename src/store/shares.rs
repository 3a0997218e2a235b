//! What one person, and one address, may add to the records in a while.
//!
//! An address is often a whole school, so a person meets their own bound long before it meets its.

use super::{Error, PlayerId, Result};
use crate::base::rate::{Allowances, Rate};
use crate::base::{Address, ConnectionId, limits};
use std::time::Instant;

/// What a row takes in its table and indexes, beside any text of its own.
pub const RESULT_BYTES: usize = 64;
pub const ATTEMPT_BYTES: usize = 40;
/// A name's, a puzzle's or an entrant's.
pub const KEYED_ROW_BYTES: usize = 150;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Person {
    Claimed(PlayerId),
    Connected(ConnectionId),
}

#[derive(Clone, Copy)]
pub struct Payer {
    pub player: Option<PlayerId>,
    pub connection: Option<ConnectionId>,
    pub address: Address,
    pub now: Instant,
}

impl Payer {
    /// Both, so that neither another name nor another connection alone brings a new share.
    fn as_people(self) -> impl Iterator<Item = Person> {
        self.player.map(Person::Claimed).into_iter().chain(self.connection.map(Person::Connected))
    }
}

pub struct Shares {
    /// Names, their results and daily attempts, and challenges.
    pub result_bytes: Share,
    pub puzzle_bytes: Share,
    /// These two are counted too, since codes are scarce.
    pub puzzles: Share,
    pub challenges: Share,
    pub entries: Share,
}

impl Shares {
    pub(super) fn of(most_bytes: u64) -> Self {
        let (least, most) = limits::ADDRESS_BYTES.into_inner();
        let burst = (most_bytes / limits::ADDRESSES_TO_FILL).clamp(least, most) as u32;
        let results = [limits::OWN_RESULT_BYTES, Rate::over_days(burst, limits::RESULT_DAYS)];
        let puzzles = [limits::OWN_PUZZLE_BYTES, Rate::over_days(burst, limits::PUZZLE_DAYS)];
        Self {
            result_bytes: Share::new(["own-result-bytes", "result-bytes"], results),
            puzzle_bytes: Share::new(["own-puzzle-bytes", "puzzle-bytes"], puzzles),
            puzzles: Share::new(["own-puzzles", "puzzles"], limits::SETTING_PUZZLES),
            challenges: Share::new(["own-challenges", "challenges"], limits::SETTING_PUZZLES),
            entries: Share::new(["own-puzzle-entries", "puzzle-entries"], limits::ENTERING_PUZZLES),
        }
    }
}

pub struct Share {
    /// Of the two limits.
    names: [&'static str; 2],
    people: Allowances<Person>,
    addresses: Allowances<Address>,
}

impl Share {
    fn new(names: [&'static str; 2], [person, address]: [Rate; 2]) -> Self {
        Self { names, people: Allowances::new(person), addresses: Allowances::new(address) }
    }

    /// Whether any of it is left. What is then stored is charged, so one thing may go over.
    pub fn check(&self, payer: Payer) -> Result<()> {
        if !payer.as_people().all(|it| self.people.has_turn(it, payer.now)) {
            Err(Error::OwnShareUsed(self.names[0]))
        } else if !self.addresses.has_turn(payer.address, payer.now) {
            Err(Error::AddressShareUsed(self.names[1]))
        } else {
            Ok(())
        }
    }

    pub fn charge(&self, payer: Payer, amount: usize) {
        for person in payer.as_people() {
            self.people.charge(person, amount as u32, payer.now);
        }
        self.addresses.charge(payer.address, amount as u32, payer.now);
    }

    pub fn spend(&self, payer: Payer, amount: usize) -> Result<()> {
        self.check(payer).map(|()| self.charge(payer, amount))
    }
}

#[cfg(test)]
impl Payer {
    pub fn anyone() -> Self {
        let address = std::net::IpAddr::from([127, 0, 0, 1]).into();
        Self { player: None, connection: None, address, now: Instant::now() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::time::Duration;

    fn payer(person: u64, now: Instant) -> Payer {
        Payer { connection: Some(ConnectionId(person)), now, ..Payer::anyone() }
    }

    #[test]
    fn a_school_of_900_does_three_homeworks_a_week_for_a_year() {
        let (shares, start) = (Shares::of(limits::DEFAULT_RECORDS_BYTES), Instant::now());
        // Twenty words of eight letters, with ten tries at each.
        let bytes = KEYED_ROW_BYTES + 20 * (ATTEMPT_BYTES + 10 * 9);
        for week in 0..52 {
            let now = start + week * Duration::from_secs(7 * 86_400);
            for pupil in (0..900).cycle().take(3 * 900) {
                shares.entries.spend(payer(pupil, now), 1).unwrap();
                shares.puzzle_bytes.spend(payer(pupil, now), bytes).unwrap();
            }
            for teacher in (1000..1030).cycle().take(3 * 30) {
                shares.puzzles.spend(payer(teacher, now), 1).unwrap();
                shares.puzzle_bytes.spend(payer(teacher, now), 5000).unwrap();
            }
        }
    }

    #[test]
    fn however_many_names_an_address_has_it_stores_a_fiftieth_at_once() {
        let (shares, now) = (Shares::of(limits::DEFAULT_RECORDS_BYTES), Instant::now());
        let flood = |name| {
            let results = std::iter::repeat_with(|| {
                shares.result_bytes.spend(payer(name, now), RESULT_BYTES)
            });
            results.take_while(Result::is_ok).count()
        };
        assert_eq!((flood(0), flood(1)), (5000, 5000));
        let stored = RESULT_BYTES * (10_000 + (2..1000).map(flood).sum::<usize>());
        assert!((21_000_000..22_000_000).contains(&stored), "{stored}");
        assert_eq!(
            shares.result_bytes.check(payer(1000, now)),
            Err(Error::AddressShareUsed("result-bytes"))
        );
    }
}
