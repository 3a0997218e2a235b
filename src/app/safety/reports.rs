//! What players have reported to the operator, which is kept for a month.

use crate::app::services::Services;
use crate::base::address::{Address, ConnectionId};
use crate::base::limits;
use crate::base::queue::trim_fairly;
use crate::base::recurring::PeerTrouble;
use crate::base::token::unguessable_rng;
use crate::control::Report;
use crate::records::{Batch, Table};
use parking_lot::Mutex;
use std::collections::VecDeque;
use std::net::SocketAddr;
use std::sync::Arc;

pub struct Reports {
    /// With their keys in the records, oldest first.
    kept: Mutex<VecDeque<(String, Report)>>,
    log: PeerTrouble,
    services: Arc<Services>,
}

impl Reports {
    pub fn new(services: Arc<Services>) -> Self {
        Self { kept: Mutex::default(), log: PeerTrouble::new("report"), services }
    }

    pub fn restore(&self) {
        let Some(records) = self.services.keeper() else { return };
        records.restore(Table::Reports, |key, report| {
            self.kept.lock().push_back((key.to_owned(), report));
            Some(())
        });
        self.kept.lock().make_contiguous().sort_by_key(|(_, report)| report.time);
    }

    pub fn add(&self, (peer, id): (SocketAddr, ConnectionId), report: Report) {
        self.log.log(peer, format_args!("id={id}"));
        let (mut kept, key) = (self.kept.lock(), unguessable_rng().u64(..).to_string());
        kept.push_back((key.clone(), report.clone()));
        let is_senders =
            |(_, it): &(String, Report)| it.by.address.map(Address::from) == Some(peer.ip().into());
        let pushed_out =
            trim_fairly(&mut kept, is_senders, limits::REPORTS_PER_ADDRESS, limits::REPORTS);
        self.save(|batch| {
            batch.put(Table::Reports, key, report);
            pushed_out.inspect(|(key, _)| batch.delete(Table::Reports, key));
        });
    }

    pub fn forget_old(&self, unix_seconds: u64) {
        let oldest = unix_seconds.saturating_sub(limits::REPORT_KEPT.as_secs());
        while let Some((key, _)) = self.kept.lock().pop_front_if(|(_, it)| it.time <= oldest) {
            self.save(|batch| batch.delete(Table::Reports, key));
        }
    }

    fn save(&self, fill: impl FnOnce(&mut Batch)) {
        if let Some(records) = self.services.keeper() {
            records.save(fill);
        }
    }

    pub fn count(&self) -> usize {
        self.kept.lock().len()
    }

    pub fn all(&self) -> Vec<Report> {
        self.kept.lock().iter().map(|(_, report)| report.clone()).collect()
    }
}
