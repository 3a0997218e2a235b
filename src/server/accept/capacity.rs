//! How many players the system can carry.

use crate::base::limits;
use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
use std::path::Path;

/// A stack and a signal stack, each with a guard page.
const MAPPINGS_PER_THREAD: u64 = 4;
const RESERVED_MAPPINGS: u64 = 1024;
const LINUX_DEFAULT_MAPPINGS: u64 = 65_530;

/// Raises the descriptor limit, and lowers `wanted` to what fits.
pub fn players_that_fit(wanted: usize, takes_requests: bool) -> usize {
    let requests = if takes_requests { limits::REQUESTS as u64 } else { 0 };
    let reserved = limits::RESERVED_DESCRIPTORS as u64 + requests;
    let Rlimit { current, maximum } = getrlimit(Resource::Nofile);
    let needed = (wanted as u64).saturating_add(reserved).min(maximum.unwrap_or(u64::MAX));
    if current.is_some_and(|current| current < needed) {
        // A refusal shows in the limit that is read back below.
        let _ = setrlimit(Resource::Nofile, Rlimit { current: Some(needed), maximum });
    }
    let (name, mappings) = mapping_limit(Path::new("/proc/sys/vm/max_map_count"));
    let threads = mappings.saturating_sub(RESERVED_MAPPINGS) / MAPPINGS_PER_THREAD;
    let less_reserve = |limit: u64| limit.saturating_sub(reserved.min(limit / 2));
    let bounds = [
        ("open files", getrlimit(Resource::Nofile).current.map(less_reserve)),
        ("processes", getrlimit(Resource::Nproc).current.map(less_reserve)),
        (name, Some(threads - requests.min(threads / 2))),
    ];
    match bounds.into_iter().filter_map(|(name, most)| Some((most?, name))).min() {
        Some((most, name)) if most < wanted as u64 => {
            log::warn!("lowering max-players from {wanted} to {most}, to fit the limit on {name}");
            most as usize
        }
        _ => wanted,
    }
}

/// A thread that starts with no mapping left aborts the process, so an unknown limit is not none.
fn mapping_limit(file: &Path) -> (&'static str, u64) {
    match std::fs::read_to_string(file).ok().and_then(|text| text.trim().parse().ok()) {
        Some(limit) => ("memory mappings", limit),
        None => ("memory mappings (hidden, so taken as Linux's default)", LINUX_DEFAULT_MAPPINGS),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_hidden_limit_on_mappings_is_the_default() {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("max_map_count");
        assert_eq!(mapping_limit(&file).1, 65_530);
        std::fs::write(&file, "1048576\n").unwrap();
        assert_eq!(mapping_limit(&file).1, 1_048_576);
    }
}
