//! The operator's bans: whom they mean, whom they end, and keeping them across restarts.

use crate::app::App;
use crate::app::connection::{CloseReason, Connection};
use crate::base::address::{Address, parse_range};
use crate::base::clock::Now;
use crate::base::name;
use crate::control::{self, Banned};
use crate::prose::page::count;
use crate::records::Ban;
use anyhow::{Context, anyhow, ensure};
use ipnet::IpNet;
use std::sync::Arc;

pub fn restore(app: &App) -> anyhow::Result<()> {
    if let Some(records) = &app.services.records {
        for ban in records.bans().map_err(|_| anyhow!("cannot read the bans in the records"))? {
            app.directory.bans.add(ban);
        }
    }
    Ok(())
}

/// One IPv6 address means its /64, as everywhere else.
fn range_of(typed: &str) -> Option<IpNet> {
    let range = parse_range(typed)?;
    Some(if typed.contains('/') { range } else { Address::from(range.addr()).range() })
}

pub fn ban(app: &App, whom: &str, seconds: Option<u64>, now: Now) -> anyhow::Result<Banned> {
    let (range, named): (IpNet, Option<Arc<Connection>>) = match range_of(whom) {
        Some(range) => (range, None),
        None => {
            ensure!(!whom.contains(['.', ':', '/']), "{whom} is no address or range");
            let connection = app.directory.find(whom).with_context(|| {
                format!(
                    "nobody called {whom} is connected; `reports` or the log may have their address"
                )
            })?;
            (connection.address().range(), Some(connection))
        }
    };
    let name = named.as_ref().map(|it| it.name()).filter(|name| !name.is_empty());
    let until = seconds.map(|seconds| now.unix_seconds.saturating_add(seconds));
    let ban = Ban { range, name, since: now.unix_seconds, until };
    app.directory.bans.add(ban.clone());
    let mut others = 0;
    for connection in app.directory.all().iter().filter(|it| range.contains(&it.peer.ip())) {
        connection.expel(CloseReason::Banned);
        others += usize::from(named.as_ref().is_none_or(|named| named.id != connection.id));
    }
    log::info!("event=ban range={range}");
    let stored = app.services.records.as_ref().is_some_and(|it| it.save_ban(ban).is_ok());

    let mut text = match (named, others) {
        (None, _) => format!("Banned {range}, and ended {}.", count(others, "connection")),
        (Some(_), 0) => {
            format!("Banned {range}, the address of {whom}. Nobody else was on from it.")
        }
        (Some(_), _) => format!(
            "Banned {range}, the address of {whom}. That also disconnected {}: it may be a school's.\n\
             To undo it: cowsbulls admin unban {range}",
            count(others, "other player")
        ),
    };
    if !stored {
        text += "\nIt could not be stored in the records, and so ends with a restart.";
    }
    Ok(Banned { range, others, stored, text })
}

pub fn unban(app: &App, whom: &str, now: Now) -> anyhow::Result<String> {
    let (wanted, all) = (range_of(whom), app.directory.bans.all(now.unix_seconds));
    let is_meant = |ban: &&Ban| {
        Some(ban.range) == wanted || ban.name.as_ref().is_some_and(|it| name::is_same(it, whom))
    };
    let mut lines: Vec<String> = Vec::new();
    for Ban { range, .. } in all.iter().filter(is_meant) {
        app.directory.bans.remove(*range);
        log::info!("event=unban range={range}");
        lines.push(match app.services.records.as_ref().map(|it| it.delete_ban(*range)) {
            Some(Err(_)) => {
                format!("Unbanned {range}, but only until a restart: the records failed.")
            }
            _ => format!("Unbanned {range}."),
        });
    }
    let is_found = !lines.is_empty();
    let wider =
        all.iter().filter(|ban| !is_meant(ban) && wanted.is_some_and(|it| ban.range.contains(&it)));
    let wider = Vec::from_iter(wider.map(|ban| format!(" It is within the ban of {}.", ban.range)))
        .concat();
    ensure!(is_found, "{whom} has no ban of its own.{wider}");
    Ok(lines.join("\n") + &wider)
}

pub fn list(app: &App, now: Now) -> Vec<control::Ban> {
    let all = app.directory.bans.all(now.unix_seconds).into_iter();
    all.map(|Ban { range, name, since, until }| control::Ban { range, name, since, until })
        .collect()
}
