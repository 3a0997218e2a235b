//! What players report to the operator, which is kept for a month.

use super::rooms::{LiveRoom, Lobby, Seating, nobody_called, nobody_named};
use crate::base::token::unguessable_rng;
use crate::base::{Address, PeerTrouble, limits, name, text, trim_fairly};
use crate::say::Done;
use crate::store::{Batch, Table};
use crate::visit::{Services, Visit, chatting_too_fast};
use parking_lot::Mutex;
use serde::{Deserialize, Serialize};
use std::collections::VecDeque;
use std::net::IpAddr;
use std::sync::Arc;

/// In the reporter's room, or else the only one of that name online, or else on the leaderboards.
fn find(
    visit: &Visit,
    lobby: &Lobby,
    seating: Option<&Seating>,
    name: &str,
) -> Option<(Person, Vec<String>)> {
    let (services, own_room) = (&visit.services, visit.visitor.room());
    let mut holders = services.registry.connected_holders(name);
    if holders.len() > 1 {
        holders.retain(|(_, it)| own_room.is_some() && it.room() == own_room);
    }
    let holder = holders.pop();
    let their_room = holder.as_ref().and_then(|(_, it)| lobby.room_of(it));
    let mut rooms = seating.map(|it| it.shared.clone()).into_iter().chain(their_room);
    rooms.find_map(|shared| shared.look(|live| find_speaker(live, name))).or_else(|| {
        let person = match holder {
            Some((from, it)) => Person { name: it.name(), address: Some(from.peer.ip()) },
            None if services.records().ok()?.is_claimed(name).ok()? => {
                Person { name: name::tidy(name), address: None }
            }
            None => return None,
        };
        Some((person, Vec::new()))
    })
}

/// A name that they spoke under will do, since they may have changed it or left.
fn find_speaker(live: &LiveRoom, name: &str) -> Option<(Person, Vec<String>)> {
    let chat = live.recent_chat.lines();
    let seated = live.room.view(None).find(name);
    let last =
        chat.iter().rfind(|line| Some(line.by) == seated || name::is_same(&line.name, name))?;
    let lines = chat.iter().filter(|line| line.by == last.by).map(|line| line.text.clone());
    let name = if seated == Some(last.by) { live.room.name(last.by) } else { &last.name };
    Some((Person { name: name.to_owned(), address: Some(last.address) }, lines.collect()))
}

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

    fn keep(&self, report: Report) {
        let (mut kept, key) = (self.kept.lock(), unguessable_rng().u64(..).to_string());
        kept.push_back((key.clone(), report.clone()));
        let sender = |it: &Report| it.by.address.map(Address::from);
        let is_senders = |(_, it): &(String, Report)| sender(it) == sender(&report);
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

    /// `typed` is a name, and may go on to say why.
    pub fn of_player(
        &self,
        visit: &Visit,
        lobby: &Lobby,
        seating: Option<&Seating>,
        typed: &str,
    ) -> Done {
        visit.services.require_rooms()?;
        let typed = typed.replace(text::is_hidden, "");
        let words: Vec<&str> = typed.split_whitespace().collect();
        let first = words.first().ok_or_else(nobody_named)?;
        if !visit.may_chat() {
            return Err(chatting_too_fast());
        }
        // The longest name first, or "Anne Marie is mean" would be about Anne.
        let found = (1..=words.len().min(limits::NAME_LETTERS / 2)).rev().find_map(|length| {
            let name = words[..length].join(" ");
            let name = text::unquote(name.trim_end_matches([',', ':']));
            Some((find(visit, lobby, seating, name)?, &words[length..]))
        });
        let ((about, lines), note) = found.ok_or_else(|| nobody_called(first))?;
        if name::is_same(&about.name, &visit.name()) {
            return Err(refusal!("You are {name}!", name = visit.name()));
        }
        self.send(visit, about, &note.join(" "), lines, None);
        Ok(())
    }

    /// The operator can look its words up by its code.
    pub fn of_puzzle(&self, visit: &Visit, code: &str, why: &str) -> Done {
        if !visit.may_chat() {
            return Err(chatting_too_fast());
        }
        let about = Person { name: format!("puzzle {code}"), address: None };
        self.send(
            visit,
            about,
            &why.replace(text::is_hidden, ""),
            Vec::new(),
            Some(code.to_owned()),
        );
        Ok(())
    }

    fn send(
        &self,
        visit: &Visit,
        about: Person,
        note: &str,
        lines: Vec<String>,
        puzzle: Option<String>,
    ) {
        say!(
            visit,
            "Thank you. Your report about {name} is waiting for the operator of this server, who may not see it at once.",
            name = about.name
        );
        let (connection, time) = (&visit.connection, visit.now.unix_seconds);
        let by = Person { name: visit.name(), address: Some(connection.peer.ip()) };
        let (room, note) =
            (visit.visitor.room(), note.chars().take(limits::CHAT_LETTERS).collect());
        self.log.log(connection.peer, format_args!("id={}", connection.id));
        self.keep(Report { time, by, about, room, puzzle, note, lines });
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Report {
    /// In Unix seconds.
    pub time: u64,
    pub by: Person,
    pub about: Person,
    pub room: Option<String>,
    /// Its code, if that is what the report is about.
    pub puzzle: Option<String>,
    pub note: String,
    /// What they last said.
    pub lines: Vec<String>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Person {
    pub name: String,
    /// A claimed name that is not online has none.
    pub address: Option<IpAddr>,
}
