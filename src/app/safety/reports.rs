//! What players have reported to the operator. It is only in memory.

use crate::base::address::Address;
use crate::base::recurring::PeerTrouble;
use crate::control::Report;
use parking_lot::Mutex;
use std::collections::VecDeque;

pub struct Reports {
    /// With their senders' addresses, oldest first.
    pub kept: Mutex<VecDeque<(Address, Report)>>,
    pub log: PeerTrouble,
}

impl Reports {
    pub fn new() -> Self {
        Self { kept: Mutex::default(), log: PeerTrouble::new("report") }
    }

    pub fn count(&self) -> usize {
        self.kept.lock().len()
    }

    pub fn all(&self) -> Vec<Report> {
        self.kept.lock().iter().map(|(_, report)| report.clone()).collect()
    }
}
