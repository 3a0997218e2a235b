//! How many players the system can carry.

use crate::base::limits;
use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

/// A stack and a signal stack, each with a guard page.
const MAPPINGS_PER_THREAD: u64 = 4;
const RESERVED_MAPPINGS: u64 = 1024;

/// Raises the descriptor limit, and lowers `wanted` to what fits.
pub fn players_that_fit(wanted: usize) -> usize {
    let reserved = limits::RESERVED_DESCRIPTORS as u64;
    let Rlimit { current, maximum } = getrlimit(Resource::Nofile);
    let needed = (wanted as u64).saturating_add(reserved).min(maximum.unwrap_or(u64::MAX));
    if current.is_some_and(|current| current < needed) {
        // A refusal shows in the limit that is read back below.
        let _ = setrlimit(Resource::Nofile, Rlimit { current: Some(needed), maximum });
    }
    let mappings = std::fs::read_to_string("/proc/sys/vm/max_map_count").ok();
    let mappings = mappings.and_then(|text| text.trim().parse::<u64>().ok());
    let less_reserve = |limit: u64| limit.saturating_sub(reserved.min(limit / 2));
    let bounds = [
        ("open files", getrlimit(Resource::Nofile).current.map(less_reserve)),
        ("processes", getrlimit(Resource::Nproc).current.map(less_reserve)),
        (
            "memory mappings",
            mappings.map(|n| n.saturating_sub(RESERVED_MAPPINGS) / MAPPINGS_PER_THREAD),
        ),
    ];
    match bounds.into_iter().filter_map(|(name, most)| Some((most?, name))).min() {
        Some((most, name)) if most < wanted as u64 => {
            log::warn!("lowering max-players from {wanted} to {most}, to fit the limit on {name}");
            most as usize
        }
        _ => wanted,
    }
}
