//! Carries out the operator's requests, and words what came of them.
//!
//! It may use everything else in `server`.

pub mod banning;
pub mod control_socket;
mod drain;
pub mod files;
pub mod metrics_port;
pub mod signals;
pub mod tasks;
mod whom;
mod wording;

use super::accept::door::Door;
use crate::app::App;
use crate::app::presence::CloseReason;
use crate::base::clock::Now;
use crate::base::{limits, text, token};
use crate::control::{Name, Reply, Request, Status};
use crate::records::Records;
use crate::say::sentence::Sentence;
use anyhow::{Context, ensure};
use async_std::channel::Sender;
use files::Files;
use std::sync::Arc;
use std::time::{Duration, Instant};
use wording::{count, span};

const UNREADABLE: &str = "cannot read the records";

pub struct Admin {
    pub app: Arc<App>,
    pub door: Arc<Door>,
    pub files: Files,
    pub started: Instant,
    pub stop: Sender<()>,
}

impl Admin {
    pub fn answer(&self, request: Request) -> Reply {
        let outcome = self.carry_out(request, Now::read_clock());
        outcome.unwrap_or_else(|error| Reply::Failed(format!("{error:#}")))
    }

    fn carry_out(&self, request: Request, now: Now) -> anyhow::Result<Reply> {
        let text = match request {
            Request::Status => return Ok(Reply::Status(self.status())),
            Request::Who => return Ok(Reply::Who(self.app.players(now))),
            Request::Rooms => return Ok(Reply::Rooms(self.app.rooms())),
            Request::Names => return Ok(Reply::Names(self.names()?)),
            Request::Reports => return Ok(Reply::Reports(self.app.reports.all())),
            Request::Puzzles => {
                return self
                    .app
                    .listed_puzzles(self.records()?)
                    .ok()
                    .map(Reply::Puzzles)
                    .context(UNREADABLE);
            }
            Request::RemovePuzzle(code) => self.remove_puzzle(&code)?,
            Request::Bans => return Ok(Reply::Bans(banning::list(&self.app, now))),
            Request::Ban { whom, seconds } => {
                return banning::ban(&self.app, &whom, seconds, now).map(Reply::Banned);
            }
            Request::Unban(whom) => banning::unban(&self.app, &whom, now)?,
            Request::Kick(name) => self.kick(&name)?,
            Request::Close(code) => self.close(&code, now)?,
            Request::Say(text) => self.say(&text)?,
            Request::Drain { seconds } => self.drain(Duration::from_secs(seconds), now)?,
            Request::Reload => {
                self.files.reload(&self.app)?;
                format!("Reloaded, with {}.", count(self.status().words, "word"))
            }
            Request::NameRemoved(name) => {
                self.app.withdraw_name(&name, now);
                String::new()
            }
        };
        Ok(Reply::Done { text })
    }

    pub fn status(&self) -> Status {
        let app = &self.app;
        let (records_bytes, max_records_bytes) =
            app.services.records.as_ref().map(|it| it.bytes()).unzip();
        Status {
            records_bytes,
            max_records_bytes,
            version: env!("CARGO_PKG_VERSION").to_owned(),
            uptime_seconds: self.started.elapsed().as_secs(),
            draining: app.services.is_draining(),
            players: app.services.directory.count(),
            max_players: app.services.directory.capacity().players,
            rooms: app.lobby.rooms(),
            words: app.services.solver().dictionary.size(),
            bans: app.services.directory.bans.all(Now::read_clock().unix_seconds).len(),
            reports: app.reports.count(),
            rounds: app.services.rounds(),
            visits: app.services.directory.arrivals(),
            limits: app.services.limits_met.totals(),
            refusals: self.door.refusals.total(),
            wrong_keys: app.services.wrong_keys.total(),
        }
    }

    fn records(&self) -> anyhow::Result<&Records> {
        self.app.services.records.as_ref().context("this server keeps no records")
    }

    fn remove_puzzle(&self, typed: &str) -> anyhow::Result<String> {
        let (code, _) = token::split_code(typed);
        let was_there =
            self.records()?.erase_puzzle(&code).ok().context("cannot write the records")?;
        ensure!(was_there, "there is no puzzle {typed}");
        log::info!("event=remove-puzzle");
        Ok(format!("Removed {code}, with its answers."))
    }

    fn names(&self) -> anyhow::Result<Vec<Name>> {
        let names = self.records()?.names().context(UNREADABLE)?;
        Ok(names.into_iter().map(|(name, results)| Name { name, results }).collect())
    }

    fn kick(&self, name: &str) -> anyhow::Result<String> {
        let connection = whom::find(&self.app, name)?
            .with_context(|| format!("nobody called {name} is connected"))?;
        connection.expel(CloseReason::Kicked);
        Ok(format!("Disconnected {name}, who came from {}.", connection.peer.ip()))
    }

    fn close(&self, typed: &str, now: Now) -> anyhow::Result<String> {
        let (code, _) = token::split_code(typed);
        let people =
            self.app.close_room(&code, now).with_context(|| format!("there is no room {typed}"))?;
        log::info!("event=close-room players={people}");
        Ok(format!("Closed {code}, which had {}.", count(people, "player")))
    }

    fn drain(&self, within: Duration, now: Now) -> anyhow::Result<String> {
        drain::begin(self.app.clone(), within, self.stop.clone())?;
        let rounds = count(self.app.running_rounds(now), "running round");
        let (rooms, within) = (count(self.status().rooms, "open room"), span(within));
        Ok(format!("Draining, with {rounds} and {rooms}. The server stops within {within}."))
    }

    fn say(&self, typed: &str) -> anyhow::Result<String> {
        let message = text::single_spaced(typed).replace(text::is_hidden, "");
        let most = limits::ANNOUNCEMENT_LETTERS;
        ensure!((1..=most).contains(&message.chars().count()), "say 1 to {most} characters");
        let people = self.app.announce(&Sentence::Text(message));
        Ok(format!("Told {}.", count(people, "player")))
    }
}
