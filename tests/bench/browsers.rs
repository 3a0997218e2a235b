//! The WebSocket, beside telnet.

use crate::common::web::Browser;
use crate::common::*;
use crate::crowds::pss_kib;
use crate::throughput::{self, TURNS};
use crate::{median, timed};
use serde_json::json;
use std::io::{Read, Write};
use std::net::{SocketAddr, TcpStream};

pub fn run() {
    throughput();
    idle();
    room();
}

fn server() -> (Server, SocketAddr) {
    Server::with_web("cow", &["--max-per-address", "0"])
}

/// The frames are written by hand, so that the load costs its sender as little as telnet's does.
fn guesses_a_second(web: SocketAddr) -> f64 {
    let browsers: Vec<Browser> = (0..64).map(|_| Browser::arrive(web)).collect();
    let mut id = 0;
    let guess = |mut socket: &TcpStream| {
        id += 1;
        let json = format!(r#"{{"type":"guess","text":"owl","id":{id}}}"#);
        let header = [0x81, 0x80 | json.len() as u8, 0, 0, 0, 0];
        socket.write_all(&[&header, json.as_bytes()].concat()).unwrap();
    };
    let read_reply = |mut socket: &TcpStream| {
        let mut reply = [0; 512];
        let count = socket.read(&mut reply).unwrap();
        let is_turn =
            [2, 4].iter().any(|header| reply[*header..].starts_with(br#"{"type":"turn""#));
        assert!(is_turn && reply[count - 1] == b'}');
    };
    throughput::keep_guessing(
        browsers.iter().map(|it| it.socket.get_ref()).collect(),
        guess,
        read_reply,
    )
}

fn throughput() {
    let (server, web) = server();
    let turns = [(); TURNS]
        .map(|()| (guesses_a_second(web), throughput::guesses_a_second(server.address, 64)));
    println!("  64 connections: {}", throughput::ratio(turns, "telnet"));
}

fn idle() {
    const BROWSERS: u64 = 10_000;
    let (server, web) = server();
    let before = pss_kib(&server);
    let each = || (pss_kib(&server) - before) as f64 / BROWSERS as f64;
    let mut browsers: Vec<Browser> = (0..BROWSERS).map(|_| Browser::arrive(web)).collect();
    println!("  {:.1} KiB of PSS for each of {BROWSERS} browsers", each());
    browsers.iter_mut().for_each(|browser| browser.guess("owl"));
    println!("  {:.1} KiB once each has guessed", each());
    browsers.iter_mut().for_each(|browser| browser.run(json!({"type": "letters"})));
    println!("  {:.1} KiB once each has had its letters too, as the page asks for them", each());
}

fn room() {
    let (_server, web) = server();
    let mut browsers: Vec<Browser> = (0..200).map(|_| Browser::arrive(web)).collect();
    let join = json!({"type": "join", "code": browsers[0].host("team")});
    browsers[1..].iter_mut().for_each(|browser| browser.run(join.clone()));
    // Bytes are searched, since parsing for 200 browsers would take longer than the server does.
    let (mut host, mut readers) = (browsers.remove(0), Vec::new());
    for mut browser in browsers {
        browser.everything();
        readers.push(Player::over(browser.socket.into_inner()));
    }
    let mut reaches_all = |request: serde_json::Value, await_it: fn(&mut Player)| {
        let (_, time) = timed(|| {
            host.send(request);
            readers.iter_mut().for_each(await_it);
        });
        host.until("done");
        time
    };
    let start = reaches_all(json!({"type": "start"}), |it| it.skip_past(r#""expects":"guess""#));
    let guess = |text: &str| json!({"type": "guess", "text": text});
    let event = median(
        (0..101)
            .map(|_| reaches_all(guess("owl"), |it| drop(it.bytes_until(br#""type":"guessed""#)))),
    );
    let results = reaches_all(guess("cow"), |it| it.skip_past(r#""expects":"nothing""#));
    let mut alone = Browser::arrive(web);
    let solo = median((0..101).map(|_| timed(|| alone.guess("owl")).1));
    println!("  a guess reaches 200 in {event:.1} ms, {:.0} times a solo guess", event / solo);
    println!("  a round's start reaches them in {start:.1} ms, and its results in {results:.1} ms");
}
