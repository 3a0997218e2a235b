//! Real games through the telnet clients that people have.

use crate::common::pty::Terminal;
use crate::common::*;

/// Opens a client, whose command line gets the server's port at its end.
fn open(server: &Server, client: &[&str]) -> Terminal {
    let mut command = command(client[0], &server.path(""));
    Terminal::run(command.args(&client[1..]).arg(server.port()))
}

fn play_a_game(mut terminal: Terminal) {
    terminal.shows("Your guess?$");
    terminal.press("owx\x7fl\r");
    terminal.shows("Your guess? owl\n2 Cows and 0 Bulls\nYour guess?$");
    terminal.press("cow\r");
    terminal.shows("Your guess? cow\nThat's right! You got it in 2 guesses.\nPlay again?$");
    terminal.press("n\r");
    terminal.shows("Goodbye!");
}

#[test]
#[ignore = "needs inetutils-telnet"]
fn inetutils_with_its_special_keys() {
    let server = Server::start("cow", &[]);
    let mut terminal = open(&server, &["inetutils-telnet", "127.0.0.1"]);
    terminal.shows("Your guess?$");
    terminal.press("ca");
    terminal.shows("Your guess? ca$");
    terminal.press("\x03");
    terminal.shows("press Ctrl-C again.\nYour guess?$");
    terminal.press("\x1d");
    terminal.shows("telnet>$");
    terminal.press("send ayt\r");
    terminal.shows("Still here, yes.\nYour guess?$");
    play_a_game(terminal);
}

#[test]
#[ignore = "needs inetutils-telnet"]
fn inetutils_with_forced_negotiation() {
    let server = Server::start("cow", &[]);
    let mut terminal = Terminal::run(&mut command("inetutils-telnet", &server.path("")));
    terminal.shows("telnet>$");
    terminal.press("toggle options\r");
    terminal.shows("option processing.\ninetutils-telnet>$");
    // A minus before the port makes it negotiate as it would on port 23.
    terminal.press(&format!("open 127.0.0.1 -{}\r", server.port()));
    terminal.shows("RCVD WONT SUPPRESS GO AHEAD");
    terminal.shows("RCVD WONT STATUS");
    terminal.press("cow\r");
    terminal.shows("You got it in 1 guess.");
}

#[test]
#[ignore = "needs inetutils-telnet"]
fn inetutils_with_letters_that_it_takes_for_control_keys() {
    for (word, typed) in [("kühe", "KÜHE"), ("baúl", "BAÚL"), ("муся", "Муся")] {
        let server = Server::start(word, &[]);
        let mut terminal = open(&server, &["inetutils-telnet", "127.0.0.1"]);
        terminal.shows("Your guess?$");
        terminal.press(&format!("{typed}\r"));
        terminal.shows("You got it in 1 guess.");
    }
}

#[test]
#[ignore = "needs busybox"]
fn busybox() {
    let server = Server::start("cow", &[]);
    play_a_game(open(&server, &["busybox", "telnet", "127.0.0.1"]));
}

#[test]
#[ignore = "needs putty-tools"]
fn plink() {
    let server = Server::start("cow", &[]);
    play_a_game(open(&server, &["plink", "-telnet", "127.0.0.1", "-P"]));
}

#[test]
#[ignore = "needs netcat-openbsd"]
fn nc() {
    let server = Server::start("cow", &[]);
    play_a_game(open(&server, &["nc", "127.0.0.1"]));
}
