//! The bans that hold, in memory, so that the door never waits for the disk.

use crate::base::name;
use crate::records::Ban;
use ipnet::IpNet;
use parking_lot::RwLock;
use std::collections::BTreeMap;
use std::net::IpAddr;

#[derive(Default)]
pub struct Bans(RwLock<BTreeMap<IpNet, Ban>>);

impl Bans {
    /// It replaces any ban of the same range.
    pub fn add(&self, ban: Ban) {
        self.0.write().insert(ban.range, ban);
    }

    pub fn remove(&self, range: IpNet) {
        self.0.write().remove(&range);
    }

    /// The bans stay.
    pub fn forget_name(&self, erased: &str) {
        for ban in self.0.write().values_mut() {
            ban.name.take_if(|it| name::is_same(it, erased));
        }
    }

    pub fn all(&self, now: u64) -> Vec<Ban> {
        let mut bans = self.0.write();
        bans.retain(|_, ban| ban.holds(now));
        bans.values().cloned().collect()
    }

    pub fn cover(&self, ip: IpAddr, now: u64) -> bool {
        let bans = self.0.read();
        let mut ranges = std::iter::successors(Some(IpNet::from(ip)), IpNet::supernet);
        !bans.is_empty() && ranges.any(|range| bans.get(&range).is_some_and(|ban| ban.holds(now)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_ban_covers_its_range_until_it_runs_out() {
        let bans = Bans::default();
        for (range, until) in [("192.0.2.0/25", Some(10)), ("2001:db8::/64", None)] {
            bans.add(Ban { range: range.parse().unwrap(), name: None, since: 0, until });
        }
        let cover = |ip: &str, now| bans.cover(ip.parse().unwrap(), now);
        assert!(cover("192.0.2.127", 9) && cover("2001:db8::ffff", 99));
        assert!(!cover("192.0.2.128", 9) && !cover("192.0.2.1", 10) && !cover("2001:db8:0:1::", 0));
        assert_eq!(bans.all(10).len(), 1);
    }
}
