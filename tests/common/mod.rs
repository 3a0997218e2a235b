//! Starts the real programs on loopback and talks to them.

// The tests and the benchmarks each use their own part of this.
#![allow(dead_code)]

pub mod class;
pub mod heavy;
pub mod pty;
pub mod school;
pub mod shapes;
pub mod web;

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{SocketAddr, TcpStream};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus, Output, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};
use tempfile::TempDir;

pub const SERVER: &str = env!("CARGO_BIN_EXE_cowsbulls-telnetd");
pub const CLIENT: &str = env!("CARGO_BIN_EXE_cowsbulls");
/// Only a failing test waits this long.
pub const PATIENCE: Duration = Duration::from_secs(60);
pub const GUESS: &str = "Your guess? ";
pub const AGAIN: &str = "Play again? ";
pub const ROOM: &str = "Room> ";

/// A command that cannot touch the real home.
pub fn command(program: &str, home: &Path) -> Command {
    let mut command = Command::new(program);
    command.current_dir(home).env("HOME", home).stdin(Stdio::null());
    for name in ["XDG_STATE_HOME", "STATE_DIRECTORY", "RUST_LOG", "NOTIFY_SOCKET", "NO_COLOR"] {
        command.env_remove(name);
    }
    command.env("LC_ALL", "C.UTF-8").env_remove("LANGUAGE");
    command
}

/// A home folder with `words` in the file "words".
pub fn home_with(words: &str) -> TempDir {
    let home = tempfile::tempdir().unwrap();
    std::fs::write(home.path().join("words"), words).unwrap();
    home
}

pub fn text(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).into_owned()
}

/// The output of a program that must succeed.
#[track_caller]
pub fn stdout(command: &mut Command) -> String {
    let output = command.output().unwrap_or_else(|error| panic!("cannot run {command:?}: {error}"));
    assert!(output.status.success(), "{command:?}: {}", text(&output.stderr));
    text(&output.stdout)
}

/// Checks for a failure that is explained in one line.
#[track_caller]
pub fn assert_fails(output: &Output, parts: &[&str]) {
    let said = text(&output.stderr);
    assert_eq!((output.status.code(), said.lines().count()), (Some(1), 1), "{said}");
    assert!(parts.iter().all(|part| said.contains(part)), "{parts:?} not in {said}");
}

/// The text between `before` and `after`.
#[track_caller]
pub fn between<'a>(text: &'a str, before: &str, after: &str) -> &'a str {
    let rest = text.split_once(before).unwrap_or_else(|| panic!("no {before:?} in:\n{text}")).1;
    rest.split_once(after).map_or(rest, |(inside, _)| inside)
}

/// Waits for something that announces itself in no other way.
#[track_caller]
pub fn eventually(what: &str, mut holds: impl FnMut() -> bool) {
    let deadline = Instant::now() + PATIENCE;
    while !holds() {
        assert!(Instant::now() < deadline, "never happened: {what}");
        std::thread::sleep(Duration::from_millis(5));
    }
}

pub struct Server {
    pub child: Child,
    pub address: SocketAddr,
    lines: Receiver<String>,
    pub log: Vec<String>,
    home: Option<TempDir>,
}

impl Server {
    /// Serves `words` from a home of its own.
    pub fn start(words: &str, arguments: &[&str]) -> Self {
        Self::start_program(SERVER, words, arguments)
    }

    pub fn start_program(program: &str, words: &str, arguments: &[&str]) -> Self {
        let home = home_with(words);
        let mut server =
            Self::run(command(program, home.path()).args(["-d", "words"]).args(arguments));
        server.home = Some(home);
        server
    }

    pub fn start_in(home: &Path, arguments: &[&str]) -> Self {
        Self::run(command(SERVER, home).args(["-d", "words"]).args(arguments))
    }

    pub fn run(command: &mut Command) -> Self {
        let mut server = Self::spawn(command.args(["-b", "127.0.0.1", "-p", "0"]));
        server.address = server.logged_address("listening on ");
        server
    }

    /// Does not wait for it to be ready.
    pub fn spawn(command: &mut Command) -> Self {
        let spawned = command.stderr(Stdio::piped()).spawn();
        let mut child = spawned.unwrap_or_else(|error| panic!("cannot run {command:?}: {error}"));
        let stderr = BufReader::new(child.stderr.take().unwrap());
        let (sender, lines) = channel();
        std::thread::spawn(move || {
            stderr.lines().map_while(Result::ok).try_for_each(|line| sender.send(line))
        });
        Self { child, address: ([127, 0, 0, 1], 0).into(), lines, log: Vec::new(), home: None }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.home.as_ref().unwrap().path().join(name)
    }

    pub fn port(&self) -> String {
        self.address.port().to_string()
    }

    pub fn logged_address(&mut self, label: &str) -> SocketAddr {
        between(&self.await_log(label), label, "\n").parse().unwrap()
    }

    /// Waits for the next log line that has `part`.
    #[track_caller]
    pub fn await_log(&mut self, part: &str) -> String {
        loop {
            let Ok(line) = self.lines.recv_timeout(PATIENCE) else {
                panic!("no {part:?} in the log: {:#?}", self.log);
            };
            self.log.push(line.clone());
            if line.contains(part) {
                return line;
            }
        }
    }

    /// A player who has read the welcome.
    pub fn player(&self) -> Player {
        let mut player = Player::connect(self.address);
        player.until(GUESS);
        player
    }

    pub fn pid(&self) -> rustix::process::Pid {
        rustix::process::Pid::from_child(&self.child)
    }

    pub fn signal(&self, signal: rustix::process::Signal) {
        rustix::process::kill_process(self.pid(), signal).unwrap();
    }

    /// Waits for it to end, and reads the rest of its log.
    pub fn wait(&mut self) -> ExitStatus {
        eventually("the server ends", || self.child.try_wait().unwrap().is_some());
        self.log.extend(self.lines.iter());
        self.child.wait().unwrap()
    }

    pub fn stop(&mut self) {
        self.signal(rustix::process::Signal::TERM);
        assert!(self.wait().success());
    }

    /// A number from a file of the process in `/proc`, such as "Threads" from "status".
    pub fn proc_value(&self, file: &str, name: &str) -> u64 {
        let all = std::fs::read_to_string(format!("/proc/{}/{file}", self.child.id())).unwrap();
        between(&all, &format!("\n{name}:"), "\n").trim_end_matches("kB").trim().parse().unwrap()
    }

    pub fn descriptors(&self) -> usize {
        std::fs::read_dir(format!("/proc/{}/fd", self.child.id())).unwrap().count()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

pub struct Player {
    pub socket: TcpStream,
    unread: Vec<u8>,
}

impl Player {
    pub fn connect(address: SocketAddr) -> Self {
        Self::over(TcpStream::connect(address).unwrap())
    }

    /// From 127.0.0.`last`, which the server takes for another address.
    pub fn connect_from(last: u8, address: SocketAddr) -> Self {
        let socket =
            socket2::Socket::new(socket2::Domain::IPV4, socket2::Type::STREAM, None).unwrap();
        socket.bind(&SocketAddr::from(([127, 0, 0, last], 0)).into()).unwrap();
        socket.connect(&address.into()).unwrap();
        Self::over(socket.into())
    }

    pub fn over(socket: TcpStream) -> Self {
        socket.set_read_timeout(Some(PATIENCE)).unwrap();
        socket.set_write_timeout(Some(PATIENCE)).unwrap();
        socket.set_nodelay(true).unwrap();
        Self { socket, unread: Vec::new() }
    }

    pub fn send(&mut self, bytes: impl AsRef<[u8]>) {
        self.socket.write_all(bytes.as_ref()).unwrap();
    }

    /// Everything up to and including `end`.
    #[track_caller]
    pub fn bytes_until(&mut self, end: &[u8]) -> Vec<u8> {
        let mut buffer = [0; 8192];
        loop {
            if let Some(at) = self.unread.windows(end.len()).position(|window| window == end) {
                return self.unread.drain(..at + end.len()).collect();
            }
            match self.socket.read(&mut buffer) {
                Ok(count @ 1..) => self.unread.extend(&buffer[..count]),
                other => panic!("{other:?} before {:?} in:\n{}", text(end), text(&self.unread)),
            }
        }
    }

    /// Discards input up to a read that ends within a few bytes of `end`, without searching it all.
    pub fn skip_past(&mut self, end: &str) {
        let mut buffer = [0; 65_536];
        loop {
            let count = self.socket.read(&mut buffer).unwrap();
            assert!(count > 0, "closed before {end:?}");
            self.unread.extend(&buffer[count.saturating_sub(128)..count]);
            if text(&self.unread).contains(end) {
                return self.unread.clear();
            }
        }
    }

    #[track_caller]
    pub fn until(&mut self, end: &str) -> String {
        text(&self.bytes_until(end.as_bytes()))
    }

    /// Types a line, and reads up to and including `end`.
    #[track_caller]
    pub fn ask(&mut self, line: &str, end: &str) -> String {
        self.send(format!("{line}\r\n"));
        self.until(end)
    }

    /// Whatever had arrived when the connection ended, cleanly or not.
    pub fn remains(&mut self) -> String {
        let _ = self.socket.read_to_end(&mut self.unread);
        text(&std::mem::take(&mut self.unread))
    }

    /// Everything until the server closes.
    #[track_caller]
    pub fn rest(&mut self) -> String {
        text(&self.rest_bytes())
    }

    #[track_caller]
    pub fn rest_bytes(&mut self) -> Vec<u8> {
        self.socket.read_to_end(&mut self.unread).unwrap();
        std::mem::take(&mut self.unread)
    }
}
