//! What it costs to keep rooms and visits, and the bound on what one address holds.

use crate::common::school::School;
use crate::common::web::Browser;
use crate::common::*;
use crate::crowds::pss_kib;
use crate::{median, percentile, timed};
use serde_json::{Value, json};
use std::time::Duration;

const UNLIMITED: [&str; 6] = ["--state-dir", "state", "--web-port", "0", "--max-per-address", "0"];

pub fn restart() {
    locked_disk();
    many_rooms();
}

pub fn holding() {
    ordinary_classes();
    hoarding(1);
    hoarding(6);
}

/// A teacher and her pupils in browsers, some rounds into a match and each with guesses in the next.
fn class(host: u8, web: std::net::SocketAddr, pupils: usize, rounds: usize) -> Vec<Browser> {
    let arrive = || Browser::resume_from(host, web, &Value::Null);
    let mut all = vec![arrive()];
    let word = |n: u8| format!("{}ird", char::from(b'a' + n));
    all[0].run(json!({"type": "list", "words": Vec::from_iter((0..20).map(word))}));
    let code = all[0].host("race");
    all[0].run(json!({"type": "watch"}));
    all[0].run(json!({"type": "match", "rounds": rounds + 1}));
    for _ in 0..pupils {
        all.push(arrive());
        all.last_mut().unwrap().run(json!({"type": "join", "code": code}));
    }
    for round in 0..=rounds {
        all[0].run(json!({"type": "start"}));
        for pupil in &mut all[1..] {
            ["bake", "lake", "cake"]
                .iter()
                .take(if round < rounds { 1 } else { 3 })
                .for_each(|it| pupil.guess(it));
            pupil.seen.retain(|it| it["type"] == "welcome");
        }
        if round < rounds {
            all[0].run(json!({"type": "end"}));
        }
        all[0].seen.retain(|it| it["type"] == "welcome");
    }
    all
}

fn locked_disk() {
    let school = School::open("cow");
    let (mut pupils, mut alone) = (class(1, school.web, 30, 0), Browser::arrive(school.web));
    let mut times = || {
        let mut all = Vec::new();
        for turn in 0..300 {
            all.push(timed(|| pupils[1 + turn % 30].guess("bake")).1);
            all.push(timed(|| alone.guess("owl")).1);
            std::thread::sleep(Duration::from_millis(10));
        }
        (median(all.clone()), percentile(100, all))
    };
    let free = times();
    let other = school.records();
    other.execute_batch("BEGIN EXCLUSIVE").unwrap();
    let locked = times();
    let (ratio, slowest) = (locked.0 / free.0, locked.1);
    println!(
        "  a guess with the file locked: {ratio:.1} times as long, {slowest:.1} ms at the slowest"
    );
    other.execute_batch("ROLLBACK").unwrap();

    // The room sums the last guesses up within ten seconds.
    std::thread::sleep(Duration::from_secs(12));
    let calls = || school.server.proc_value("io", "wchar");
    let version = || other.query_row("PRAGMA data_version", [], |it| it.get::<_, u64>(0)).unwrap();
    let before = (version(), calls());
    std::thread::sleep(Duration::from_secs(5));
    let (commits, bytes) = (version() - before.0, calls() - before.1);
    println!(
        "  idle for 5 s with a class in mid-round: {commits} commits, {bytes} bytes in write calls"
    );
}

fn many_rooms() {
    let home = home_with("cow");
    let start = || timed(|| Server::start_in(home.path(), &UNLIMITED));
    let (mut server, empty) = start();
    let web = server.logged_address("for browsers on ");
    let mut all = Vec::from_iter((0..300).map(|n| class(1 + (n % 100) as u8, web, 29, 2)));
    // So that every room has something to save.
    all.iter_mut().for_each(|it| it[1].send(json!({"type": "guess", "text": "make"})));
    all.iter_mut().for_each(|it| drop(it[1].until("done")));
    let ((), stop) = timed(|| server.stop());
    assert!(!server.log.concat().contains("rooms-not-saved"));
    let (mut server, restore) = start();
    assert!(server.log.concat().contains("event=restore rooms=300 visits=9000"));
    let web = server.logged_address("for browsers on ");
    for class in &all {
        let seen = Browser::resume(web, &class[1].visit()).everything();
        assert!(seen.contains("make"), "{seen}");
    }
    let size = std::fs::metadata(home.path().join("state/records.db")).unwrap().len() >> 20;
    println!("  300 rooms of 30 browsers: a stop in {stop:.0} ms, and {size} MiB stored");
    println!("  a start in {restore:.0} ms, {:.0} times an empty one", restore / empty);
}

fn ordinary_classes() {
    let home = home_with("cow");
    let mut server = Server::start_in(home.path(), &UNLIMITED);
    let (web, before) = (server.logged_address("for browsers on "), pss_kib(&server));
    let _classes = Vec::from_iter((0..10).map(|_| class(1, web, 30, 20)));
    let grown = (pss_kib(&server) - before) >> 10;
    server.stop();
    let ended = server.log.iter().filter(|line| line.contains("too-much-held")).count();
    println!("  ten classes of 30 from one address, after 20 rounds: {grown} MiB, {ended} ended");
}

/// Each visit has 500 long words and 1,000 guesses, and then waits.
fn hoarding(addresses: u8) {
    let letter = |n: usize| char::from(b'a' + (n % 26) as u8);
    let word = |n: usize| format!("{}{}{}", letter(n / 26), letter(n), "bd".repeat(19));
    let list = json!({"type": "list", "words": Vec::from_iter((0..500).map(word))});
    let guess = format!(r#"{{"type":"guess","text":"{}"}}"#, "é".repeat(40));
    let frame = [&[0x81, 0x80 | guess.len() as u8, 0, 0, 0, 0], guess.as_bytes()].concat();
    let school = School::open("cow");
    let (before, visits) = (pss_kib(&school.server), 1200);
    for n in 0..visits {
        let host = 1 + (n % usize::from(addresses)) as u8;
        let mut browser = Browser::resume_from(host, school.web, &Value::Null);
        browser.run(list.clone());
        let mut wire = Player::over(browser.socket.into_inner());
        for _ in 0..10 {
            wire.send(frame.repeat(100));
            (0..100).for_each(|_| drop(wire.bytes_until(br#""type":"done""#)));
        }
    }
    let peak = school.server.proc_value("status", "VmHWM").saturating_sub(before) >> 10;
    let size = |name: &str| std::fs::metadata(school.home.path().join(name)).unwrap().len() >> 20;
    let (kept, disk) =
        (school.count("visits"), size("state/records.db") + size("state/records.db-wal"));
    println!(
        "  {visits} heavy visits from {addresses} addresses: {kept} kept, {peak} MiB of memory at most, {disk} MiB on disk"
    );
}
