//! The programs in other languages: the server's default, the page's, the client and the bot.

use crate::common::pty::Terminal;
use crate::common::web::{Browser, fetch};
use crate::common::*;
use serde_json::json;

#[test]
fn the_page_follows_the_switch_then_the_browser_then_the_server() {
    let (_server, web) = Server::with_web("cow", &["--language", "es"]);
    for (headers, code, give_up) in [
        ("", "es", "Me rindo"),
        ("Accept-Language: ja, fr;q=0, *;q=x\r\n", "es", "Me rindo"),
        ("Accept-Language: ja, en;q=0.5, de-AT;q=0.8\r\n", "de", "Aufgeben"),
        ("Accept-Language: de\r\nCookie: a=b; cowsbulls-language=en\r\n", "en", "Give up"),
        ("Cookie: name=Zoë; cowsbulls-language=de; b=é\r\n", "de", "Aufgeben"),
    ] {
        let get =
            |path: &str| fetch(web, format!("GET {path} HTTP/1.1\r\nHost: a\r\n{headers}\r\n"));
        let page = get("/");
        assert!(
            page.contains(&format!("<html lang=\"{code}\">")) && page.contains(give_up),
            "{headers}"
        );
        assert!(page.contains("Vary: Accept-Encoding, Accept-Language, Cookie\r\n"));
        assert_eq!(get("/page.js").contains("Someone else"), code == "en");
    }
}

#[test]
fn a_websocket_gets_the_language_that_it_asks_for() {
    let (_server, web) = Server::with_web("cow", &[]);
    let first = Browser::arrive(web);
    assert_eq!(first.last("prompt")["text"], "Your guess?");
    let mut again = Browser::connect(web);
    again.send(json!({"type": "hello", "version": 1, "visit": first.visit(), "language": "de-CH"}));
    let prompt = again.until("prompt");
    assert_eq!((&prompt["text"], &prompt["expects"]), (&json!("Dein Versuch?"), &json!("guess")));
    assert_eq!(again.last("welcome")["language"], "de");
    assert_ne!(again.last("player")["name"], first.last("player")["name"]);
}

#[test]
fn the_client_plays_in_the_servers_language_or_its_own() {
    let server = Server::start("cow", &["--language", "es"]);
    for (flags, prompt, score) in [
        (&[][..], "¿Tu intento?$", "2 Vacas y 0 Toros"),
        (&["--language", "de"], "Dein Versuch?$", "2 Kühe und 0 Bullen"),
    ] {
        let mut client = command(CLIENT, &std::env::temp_dir());
        let mut terminal =
            Terminal::run(client.args(["play", "127.0.0.1", &server.port()]).args(flags));
        assert_eq!(terminal.shows(prompt).contains("Hola"), flags.is_empty());
        terminal.press("owl\r");
        terminal.shows(score);
        assert!(text(&terminal.raw).contains(&format!("\x1b[36m{score}")));
    }
}

#[test]
fn the_bot_knows_the_words_of_a_server_in_any_language() {
    for code in ["fr", "de", "es"] {
        let home = home_with("");
        let server =
            Server::run(command(SERVER, home.path()).args(["--language", code, "--seed", "1"]));
        let report = stdout(command(CLIENT, home.path()).args([
            "bot",
            "127.0.0.1",
            &server.port(),
            "--games",
            "20",
        ]));
        let mean: f64 = between(&report, "won=20 mean=", " ").parse().unwrap();
        assert!(mean < 6.0, "{report}");
    }
}

#[test]
fn an_unknown_language_is_refused_with_the_known_ones() {
    let output =
        command(SERVER, &std::env::temp_dir()).args(["--language", "xx"]).output().unwrap();
    let said = text(&output.stderr);
    assert!(!output.status.success() && said.contains("expected one of en, de, es, fr"), "{said}");
}
