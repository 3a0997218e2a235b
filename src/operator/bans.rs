//! The operator's bans: whom they mean, whom they end, and keeping them across restarts.

use super::protocol::Banned;
use super::{count, span};
use crate::base::address::parse_range;
use crate::base::recurring::logged;
use crate::base::{Address, Now, limits, name};
use crate::session::App;
use crate::store::{Records, Result, rows};
use crate::visit::{Ban, CloseReason, Connection};
use anyhow::{anyhow, bail, ensure};
use ipnet::IpNet;
use std::net::SocketAddr;
use std::sync::Arc;

pub fn restore(app: &App) -> anyhow::Result<()> {
    if let Some(records) = &app.services.records {
        for ban in records.bans().map_err(|_| anyhow!("cannot read the bans in the records"))? {
            app.services.registry.bans.add(ban);
        }
    }
    Ok(())
}

/// One IPv6 address means its /64, as everywhere else. It may have a port, as in the log.
fn range_of(typed: &str) -> Option<IpNet> {
    if let Ok(peer) = typed.parse::<SocketAddr>() {
        return Some(Address::from(peer.ip()).range());
    }
    let range = parse_range(typed)?;
    Some(if typed.contains('/') { range } else { Address::from(range.addr()).range() })
}

/// A guest's name is free once they have left it, so its holder may not be the one who was reported.
fn holder_of(app: &App, name: &str) -> anyhow::Result<Arc<Connection>> {
    ensure!(!name.contains(['.', ':', '/']), "{name} is no address or range");
    let mut reports = app.reports.all().into_iter();
    let reported = reports.rfind(|it| name::is_same(&it.about.name, name));
    match (super::connection_of(app, name)?, reported.and_then(|it| it.about.address)) {
        (Some(holder), Some(reported)) if holder.address() != reported.into() => bail!(
            "{name} is now on from {}, but was reported from {reported}; ban one by its address",
            holder.peer.ip()
        ),
        (Some(holder), _) => Ok(holder),
        (None, Some(reported)) => {
            bail!("nobody called {name} is connected; to ban whoever was reported, ban {reported}")
        }
        (None, None) => bail!("nobody called {name} is connected"),
    }
}

pub fn ban(app: &App, whom: &str, seconds: Option<u64>, now: Now) -> anyhow::Result<Banned> {
    ensure!(seconds != Some(0), "a ban lasts for a second at least");
    let (range, named): (IpNet, Option<Arc<Connection>>) = match range_of(whom) {
        Some(range) => (range, None),
        None => holder_of(app, whom).map(|it| (it.address().range(), Some(it)))?,
    };
    let registry = &app.services.registry;
    let older = registry.bans.all(now.unix_seconds).into_iter().find(|it| it.range == range);
    let name = named.as_ref().and_then(|it| Some(app.visitors_by_connection().get(&it.id)?.name()));
    let name = name.or_else(|| older.as_ref()?.name.clone());
    let until = seconds.map(|seconds| now.unix_seconds.saturating_add(seconds));
    let ban = Ban { range, name, since: now.unix_seconds, until };
    registry.bans.add(ban.clone());
    let mut others = 0;
    for connection in registry.connections().iter().filter(|it| range.contains(&it.peer.ip())) {
        if named.as_ref().is_some_and(|named| named.id == connection.id) {
            connection.expel(CloseReason::Banned);
        } else {
            // They keep their seats, so that an unban gives a class its lesson back.
            connection.close(CloseReason::Banned);
            others += 1;
        }
    }
    log::info!("event=ban range={}", logged(range));
    let stored = app.services.records.as_ref().is_some_and(|it| it.save_ban(ban).is_ok());

    let mut lines = vec![match (named, others) {
        (None, _) => format!("Banned {range}, and ended {}.", count(others, "connection")),
        (Some(_), 0) => {
            format!("Banned {range}, the address of {whom}. Nobody else was on from it.")
        }
        (Some(_), _) => format!(
            "Banned {range}, the address of {whom}. That also disconnected {}: it may be a school's.",
            count(others, "other player")
        ),
    }];
    if others > 0 {
        let kept = span(limits::SEAT_KEPT);
        lines.push(format!("Seats are kept for {kept}. To undo it: cowsbulls admin unban {range}"));
    }
    if older.zip(until).is_some_and(|(older, until)| older.holds(until)) {
        lines.push("It replaces a longer ban.".to_owned());
    }
    if !stored {
        lines.push("It could not be stored in the records, and so ends with a restart.".to_owned());
    }
    Ok(Banned { range, others, stored, text: lines.join("\n") })
}

pub fn unban(app: &App, whom: &str, now: Now) -> anyhow::Result<String> {
    let wanted = range_of(whom);
    let (mut lifted, mut wider): (Vec<String>, String) = Default::default();
    for Ban { range, name, .. } in app.services.registry.bans.all(now.unix_seconds) {
        if wanted == Some(range) || name.is_some_and(|name| name::is_same(&name, whom)) {
            lifted.push(lift(app, range));
        } else if wanted.is_some_and(|wanted| range.contains(&wanted)) {
            wider += &format!(" It is within the ban of {range}.");
        }
    }
    ensure!(!lifted.is_empty(), "{whom} has no ban of its own.{wider}");
    Ok(lifted.join("\n") + &wider)
}

fn lift(app: &App, range: IpNet) -> String {
    app.services.registry.bans.remove(range);
    log::info!("event=unban range={}", logged(range));
    match app.services.records.as_ref().map(|it| it.delete_ban(range)) {
        Some(Err(_)) => format!("Unbanned {range}, but only until a restart: the records failed."),
        _ => format!("Unbanned {range}."),
    }
}

impl Records {
    pub fn bans(&self) -> Result<Vec<Ban>> {
        let sql = "SELECT range, name, since, until FROM bans";
        let stored: Vec<(String, Option<String>, u64, Option<u64>)> =
            self.read(&self.listings, |db| rows(db, sql, []))?;
        let bans = stored.into_iter().filter_map(|(range, name, since, until)| {
            Some(Ban { range: range.parse().ok()?, name, since, until })
        });
        Ok(bans.collect())
    }

    /// Also forgets those that have run out.
    fn save_ban(&self, Ban { range, name, since, until }: Ban) -> Result<()> {
        let change = move |db: &rusqlite::Transaction| {
            db.execute("DELETE FROM bans WHERE until <= ?", [since])?;
            let sql = "INSERT OR REPLACE INTO bans VALUES (?, ?, ?, ?)";
            db.execute(sql, (range.to_string(), name, since, until)).map(drop)
        };
        self.writer.write(change).wait()
    }

    fn delete_ban(&self, range: IpNet) -> Result<()> {
        let sql = "DELETE FROM bans WHERE range = ?";
        self.writer.write(move |db| db.execute(sql, [range.to_string()]).map(drop)).wait()
    }
}
