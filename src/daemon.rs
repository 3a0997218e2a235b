//! Starts the server and its own threads, and stops it.

use crate::base::{Now, PeerTrouble, limits, start_thread};
use crate::cli;
use crate::game::Level;
use crate::net::{self, Door, Outbox, Proxies, RequestLimit, WebPort};
use crate::operator::{Admin, ControlSocket, Files, bans, metrics, signals, tasks};
use crate::process::{self, Options, State};
use crate::session::{App, Waiting};
use crate::visit::registry::Registry;
use crate::visit::services::Services;
use crate::visit::{Capacity, CloseReason, Protocol};
use crate::workers::start_workers;
use async_std::channel;
use futures_lite::{FutureExt, future};
use parking_lot::Mutex;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::process::ExitCode;
use std::sync::Arc;
use std::thread;
use std::time::{Duration, Instant};

const PROGRAM: &str = "cowsbulls-telnetd";

pub fn main() -> ExitCode {
    let options: Options = match cli::parse(PROGRAM) {
        Ok(options) => options,
        Err(code) => return code,
    };
    process::start_log(options.anonymous_log);
    cli::finish(PROGRAM, tasks::run(&options).unwrap_or_else(|| serve(&options)))
}

fn serve(options: &Options) -> anyhow::Result<()> {
    let listeners = net::open_all(options)?;
    let metrics =
        options.metrics.map(|at| net::listen_on_first(&[at.ip()], at.port())).transpose()?;
    let web = listeners.iter().find(|it| it.protocol == Protocol::Web).map(|it| it.address);
    anyhow::ensure!(web.is_some() || options.web_url.is_none(), "--web-url needs --web-port");
    let proxies = Proxies::new(options.trust_proxy.clone(), options.proxy_protocol)?;
    let mut signals = signals::subscribe()?;
    let files = Files::of(options);
    let motd = files.motd()?;
    let records = process::open_records(options)?;

    let first_level = if options.easy { Level::Easy } else { Level::Normal };
    let offline = Services::offline(files.dictionary()?);
    let players =
        net::players_that_fit(options.max_players, web.is_some() || options.proxy_protocol);
    let app = App::new(Services {
        registry: Registry::new(Capacity { players, per_address: options.max_per_address }),
        first_game: options.game.usual_game().for_level(first_level),
        first_level,
        terminal: options.terminal,
        motd: Mutex::new(motd.into()),
        zone: options.daily_zone.clone().unwrap_or(jiff::tz::TimeZone::UTC),
        public_rooms: !options.no_public_rooms,
        web_url: options.web_url.as_ref().map(|public| public.url.clone()),
        chat: !options.no_chat,
        puzzles: !options.no_puzzles,
        has_rooms: true,
        records,
        workers: start_workers()?,
        ..offline
    });
    bans::restore(&app)?;
    let visits = Arc::new(Waiting::default());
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
        let receive =
            move |socket, peer| match (Outbox::new(socket, protocol, options.terminal), web_port) {
                (outbox, Some(port)) if protocol == Protocol::Web => port.receive(outbox, peer),
                (outbox, _) => door.receive(outbox, peer),
            };
        accept = accept.or(net::accept_forever(listener.socket, receive)).boxed_local();
    }
    if let Some(listener) = metrics {
        log::info!("listening for metrics on {}", listener.local_addr()?);
        accept = accept.or(metrics::run(listener, admin.clone())).boxed_local();
    }
    start_clocks(&app, &visits)?;
    process::join_batch_class();
    process::notify(State::Ready);
    let drained = async { _ = drained.recv().await };
    async_std::task::block_on(signals::obey(signals, &admin, reload).or(drained).or(accept));
    process::notify(State::Stopping);
    log::info!("event=stop players={}", app.services.registry.count());

    let deadline = Instant::now() + limits::SHUTDOWN_GRACE;
    app.prepare_to_stop(Now::read_clock());
    app.services.registry.close_all(CloseReason::Shutdown);
    while app.services.registry.count() > 0 && Instant::now() < deadline {
        std::thread::sleep(Duration::from_millis(5));
    }
    app.stop(&visits, Now::read_clock());
    Ok(())
}

/// With the tick's own work, others' counts reach a page within a quarter of a second.
const TICK: Duration = Duration::from_millis(200);
const HOUR: Duration = Duration::from_secs(3600);

/// What happens with nobody asking: rooms tick, things grow old, and memory is kept within bounds.
fn start_clocks(app: &Arc<App>, visits: &Arc<Waiting>) -> anyhow::Result<()> {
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
    start_thread(name, move || {
        loop {
            step()
        }
    })
}

/// A fault in one tick must not stop its clock for good.
fn survive(tick: impl FnOnce(Now)) {
    let _ = catch_unwind(AssertUnwindSafe(|| tick(Now::read_clock())));
}
