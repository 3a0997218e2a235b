//! This server in turns with an older one, whose program is named in `OLDER`.

use crate::common::*;
use crate::crowds::pss_kib;
use crate::races;
use crate::throughput::{self, TURNS};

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

    for (which, measure) in
        [("first", races::first_guesses as fn(&str) -> _), ("later", races::later_guesses)]
    {
        let rounds = [(); races::ROUNDS].map(|()| programs.map(measure));
        races::report(&format!("ours, a race's {which} guesses"), &rounds.map(|it| it[0]));
        races::report(&format!("older, a race's {which} guesses"), &rounds.map(|it| it[1]));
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
