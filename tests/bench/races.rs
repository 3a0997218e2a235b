//! The server's CPU time for a guess in a race, with a projector watching.

use crate::common::web::Browser;
use crate::common::*;
use crate::crowds::cpu_microseconds;
use crate::median;
use serde_json::json;
use std::net::SocketAddr;
use std::time::{Duration, Instant};

/// About as many as a real round of 30 has.
const FIRST_GUESSES: usize = 400;
pub const ROUNDS: usize = 15;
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
}

/// Players who guess one after another, on a server of their own.
struct Crowd {
    client: Client,
    players: Vec<Player>,
    _host: Option<Player>,
    server: Server,
}

impl Crowd {
    fn server(program: &str) -> (Server, SocketAddr) {
        let arguments = ["--max-per-address", "0", "--web-port", "0"];
        let mut server = Server::start_program(program, "cow", &arguments);
        let web = server.logged_address("listening for browsers on ");
        (server, web)
    }

    fn alone(program: &str, client: Client, size: usize) -> Self {
        let (server, web) = Self::server(program);
        let players = Vec::from_iter((0..size).map(|_| client.arrive(&server, web, None)));
        Self { client, players, _host: None, server }
    }

    /// Their first round has just begun.
    fn racing(program: &str, client: Client, size: usize) -> Self {
        let (server, web) = Self::server(program);
        let mut host = server.player();
        let code = between(&host.ask("/host race", ROOM), "/join ", "\r").to_owned();
        let mut projector = Browser::arrive(web);
        projector.run(json!({"type": "show", "code": code}));
        let mut screen = projector.socket.into_inner();
        std::thread::spawn(move || std::io::copy(&mut screen, &mut std::io::sink()));
        let players = Vec::from_iter((0..size).map(|_| client.arrive(&server, web, Some(&code))));
        host.ask("/start", GUESS);
        Self { client, players, _host: Some(host), server }
    }

    /// `goes_on` is given the number of guesses so far.
    fn microseconds_a_guess(&mut self, goes_on: impl Fn(usize) -> bool) -> f64 {
        let (before, mut guesses, size) = (cpu_microseconds(&self.server), 0, self.players.len());
        while goes_on(guesses) {
            self.client.guess(&mut self.players[guesses % size]);
            guesses += 1;
        }
        (cpu_microseconds(&self.server) - before) as f64 / guesses as f64
    }

    fn for_a_turn(&mut self) -> f64 {
        let started = Instant::now();
        self.microseconds_a_guess(|_| started.elapsed() < TURN)
    }
}

/// Microseconds for each of a round's first guesses: in a race of 30 by telnet, and alone.
pub fn first_guesses(program: &str) -> (f64, f64) {
    let [race, alone] = [Crowd::racing, Crowd::alone].map(|crowd| {
        crowd(program, Client::Telnet, 30).microseconds_a_guess(|guesses| guesses < FIRST_GUESSES)
    });
    (race, alone)
}

/// The same, for the guesses of a second that follows those.
pub fn later_guesses(program: &str) -> (f64, f64) {
    let [race, alone] = [Crowd::racing, Crowd::alone].map(|crowd| {
        let mut crowd = crowd(program, Client::Telnet, 30);
        crowd.microseconds_a_guess(|guesses| guesses < FIRST_GUESSES);
        crowd.for_a_turn()
    });
    (race, alone)
}

pub fn report(what: &str, turns: &[(f64, f64)]) {
    let race = median(turns.iter().map(|it| it.0));
    let ratio = median(turns.iter().map(|it| it.0 / it.1));
    println!("  {what}: {race:.0} µs for a guess, {ratio:.1} times a solo guess");
}

pub fn run() {
    let rounds = [(); ROUNDS].map(|()| first_guesses(SERVER));
    report(&format!("30 by Telnet, a round's first {FIRST_GUESSES}"), &rounds);
    for (client, size) in [(Client::Telnet, 30), (Client::Telnet, 190), (Client::Browser, 190)] {
        let [mut racers, mut loners] =
            [Crowd::racing, Crowd::alone].map(|it| it(SERVER, client, size));
        let turns = [(); TURNS].map(|()| (racers.for_a_turn(), loners.for_a_turn()));
        report(&format!("{size} by {client:?}"), &turns);
    }
}
