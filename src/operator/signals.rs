//! Obeys signals, and stops gently, once the running rounds have ended.

use super::Admin;
use super::protocol::Status;
use crate::base::{Now, limits, start_thread};
use crate::process;
use crate::say::{Sentence, amounts};
use crate::session::App;
use anyhow::Context;
use async_signal::{Signal, Signals};
use async_std::channel::Sender;
use futures_lite::StreamExt;
use std::sync::Arc;
use std::sync::mpsc::{SyncSender, sync_channel};
use std::time::{Duration, Instant};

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
    start_thread("reload", work).map(|()| reload)
}

fn log_status(Status { players, rooms, rounds, visits, refusals, .. }: &Status) {
    log::info!(
        target: process::ASKED_FOR,
        "event=status players={players} rooms={rooms} rounds={rounds} visits={visits} refusals={refusals}"
    );
}

const LOOK_EVERY: Duration = Duration::from_millis(500);
/// So long after the last round, a page that was reloading is back, and the results are out.
const SETTLING: Duration = Duration::from_secs(2);

/// Of several drains, the one that is over first stops the server.
pub fn drain(app: Arc<App>, within: Duration, stop: Sender<()>) -> anyhow::Result<()> {
    let deadline = Instant::now().checked_add(within).context("that is too long to wait")?;
    app.services.drain();
    app.announce(&warning(within));
    log::info!("event=drain seconds={}", within.as_secs());
    start_thread("drain", move || {
        await_quiet(&app, deadline, within > 2 * limits::LAST_WARNING);
        let _ = stop.try_send(());
    })
}

fn await_quiet(app: &App, deadline: Instant, mut owes_warning: bool) {
    let mut last_busy = Instant::now();
    loop {
        let now = Now::read_clock();
        let end = if app.running_rounds(now) > 0 {
            last_busy = now.instant;
            deadline
        } else if app.has_results_to_save() {
            deadline.min(last_busy + limits::LAST_WARNING)
        } else {
            deadline.min(last_busy + SETTLING)
        };
        let Some(left) = end.checked_duration_since(now.instant) else { return };
        if SETTLING < left && left <= limits::LAST_WARNING && std::mem::take(&mut owes_warning) {
            app.announce(&warning(limits::LAST_WARNING));
        }
        std::thread::sleep(LOOK_EVERY.min(left));
    }
}

fn warning(left: Duration) -> Sentence {
    sentence!(
        "This server will stop soon, in {time} at most. You can finish your round, but no new one starts. \
         If you host a room, save its results.",
        time = amounts::span(left)
    )
}
