//! Character sets and echo, byte for byte.

use crate::common::*;

const ERASE: &str = "\x08 \x08";

#[test]
fn a_character_set_holds_in_both_directions_from_the_next_byte_on() {
    let server = Server::start("été", &["--language", "fr"]);
    for (charset, typed, prompt, shown) in [
        ("cp437", &b"\x82t\x82"[..], &b"Ton essai ? "[..], &b"trouv\x82 en 1 essai"[..]),
        ("latin1", b"\xc9T\xe9", b"Ton essai\xa0? ", b"trouv\xe9 en 1 essai"),
        ("ascii", b"ete", b"Ton essai ? ", b"Ca s'ecrit \" ete \"."),
    ] {
        let mut player = Player::connect(server.address);
        player.until("Ton essai\u{a0}? ");
        player.send([b"/terminal ", charset.as_bytes(), b"\r\n", typed, b"\r\n"].concat());
        player.bytes_until(prompt);
        player.bytes_until(shown);
    }
}

#[test]
fn a_servers_default_holds_from_the_welcome_to_the_last_words() {
    let mut server = Server::start("cow", &["--language", "fr", "--terminal", "cp437 width 40"]);
    let mut player = Player::connect(server.address);
    let mut all = player.bytes_until(b"Ton essai ? ");
    assert!(text(&all).contains("/terminal cp437 noecho"));
    server.stop();
    all.extend(player.rest_bytes());
    assert!(all.split(|it| *it == b'\n').all(|line| line.len() <= 40));
    assert!(all.windows(6).any(|it| it == b"arr\x88te"), "{}", text(&all));

    let home = home_with("cow");
    let wrong = command(SERVER, home.path()).args(["--terminal", "width 9"]).output().unwrap();
    assert!(text(&wrong.stderr).contains("from 32 to 200"));
}

#[test]
fn echo_erases_and_hides_keys_and_sends_no_control_back() {
    let server = Server::start("cow", &["--terminal", "echo"]);
    let mut player = server.player();
    for (typed, echoed) in [
        ("oé牛", "oé牛".to_owned()),
        ("\x7f\x08", ERASE.repeat(3)),
        ("\x1b[2J\u{9b}5m\x07wl", "wl".to_owned()),
        ("\r\0", format!("\r\n2 Cows and 0 Bulls\r\n{GUESS}")),
        ("/login Ann abc-d", "/login Ann *****".to_owned()),
        ("\x15", ERASE.repeat(16)),
        ("/rejoin K7MQ2X-abc", "/rejoin K7MQ2X-***".to_owned()),
        ("\x15", ERASE.repeat(18)),
        ("/logn Ann bcdfg-hj", "/logn Ann ********".to_owned()),
    ] {
        player.send(typed);
        assert_eq!(player.until(&echoed), echoed);
    }
    player.send(b"\xff\xfd\x01");
    assert_eq!(player.bytes_until(b"\x01"), b"\xff\xfc\x01");
}

#[test]
fn a_half_typed_secret_is_drawn_again_as_stars_after_news() {
    let server = Server::start("cow", &[]);
    let (mut ann, mut bob) = (server.player(), server.player());
    ann.ask("/terminal echo", GUESS);
    let code = between(&ann.ask("/host thinker", ROOM), "/join ", "\r").to_owned();
    bob.ask(&format!("/join {code}"), ROOM);
    let mut seen = ann.ask("/start", "Your secret? ");
    seen += &ann.ask("ze8u", "Your secret? ");
    seen += &ann.ask("caw", "Use it anyway? ");
    seen += &ann.ask("cow", "Use it anyway? ");
    seen += &ann.ask("no", "Your secret? ");
    ann.send("co");
    assert_eq!(ann.until("**"), "**");
    bob.ask("/say hurry up", ROOM);
    seen += &ann.until("hurry up\r\nYour secret? **");
    seen += &ann.ask("w", ROOM);
    for hidden in ["ze8u", "caw", "cow", "can't hide", "\r\n\r\n\r\n"] {
        assert!(!seen.contains(hidden), "{seen}");
    }
}
