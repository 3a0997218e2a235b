//! Paces an address's tries at codes and tickets.

use crate::base::address::Address;
use crate::base::limits;
use crate::base::rate::{self, AddressAllowances};
use crate::base::token::Token;
use crate::say::sentence::{Done, Refusal};
use parking_lot::Mutex;
use std::collections::{HashMap, VecDeque};
use std::hash::{BuildHasher, RandomState};
use std::time::{Duration, Instant};

pub struct WrongCodes {
    allowances: AddressAllowances,
    /// Hashes of each address's latest, and when each was first answered. Trying one again tells a
    /// guesser nothing, and is what a whole class does with a code that is wrong on the board.
    known: Mutex<HashMap<Address, VecDeque<(u64, Instant)>>>,
    hasher: RandomState,
}

impl WrongCodes {
    pub fn new() -> Self {
        let (known, hasher) = Default::default();
        Self { allowances: AddressAllowances::new(limits::WRONG_CODES), known, hasher }
    }

    /// A new try waits its turn before it is answered, and a right one then gets the turn back.
    /// If only wrong ones waited, a guesser would simply not wait for the answer.
    pub fn judge(
        &self,
        from: Address,
        tried: (&str, Option<&Token>),
        is_right: bool,
        now: Instant,
        pause: impl FnOnce(Duration),
    ) -> Done {
        let hash = self.hasher.hash_one(tried);
        let is_recent = |(_, then): &(u64, Instant)| now < *then + limits::WRONG_CODE_KNOWN;
        let mut known = self.known.lock();
        rate::make_room(&mut known, |tries| tries.iter().any(is_recent));
        let tries = known.entry(from).or_default();
        tries.retain(is_recent);
        let answered = tries.iter().find(|(other, _)| *other == hash).map(|(_, then)| *then);
        let wait = match answered {
            // A second connection gets the answer no sooner than the first.
            Some(then) => then.saturating_duration_since(now),
            None => self.allowances.take(from, now, limits::LONGEST_PAUSE).ok_or_else(|| {
                refusal!("Too many wrong codes have come from your address. Please wait a little.")
                    .by_limit("wrong-codes")
            })?,
        };
        if answered.is_none() && !is_right {
            tries.truncate(limits::WRONG_CODES_KNOWN - 1);
            tries.push_front((hash, now + wait));
        }
        drop(known);
        pause(wait);
        if answered.is_none() && is_right {
            self.allowances.refund(from);
        }
        Ok(())
    }
}

pub fn wrong_code() -> Refusal {
    refusal!("There's no room with that code. Please check it with the host.")
}
