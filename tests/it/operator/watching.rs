//! What watches a server from outside.

use crate::common::*;
use std::fs;

const FILTER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/assets/fail2ban.conf");

/// The log after two addresses have pushed at a full door, and a third has tried a wrong key.
fn log_of_trouble() -> String {
    let mut server = Server::start("cow", &["--max-per-address", "1", "--max-players", "4"]);
    let mut inside = [2, 3, 4].map(|last| Player::connect_from(last, server.address));
    inside.iter_mut().for_each(|player| drop(player.until(GUESS)));
    for last in [2, 3].repeat(20) {
        Player::connect_from(last, server.address).until("from your address");
    }
    inside[2].ask("/login Ann bcdfg", GUESS);
    let _fourth = server.player();
    Player::connect_from(5, server.address).until("full");
    server.stop();
    server.log.join("\n") + "\n"
}

#[test]
fn trouble_is_logged_for_each_address_without_flooding() {
    let log = log_of_trouble();
    for last in [2, 3] {
        let lines = log.matches(&format!("event=refuse peer=127.0.0.{last}:")).count();
        assert!((5..10).contains(&lines), "{log}");
    }
    assert!(log.contains("event=wrong-key peer=127.0.0.4:"), "{log}");
    assert!(log.contains("reason=max-players total=41\n"), "{log}");
}

#[test]
#[ignore = "needs fail2ban"]
fn fail2ban_finds_those_who_are_at_fault() {
    let home = home_with("");
    let log = log_of_trouble();
    let as_ipv6 = log.lines().find(|line| line.contains("wrong-key")).unwrap();
    let as_ipv6 = as_ipv6.replace("127.0.0.4", "[2001:db8::4]");
    fs::write(home.path().join("log"), log + &as_ipv6 + "\n").unwrap();
    let found = stdout(command("fail2ban-regex", home.path()).args(["-o", "ip", "./log", FILTER]));
    let found = Vec::from_iter(std::collections::BTreeSet::from_iter(found.lines()));
    assert_eq!(found, ["127.0.0.2", "127.0.0.3", "127.0.0.4", "2001:db8::4"]);
}

fn fetch_metrics() -> String {
    let mut server = Server::start("cow", &["--metrics", "127.0.0.1:0", "--max-players", "1"]);
    let (port, _player) = (server.logged_address("for metrics on "), server.player());
    let get = |path: &str| web::fetch(port, format!("GET {path} HTTP/1.0\r\n\r\n"));
    assert!(get("/health").ends_with("\r\n\r\nok\n") && get("/").contains("404"));
    get("/metrics").split_once("\r\n\r\n").unwrap().1.to_owned()
}

#[test]
fn a_full_server_is_healthy_and_a_check_is_no_visit() {
    let metrics = fetch_metrics();
    for line in ["players 1", "visits_total 1", "refusals_total 0", "draining 0"] {
        assert!(metrics.contains(&format!("\ncowsbulls_{line}\n")), "{metrics}");
    }
}

#[test]
#[ignore = "needs prometheus"]
fn promtool_finds_no_fault() {
    let home = home_with(&fetch_metrics());
    let metrics = fs::File::open(home.path().join("words")).unwrap();
    stdout(command("promtool", home.path()).args(["check", "metrics"]).stdin(metrics));
}
