//! The web port as an HTTP server, up to the WebSocket's hello.

use crate::common::web::*;
use crate::common::*;
use serde_json::json;
use std::net::SocketAddr;

fn get(address: SocketAddr, path: &str, headers: &str) -> String {
    fetch(address, format!("GET {path} HTTP/1.1\r\nHost: cows.example\r\n{headers}\r\n"))
}

fn status(response: &str) -> &str {
    between(response, "HTTP/1.1 ", " ")
}

const UPGRADE: &str = "Connection: keep-alive, Upgrade\r\nUpgrade: websocket\r\n\
    Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==\r\n";

#[test]
fn the_page_is_served_with_a_strict_policy_and_revalidated() {
    let (_server, web) = Server::with_web("cow", &[]);
    let page = get(web, "/?join=K7MQ2X", "");
    assert!(page.contains("<title>Cows and Bulls</title>") && page.ends_with("</html>\n"));
    // In English it is its source, with the languages filled in and each sentence on one line.
    let switch = between(&page, "aria-label=\"Language\" translate=\"no\">", "</div>");
    let menu = between(&page, "id=\"words-language\">", "</select>");
    let source = include_str!("../../../assets/web/index.html")
        .replace("<!-- languages -->", switch)
        .replace("<!-- list languages -->", menu);
    let body = page.split_once("\r\n\r\n").unwrap().1;
    assert_eq!(Vec::from_iter(body.split_whitespace()), Vec::from_iter(source.split_whitespace()));
    assert_eq!(status(&page), "200");
    let policy = between(&page, "Content-Security-Policy: ", "\r");
    assert!(
        policy.starts_with("default-src 'none'; script-src 'self';") && !policy.contains("unsafe")
    );
    assert!(policy.contains("connect-src 'self' ws://"));
    let unchanged =
        get(web, "/", &format!("If-None-Match: {}\r\n", between(&page, "ETag: ", "\r")));
    assert!(unchanged.contains(policy));
    assert!(status(&unchanged) == "304" && unchanged.ends_with("\r\n\r\n"));
    let head = fetch(web, "HEAD / HTTP/1.0\r\n\r\n");
    assert!(head.ends_with("\r\n\r\n") && page.contains(between(&head, "Cache-Control", "<")));

    let mut client = Player::connect(web);
    client.send("GET /main.js HTTP/1.1\r\nHost: a\r\nAccept-Encoding: gzip, br\r\n\r\n");
    assert!(
        client
            .until("\r\n\r\n")
            .contains("Content-Encoding: gzip\r\nContent-Type: text/javascript")
    );
    let script = std::io::read_to_string(flate2::read::GzDecoder::new(&client.rest_bytes()[..]));
    assert_eq!(script.unwrap(), include_str!("../../../assets/web/main.js"));
}

#[test]
fn bad_http_gets_its_status_and_play_goes_on() {
    let (_server, web) = Server::with_web("cow", &[]);
    let mut player = Browser::arrive(web);
    for (response, wanted) in [
        (get(web, "/../Cargo.toml", ""), "404"),
        (get(web, "/ws", ""), "426"),
        (get(web, "/ws", &UPGRADE.replace("13", "8")), "426"),
        (get(web, "/ws", &UPGRADE.replace("-Key", "-Lock")), "400"),
        (get(web, &"/a".repeat(9000), ""), "414"),
        (get(web, "/", &format!("Cookie: {}\r\n", "a".repeat(17_000))), "431"),
        (get(web, "/", &"A: b\r\n".repeat(70)), "431"),
        (fetch(web, "POST / HTTP/1.1\r\nHost: a\r\nContent-Length: 3\r\n\r\ncow"), "405"),
        (fetch(web, "GET / HTTP/1.1\r\n\r\n"), "400"),
        (get(web, "/", "Host: other.example\r\n"), "400"),
        (fetch(web, "cow\r\n"), "400"),
        (fetch(web, b"\x16\x03\x01\x02\x00"), "400"),
    ] {
        assert_eq!(status(&response), wanted, "{response}");
    }
    player.guess("cow");
}

#[test]
fn a_head_or_a_hello_that_never_ends_is_given_up_on() {
    let (_server, web) = Server::with_web("cow", &[]);
    let (mut spare, mut mute) = (Player::connect(web), Browser::connect(web));
    assert_eq!(status(&fetch(web, "GET / HTTP/1.1\r\nHo")), "408");
    assert_eq!(mute.next()["reason"], "retry");
    assert_eq!(spare.rest(), "");
}

#[test]
fn only_our_own_pages_and_programs_get_a_websocket() {
    let (_server, web) = Server::with_web("cow", &["--web-url", "https://school.example/cows"]);
    let answer = |origin: &str| {
        let mut client = Player::connect(web);
        client.send(format!("GET /ws HTTP/1.1\r\nHost: cows.example:81\r\n{UPGRADE}{origin}\r\n"));
        client.until("\r\n\r\n")
    };
    for origin in ["", "Origin: http://cows.example:81\r\n", "Origin: https://school.example\r\n"] {
        // The example of RFC 6455.
        assert!(answer(origin).contains("Accept: s3pPLMBiTxaQ9kYGzzhZRbK+xOo="), "{origin}");
    }
    let others =
        "null http://cows.example http://cows.example:81.evil.example http://school.example";
    for origin in others.split(' ').chain([""]) {
        assert_eq!(status(&answer(&format!("Origin: {origin}\r\n"))), "403", "{origin}");
    }
}

#[test]
fn a_class_loads_the_page_from_one_address() {
    let (_server, web) = Server::with_web("cow", &[]);
    let mut pupils: Vec<Browser> = (0..30).map(|_| Browser::arrive(web)).collect();
    let mut fetches: Vec<Player> = (0..30 * 6).map(|_| Player::connect(web)).collect();
    for fetch in &mut fetches {
        fetch.send("GET /base.css HTTP/1.1\r\nHost: a\r\n\r\n");
    }
    assert!(fetches.iter_mut().all(|fetch| status(&fetch.rest()) == "200"));
    pupils.iter_mut().for_each(|pupil| pupil.guess("cow"));
}

#[test]
fn one_address_cannot_take_every_request() {
    let (mut server, web) = Server::with_web("cow", &[]);
    let _silent: Vec<Player> = (0..512).map(|_| Player::connect_from(2, web)).collect();
    assert_eq!(status(&Player::connect_from(2, web).rest()), "503");
    server.await_log("reason=max-requests");
    assert_eq!(status(&get(web, "/", "")), "200");
}

#[test]
fn a_full_server_still_serves_the_page_that_says_so() {
    let (mut server, web) = Server::with_web("cow", &["--max-players", "1"]);
    let mut first = Browser::arrive(web);
    first.guess("owl");
    let visit = first.visit();
    drop(first);
    server.await_log("reason=closed");
    let mut player = None;
    eventually("the place is free", || {
        let mut newcomer = Player::connect(server.address);
        let is_in = newcomer.until("\n").contains("Welcome");
        player = Some(newcomer);
        is_in
    });
    assert_eq!(status(&get(web, "/", "")), "200");
    let try_to_resume = || {
        let mut browser = Browser::connect(web);
        browser.send(json!({"type": "hello", "version": 1, "visit": visit}));
        browser.next()
    };
    assert_eq!(try_to_resume()["reason"], "full");
    player.unwrap().ask("/quit", "Goodbye");
    eventually("the visit is still there", || try_to_resume()["resumed"] == true);
}

#[test]
fn the_public_address_is_in_links_and_needs_the_port() {
    let (server, web) = Server::with_web("cow", &["--web-url", "https://school.example/cows"]);
    let opened = server.player().ask("/host", ROOM);
    let code = between(&opened, "/join ", "\r");
    assert!(opened.contains(&format!("browser: https://school.example/cows/?join={code}\r\n")));
    assert_eq!(Browser::arrive(web).last("welcome")["address"], "https://school.example/cows/");

    let home = home_with("");
    let start = |url| {
        command(SERVER, home.path())
            .args(["-b", "127.0.0.1", "-p", "0", "--web-url", url])
            .output()
            .unwrap()
    };
    assert_fails(&start("http://school.example"), &["needs --web-port"]);
    assert!(text(&start("school.example").stderr).contains("such as https://example.org"));
}

#[test]
fn the_web_port_answers_as_proxies_expect() {
    let (server, web) = Server::with_web("cow", &["--control-socket", "control"]);
    let page = get(web, "/", "");
    let strong = between(&page, "ETag: W/", "\r");
    let absolute = |target: &str| fetch(web, format!("GET {target} HTTP/1.1\r\nHost: a\r\n\r\n"));
    assert!(absolute("http://cows.test/?join=1").contains("ws://cows.test "));
    for (response, wanted) in [
        (get(web, "/health", ""), "200"),
        (absolute("http://cows.test"), "200"),
        (get(web, "/metrics", ""), "404"),
        (get(web, "/", "If-None-Match: *\r\n"), "304"),
        (get(web, "/", &format!("If-None-Match: \"a\", {strong}\r\n")), "304"),
        (get(web, "/", "If-Match: *\r\n"), "200"),
        (get(web, "/", "If-Match: \"a\"\r\n"), "412"),
        (get(web, "/", "Content-Length: x\r\n"), "400"),
        (get(web, "/", "Transfer-Encoding: gzip\r\n"), "400"),
        (fetch(web, "GET / HTTP/1.1\r\nHost: a b\r\n\r\n"), "400"),
        (fetch(web, "GET / HTTP/1.0\r\nHost: a\r\nHost: b\r\n\r\n"), "400"),
        (fetch(web, "BREW / HTTP/1.1\r\nHost: a\r\n\r\n"), "501"),
        (fetch(web, "HEAD /ws HTTP/1.1\r\nHost: a\r\n\r\n"), "426"),
        (fetch(web, format!("GET /ws HTTP/1.0\r\n{UPGRADE}\r\n")), "426"),
    ] {
        assert_eq!(status(&response), wanted, "{response}");
        httpdate::parse_http_date(between(&response, "\r\nDate: ", "\r")).unwrap();
    }
    for (accepted, is_compressed) in [
        ("gzip;q=1.0", true),
        ("br, GZIP ; Q=0.5", true),
        ("*", true),
        ("gzip;q=0", false),
        ("*, gzip; q=0.000", false),
        ("gzip;q=0.5, identity", false),
        ("", false),
    ] {
        let head = fetch(web, format!("HEAD / HTTP/1.0\r\nAccept-Encoding: {accepted}\r\n\r\n"));
        assert_eq!(head.contains("Content-Encoding: gzip"), is_compressed, "{accepted}");
    }

    let mut player = server.player();
    player.ask("owl", GUESS);
    let home = home_with("");
    stdout(
        command(CLIENT, home.path())
            .args(["admin", "drain", "--control-socket"])
            .arg(server.path("control")),
    );
    assert_eq!(status(&get(web, "/health", "")), "503");
}
