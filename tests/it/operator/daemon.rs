//! Life under systemd: signals, the log, the units, and the pages that describe the flags.

#![cfg(target_os = "linux")]

use crate::common::*;
use rustix::process::Signal;
use std::collections::BTreeSet;
use std::fs;
use std::net::{SocketAddr, TcpListener};
use std::os::linux::net::SocketAddrExt;
use std::os::unix::fs::MetadataExt;
use std::os::unix::net::UnixDatagram;
use std::path::Path;

const SERVICE: &str = include_str!("../../../assets/cowsbulls-telnetd.service");

#[test]
fn a_reload_keeps_running_rounds_and_survives_a_bad_file() {
    let mut server = Server::start("cow", &[]);
    let mut player = server.player();
    fs::write(server.path("words"), "goat").unwrap();
    server.signal(Signal::HUP);
    server.await_log("reloaded");
    player.ask("cow", "That's right!");
    player.ask("y", "a 4 letter word");

    fs::write(server.path("words"), "123").unwrap();
    server.signal(Signal::HUP);
    assert!(server.await_log("keeping the old dictionary").contains("no words"));
    server.player().ask("goat", "That's right!");
}

#[test]
fn a_list_with_too_many_entries_is_refused_before_it_costs_much_memory() {
    let mut server = Server::start("cow", &[]);
    let before = server.proc_value("status", "VmHWM");
    let list = "ab\n".repeat(5_000_001);
    fs::write(server.path("words"), &list).unwrap();
    server.signal(Signal::HUP);
    assert!(server.await_log("keeping the old dictionary").contains("over 5000000 words or lines"));
    assert!((server.proc_value("status", "VmHWM") - before) * 1024 < 4 * list.len() as u64);
    server.player().ask("cow", "That's right!");
}

#[test]
fn reloads_merge_and_a_stop_waits_for_none() {
    let mut server = Server::start("cow", &[]);
    fs::write(server.path("words"), "goat\n".repeat(1_000_000)).unwrap();
    for _ in 0..30 {
        server.signal(Signal::HUP);
        // Each signal is seen by itself, and this is answered while a reload runs.
        server.signal(Signal::USR1);
        server.await_log("event=status");
    }
    server.stop();
    assert!(server.log.concat().matches("reloaded").count() < 15);
}

#[test]
fn a_pipe_hangs_neither_a_reload_nor_a_stop() {
    let home = home_with("cow");
    let mut server = Server::start_in(home.path(), &[]);
    stdout(command("sh", home.path()).args(["-c", "rm words && mkfifo words"]));
    server.signal(Signal::HUP);
    assert!(server.await_log("keeping the old dictionary").contains("not a regular file"));
    server.stop();

    let arguments = ["-b", "127.0.0.1", "-p", "0", "-d", "words"];
    let mut starting = Server::spawn(command(SERVER, home.path()).args(arguments));
    // This returns once the server has opened the other end, from which it then reads.
    let _silent = fs::File::create(home.path().join("words")).unwrap();
    starting.signal(Signal::TERM);
    starting.wait();
}

#[test]
fn the_motd_joins_the_welcome_as_plain_text() {
    let home = home_with("cow");
    fs::write(home.path().join("motd"), "Hello, \x1b[1mclass 3b\x1b[0m! Have a good time today, and be kind to each other, as you always are.\r\nBye\n").unwrap();
    let server = Server::start_in(home.path(), &["--motd", "motd"]);
    let welcome = Player::connect(server.address).until(GUESS);
    assert!(
        welcome.contains("\r\nHello, class 3b! Have") && welcome.contains("\r\nBye\r\n"),
        "{welcome}"
    );
}

#[test]
fn the_motd_is_utf_8_or_ansi_art_and_its_colours_go_to_those_who_have_them() {
    let home = home_with("cow");
    let unicode = "\u{feff}\x1b[31m╔é\x1b[0m╗\r\n".as_bytes();
    let art = b"\x1b[31m\xc9\x82\x1b[0m\xbb\r\n\x1aSAUCE00\0\0";
    for (name, bytes) in [("motd", unicode), ("barn.ANS", art)] {
        fs::write(home.path().join(name), bytes).unwrap();
        let server = Server::start_in(home.path(), &["--motd", name, "--terminal", "color"]);
        let mut player = Player::connect(server.address);
        assert!(player.until(GUESS).contains("\n\x1b[31m╔é\x1b[0m╗\r\n\x1b[0m\r\n"));
        player.ask("/terminal plain", GUESS);
        assert!(player.ask("/language en", GUESS).contains("\n╔é╗\r\n\r\nI'm thinking"));
    }
    fs::write(home.path().join("motd"), art).unwrap();
    let mut server = command(SERVER, home.path());
    let output = server.args(["-b", "127.0.0.1", "-p", "0", "--motd", "motd"]).output().unwrap();
    assert_fails(&output, &["motd", "not UTF-8", ".ans"]);
}

#[test]
fn systemd_is_notified_and_the_journal_gets_priorities() {
    let home = home_with("cow");
    let (socket, journal) = (home.path().join("notify"), home.path().join("journal"));
    let systemd = UnixDatagram::bind(&socket).unwrap();
    systemd.set_read_timeout(Some(PATIENCE)).unwrap();
    let expect = |state: &str| {
        let mut message = [0; 64];
        let length = systemd.recv(&mut message).unwrap();
        assert_eq!(text(&message[..length]).trim(), state);
    };
    let stream = fs::File::create(&journal).unwrap().metadata().unwrap();
    let mut server = Server::spawn(
        command("sh", home.path())
            .args(["-c", "exec \"$0\" -b 127.0.0.1 -p 0 2>journal", SERVER])
            .env("NOTIFY_SOCKET", &socket)
            .env("JOURNAL_STREAM", format!("{}:{}", stream.dev(), stream.ino())),
    );
    expect("READY=1");
    let log = || fs::read_to_string(&journal).unwrap();
    server.address = between(&log(), "\n<6>listening on ", "\n").parse().unwrap();
    let mut player = server.player();
    player.send("/quit\r\n");
    player.rest();
    server.signal(Signal::HUP);
    expect("RELOADING=1");
    expect("READY=1");
    server.stop();
    expect("STOPPING=1");
    let peer = player.socket.local_addr().unwrap();
    assert!(log().contains(&format!(
        "\n<6>event=arrive id=1 peer={peer} port=telnet\n<6>event=depart id=1 peer={peer} seconds="
    )));
}

#[test]
fn the_manual_names_every_flag_and_command() {
    let home = home_with("");
    let server_pages = [
        include_str!("../../../assets/cowsbulls-telnetd.6"),
        include_str!("../../../docs/server.md"),
    ];
    let client_pages =
        [include_str!("../../../assets/cowsbulls.6"), include_str!("../../../docs/client.md")];
    for (program, help, pages) in [
        (SERVER, "-h", server_pages),
        (CLIENT, "play -h", client_pages),
        (CLIENT, "bot -h", client_pages),
        (CLIENT, "solve -h", client_pages),
        (CLIENT, "admin -h", [client_pages[0], include_str!("../../../docs/admin.md")]),
    ] {
        let help = stdout(command(program, home.path()).args(help.split(' ')));
        for flag in help.split_whitespace().filter(|word| word.starts_with("--")) {
            let flag = flag.trim_end_matches(|c: char| !c.is_alphabetic());
            assert!(pages.iter().all(|page| page.replace("\\-", "-").contains(flag)), "{flag}");
        }
    }
    let pages =
        [include_str!("../../../docs/playing.md"), include_str!("../../../docs/rooms.md")].concat();
    let server = Server::start("cow", &[]);
    let helps = server.player().ask("/help\r\n/host\r\n/help\r\n/quit", "Goodbye");
    for name in helps.split_whitespace().filter(|word| word.starts_with('/')) {
        assert!(pages.contains(&format!("`{}", name.trim_end_matches(['.', ',']))), "{name}");
    }
}

#[test]
#[ignore = "needs systemd"]
fn socket_activation_for_either_port() {
    for (names, greetings) in [
        ("telnet", &[GUESS][..]),
        ("bots", &["3\n"]),
        ("bots:telnet", &["3\n", GUESS]),
        ("telnet:telnet", &[GUESS, GUESS]),
        ("web", &["<!doctype html>"]),
    ] {
        let home = home_with("cow");
        // It takes no port 0, so the system is asked for free ports first.
        let free: Vec<TcpListener> =
            greetings.iter().map(|_| TcpListener::bind("127.0.0.1:0").unwrap()).collect();
        let addresses: Vec<SocketAddr> =
            free.into_iter().map(|it| it.local_addr().unwrap()).collect();
        let mut activate = command("systemd-socket-activate", home.path());
        activate.args(addresses.iter().map(|address| format!("--listen={address}")));
        activate.args([
            &format!("--fdname={names}"),
            SERVER,
            "-d",
            "words",
            "-b",
            "127.0.0.2",
            "-p",
            "0",
        ]);
        let mut server = Server::spawn(activate.arg("--no-records"));
        addresses.iter().for_each(|_| drop(server.await_log("Listening on")));
        for (address, greeting) in addresses.iter().zip(greetings) {
            let mut client = Player::connect(*address);
            if names == "web" {
                client.send("GET / HTTP/1.0\r\n\r\n");
            }
            client.until(greeting);
        }
        server.await_log(&format!("-b 127.0.0.2 does not apply to {}", addresses[0]));
        server.stop();
    }
}

#[test]
#[ignore = "needs systemd"]
fn the_units_are_valid_and_the_sandbox_is_tight() {
    let home = home_with("");
    let units = [
        "cowsbulls-telnetd.service",
        "cowsbulls-telnetd-backup.service",
        "cowsbulls-telnetd-backup.timer",
        "cowsbulls-telnetd.socket",
        "cowsbulls-telnetd-bots.socket",
        "cowsbulls-telnetd-web.socket",
    ];
    for unit in units {
        let shipped =
            fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("assets").join(unit))
                .unwrap();
        fs::write(home.path().join(unit), shipped.replace("/usr/bin/cowsbulls", CLIENT)).unwrap();
    }
    let analyze = || command("systemd-analyze", home.path());
    let paths = units.map(|unit| home.path().join(unit));
    let verified = analyze().args(["verify", "--man=no"]).args(&paths).output().unwrap();
    assert!(
        verified.status.success() && !text(&verified.stderr).contains("cowsbulls"),
        "{}",
        text(&verified.stderr)
    );
    stdout(analyze().args(["security", "--offline=true", "--threshold=12"]).args(&paths[..2]));
}

/// The system calls that a name in `SystemCallFilter=` stands for.
fn expand(name: &str) -> Vec<String> {
    if !name.starts_with('@') {
        return vec![name.to_owned()];
    }
    let listing =
        stdout(std::process::Command::new("systemd-analyze").args(["syscall-filter", name]));
    listing
        .lines()
        .skip(1)
        .map(str::trim)
        .filter(|line| !line.starts_with('#'))
        .flat_map(expand)
        .collect()
}

#[test]
#[ignore = "needs systemd and strace"]
fn its_system_calls_fit_the_units_filter() {
    let mut allowed: BTreeSet<String> = BTreeSet::new();
    for filter in SERVICE.lines().filter_map(|line| line.strip_prefix("SystemCallFilter=")) {
        for call in filter.trim_start_matches('~').split(' ').flat_map(expand) {
            if filter.starts_with('~') {
                allowed.remove(&call)
            } else {
                allowed.insert(call)
            };
        }
    }

    // -D keeps the server as the child, so that signals reach it and not strace.
    let home = home_with("cow");
    let trace = [
        "-D",
        "-f",
        "-q",
        "-o",
        "trace",
        SERVER,
        "-d",
        "words",
        "--bot-port",
        "0",
        "--web-port",
        "0",
    ];
    let mut server = Server::run(command("strace", home.path()).args(trace));
    let mut player = server.player();
    let script = "/claim Ann,/hint,/letters,cow,/daily,cow,/top,/host race,/say hi,/bot,/start,cow,/end,/erase Ann,/quit";
    player.ask(&script.replace(',', "\r\n"), "Goodbye");
    Player::connect(server.logged_address("for bots on ")).ask("cow", "1\n");
    let web = server.logged_address("for browsers on ");
    web::fetch(web, "GET / HTTP/1.0\r\n\r\n");
    let visit = web::Browser::arrive(web).visit();
    web::Browser::resume(web, &visit).guess("cow");
    server.signal(Signal::HUP);
    server.await_log("reloaded");
    stdout(command(CLIENT, home.path()).args([
        "admin",
        "names",
        "--state-dir",
        ".local/state/cowsbulls",
    ]));
    server.stop();

    let trace = fs::read_to_string(home.path().join("trace")).unwrap();
    let calls = trace.lines().filter_map(|line| line.split_whitespace().nth(1)?.split_once('('));
    let mut made: BTreeSet<String> = calls.map(|(call, _)| call.to_owned()).collect();
    assert!(made.contains("accept4") && made.contains("pwrite64"), "{made:?}");
    // SQLite calls this only as root, which the service never is.
    made.remove("fchown");
    assert_eq!(made.difference(&allowed).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn a_mistake_reaches_the_journal_as_an_error_that_names_its_file() {
    let home = home_with("cow");
    fs::create_dir_all(home.path().join("state/records.db-wal")).unwrap();
    for (options, expected) in [
        ("--prot 1", "\n<3>Correct OPTIONS in /etc/default/x.\n"),
        ("--motd lost", "<3>cowsbulls-telnetd: cannot use lost: "),
        ("--state-dir state", "<3>cowsbulls-telnetd: cannot keep records in state/records.db-wal"),
    ] {
        let journal = fs::File::create(home.path().join("journal")).unwrap();
        let stream = journal.metadata().unwrap();
        let mut server = command(SERVER, home.path());
        server.args(["-b", "127.0.0.1", "-p", "0"]).args(options.split(' ')).stderr(journal);
        server.env("JOURNAL_STREAM", format!("{}:{}", stream.dev(), stream.ino()));
        server.env("COWSBULLS_OPTIONS_FILE", "/etc/default/x");
        assert_eq!(server.status().unwrap().code(), Some(1));
        let log = fs::read_to_string(home.path().join("journal")).unwrap();
        assert!(log.contains(expected), "{log}");
    }
}

#[test]
fn an_abstract_socket_is_notified_and_a_quiet_log_still_gives_the_status() {
    let home = home_with("cow");
    let name = home.path().to_str().unwrap();
    let address = std::os::unix::net::SocketAddr::from_abstract_name(name).unwrap();
    let systemd = UnixDatagram::bind_addr(&address).unwrap();
    systemd.set_read_timeout(Some(PATIENCE)).unwrap();
    let mut quiet = command(SERVER, home.path());
    quiet.args(["-b", "127.0.0.1", "-p", "0"]).env("RUST_LOG", "warn");
    let mut server = Server::spawn(quiet.env("NOTIFY_SOCKET", format!("@{name}")));
    let mut message = [0; 7];
    systemd.recv(&mut message).unwrap();
    assert_eq!(&message, b"READY=1");
    server.signal(Signal::USR1);
    server.await_log("event=status players=0");
    assert_eq!(server.log.len(), 1);
}

#[test]
fn each_container_rotates_its_log() {
    let compose = include_str!("../../../assets/compose.yaml");
    let services = between(compose, "\nservices:\n", "\nnetworks:\n");
    assert!(between(compose, "x-logging: &logging", "\n\n").contains("max-size"));
    assert!(services.split("\n\n").all(|it| it.contains("logging: *logging")), "{services}");
}
