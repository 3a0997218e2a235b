//! What happens with nobody asking: rooms tick, and visits and reports grow old.

use crate::app::App;
use crate::app::session::Visits;
use crate::base::clock::Now;
use crate::conversation::browser::Handled;
use anyhow::Context;
use async_std::channel::Receiver;
use async_std::task;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::time::Duration;

/// With the tick's own work, others' counts reach a page within a quarter of a second.
const TICK: Duration = Duration::from_millis(200);
const HOUR: Duration = Duration::from_secs(3600);

pub fn start(
    app: &Arc<App>,
    visits: &Arc<Visits<Handled>>,
    room_opened: Receiver<()>,
) -> anyhow::Result<()> {
    task::spawn(tick_rooms(app.clone(), room_opened));
    task::spawn(forget_old_reports(app.clone()));
    let visits = visits.clone();
    let tick_visits = move || loop {
        visits.await_tick();
        survive(|now| visits.tick(now));
    };
    let thread = std::thread::Builder::new().name("visits".to_owned());
    thread.spawn(tick_visits).map(drop).context("cannot start a thread")
}

/// Only while there are rooms, so that an idle server uses no CPU.
async fn tick_rooms(app: Arc<App>, room_opened: Receiver<()>) {
    let Some(lobby) = &app.lobby else { return };
    while room_opened.recv().await.is_ok() {
        while lobby.rooms() > 0 {
            task::sleep(TICK).await;
            survive(|now| lobby.tick(&app.services, now));
        }
    }
}

async fn forget_old_reports(app: Arc<App>) {
    loop {
        task::sleep(HOUR).await;
        survive(|now| app.reports.forget_old(now.unix_seconds));
    }
}

/// A fault in one tick must not stop its clock for good.
fn survive(tick: impl FnOnce(Now)) {
    let _ = catch_unwind(AssertUnwindSafe(|| tick(Now::read_clock())));
}
