//! What happens with nobody asking: rooms tick, things grow old, and memory is kept within bounds.

use crate::app::App;
use crate::app::session::Visits;
use crate::base::clock::Now;
use crate::conversation::browser::Handled;
use anyhow::Context;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::thread;
use std::time::Duration;

/// With the tick's own work, others' counts reach a page within a quarter of a second.
const TICK: Duration = Duration::from_millis(200);
const HOUR: Duration = Duration::from_secs(3600);

pub fn start(app: &Arc<App>, visits: &Arc<Visits<Handled>>) -> anyhow::Result<()> {
    let (ticking, aging) = (app.clone(), app.clone());
    repeat("rooms", move || {
        ticking.lobby.await_rooms();
        thread::sleep(TICK);
        survive(|now| ticking.lobby.tick(now));
    })?;
    repeat("aging", move || {
        thread::sleep(HOUR);
        survive(|now| aging.forget_old(now));
    })?;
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
    let thread = thread::Builder::new().name(name.to_owned());
    thread.spawn(forever).map(drop).context("cannot start a thread")
}

/// A fault in one tick must not stop its clock for good.
fn survive(tick: impl FnOnce(Now)) {
    let _ = catch_unwind(AssertUnwindSafe(|| tick(Now::read_clock())));
}
