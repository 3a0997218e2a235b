//! Guesses a second, in turn with a bare epoll server that sends the same reply.

use crate::common::*;
use crate::{median, unlimited_server};
use rustix::event::epoll::{self, EventData, EventFlags};
use std::io::{Read, Write};
use std::net::{SocketAddr, TcpListener, TcpStream};
use std::os::fd::{AsFd, OwnedFd};
use std::time::{Duration, Instant};

const REPLY: &[u8] = b"2 Cows and 0 Bulls\r\nYou've already tried that one.\r\nYour guess? ";
pub const TURNS: usize = 7;
const TURN: Duration = Duration::from_secs(1);
const LISTENER: u64 = u64::MAX;

struct Poller(OwnedFd, Vec<epoll::Event>);

impl Poller {
    fn new() -> Self {
        Self(epoll::create(epoll::CreateFlags::CLOEXEC).unwrap(), Vec::with_capacity(1024))
    }

    fn add(&self, socket: impl AsFd, key: u64) {
        epoll::add(&self.0, socket, EventData::new_u64(key), EventFlags::IN).unwrap();
    }

    /// Fails if nothing happens for long, so that neither process can be left running.
    fn ready(&mut self) -> Vec<u64> {
        self.1.clear();
        let patience = PATIENCE.try_into().unwrap();
        epoll::wait(&self.0, rustix::buffer::spare_capacity(&mut self.1), Some(&patience)).unwrap();
        assert!(!self.1.is_empty(), "nothing is happening");
        self.1.iter().map(|event| event.data.u64()).collect()
    }
}

pub fn serve_baseline() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    socket2::SockRef::from(&listener).listen(4096).unwrap();
    eprintln!("listening on {}", listener.local_addr().unwrap());
    let (mut poller, mut buffer) = (Poller::new(), [0; 1024]);
    let mut sockets: Vec<Option<TcpStream>> = Vec::new();
    poller.add(&listener, LISTENER);
    loop {
        for key in poller.ready() {
            if key == LISTENER {
                let (mut socket, _) = listener.accept().unwrap();
                socket.set_nodelay(true).unwrap();
                socket.write_all(GUESS.as_bytes()).unwrap();
                poller.add(&socket, sockets.len() as u64);
                sockets.push(Some(socket));
            } else {
                sockets[key as usize].take_if(|socket| {
                    !matches!(socket.read(&mut buffer), Ok(1..)) || socket.write_all(REPLY).is_err()
                });
            }
        }
    }
}

pub fn baseline() -> Server {
    let mut server = Server::spawn(
        std::process::Command::new(std::env::current_exe().unwrap()).arg("--baseline"),
    );
    server.address = server.logged_address("listening on ");
    server
}

/// Each connection sends its next guess as soon as it has the last reply.
pub fn keep_guessing(
    sockets: Vec<&TcpStream>,
    mut guess: impl FnMut(&TcpStream),
    read_reply: impl Fn(&TcpStream),
) -> f64 {
    let mut poller = Poller::new();
    sockets.iter().zip(0..).for_each(|(socket, key)| poller.add(socket, key));
    let (started, mut answered) = (Instant::now(), 0);
    sockets.iter().for_each(|socket| guess(socket));
    while started.elapsed() < TURN {
        for key in poller.ready() {
            read_reply(sockets[key as usize]);
            guess(sockets[key as usize]);
            answered += 1;
        }
    }
    f64::from(answered) / started.elapsed().as_secs_f64()
}

pub fn guesses_a_second(address: SocketAddr, connections: usize) -> f64 {
    let mut players: Vec<Player> = (0..connections).map(|_| Player::connect(address)).collect();
    for player in &mut players {
        player.until(GUESS);
        // After these, every reply is the same.
        (0..6).for_each(|_| drop(player.ask("owl", GUESS)));
    }
    let read_reply = |mut socket: &TcpStream| {
        let mut reply = [0; REPLY.len()];
        socket.read_exact(&mut reply).unwrap();
        assert_eq!(reply, REPLY);
    };
    let sockets = players.iter().map(|player| &player.socket).collect();
    keep_guessing(sockets, |mut socket| socket.write_all(b"owl\r\n").unwrap(), read_reply)
}

/// Of pairs of figures: each side's median, and their ratio with its range.
pub fn ratio(turns: [(f64, f64); TURNS], other: &str) -> String {
    let (ours, theirs) = (median(turns.map(|it| it.0)), median(turns.map(|it| it.1)));
    let ratios = turns.map(|(ours, theirs)| ours / theirs);
    let (least, most) =
        ratios.iter().fold((f64::MAX, 0.0), |(a, b), ratio| (ratio.min(a), ratio.max(b)));
    format!(
        "{ours:6.0} guesses/s, {other} {theirs:6.0}, ratio {:.2} ({least:.2} to {most:.2})",
        median(ratios)
    )
}

pub fn compare() {
    let (server, baseline) = (unlimited_server(), baseline());
    server.player();
    let threads = server.proc_value("status", "Threads");
    for connections in [1, 64, 1000] {
        let turns = [(); TURNS].map(|()| {
            let ours = guesses_a_second(server.address, connections);
            eventually("the players' threads end", || {
                server.proc_value("status", "Threads") <= threads
            });
            (ours, guesses_a_second(baseline.address, connections))
        });
        println!("  {connections:4} connections: {}", ratio(turns, "baseline"));
    }
}
