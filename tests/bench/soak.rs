//! A class plays races while a mob from another address does everything at random.

use crate::common::*;
use crate::{percentile, timed};
use fastrand::Rng;
use std::io::{Read, Write};
use std::net::SocketAddr;
use std::sync::Mutex;
use std::time::{Duration, Instant};

const MOB: u64 = 150;
const CLASS: usize = 30;
const LENGTH: Duration = Duration::from_secs(60);
/// A room whose players are cut off closes after five minutes.
const CLOSING: Duration = Duration::from_secs(330);

/// `@` stands for a room's code, `%` for a ticket, `#` for a login and `*` for a number.
const LINES: &str = "owl|cab|cow|1234|500|yes|1 bull||/start|/start|/hint|/undo|/history|/letters|/giveup|/new|\
    /warmer|/reverse|/daily|/words|/digits 4 6|/digits 10|/host|/host race|/host team public|/join @|/join @|\
    /watch @|/join|/watch|/rooms|/rejoin %|/end|/time 5|/bot hard|/kick Mob*|/lock|/say hello everyone|\
    /ignore Mob*|/quiet|/who|/scores|/leave|/name Mob*|/stats|/top|/claim Mob*|/login #|/newkey|/erase Mob*|\
    /easy|/easy Mob*|/normal|/clue|/top week|/list cow pig hen|/list off|/match 2|/thinker Mob*|/results csv|/chat|/mute Mob*|\
    /admit Mob*|/play|/logout|/rules|/help|/quit";

/// The last code, ticket and login that anyone in the mob was shown.
type Overheard = Mutex<[String; 3]>;

fn any_line(rng: &mut Rng, overheard: &Overheard) -> String {
    let lines: Vec<&str> = LINES.split('|').collect();
    let line = lines[rng.usize(..lines.len())].replace('*', &rng.u8(..40).to_string());
    let [code, ticket, login] = &*overheard.lock().unwrap();
    line.replace('@', code).replace('%', ticket).replace('#', login) + "\r\n"
}

/// Reads until the server is quiet, or for a second. Answers false once it has hung up.
fn listen(player: &mut Player, overheard: &Overheard) -> bool {
    let (mut buffer, started) = ([0; 16384], Instant::now());
    while started.elapsed() < Duration::from_secs(1) {
        let heard = match player.socket.read(&mut buffer) {
            Ok(0) => return false,
            Ok(count) => text(&buffer[..count]),
            Err(error) => return error.kind() == std::io::ErrorKind::WouldBlock,
        };
        for (slot, before) in ["type: /join ", "type: /rejoin ", "    /login "].iter().enumerate() {
            if heard.contains(before) {
                overheard.lock().unwrap()[slot] = between(&heard, before, "\r").to_owned();
            }
        }
    }
    true
}

fn misbehave(seed: u64, address: SocketAddr, overheard: &Overheard, end: Instant) {
    let mut rng = Rng::with_seed(seed);
    while Instant::now() < end {
        let mut player = Player::connect(address);
        player.socket.set_read_timeout(Some(Duration::from_millis(50))).unwrap();
        player.socket.set_write_timeout(Some(Duration::from_millis(200))).unwrap();
        while Instant::now() < end {
            let (line, fate) = (any_line(&mut rng, overheard), rng.u8(..100));
            let times = if fate < 10 { 2000 } else { 1 };
            if player.socket.write_all(line.repeat(times).as_bytes()).is_err() || fate >= 96 {
                break;
            } else if fate < 3 {
                std::thread::sleep(Duration::from_secs(3));
            } else if !listen(&mut player, overheard) {
                break;
            }
        }
    }
}

/// Answers the time of each reply, and the number of rounds.
fn hold_lesson(class: &mut [Player], end: Instant) -> (Vec<f64>, usize) {
    let (mut times, mut rounds) = (Vec::new(), 0);
    while Instant::now() < end {
        times.push(timed(|| class[0].ask("/start", GUESS)).1);
        class[1..].iter_mut().for_each(|pupil| drop(pupil.until(GUESS)));
        for (guess, reply) in [("owl", "0 Bulls"), ("cab", "1 Bull"), ("cow", "That's right!")] {
            for pupil in class.iter_mut() {
                times.push(timed(|| pupil.ask(guess, reply)).1);
                std::thread::sleep(Duration::from_millis(20));
            }
        }
        class.iter_mut().for_each(|pupil| drop(pupil.until("wins!")));
        rounds += 1;
    }
    (times, rounds)
}

fn rooms(server: &mut Server) -> usize {
    server.signal(rustix::process::Signal::USR1);
    between(&server.await_log("event=status"), "rooms=", " ").parse().unwrap()
}

pub fn run() {
    let home = home_with("cow");
    let mut server = Server::start_in(home.path(), &["--seed", "1", "--state-dir", "state"]);
    let state = |server: &mut Server| {
        (server.proc_value("status", "Threads"), server.descriptors(), rooms(server))
    };
    server.player().ask("/quit", "Goodbye");
    std::thread::sleep(Duration::from_millis(200));
    let before = state(&mut server);

    let mut class: Vec<Player> =
        (0..CLASS).map(|_| Player::connect_from(2, server.address)).collect();
    for (number, pupil) in class.iter_mut().enumerate() {
        pupil.ask(&format!("/claim Pupil{number}"), "only your scores.");
    }
    let join = format!("/join {}", between(&class[0].ask("/host race", ROOM), "/join ", "\r"));
    class[1..].iter_mut().for_each(|pupil| drop(pupil.ask(&join, ROOM)));
    let (quiet, quiet_rounds) = hold_lesson(&mut class, Instant::now() + LENGTH / 6);

    let (overheard, end, address) = (Overheard::default(), Instant::now() + LENGTH, server.address);
    let (times, rounds) = std::thread::scope(|scope| {
        for seed in 0..MOB {
            let overheard = &overheard;
            scope.spawn(move || misbehave(seed, address, overheard, end));
        }
        hold_lesson(&mut class, end)
    });
    let rounds = rounds + quiet_rounds;
    for pupil in &mut class {
        let stats = pupil.ask("/stats", "streak");
        assert!(stats.contains(&format!(" {rounds} played, {rounds} won")), "{stats}");
        pupil.ask("/quit", "Goodbye");
    }
    drop(class);
    let (usual, slow) = (percentile(99, quiet), percentile(99, times.clone()));
    println!("  the class kept its {CLASS} connections and its {} results", CLASS * rounds);
    println!(
        "  its {} replies: median {:.1} ms, 99th percentile {slow:.1} ms, {:.0} times as with no mob",
        times.len(),
        percentile(50, times),
        slow / usual
    );
    println!("  the server's memory: {} MiB at most", server.proc_value("status", "VmHWM") / 1024);

    let deadline = Instant::now() + CLOSING;
    while state(&mut server) != before && Instant::now() < deadline {
        std::thread::sleep(Duration::from_secs(2));
    }
    let admin = |words: &[&str]| {
        stdout(command(CLIENT, home.path()).arg("admin").args(words).args(["--state-dir", "state"]))
    };
    // A class waits for hours. Any other room has had a stand-in, or has closed.
    let left: Vec<serde_json::Value> = serde_json::from_str(&admin(&["rooms", "--json"])).unwrap();
    for room in &left {
        assert!(room["host"].is_string(), "{room}");
        admin(&["close", room["code"].as_str().unwrap()]);
    }
    println!("  {} classes were still waiting for their teachers", left.len());
    println!("  threads, descriptors and rooms: {before:?} before, {:?} after", state(&mut server));
    assert_eq!(state(&mut server), before);
    assert!(!server.log.concat().contains("panic"));
}
