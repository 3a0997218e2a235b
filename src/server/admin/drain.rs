//! A stop that lets the running rounds end first.

use crate::app::App;
use crate::base::clock::Now;
use crate::base::limits;
use crate::say::amounts;
use crate::say::sentence::Sentence;
use anyhow::Context;
use async_std::channel::Sender;
use std::sync::Arc;
use std::time::{Duration, Instant};

const LOOK_EVERY: Duration = Duration::from_millis(500);
/// So long after the last round, a page that was reloading is back, and the results are out.
const SETTLING: Duration = Duration::from_secs(2);

/// Of several drains, the one that is over first stops the server.
pub fn begin(app: Arc<App>, within: Duration, stop: Sender<()>) -> anyhow::Result<()> {
    let deadline = Instant::now().checked_add(within).context("that is too long to wait")?;
    app.services.drain();
    app.announce(&warning(within));
    log::info!("event=drain seconds={}", within.as_secs());
    let wait = move || {
        await_quiet(&app, deadline, within > 2 * limits::LAST_WARNING);
        let _ = stop.try_send(());
    };
    std::thread::Builder::new()
        .name("drain".to_owned())
        .spawn(wait)
        .context("cannot start a thread")?;
    Ok(())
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
