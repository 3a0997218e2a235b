//! The daemon: sockets, threads, signals and the clock.

mod acceptor;
mod capacity;
mod connection;
mod dialogue;
mod idle;
mod linger;
mod listen;
mod logging;
mod operator;
mod options;
mod outbox;
mod players;
mod scheduling;
mod signals;
mod state;
#[cfg(test)]
mod tests;
mod workers;

use crate::base::{limits, text};
use crate::prose::{Lobby, Now, Services};
use crate::{cli, dictionary};
use acceptor::Acceptor;
use anyhow::Context;
use async_std::channel::{self, Receiver};
use futures_lite::{FutureExt, future};
use listen::Listeners;
use options::Options;
use outbox::Protocol;
use parking_lot::Mutex;
use players::Players;
use std::net::TcpListener;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;
use std::process::ExitCode;
use std::sync::Arc;
use std::time::{Duration, Instant};

const PROGRAM: &str = "cowsbulls-telnetd";
const TICK: Duration = Duration::from_millis(250);

pub fn main() -> ExitCode {
    let options: Options = match cli::parse(PROGRAM) {
        Ok(options) => options,
        Err(code) => return code,
    };
    logging::start();
    cli::finish(PROGRAM, operator::task(&options).unwrap_or_else(|| serve(&options)))
}

fn serve(options: &Options) -> anyhow::Result<()> {
    let Listeners { telnet, bots } = Listeners::open(options)?;
    let signals = signals::subscribe()?;
    let motd = options.motd.as_deref().map(read_motd).transpose()?;
    let records = state::open_records(options)?;
    let (bell, room_opened) = channel::bounded(1);
    let lobby = Arc::new(Lobby::new(move || _ = bell.try_send(())));
    let mut services = Services::new(options.words().load()?, options.game.usual_game());
    services.motd = motd.unwrap_or_default();
    services.workers = workers::start()?;
    services.lobby = Some(lobby.clone());
    services.records = records.map(Arc::new);
    services.chat = !options.no_chat;

    let acceptor = Acceptor {
        services: Arc::new(services),
        players: Players::new(
            capacity::players_that_fit(options.max_players),
            options.max_per_address,
        ),
        idle_timeout: Duration::from_secs(options.idle_timeout.into()),
        secrets: Mutex::new(options.seed.map_or_else(fastrand::Rng::new, fastrand::Rng::with_seed)),
        refusals: Default::default(),
    };
    log::info!("listening on {}", local_address(&telnet)?);
    if let Some(bots) = &bots {
        log::info!("listening for bots on {}", local_address(bots)?);
    }
    let bots = async {
        match bots {
            Some(bots) => acceptor.run(bots, Protocol::Terse).await,
            None => future::pending().await,
        }
    };
    async_std::task::spawn(keep_time(lobby.clone(), acceptor.services.clone(), room_opened));
    scheduling::join(scheduling::Class::Player);
    let until_stopped = signals::obey(signals, &acceptor, options.words());
    async_std::task::block_on(until_stopped.or(acceptor.run(telnet, Protocol::Telnet)).or(bots));

    lobby.give_up_on_absent(&acceptor.services, Now::read_clock());
    acceptor.players.say_goodbye();
    let deadline = Instant::now() + limits::SHUTDOWN_GRACE;
    while acceptor.players.count() > 0 && Instant::now() < deadline {
        std::thread::sleep(Duration::from_millis(5));
    }
    acceptor.services.records.iter().for_each(|records| records.settle());
    Ok(())
}

/// Ticks only while there are rooms, so that an idle server uses no CPU.
async fn keep_time(lobby: Arc<Lobby>, services: Arc<Services>, room_opened: Receiver<()>) {
    while room_opened.recv().await.is_ok() {
        while lobby.rooms() > 0 {
            async_std::task::sleep(TICK).await;
            // A fault in one tick must not stop the clock for good.
            let _ = catch_unwind(AssertUnwindSafe(|| lobby.tick(&services, Now::read_clock())));
        }
    }
}

fn local_address(listener: &TcpListener) -> anyhow::Result<std::net::SocketAddr> {
    listener.local_addr().context("cannot listen")
}

fn read_motd(path: &Path) -> anyhow::Result<String> {
    let motd = dictionary::read_text(path, limits::MOTD_BYTES)
        .with_context(|| format!("cannot use {}", path.display()))?;
    let mut escapes = crate::telnet::Escapes::default();
    let mut plain = Vec::new();
    motd.replace('\t', "    ").bytes().for_each(|byte| escapes.push(byte, &mut plain));
    Ok(String::from_utf8_lossy(&plain).replace(|c| c != '\n' && text::is_hidden(c), ""))
}
