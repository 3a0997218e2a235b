//! The real server over real sockets: playing, both protocols, and the command line.

use crate::common::*;
use rustix::process::Signal;
use std::net::{Shutdown, TcpListener};

#[test]
fn many_play_at_once() {
    let server = Server::start("cow", &[]);
    let mut players: Vec<Player> = (0..50).map(|_| server.player()).collect();
    for player in &mut players {
        assert_eq!(player.ask("owl", GUESS), "2 Cows and 0 Bulls\r\nYour guess? ");
    }
    for player in &mut players {
        assert_eq!(
            player.ask("cow", AGAIN),
            "That's right! You got it in 2 guesses.\r\nPlay again? "
        );
        player.send("n\r\nunread input must not destroy the goodbye\r\n");
        assert_eq!(player.rest(), "Goodbye! Thanks for playing.\r\n");
    }
}

#[test]
fn negotiation_is_refused_at_once_and_before_text() {
    let server = Server::start("cow", &[]);
    let mut player = server.player();
    player.send(b"\xff\xfd\x01\xff\xfb\x18");
    assert_eq!(player.bytes_until(b"\x18"), b"\xff\xfc\x01\xff\xfe\x18");
    player.send(b"xy\xff\xf4\xff\xfd\x06");
    assert!(player.bytes_until(GUESS.as_bytes()).starts_with(b"\xff\xfc\x06\r\nTo leave"));
    player.send(b"c\xff\xf6");
    assert_eq!(player.until(GUESS), "\r\nStill here, yes.\r\nYour guess? ");
    player.ask("ow", "That's right!");
}

#[test]
fn a_synch_eats_no_letter() {
    let server = Server::start("cow", &[]);
    let mut player = server.player();
    socket2::SockRef::from(&player.socket).send_out_of_band(b"\xff\xf2").unwrap();
    assert!(player.ask("cow", "? ").starts_with("That's right!"));
}

#[test]
fn ctrl_d_and_end_of_input_leave_cleanly() {
    let server = Server::start("cow", &[]);
    for ending in [&b"\x04"[..], b"\xff\xec", b""] {
        let mut player = server.player();
        player.send([b"owl\n", ending].concat());
        if ending.is_empty() {
            player.socket.shutdown(Shutdown::Write).unwrap();
        }
        let rest = player.rest();
        assert!(rest.starts_with("2 Cows") && rest.matches("Goodbye").count() == 1, "{rest}");
    }
}

#[test]
fn the_terse_protocol_byte_for_byte() {
    let mut server = Server::start("cow", &["--bot-port=0", "--game", "digits"]);
    let mut bot = Player::connect(server.logged_address("listening for bots on "));
    assert_eq!(bot.until("\n"), "3\n");
    bot.send("cab\n\"COWS\"\r\n\ncow\ncab\n");
    assert_eq!(bot.rest(), "0 1\n0 3\n0 0\n1\n");
    assert!(Player::connect(server.address).until("Enter your guess: ").contains("Mastermind"));
}

#[test]
fn a_web_page_cannot_post_commands() {
    let mut server = Server::start("cow", &["--bot-port", "0"]);
    let bots = server.logged_address("for bots on ");
    for path in ["/".to_owned(), "/a".repeat(1000)] {
        let request = format!("POST {path} HTTP/1.1\r\nHost: x\r\n\r\n/claim Eve\r\ncow\r\n");
        let mut browser = server.player();
        browser.send(&request);
        let rest = browser.rest();
        assert!(rest.ends_with("This port is not for browsers.\r\n"), "{rest}");
        assert!(!rest.contains("Eve") && !rest.contains(" right"), "{rest}");
        server.await_log("reason=http");
        let mut browser = Player::connect(bots);
        browser.send(&request);
        assert_eq!(browser.rest(), "3\n");
    }
}

#[test]
fn stopping_says_goodbye_and_the_log_keeps_no_secrets() {
    for signal in [Signal::TERM, Signal::INT] {
        let home = home_with("zebu");
        let mut server = Server::run(
            command(SERVER, home.path()).args(["-d", "words"]).env("RUST_LOG", "trace"),
        );
        let mut players = [server.player(), server.player()];
        players[0].ask("yaks", GUESS);
        server.signal(signal);
        assert!(players.iter_mut().all(|player| player.rest().contains("shutting down. Goodbye")));
        assert!(server.wait().success());
        let log = server.log.concat();
        assert!(log.contains("reason=shutdown") && !log.contains("zebu") && !log.contains("yaks"));
    }
}

#[test]
fn a_seed_repeats_the_secrets_and_a_length_limits_them() {
    let secrets = |seed: &str| {
        let home = home_with("");
        let server =
            Server::run(command(SERVER, home.path()).args(["--seed", seed, "--length", "6-7"]));
        let mut player = server.player();
        [(); 5].map(|()| between(&player.ask("/giveup\r\ny", GUESS), "was \"", "\"").to_owned())
    };
    assert_eq!(secrets("1"), secrets("1"));
    assert_ne!(secrets("1"), secrets("2"));
    assert!(secrets("3").iter().all(|word| (6..=7).contains(&word.len())));
}

#[test]
fn list_words_help_and_version() {
    let home = home_with("Pets\n1. Zebra\n2. ant\n3. dog's\n4. horse\n");
    let run = |arguments: &[&str]| stdout(command(SERVER, home.path()).args(arguments));
    assert_eq!(
        run(&["--dictionary=words", "--length", "3", "--list-words"]),
        "ant\nhorse\nzebra\n"
    );
    assert!(run(&["-h"]).contains("--dictionary"));
    assert_eq!(run(&["--version"]), format!("cowsbulls-telnetd {}\n", env!("CARGO_PKG_VERSION")));
}

#[test]
fn a_bad_start_is_explained_in_one_line() {
    let home = home_with("cow");
    let file = |name: &str| home.path().join(name);
    std::fs::write(file("picture"), b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR").unwrap();
    std::fs::write(file("numbers"), "1\n2\n").unwrap();
    std::fs::File::create(file("huge")).unwrap().set_len((256 << 20) + 1).unwrap();
    std::fs::create_dir(file("folder")).unwrap();
    let run = |more: &[&str]| {
        command(SERVER, home.path()).args(["-b", "127.0.0.1"]).args(more).output().unwrap()
    };
    for (name, cause) in [
        ("missing", "No such file"),
        ("folder", "directory"),
        ("picture", "binary"),
        ("numbers", "no words"),
        ("huge", "256 MiB"),
    ] {
        assert_fails(&run(&["-p", "0", "-d", name]), &[name, cause]);
    }
    assert_fails(&run(&["-p", "0", "--length", "12"]), &["3 to 8"]);
    let busy = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = busy.local_addr().unwrap().port().to_string();
    assert_fails(&run(&["-p", &port]), &[&port, "in use"]);
}

#[test]
#[ignore = "needs wamerican, wngerman, wfrench, wspanish and hunspell-en-us"]
fn system_word_lists() {
    let home = home_with("");
    for (arguments, kept, skipped) in [
        (
            "/usr/share/dict/american-english",
            "cow boss wife class",
            "bosss caf café paris mph whore xiv",
        ),
        ("/usr/share/dict/ngerman", "schön süß", "haus scheiße"),
        ("/usr/share/dict/ngerman --keep-capitalized", "haus käse kraut", "arsch"),
        ("/usr/share/dict/french", "été forêt tapisser", "merde con"),
        ("/usr/share/dict/spanish", "niño árbol con negro", "mierda"),
        ("/usr/share/hunspell/en_US.dic", "cow horse", "london"),
    ] {
        let listed = stdout(
            command(SERVER, home.path()).args(["--list-words", "-d"]).args(arguments.split(' ')),
        );
        let has = |word: &str| listed.lines().any(|line| line == word);
        kept.split(' ').for_each(|word| assert!(has(word), "{arguments} lacks {word}"));
        skipped.split(' ').for_each(|word| assert!(!has(word), "{arguments} has {word}"));
    }
}

#[test]
#[ignore = "needs wamerican"]
fn the_built_in_words_are_spelled_right() {
    let home = home_with("");
    let known = std::fs::read_to_string("/usr/share/dict/american-english").unwrap();
    let known: std::collections::HashSet<&str> = known.lines().collect();
    let easy = include_str!("../../../assets/languages/en/easy.txt")
        .lines()
        .filter(|line| !line.starts_with(['#', '[']));
    let built_in = stdout(command(SERVER, home.path()).arg("--list-words"));
    for word in built_in.lines().chain(easy.flat_map(str::split_whitespace)) {
        assert!(known.contains(word), "{word}");
    }
}

#[test]
#[ignore = "needs wamerican"]
fn the_terse_port_draws_from_all_words_whatever_the_players_get() {
    let home = home_with("");
    let [usual, all] = [&[][..], &["--all-words"]].map(|flags| {
        let mut server = command(SERVER, home.path());
        server.args(["-d", "/usr/share/dict/american-english", "--seed", "1", "--bot-port", "0"]);
        let mut server = Server::run(server.arg("--no-records").args(flags));
        let bots = server.logged_address("for bots on ");
        let scores = [(); 20].map(|()| {
            let mut bot = Player::connect(bots);
            bot.send("aeio\nrstl\n");
            [(); 3].map(|()| bot.until("\n"))
        });
        (scores, [(); 5].map(|()| server.player().ask("/giveup", AGAIN)))
    });
    assert_eq!(usual.0, all.0);
    assert_ne!(usual.1, all.1);
}
