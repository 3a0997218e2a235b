//! Obeys signals.

use super::Admin;
use crate::control::Status;
use crate::server::process::logging;
use anyhow::Context;
use async_signal::{Signal, Signals};
use futures_lite::StreamExt;
use std::sync::Arc;
use std::sync::mpsc::{SyncSender, sync_channel};

/// SIGTERM and SIGINT are left to end the program at once, even if start-up hangs.
pub fn subscribe() -> anyhow::Result<Signals> {
    // Xfsz is caught so that a file size limit is a write error, like a full disk, and not a kill.
    Signals::new([Signal::Hup, Signal::Usr1, Signal::Xfsz]).context("cannot handle signals")
}

/// From now on a stop is orderly.
pub fn subscribe_to_stop(signals: &mut Signals) -> anyhow::Result<()> {
    signals.add_signals([Signal::Term, Signal::Int]).context("cannot handle signals")
}

/// Returns when the server is to stop.
pub async fn obey(mut signals: Signals, admin: &Admin, reload: SyncSender<()>) {
    while let Some(signal) = signals.next().await {
        match signal {
            Ok(Signal::Term | Signal::Int) => break,
            // If one is waiting already, it will read the newest file.
            Ok(Signal::Hup) => _ = reload.try_send(()),
            Ok(Signal::Usr1) => log_status(&admin.status()),
            _ => {}
        }
    }
}

/// Reloads run on a thread of their own, which a stop does not wait for.
pub fn start_reloader(admin: Arc<Admin>) -> anyhow::Result<SyncSender<()>> {
    let (reload, requests) = sync_channel(1);
    let work = move || {
        for () in requests {
            // The log says how it went.
            let _ = admin.files.reload(&admin.app);
        }
    };
    let thread = std::thread::Builder::new().name("reload".to_owned());
    thread.spawn(work).context("cannot start a thread")?;
    Ok(reload)
}

fn log_status(Status { players, rooms, rounds, visits, refusals, .. }: &Status) {
    log::info!(
        target: logging::ASKED_FOR,
        "event=status players={players} rooms={rooms} rounds={rounds} visits={visits} refusals={refusals}"
    );
}
