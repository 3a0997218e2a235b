//! This server in turns with an older one, whose program is named in `OLDER`.

use crate::common::*;
use crate::crowds::pss_kib;
use crate::throughput::{self, TURNS};
use crate::{median, races};

const IDLE_PLAYERS: usize = 10_000;

pub fn compare() {
    let Ok(older) = std::env::var("OLDER") else {
        return println!("  Skipped: set OLDER to the full path of an older cowsbulls-telnetd.");
    };
    let programs = [SERVER, older.as_str()];
    let start = |program| Server::start_program(program, "cow", &["--max-per-address", "0"]);

    for connections in [1, 64, 1000] {
        let speed = |program| throughput::guesses_a_second(start(program).address, connections);
        let turns = [(); TURNS].map(|()| programs.map(speed).into());
        println!("  {connections:4} connections: {}", throughput::ratio(turns, "older"));
    }

    let rounds = [(); races::ROUNDS].map(|()| programs.map(races::first_guesses));
    for (at, name) in ["ours", "older"].into_iter().enumerate() {
        let race = median(rounds.map(|it| it[at].0));
        let ratio = median(rounds.map(|it| it[at].0 / it[at].1));
        println!(
            "  {name}: {race:.0} µs for a race's first guesses, {ratio:.1} times a solo guess"
        );
    }

    for (program, name) in programs.into_iter().zip(["ours", "older"]) {
        let server = start(program);
        let before = pss_kib(&server);
        let each = || (pss_kib(&server) - before) as f64 / IDLE_PLAYERS as f64;
        let mut players = Vec::from_iter((0..IDLE_PLAYERS).map(|_| server.player()));
        let idle = each();
        players.iter_mut().for_each(|player| drop(player.ask("owl", GUESS)));
        println!("  {name}: {idle:.2} KiB for an idle player, and {:.2} after a guess", each());
    }
}
