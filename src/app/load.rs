//! What visits and rooms hold in memory, and which of them end when that is too much.
//!
//! The figures are estimates from above, and no smaller than twice what is stored.

use crate::base::address::Address;
use crate::base::limits;
use std::collections::{BinaryHeap, HashMap};
use std::sync::OnceLock;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::thread::{self, Thread};

/// One visit or room.
#[derive(Debug, Clone, Copy)]
pub struct Load {
    pub address: Address,
    pub bytes: usize,
    pub is_attended: bool,
    /// A seat, or a class.
    pub is_wanted: bool,
}

impl Load {
    /// Bytes for its worth. Ending many small visits to spare one huge one would help nobody.
    fn burden(self) -> usize {
        let worth = |has: bool| if has { 8 } else { 1 };
        self.bytes / (worth(self.is_attended) * worth(self.is_wanted))
    }
}

/// What must end. It comes from whichever address holds the most, greatest burden first.
pub fn surplus<T>(all: Vec<(Load, T)>) -> Vec<(Load, T)> {
    let bytes = |loads: &[(Load, T)]| loads.iter().map(|(it, _)| it.bytes).sum::<usize>();
    let mut total = bytes(&all);
    let mut by_address: HashMap<Address, Vec<(Load, T)>> = HashMap::new();
    for it in all {
        by_address.entry(it.0.address).or_default().push(it);
    }
    let mut groups = Vec::from_iter(by_address.into_values());
    groups.iter_mut().for_each(|own| own.sort_by_key(|(it, _)| it.burden()));
    let mut heaviest: BinaryHeap<(usize, usize)> =
        groups.iter().map(|own| bytes(own)).zip(0..).collect();
    let mut surplus = Vec::new();
    while let Some((held, group)) = heaviest.pop()
        && (held > limits::HELD_BY_AN_ADDRESS || total > limits::HELD_IN_ALL)
        && let Some((load, what)) = groups[group].pop()
    {
        total -= load.bytes;
        heaviest.push((held - load.bytes, group));
        surplus.push((load, what));
    }
    surplus
}

/// Bytes added since everything was last weighed, so that no guess has to look at a total.
#[derive(Default)]
pub struct Growth {
    bytes: AtomicUsize,
    watcher: OnceLock<Thread>,
}

impl Growth {
    pub fn note(&self, from: usize, to: usize) {
        if let Some(more @ 1..) = to.checked_sub(from)
            && self.bytes.fetch_add(more, Relaxed) + more >= limits::WEIGHED_AFTER
        {
            self.watcher.get().inspect(|it| it.unpark());
        }
    }

    /// Blocks until it is time to weigh. Only one thread may call it.
    pub fn wait(&self) {
        self.watcher.get_or_init(thread::current);
        while self.bytes.load(Relaxed) < limits::WEIGHED_AFTER {
            thread::park();
        }
        self.bytes.store(0, Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::net::IpAddr;

    const MB: usize = 1 << 20;

    fn load(host: u8, bytes: usize, is_attended: bool, is_wanted: bool) -> Load {
        Load { address: IpAddr::from([192, 0, 2, host]).into(), bytes, is_attended, is_wanted }
    }

    fn ended(all: Vec<(Load, &str)>) -> Vec<&str> {
        surplus(all).into_iter().map(|(_, what)| what).collect()
    }

    #[test]
    fn an_address_loses_what_is_least_valuable_of_its_own_and_no_more() {
        let mut all = vec![(load(1, MB, true, false), "connected"); 190];
        all.push((load(1, MB, false, true), "seat"));
        all.push((load(1, MB / 50, false, false), "small"));
        all.push((load(1, MB / 4, false, true), "class"));
        all.push((load(2, 100 * MB, false, false), "another's"));
        assert_eq!(ended(all.clone()), [""; 0]);
        all.extend([(load(1, MB, false, false), "waiting"); 3]);
        assert_eq!(ended(all), ["waiting"; 3]);
    }

    #[test]
    fn a_full_server_takes_from_those_who_hold_the_most() {
        let mut all = vec![(load(0, MB, false, false), "school"); 20];
        for host in 1..=5 {
            all.extend([(load(host, MB, true, true), "hoard"); 150]);
        }
        assert_eq!(ended(all), ["hoard"; 2]);
    }
}
