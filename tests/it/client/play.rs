//! `cowsbulls play`, in a real pseudo-terminal and in a pipe.

use crate::common::pty::Terminal;
use crate::common::*;
use std::io::Write;
use std::net::TcpListener;
use std::os::unix::fs::MetadataExt;
use std::path::Path;
use std::process::{Command, Stdio};

fn play(port: &str) -> Command {
    let mut command = command(CLIENT, &std::env::temp_dir());
    command.args(["play", "127.0.0.1", port]);
    command
}

fn piped(command: &mut Command, input: String) -> String {
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    std::thread::spawn(move || stdin.write_all(input.as_bytes()));
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success());
    text(&output.stdout)
}

#[test]
fn editing_history_and_colour() {
    let server = Server::start("cow", &[]);
    for no_colour in ["", "1"] {
        let mut terminal = Terminal::run(play(&server.port()).env("NO_COLOR", no_colour));
        terminal.shows("Your guess?$");
        terminal.press("ol\x1b[Dw\r");
        terminal.shows("Your guess? owl\n2 Cows and 0 Bulls\nYour guess?$");
        terminal.press("/login Ann KEY\r");
        terminal.shows("KEY\n");
        terminal.shows("\nYour guess?$");
        terminal.press("\x1b[A");
        terminal.shows("Your guess? owl$");
        terminal.press("\x03");
        terminal.shows("Ctrl-C again.\nYour guess?$");
        terminal.press("\x04");
        terminal.shows("Goodbye!");
        assert!(terminal.wait().success() && terminal.is_in_line_mode());
        assert_eq!(text(&terminal.raw).contains("\x1b[36m"), no_colour.is_empty());
    }
}

#[test]
fn erasing_keys_work_in_any_alphabet_and_a_signal_restores_the_terminal() {
    let server = Server::start("cow", &[]);
    let mut terminal = Terminal::run(&mut play(&server.port()));
    terminal.shows("Your guess?$");
    terminal.press("один два три\x17\x17!?\x08");
    terminal.shows("Your guess? один !$");
    terminal.terminate();
    assert!(!terminal.wait().success() && terminal.is_in_line_mode());
}

#[test]
fn lines_that_were_typed_ahead_stay_apart_even_with_no_columns() {
    let server = Server::start("cow", &[]);
    let mut terminal = Terminal::run_with(&mut play(&server.port()), 0, "owl\rcow\r");
    terminal.shows("You got it in 2 guesses");
}

#[test]
fn it_ends_at_once_when_the_server_hangs_up() {
    let mut server = Server::start("cow", &[]);
    let mut terminal = Terminal::run(&mut play(&server.port()));
    terminal.shows("Your guess?$");
    terminal.press("co");
    terminal.shows("Your guess? co$");
    assert!(!terminal.is_in_line_mode());
    server.stop();
    terminal.shows("shutting down");
    assert!(terminal.wait().success() && terminal.is_in_line_mode());
}

#[test]
fn news_appears_above_the_half_typed_line_and_carries_no_control() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let mut terminal = Terminal::run(&mut play(&listener.local_addr().unwrap().port().to_string()));
    let (mut server, _) = listener.accept().unwrap();
    server.write_all(b"Hello\nthere\nYour guess? ").unwrap();
    terminal.shows("Hello\nthere\nYour guess?$");
    terminal.press("co");
    terminal.shows("Your guess? co$");
    server.write_all(b"\n\x1b]0;title\x07N\x1b[2Je\xc2\x9b5mw\x08\xff\xfd\x01s \xc3").unwrap();
    server.write_all(b"\xa9\nYour guess? ").unwrap();
    terminal.shows("Hello\nthere\nNews é\nYour guess? co$");
    assert!(!["title", "[2J", "5m", "\x08"].iter().any(|part| text(&terminal.raw).contains(part)));
}

#[test]
fn a_terse_server_is_presented_in_prose() {
    let mut server = Server::start("cow", &["--bot-port", "0"]);
    let port = server.logged_address("for bots on ").port().to_string();
    let shown = piped(&mut play(&port), "cab\ncows\ncow".to_owned());
    for part in ["a 3 letter word.\n", "0 Cows and 1 Bull\n", "has 4 letters", "in 2 guesses.\n"] {
        assert!(shown.contains(part), "{shown}");
    }
}

#[test]
fn a_pipe_gets_every_reply() {
    let server = Server::start("cow", &[]);
    let shown = piped(&mut play(&server.port()), "owl\r\n".repeat(20_000) + "cow");
    assert_eq!(shown.matches("2 Cows and 0 Bulls\n").count(), 20_000);
    assert!(shown.contains("in 20001 guesses") && !shown.contains('\x1b'));
}

#[test]
fn a_pipe_fails_if_the_server_never_answers() {
    let clients = ["", "Hello\nYour guess? "].map(|greeting| {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let mut command = play(&listener.local_addr().unwrap().port().to_string());
        let mut client = command
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        client.stdin.take().unwrap().write_all(b"owl\n").unwrap();
        let (mut silent, _) = listener.accept().unwrap();
        silent.write_all(greeting.as_bytes()).unwrap();
        (client, silent)
    });
    for (client, _silent) in clients {
        assert_fails(&client.wait_with_output().unwrap(), &["the server did not answer"]);
    }
}

#[test]
fn offline_plays_all_three_games() {
    let home = home_with("cow");
    let mut offline = command(CLIENT, home.path());
    let script = "owl\ncow\n/digits\n/giveup\n/warmer\n/giveup\n".to_owned();
    let shown = piped(offline.args(["play", "--offline", "-d", "words"]), script);
    for part in ["2 Cows and 0 Bulls", "That's right!", "The code was", "The number was", "Goodbye"]
    {
        assert!(shown.contains(part), "{shown}");
    }
}

#[test]
fn a_refused_connection_is_one_line() {
    // Bound but not listening, so nothing else can take the port.
    let closed = socket2::Socket::new(socket2::Domain::IPV4, socket2::Type::STREAM, None).unwrap();
    closed.bind(&std::net::SocketAddr::from(([127, 0, 0, 1], 0)).into()).unwrap();
    let port = closed.local_addr().unwrap().as_socket().unwrap().port().to_string();
    assert_fails(&play(&port).output().unwrap(), &["cannot connect", &port, "refused"]);
}

fn play_at(home: &Path, server: &Server) -> Command {
    let mut command = command(CLIENT, home);
    command.args(["play", "127.0.0.1", &server.port()]);
    command
}

#[test]
fn it_follows_the_locale_unless_a_language_is_named() {
    let (server, home) = (Server::start("cow", &[]), home_with("cow"));
    for (locale, arguments, reply) in [
        ("fr_FR.UTF-8", &[][..], "2 Vaches"),
        ("fr_FR.UTF-8", &["--language", "de"], "2 Kühe"),
        ("ja_JP.UTF-8", &[], "2 Cows"),
    ] {
        let mut offline = command(CLIENT, home.path());
        offline.args(["play", "--offline", "-d", "words"]);
        for mut client in [play_at(home.path(), &server), offline] {
            let shown = piped(client.args(arguments).env("LC_ALL", locale), "owl\n".to_owned());
            assert!(shown.contains(reply), "{shown}");
        }
    }
}

#[test]
fn a_login_is_kept_only_when_asked_and_for_that_server_until_a_logout() {
    let (server, home) = (Server::start("cow", &[]), home_with(""));
    let visit = |arguments: &[&str], script: &str| {
        piped(play_at(home.path(), &server).args(arguments), format!("{script}\n/quit\n"))
    };
    visit(&[], "/claim Bob");
    assert!(!home.path().join(".local").exists());
    let claimed =
        visit(&["--remember"], "/terminal width 32\n/claim Annabelle\n/terminal width 80");
    assert!(claimed.contains("will log you in next time"), "{claimed}");

    let logins = home.path().join(".local/state/cowsbulls/logins");
    let file = logins.read_dir().unwrap().next().unwrap().unwrap().path();
    assert_eq!(file.metadata().unwrap().mode() & 0o77, 0);
    let line = std::fs::read_to_string(&file).unwrap();
    let back = visit(&[], "/newkey");
    assert!(back.contains("Welcome back, Annabelle!") && !back.contains(line.trim()), "{back}");
    let elsewhere = Server::start("cow", &[]);
    assert!(!piped(&mut play_at(home.path(), &elsewhere), "owl\n".to_owned()).contains("/login"));

    let last = visit(&[], "/logout");
    assert!(last.contains("Welcome back") && last.contains("forgotten your key") && !file.exists());
}

#[test]
fn the_client_and_the_bot_play_on_a_server_for_old_terminals() {
    let flags = ["--language", "fr", "--game", "digits", "--terminal", "cp437 echo color width 32"];
    let (server, home) = (Server::start("cow", &flags), home_with("cow"));
    let mut terminal = Terminal::run(&mut play_at(home.path(), &server));
    terminal.shows("/terminal utf8 noecho color");
    terminal.press("/list été\r");
    terminal.shows("Ton essai\u{a0}?$");
    terminal.press("été\r");
    terminal.shows("Ton essai\u{a0}? été\nC'est ça");
    let mut bot = command(CLIENT, home.path());
    assert!(
        stdout(bot.args(["bot", "127.0.0.1", &server.port(), "--games", "2"])).contains("won=2")
    );
}
