//! Bounds the connections that have a thread but are no player yet.

use crate::base::address::Address;
use crate::base::rate::count_down;
use parking_lot::Mutex;
use std::collections::HashMap;
use std::sync::Arc;

pub struct RequestLimit {
    most: usize,
    per_address: usize,
    counts: Mutex<Counts>,
}

#[derive(Default)]
struct Counts {
    all: usize,
    by_address: HashMap<Address, usize>,
}

/// Dropping it frees the place.
pub struct Place {
    limit: Arc<RequestLimit>,
    address: Option<Address>,
}

impl RequestLimit {
    pub fn new(most: usize, per_address: usize) -> Arc<Self> {
        Arc::new(Self { most, per_address, counts: Mutex::default() })
    }

    pub fn enter(self: &Arc<Self>) -> Option<Place> {
        let mut counts = self.counts.lock();
        if counts.all == self.most {
            return None;
        }
        counts.all += 1;
        Some(Place { limit: self.clone(), address: None })
    }
}

impl Place {
    /// Counts it against an address, once that is known. Answers false if it has too many.
    #[must_use]
    pub fn give_to(&mut self, address: Address) -> bool {
        if self.address.is_none() {
            let mut counts = self.limit.counts.lock();
            let count = counts.by_address.entry(address).or_default();
            if *count == self.limit.per_address {
                return false;
            }
            *count += 1;
            self.address = Some(address);
        }
        true
    }
}

impl Drop for Place {
    fn drop(&mut self) {
        let mut counts = self.limit.counts.lock();
        counts.all -= 1;
        if let Some(address) = &self.address {
            count_down(&mut counts.by_address, address);
        }
    }
}
