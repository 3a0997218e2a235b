//! The chat that a report to the operator can quote.

use crate::base::limits;
use crate::base::queue::trim_fairly;
use crate::room::MemberId;
use std::collections::VecDeque;
use std::net::IpAddr;

/// The last few lines of each who has spoken in a room, also if they have left since.
#[derive(Default)]
pub struct RecentChat(VecDeque<Line>);

pub struct Line {
    pub by: MemberId,
    pub name: String,
    pub address: IpAddr,
    pub text: String,
}

impl RecentChat {
    pub fn lines(&self) -> &VecDeque<Line> {
        &self.0
    }

    pub fn add(&mut self, by: MemberId, name: String, address: IpAddr, text: String) {
        self.0.push_back(Line { by, name, address, text });
        trim_fairly(&mut self.0, |line| line.by == by, limits::LINES_REPORTED, limits::LINES_KEPT);
    }
}
