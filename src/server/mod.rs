//! The daemon: sockets, threads, signals and the clock.

mod accept;
mod admin;
mod clocks;
mod options;
mod process;
mod socket;
#[cfg(test)]
mod tests;
mod web;
mod workers;

use crate::app::App;
use crate::app::presence::{Capacity, CloseReason, Protocol};
use crate::app::services::Config;
use crate::app::session::Visits;
use crate::base::clock::Now;
use crate::base::limits;
use crate::base::recurring::PeerTrouble;
use crate::cli;
use crate::game::Level;
use accept::door::Door;
use accept::proxy::Proxies;
use accept::request_limit::RequestLimit;
use accept::{acceptor, capacity, listen};
use admin::control_socket::ControlSocket;
use admin::files::Files;
use admin::{Admin, banning, metrics_port, signals, tasks};
use async_std::channel;
use futures_lite::{FutureExt, future};
use options::Options;
use parking_lot::Mutex;
use process::systemd::{self, State};
use process::{logging, scheduling, state};
use socket::Outbox;
use std::process::ExitCode;
use std::sync::Arc;
use std::time::{Duration, Instant};
use web::port::WebPort;

const PROGRAM: &str = "cowsbulls-telnetd";

pub fn main() -> ExitCode {
    let options: Options = match cli::parse(PROGRAM) {
        Ok(options) => options,
        Err(code) => return code,
    };
    logging::start(options.anonymous_log);
    cli::finish(PROGRAM, tasks::run(&options).unwrap_or_else(|| serve(&options)))
}

fn serve(options: &Options) -> anyhow::Result<()> {
    let listeners = listen::open_all(options)?;
    let metrics =
        options.metrics.map(|at| listen::listen_on_first(&[at.ip()], at.port())).transpose()?;
    let web = listeners.iter().find(|it| it.protocol == Protocol::Web).map(|it| it.address);
    anyhow::ensure!(web.is_some() || options.web_url.is_none(), "--web-url needs --web-port");
    let proxies = Proxies::new(options.trust_proxy.clone(), options.proxy_protocol)?;
    let mut signals = signals::subscribe()?;
    let files = Files::of(options);
    let motd = files.motd()?;
    let records = state::open_records(options)?;

    let app = App::new(Config {
        dictionary: files.dictionary()?,
        first_game: options.game.usual_game(),
        first_level: if options.easy { Level::Easy } else { Level::Normal },
        motd,
        zone: options.daily_zone.clone().unwrap_or(jiff::tz::TimeZone::UTC),
        public_rooms: !options.no_public_rooms,
        web_url: options.web_url.as_ref().map(|public| public.url.clone()),
        chat: !options.no_chat,
        puzzles: !options.no_puzzles,
        has_rooms: true,
        records,
        workers: workers::start()?,
        capacity: Capacity {
            players: capacity::players_that_fit(
                options.max_players,
                web.is_some() || options.proxy_protocol,
            ),
            per_address: options.max_per_address,
        },
    });
    banning::restore(&app)?;
    let visits = Arc::new(Visits::default());
    app.restore(&visits, Now::read_clock());
    let requests_each = match options.max_per_address {
        0 => limits::REQUESTS,
        _ => limits::REQUESTS_PER_ADDRESS,
    };
    let door = Arc::new(Door {
        app: app.clone(),
        idle_timeout: Duration::from_secs(options.idle_timeout.into()),
        secrets: Mutex::new(options.seed.map_or_else(fastrand::Rng::new, fastrand::Rng::with_seed)),
        refusals: PeerTrouble::new("refuse"),
        proxies,
        requests: RequestLimit::new(limits::REQUESTS, requests_each),
    });
    let (stop, drained) = channel::bounded(1);
    let admin = Arc::new(Admin {
        app: app.clone(),
        door: door.clone(),
        started: Instant::now(),
        stop,
        files,
    });
    let reload = signals::start_reloader(admin.clone())?;
    let on_socket = admin.clone();
    let _control = ControlSocket::open(options, move |request| on_socket.answer(request));
    signals::subscribe_to_stop(&mut signals)?;
    let web_port =
        web.map(|at| WebPort::new(door.clone(), visits.clone(), at, options.web_url.clone()));
    let mut accept = future::pending().boxed_local();
    for listener in listeners {
        listener.announce();
        let (protocol, door, web_port) = (listener.protocol, &door, &web_port);
        let receive = move |socket, peer| match (Outbox::new(socket, protocol), web_port) {
            (outbox, Some(port)) if protocol == Protocol::Web => port.receive(outbox, peer),
            (outbox, _) => door.receive(outbox, peer),
        };
        accept = accept.or(acceptor::run(listener.socket, receive)).boxed_local();
    }
    if let Some(listener) = metrics {
        log::info!("listening for metrics on {}", listener.local_addr()?);
        accept = accept.or(metrics_port::run(listener, admin.clone())).boxed_local();
    }
    clocks::start(&app, &visits)?;
    scheduling::join_batch_class();
    systemd::notify(State::Ready);
    let drained = async { _ = drained.recv().await };
    async_std::task::block_on(signals::obey(signals, &admin, reload).or(drained).or(accept));
    systemd::notify(State::Stopping);
    log::info!("event=stop players={}", app.services.directory.count());

    let deadline = Instant::now() + limits::SHUTDOWN_GRACE;
    app.prepare_to_stop(Now::read_clock());
    app.services.directory.close_all(CloseReason::Shutdown);
    while app.services.directory.count() > 0 && Instant::now() < deadline {
        std::thread::sleep(Duration::from_millis(5));
    }
    app.stop(&visits, Now::read_clock());
    Ok(())
}
