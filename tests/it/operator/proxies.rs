//! Behind a proxy, a player keeps their own address.

use crate::common::*;
use std::fs;
use std::net::{SocketAddr, TcpListener};
use std::process::{Command, Stdio};

const PROXIED: [&str; 3] = ["--trust-proxy", "127.0.0.1", "--proxy-protocol"];

fn header(source: &str) -> String {
    format!("PROXY TCP4 {source} 127.0.0.1 7 23\r\n")
}

#[test]
fn limits_and_the_log_use_the_address_in_the_header() {
    let flags = [&PROXIED[..], &["--max-per-address", "1", "--bot-port", "0"]].concat();
    let mut server = Server::start("cow", &flags);
    let bots = server.logged_address("for bots on ");
    let [mut first, mut second, mut third] = [(); 3].map(|()| Player::connect(server.address));
    first.ask(&(header("192.0.2.1") + "cow"), "That's right!");
    server.await_log("peer=192.0.2.1:7 port=telnet");
    header("192.0.2.2").bytes().for_each(|byte| second.send([byte]));
    second.until(GUESS);
    third.send(header("192.0.2.1"));
    third.until("from your address");

    let mut bot = Player::connect(bots);
    bot.send(b"\r\n\r\n\0\r\nQUIT\n\x21\x11\0\x0c\xc0\0\x02\x03\x7f\0\0\x01\0\x07\0\x17cow\n");
    assert_eq!(bot.rest(), "3\n1\n");
    server.await_log("peer=192.0.2.3:7 port=bots");
}

#[test]
fn a_bad_or_late_header_ends_only_its_connection_and_a_strangers_is_a_guess() {
    let mut server = Server::start("cow", &PROXIED);
    let [mut late, mut bad] = [(); 2].map(|()| Player::connect(server.address));
    late.send("PROXY TCP4 ");
    bad.send(header("192.0.2.999"));
    assert_eq!(bad.remains(), "");
    server.await_log("event=proxy-header proxy=127.0.0.1:");

    let mut stranger = Player::connect_from(2, server.address);
    stranger.ask(&(header("192.0.2.1") + "cow"), "That's right!");
    server.await_log("event=arrive id=1 peer=127.0.0.2:");
    assert_eq!(late.rest(), "");
    stranger.ask("y", GUESS);
}

#[test]
fn the_web_port_takes_either_header_from_a_proxy_only() {
    let mut server = Server::start("cow", &[&PROXIED[..], &["--web-port", "0"]].concat());
    let web = server.logged_address("for browsers on ");
    let upgrade = |forwarded: &str| {
        format!(
            "GET /ws HTTP/1.1\r\nHost: a\r\nUpgrade: websocket\r\nConnection: upgrade\r\n\
             Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\
             X-Forwarded-For: {forwarded}\r\n\r\n"
        )
    };
    for (from, request, peer) in [
        (1, upgrade("198.51.100.1, 192.0.2.1"), "192.0.2.1:0"),
        (1, header("192.0.2.2") + &upgrade("198.51.100.1"), "192.0.2.2:7"),
        (2, upgrade("198.51.100.1"), "127.0.0.2:"),
    ] {
        let mut browser = Player::connect_from(from, web);
        browser.send(request);
        browser.send([b"\x81\x9c\0\0\0\0", &br#"{"type":"hello","version":1}"#[..]].concat());
        assert!(server.await_log("event=arrive").contains(&format!(" peer={peer}")));
    }
    let mut garbled = Player::connect(web);
    garbled.send(upgrade("nobody"));
    garbled.until("400 Bad Request");
}

/// The indented lines after `intro` in the manual, with addresses and files for a test.
fn from_manual(intro: &str, front: SocketAddr, server: &Server) -> String {
    let lines = between(include_str!("../../../docs/proxies.md"), intro, "\n\n");
    let lines = lines.replace("127.0.0.1:61676", &server.address.to_string());
    let lines = lines.replace(":992", "992").replace(" 992", &format!(" {front}"));
    lines.replace("/etc/stunnel/", "").replace("/etc/haproxy/", "") + "\n"
}

#[test]
#[ignore = "needs haproxy, stunnel4 and openssl"]
fn real_proxies_work_as_the_manual_sets_them_up() {
    for (program, intro, globals) in [
        ("haproxy -db -f", "Or in haproxy's:\n\n", ""),
        ("stunnel4", "In stunnel's configuration:\n\n", "foreground = yes\n"),
    ] {
        let mut server = Server::start("cow", &PROXIED);
        let home = home_with("");
        let run = |line: &str| -> Command {
            let mut shell = command("sh", home.path());
            shell.args(["-c", &format!("PATH=$PATH:/usr/sbin exec {line}")]);
            shell
        };
        let key = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=test -keyout -";
        fs::write(home.path().join("cowsbulls.pem"), stdout(&mut run(key))).unwrap();
        // Neither takes port 0, so the system is asked for a free one first.
        let front = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
        let configuration = globals.to_owned() + &from_manual(intro, front, &server);
        fs::write(home.path().join("conf"), configuration).unwrap();
        let _proxy = Server::spawn(&mut run(&format!("{program} conf")));
        eventually("the proxy listens", || std::net::TcpStream::connect(front).is_ok());

        fs::write(home.path().join("typed"), "cow\n/quit\n").unwrap();
        let client = format!("openssl s_client -quiet -bind 127.0.0.9:0 -connect {front} <typed");
        let shown = run(&client).stderr(Stdio::null()).output().unwrap().stdout;
        assert!(text(&shown).contains("That's right!"), "{program}: {}", text(&shown));
        server.await_log("peer=127.0.0.9:");
    }
}

#[test]
#[ignore = "needs caddy and openssl"]
fn caddy_gives_https_right_links_and_real_addresses() {
    // Caddy takes no port 0, so the system is asked for a free one first.
    let front = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
    let domain = format!("cows.test:{}", front.port());
    let url = format!("https://{domain}/");
    let (mut server, web) =
        Server::with_web("cow", &["--web-url", &url, "--trust-proxy", "127.0.0.1"]);
    let home = home_with("");
    let globals = "{\nadmin off\nlocal_certs\nskip_install_trust\nauto_https disable_redirects\ndefault_bind 127.0.0.1\n}\n";
    let site = include_str!("../../../assets/Caddyfile").replace("game:61680", &web.to_string());
    fs::write(home.path().join("Caddyfile"), globals.to_owned() + &site).unwrap();
    let mut caddy = command("caddy", home.path());
    caddy
        .arg("run")
        .env("DOMAIN", &domain)
        .env("XDG_DATA_HOME", home.path())
        .env("XDG_CONFIG_HOME", home.path());
    let mut caddy = Server::spawn(&mut caddy);
    caddy.await_log("certificate obtained");

    let client = || {
        let flags = "s_client -quiet -verify_return_error -servername cows.test -verify_hostname cows.test \
                     -CAfile caddy/pki/authorities/local/root.crt -bind 127.0.0.9:0 -connect";
        let (own, piped) = std::os::unix::net::UnixStream::pair().unwrap();
        own.set_read_timeout(Some(PATIENCE)).unwrap();
        let piped = std::os::fd::OwnedFd::from(piped);
        let mut openssl = command("openssl", home.path());
        openssl.args(flags.split_whitespace()).arg(front.to_string());
        (
            openssl
                .stdin(piped.try_clone().unwrap())
                .stdout(piped)
                .stderr(Stdio::null())
                .spawn()
                .unwrap(),
            own,
        )
    };
    // The certificate is loaded a moment after it is obtained.
    eventually("a WebSocket opens", || {
        use tungstenite::client::IntoClientRequest;
        let mut request = format!("ws://{domain}/ws").into_client_request().unwrap();
        request.headers_mut().insert("Origin", url.trim_end_matches('/').parse().unwrap());
        request.headers_mut().insert("X-Forwarded-For", "192.0.2.1".parse().unwrap());
        let (mut openssl, stream) = client();
        let welcome = tungstenite::client(request, stream).ok().map(|(mut socket, _)| {
            socket.send(r#"{"type":"hello","version":1}"#.into()).unwrap();
            socket.read().unwrap().to_string()
        });
        openssl.kill().and_then(|()| openssl.wait()).unwrap();
        welcome.inspect(|it| assert!(it.contains(&url), "{it}")).is_some()
    });
    assert!(server.await_log("event=arrive").contains("peer=127.0.0.9:"));
}
