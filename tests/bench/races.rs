//! The server's CPU time for a guess in a race, with a projector watching.

use crate::common::web::Browser;
use crate::common::*;
use crate::crowds::cpu_microseconds;
use crate::median;
use serde_json::json;
use std::net::SocketAddr;
use std::time::{Duration, Instant};

const TURNS: usize = 5;
const TURN: Duration = Duration::from_secs(1);

#[derive(Clone, Copy, Debug)]
enum Client {
    Telnet,
    Browser,
}

impl Client {
    /// They play alone if there is no code.
    fn arrive(self, server: &Server, web: SocketAddr, code: Option<&str>) -> Player {
        match self {
            Self::Telnet => {
                let mut player = server.player();
                if let Some(code) = code {
                    player.ask(&format!("/join {code}"), ROOM);
                }
                player
            }
            Self::Browser => {
                let mut browser = Browser::arrive(web);
                if let Some(code) = code {
                    browser.run(json!({"type": "join", "code": code}));
                }
                Player::over(browser.socket.into_inner())
            }
        }
    }

    /// Bytes are searched, since parsing for 190 browsers would take longer than the server does.
    fn guess(self, player: &mut Player) {
        const JSON: &[u8] = br#"{"type":"guess","text":"owl"}"#;
        match self {
            Self::Telnet => player.send("owl\r\n"),
            Self::Browser => {
                player.send([&[0x81, 0x80 | JSON.len() as u8, 0, 0, 0, 0], JSON].concat())
            }
        }
        player.bytes_until(b"2 Cows and 0 Bulls");
    }

    /// The players guess one after another.
    fn microseconds_a_guess(self, server: &Server, players: &mut [Player]) -> f64 {
        let (started, before, mut guesses) = (Instant::now(), cpu_microseconds(server), 0);
        while started.elapsed() < TURN {
            players.iter_mut().for_each(|player| self.guess(player));
            guesses += players.len();
        }
        (cpu_microseconds(server) - before) as f64 / guesses as f64
    }
}

pub fn run() {
    for (client, size) in [(Client::Telnet, 30), (Client::Telnet, 190), (Client::Browser, 190)] {
        let [(racing, web), (alone, own_web)] =
            [(); 2].map(|()| Server::with_web("cow", &["--max-per-address", "0"]));
        let mut host = racing.player();
        let code = between(&host.ask("/host race", ROOM), "/join ", "\r").to_owned();
        let mut projector = Browser::arrive(web);
        projector.run(json!({"type": "show", "code": code}));
        let mut screen = projector.socket.into_inner();
        std::thread::spawn(move || std::io::copy(&mut screen, &mut std::io::sink()));
        let mut racers =
            Vec::from_iter((0..size).map(|_| client.arrive(&racing, web, Some(&code))));
        let mut loners = Vec::from_iter((0..size).map(|_| client.arrive(&alone, own_web, None)));
        host.ask("/start", GUESS);

        let turns = [(); TURNS].map(|()| {
            let race = client.microseconds_a_guess(&racing, &mut racers);
            (race, client.microseconds_a_guess(&alone, &mut loners))
        });
        let (race, ratio) = (median(turns.map(|it| it.0)), median(turns.map(|it| it.0 / it.1)));
        println!("  {size} by {client:?}: {race:.0} µs for a guess, {ratio:.1} times a solo guess");
    }
}
