//! Many players at once, or one after another.

use crate::common::*;
use crate::{median, throughput, timed, unlimited_server};
use std::time::Duration;

pub fn pss_kib(server: &Server) -> u64 {
    server.proc_value("smaps_rollup", "Pss")
}

/// Over all its threads.
pub fn cpu_microseconds(server: &Server) -> u64 {
    let threads = std::fs::read_dir(format!("/proc/{}/task", server.child.id())).unwrap();
    let stats = threads
        .flat_map(|thread| std::fs::read_to_string(thread.unwrap().path().join("schedstat")));
    stats.map(|stat| between(&stat, "", " ").parse::<u64>().unwrap()).sum::<u64>() / 1000
}

pub fn idle() {
    const PLAYERS: u64 = 10_000;
    let server = unlimited_server();
    let before = pss_kib(&server);
    let each = || (pss_kib(&server) - before) as f64 / PLAYERS as f64;
    let mut players: Vec<Player> = (0..PLAYERS).map(|_| server.player()).collect();
    println!("  {:.1} KiB of PSS for each of {PLAYERS} players", each());
    players.iter_mut().for_each(|player| drop(player.ask("owl", GUESS)));
    println!("  {:.1} KiB once each has guessed", each());
    let cpu = cpu_microseconds(&server);
    std::thread::sleep(Duration::from_secs(5));
    println!("  {} µs of CPU in 5 s", cpu_microseconds(&server) - cpu);
}

pub fn burst() {
    let greet_1000 = |server: Server| {
        let (_players, time) = timed(|| {
            let mut players: Vec<Player> =
                (0..1000).map(|_| Player::connect(server.address)).collect();
            players.iter_mut().for_each(|player| drop(player.until(GUESS)));
            players
        });
        time
    };
    let turns =
        [(); 5].map(|()| (greet_1000(unlimited_server()), greet_1000(throughput::baseline())));
    let (ours, theirs) = (median(turns.map(|it| it.0)), median(turns.map(|it| it.1)));
    println!(
        "  1000 connections greeted in {ours:.0} ms, {:.1} times the baseline's",
        ours / theirs
    );
}

pub fn visits() {
    let server = unlimited_server();
    let visit = |count: usize| {
        for _ in 0..count {
            let mut player = server.player();
            player.send("owl\r\ncow\r\nn\r\n");
            player.rest();
        }
        // The last socket lingers for a moment.
        std::thread::sleep(Duration::from_millis(200));
        let (threads, memory) =
            (server.proc_value("status", "Threads"), server.proc_value("status", "RssAnon"));
        format!("{threads} threads, {} descriptors, {memory} KiB", server.descriptors())
    };
    println!("  after    100 visits: {}", visit(100));
    println!("  after 100000 more:   {}", visit(100_000));
}

pub fn room() {
    let server = unlimited_server();
    let mut players: Vec<Player> = (0..200).map(|_| server.player()).collect();
    let join = format!("/join {}", between(&players[0].ask("/host team", ROOM), "/join ", "\r"));
    players[1..].iter_mut().for_each(|player| drop(player.ask(&join, ROOM)));
    let mut reaches_all = |line: &str, end: &str| {
        players[0].send(format!("{line}\r\n"));
        timed(|| players.iter_mut().for_each(|player| drop(player.until(end)))).1
    };
    reaches_all("/start", GUESS);
    let event = median((0..101).map(|_| reaches_all("owl", GUESS)));
    let results = reaches_all("cow", "The team wins");
    let mut alone = server.player();
    let guess = median((0..101).map(|_| timed(|| alone.ask("owl", GUESS)).1));
    println!("  a guess reaches 200 in {event:.1} ms, {:.0} times a solo guess", event / guess);
    println!("  the table of results reaches them in {results:.1} ms");
}
