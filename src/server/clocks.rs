//! What happens with nobody asking: rooms tick, things grow old, and memory is kept within bounds.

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
    task::spawn(forget_old(app.clone()));
    let (app, waiting, weighed) = (app.clone(), visits.clone(), visits.clone());
    repeat("visits", move || {
        waiting.await_tick();
        survive(|now| waiting.tick(now));
    })?;
    repeat("weighing", move || {
        app.services.growth.wait();
        survive(|now| app.shed_surplus(&weighed, now));
    })
}

fn repeat(name: &str, step: impl Fn() + Send + 'static) -> anyhow::Result<()> {
    let forever = move || loop {
        step()
    };
    let thread = std::thread::Builder::new().name(name.to_owned());
    thread.spawn(forever).map(drop).context("cannot start a thread")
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

async fn forget_old(app: Arc<App>) {
    loop {
        task::sleep(HOUR).await;
        survive(|now| app.forget_old(now));
    }
}

/// A fault in one tick must not stop its clock for good.
fn survive(tick: impl FnOnce(Now)) {
    let _ = catch_unwind(AssertUnwindSafe(|| tick(Now::read_clock())));
}
