//! What a player waits for while the machine is busy, or while another address takes all it can.

use crate::common::*;
use crate::{median, percentile, timed};
use std::io::Write;
use std::net::Shutdown;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

const DIGITS: &str = "Enter your guess: ";

/// Sets the flag also in a panic, so that the load always ends.
struct Stop<'a>(&'a AtomicBool);

impl Drop for Stop<'_> {
    fn drop(&mut self) {
        self.0.store(true, Relaxed);
    }
}

fn with_every_core_busy<T>(measure: impl FnOnce() -> T) -> T {
    let stopped = AtomicBool::new(false);
    std::thread::scope(|scope| {
        let _stop = Stop(&stopped);
        for _ in 0..std::thread::available_parallelism().unwrap().get() {
            scope.spawn(|| {
                while !stopped.load(Relaxed) {
                    std::hint::spin_loop();
                }
            });
        }
        measure()
    })
}

/// Each of `crowd` sends `lines` again and again, and reads everything.
fn with_flood<T>(crowd: Vec<Player>, lines: &str, measure: impl FnOnce() -> T) -> T {
    let burst = lines.repeat(100);
    std::thread::scope(|scope| {
        let _hang_up = HangUp(&crowd);
        for player in &crowd {
            scope.spawn(|| while (&player.socket).write_all(burst.as_bytes()).is_ok() {});
            scope.spawn(|| std::io::copy(&mut &player.socket, &mut std::io::sink()).is_ok());
        }
        std::thread::sleep(Duration::from_secs(1));
        measure()
    })
}

struct HangUp<'a>(&'a [Player]);

impl Drop for HangUp<'_> {
    fn drop(&mut self) {
        for player in self.0 {
            let _ = player.socket.shutdown(Shutdown::Both);
        }
    }
}

fn outsider(server: &Server) -> Player {
    let mut player = Player::connect_from(2, server.address);
    player.until(GUESS);
    player
}

fn hint_time(player: &mut Player) -> f64 {
    player.ask("/digits 10\r\n0123456789", " place\r\nEnter your guess: ");
    median((0..21).map(|_| timed(|| player.ask("/hint", "\".\r\n")).1))
}

fn race_with_bots(host: &mut Player, bots: usize, game: &str) {
    host.ask(&format!("/host race\r\n{game}\r\n{}/start", "/bot hard\r\n".repeat(bots)), "begins!");
    host.until(DIGITS);
}

pub fn busy() {
    let server = Server::start("cow", &["--seed", "1"]);
    let hint = || hint_time(&mut server.player());
    let (usual, busy) = (hint(), with_every_core_busy(hint));
    println!("  a hint with every core busy: {busy:.0} ms, {:.1} times as without", busy / usual);

    let mut host = server.player();
    race_with_bots(&mut host, 4, "/digits 4 6");
    let who = |_| {
        std::thread::sleep(Duration::from_millis(10));
        timed(|| host.ask("/who", "HardBot4 ")).1
    };
    let slowest = with_every_core_busy(|| percentile(100, (0..1000).map(who)));
    println!("  /who among four hard bots, with every core busy: slowest {slowest:.1} ms");
}

pub fn crowds() {
    let serve = || Server::start("cow", &["--seed", "1"]);
    let crowd = |server: &Server, count: usize, first: &str| -> Vec<Player> {
        let mut crowd: Vec<Player> = (0..count).map(|_| server.player()).collect();
        crowd.iter_mut().for_each(|player| player.send(first));
        crowd
    };

    let server = serve();
    let mut player = outsider(&server);
    let usual = hint_time(&mut player);
    let askers = crowd(&server, 250, "/digits 10\r\n0123456789\r\n");
    let time = with_flood(askers, "/hint\r\n", || hint_time(&mut player));
    println!(
        "  a hint beside 250 who loop /hint: {time:.0} ms, {:.1} times as without",
        time / usual
    );

    let server = serve();
    let first_move = || {
        let mut host = outsider(&server);
        race_with_bots(&mut host, 1, "/digits 4 6");
        timed(|| host.ask("/giveup", "HardBot ")).1
    };
    let usual = first_move();
    let mut hosts = crowd(&server, 100, "");
    for host in &mut hosts {
        race_with_bots(host, 8, "/digits 10");
        host.send("/giveup\r\n");
    }
    std::thread::sleep(Duration::from_secs(2));
    let time = first_move();
    println!(
        "  a bot's move beside 100 rooms of 8: {time:.0} ms, {:.1} times as without",
        time / usual
    );

    let server = serve();
    let mut host = outsider(&server);
    host.ask("/host race\r\n/time 1", "1 second");
    let mut round =
        || percentile(100, (0..8).map(|_| timed(|| host.ask("/start", "Time's up!")).1));
    let usual = round();
    let mut team = crowd(&server, 199, "");
    let join = format!("/join {}", between(&team[0].ask("/host team", ROOM), "/join ", "\r"));
    team[1..].iter_mut().for_each(|player| drop(player.ask(&join, ROOM)));
    team[0].ask("/start", GUESS);
    let time = with_flood(team, "owl\r\n/history\r\n/who\r\n", round);
    println!(
        "  a 1 s limit beside a flooded room of 199: {time:.0} ms at most, {:.1} times as without",
        time / usual
    );

    let server = serve();
    let greeting = || median((0..51).map(|_| timed(|| outsider(&server)).1));
    let usual = greeting();
    let time = with_flood(crowd(&server, 100, ""), "/name Sam\r\n", greeting);
    println!(
        "  a greeting beside 100 who loop /name: {time:.1} ms, {:.0} times as without",
        time / usual
    );

    let server = serve();
    let mut claimed = crowd(&server, 39, "");
    for (number, player) in claimed.iter_mut().enumerate() {
        player.ask(&format!("/claim Pupil{number}\r\n/daily"), "daily word");
    }
    let mut player = outsider(&server);
    player.ask("/claim Ann", GUESS);
    let before = server.proc_value("status", "VmHWM");
    claimed.iter_mut().for_each(|player| player.send("owl\r\n".repeat(999) + "/name\r\n"));
    let slowest = percentile(100, (0..50).map(|_| timed(|| player.ask("cow\r\ny", GUESS)).1));
    claimed.iter_mut().for_each(|player| drop(player.until("You are")));
    let growth = (server.proc_value("status", "VmHWM") - before) / 1024;
    println!(
        "  a saved win beside 39 who flood /daily: slowest {slowest:.0} ms, {growth} MiB more memory"
    );

    let mut server = serve();
    std::fs::write(server.path("words"), "goat\n".repeat(4_000_000)).unwrap();
    let started = Instant::now();
    while started.elapsed() < Duration::from_millis(300) {
        server.signal(rustix::process::Signal::HUP);
        std::thread::sleep(Duration::from_millis(10));
    }
    println!("  a stop after 30 reloads of a large list: {:.0} ms", timed(|| server.stop()).1);
}
