//! Paces a room's output as a whole, so that those who flood it wait and those who read keep up.

use crate::base::address::Address;
use crate::base::limits::{self, LONGEST_PAUSE, ROOM_BURST};
use crate::base::rate::{self, Allowance};
use std::collections::HashMap;
use std::time::{Duration, Instant};

/// What one change in a room sent to its members.
#[derive(Debug, Default, Clone, Copy)]
pub struct Output {
    readers: u32,
    most_bytes: u32,
}

impl Output {
    pub fn add_reader(&mut self, bytes: usize) {
        self.readers += u32::from(bytes > 0);
        self.most_bytes = self.most_bytes.max(bytes.try_into().unwrap_or(u32::MAX));
    }

    fn cost(self) -> Duration {
        limits::COST_OF_A_CHANGE
            + limits::COST_OF_A_READER * self.readers
            + limits::COST_OF_A_BYTE * self.most_bytes
    }
}

/// What a connection has used of rooms.
#[derive(Default)]
pub struct Usage {
    pub chat: Allowance,
    share: Allowance,
    next_line: Option<Instant>,
}

impl Usage {
    /// The next line waits only while the room is over its pace and this player over an equal share.
    pub fn pay_for(&mut self, output: Output, room: &mut Allowance, people: u32, now: Instant) {
        let room_is_free = room.charge(output.cost(), ROOM_BURST, now, LONGEST_PAUSE);
        let share_is_free =
            self.share.charge(output.cost() * people, ROOM_BURST, now, LONGEST_PAUSE);
        self.next_line = Some(room_is_free.min(share_is_free));
    }

    pub fn wait_for_next_line(&self, now: Instant) -> Duration {
        self.next_line.map_or(Duration::ZERO, |due| due.saturating_duration_since(now))
    }

    fn is_rested(&self, now: Instant) -> bool {
        self.chat.is_rested(now) && self.share.is_rested(now)
    }
}

/// Whoever enters a room next from an address takes over what the last to leave had used there, so
/// reconnecting gains nothing.
#[derive(Default)]
pub struct PastUsage(HashMap<Address, Vec<Usage>>);

impl PastUsage {
    pub fn leave(&mut self, address: Address, usage: Usage, now: Instant) {
        if !usage.is_rested(now) {
            rate::make_room(&mut self.0, |usages| usages.iter().any(|it| !it.is_rested(now)));
            self.0.entry(address).or_default().push(usage);
        }
    }

    pub fn take(&mut self, address: Address) -> Option<Usage> {
        self.0.get_mut(&address)?.pop()
    }
}
