//! What players have reported to the operator. It is only in memory.

use crate::app::presence::Connection;
use crate::base::address::Address;
use crate::base::limits;
use crate::base::queue::trim_fairly;
use crate::base::recurring::PeerTrouble;
use crate::control::Report;
use parking_lot::Mutex;
use std::collections::VecDeque;

pub struct Reports {
    /// With their senders' addresses, oldest first.
    kept: Mutex<VecDeque<(Address, Report)>>,
    log: PeerTrouble,
}

impl Reports {
    pub fn new() -> Self {
        Self { kept: Mutex::default(), log: PeerTrouble::new("report") }
    }

    pub fn add(&self, sender: &Connection, report: Report) {
        self.log.log(sender.peer, format_args!("id={}", sender.id));
        let (mut kept, address) = (self.kept.lock(), sender.address());
        kept.push_back((address, report));
        let is_senders = |(from, _): &(Address, Report)| *from == address;
        trim_fairly(&mut kept, is_senders, limits::REPORTS_PER_ADDRESS, limits::REPORTS);
    }

    pub fn count(&self) -> usize {
        self.kept.lock().len()
    }

    pub fn all(&self) -> Vec<Report> {
        self.kept.lock().iter().map(|(_, report)| report.clone()).collect()
    }
}
