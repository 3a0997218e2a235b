//! Obeys signals, and keeps systemd informed.

use super::acceptor::Acceptor;
use crate::dictionary::Source;
use anyhow::{Context, anyhow};
use async_signal::{Signal, Signals};
use futures_lite::StreamExt;
use sd_notify::NotifyState;

pub fn subscribe() -> anyhow::Result<Signals> {
    // Xfsz is caught so that a file size limit is a write error, like a full disk, and not a kill.
    Signals::new([Signal::Term, Signal::Int, Signal::Hup, Signal::Usr1, Signal::Xfsz])
        .context("cannot handle signals")
}

/// Returns when the server is to stop.
pub async fn obey(mut signals: Signals, acceptor: &Acceptor, words: Source) {
    notify(NotifyState::Ready);
    while let Some(signal) = signals.next().await {
        match signal {
            Ok(Signal::Term | Signal::Int) => break,
            Ok(Signal::Hup) => reload(acceptor, words.clone()).await,
            Ok(Signal::Usr1) => log_status(acceptor),
            _ => {}
        }
    }
    notify(NotifyState::Stopping);
    log::info!("event=stop players={}", acceptor.app.directory.count());
}

async fn reload(acceptor: &Acceptor, words: Source) {
    notify(NotifyState::Reloading);
    let (done, loaded) = async_std::channel::bounded(1);
    let loader =
        std::thread::Builder::new().spawn(move || done.send_blocking(words.load()).is_ok());
    let dictionary = match loader {
        Ok(_) => loaded.recv().await.unwrap_or_else(|error| Err(error.into())),
        Err(error) => Err(anyhow!("cannot start a thread: {error}")),
    };
    match dictionary {
        Ok(dictionary) => {
            acceptor.app.services.replace_dictionary(dictionary);
            log::info!("reloaded the dictionary");
        }
        Err(cause) => log::error!("keeping the old dictionary: {cause:#}"),
    }
    notify(NotifyState::Ready);
}

fn log_status(acceptor: &Acceptor) {
    log::info!(
        "event=status players={} rooms={} rounds={} visits={} refusals={}",
        acceptor.app.directory.count(),
        acceptor.app.lobby.as_ref().map_or(0, |lobby| lobby.rooms()),
        acceptor.app.services.rounds(),
        acceptor.app.directory.visits(),
        acceptor.refusals.total(),
    );
}

/// Does nothing outside systemd.
fn notify(state: NotifyState) {
    if let Err(error) = sd_notify::notify(&[state]) {
        log::warn!("cannot notify systemd: {error}");
    }
}
