//! Start-up, hints and records.

use crate::common::*;
use crate::{median, timed};
use std::path::Path;

const WAMERICAN: &str = "/usr/share/dict/american-english";

fn serve(home: &Path, arguments: &[&str]) -> Server {
    Server::run(command(SERVER, home).args(arguments))
}

fn start_up(home: &Path, arguments: &[&str]) -> f64 {
    median((0..9).map(|_| timed(|| serve(home, arguments)).1))
}

pub fn start() {
    let home = home_with("");
    let (built_in, system) =
        (start_up(home.path(), &[]), start_up(home.path(), &["-d", WAMERICAN]));
    println!(
        "  ready in {system:.0} ms on wamerican, {:.1} times the built-in list",
        system / built_in
    );
}

pub fn shapes() {
    let home = home_with("");
    for shape in shapes::SHAPES {
        let [small, large] = [100_000, 400_000].map(|size| {
            let file = shapes::save(home.path(), shape, size);
            let list = || stdout(command(SERVER, home.path()).args(["--list-words", "-d", file]));
            median((0..5).map(|_| timed(list).1))
        });
        println!("  {}: 4 times the file takes {:.1} times as long", shape.0, large / small);
    }
}

/// Follows the hints to the win, and answers the time of each.
fn follow_hints(player: &mut Player, game: &str) -> Vec<f64> {
    let mut times = Vec::new();
    player.ask(game, "I'm thinking of");
    loop {
        let (hint, time) = timed(|| player.ask("/hint", "Try \"") + &player.until("\"."));
        times.push(time);
        let reply = player.ask(&format!("{}\r\n/name", between(&hint, "Try \"", "\"")), "You are");
        if reply.contains(AGAIN) {
            return times;
        }
    }
}

fn slowest(times: impl IntoIterator<Item = f64>) -> f64 {
    times.into_iter().fold(0.0, f64::max)
}

pub fn hints() {
    let home = home_with("");
    let server = serve(home.path(), &["-d", WAMERICAN, "--seed", "1"]);
    let mut player = server.player();
    let (mut first, mut cached, mut later) = (Vec::new(), Vec::new(), Vec::new());
    for (length, game) in (2..=22).flat_map(|length| (0..10).map(move |game| (length, game))) {
        let times = follow_hints(&mut player, &format!("/words {length}"));
        if game == 0 { &mut first } else { &mut cached }.push(times[0]);
        later.extend(&times[1..]);
    }
    println!(
        "  wamerican, first hint of a length: slowest {:.1} ms, then {:.2} ms",
        slowest(first),
        median(cached)
    );
    println!(
        "  wamerican, later hints: median {:.1} ms, slowest {:.1} ms",
        median(later.clone()),
        slowest(later)
    );

    let review = |length: usize| {
        player.ask(&format!("/words {length}"), "I'm thinking of");
        // Poor guesses leave many words to weigh.
        for letter in "qzxjvkwyfb".chars() {
            player.send(format!("{letter}{}\r\n", "q".repeat(length - 1)));
        }
        player.ask("/giveup", AGAIN);
        timed(|| player.ask("/review", "The computer")).1
    };
    let reviews: Vec<f64> = (3..=9).cycle().take(35).map(review).collect();
    println!(
        "  wamerican, a review of ten guesses: median {:.0} ms, slowest {:.0} ms",
        median(reviews.clone()),
        slowest(reviews)
    );

    for game in ["/digits 4 6", "/digits unique", "/digits", "/digits 5 8", "/digits 5"] {
        let moves = (0..30).flat_map(|_| follow_hints(&mut player, game));
        println!("  {game}: slowest {:.0} ms", slowest(moves));
    }

    let before = server.proc_value("status", "VmRSS");
    let moves: Vec<f64> = (0..20).flat_map(|_| follow_hints(&mut player, "/digits 10")).collect();
    let memory = (server.proc_value("status", "VmHWM") - before) / 1024;
    println!(
        "  10 digits: median {:.0} ms, slowest {:.0} ms, {memory} MiB more at most",
        median(moves.clone()),
        slowest(moves)
    );

    player.ask("/words 3", "letter word.\r\nYour guess? ");
    let mut guess = || median((0..2001).map(|_| timed(|| player.ask("zzz", GUESS)).1));
    let quiet = guess();
    let mut crowd: Vec<Player> = (0..100).map(|_| server.player()).collect();
    crowd.iter_mut().for_each(|it| {
        it.send("/digits 10\r\n0123456789\r\n".to_owned() + &"/hint\r\n".repeat(20))
    });
    println!(
        "  a guess takes {:.2} times as long while 100 players ask for hints",
        guess() / quiet
    );
    drop(server);

    let tree = median((0..5).map(|_| {
        timed(|| {
            stdout(
                command(CLIENT, home.path())
                    .args("solve --game digits --length 5 --colors 8".split(' ')),
            )
        })
        .1
    }));
    println!("  the tree for 5 digits of 8 colours: {:.2} s", tree / 1000.0);
}

/// Ten thousand players, and a tenth of all results are those of the one who asks.
const FILL: &str = "
    WITH RECURSIVE n (i) AS (SELECT 2 UNION ALL SELECT i + 1 FROM n WHERE i < 10000)
    INSERT INTO players (id, name, folded, key_hash, claimed_at) SELECT i, 'P' || i, 'p' || i, x'00', 0 FROM n;
    WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 1000000)
    INSERT INTO results SELECT i, iif(i % 10, abs(random() % 10000) + 1, 1), 'words ' || (3 + abs(random() % 6)),
                               'solo', 1 + abs(random() % 20), 0, i % 7 > 0, 1, i FROM n;
    INSERT INTO daily_words VALUES (unixepoch() / 86400, 'cow');
    INSERT INTO daily_attempts SELECT id, unixepoch() / 86400, 'cow', 1 + id % 9, 0, 1, 1, id, '[]', '', 0 FROM players;
    INSERT INTO recent_stars SELECT unixepoch() / 86400, id, id % 99 FROM players;";

pub fn records() {
    let (home, state) = (home_with(""), ["--state-dir", "."]);
    let claimed = serve(home.path(), &state).player().ask("/claim Ann", GUESS);
    let login = format!("/login {}", between(&claimed, "/login ", "\r"));
    let measure = || {
        let start = start_up(home.path(), &state);
        let server = serve(home.path(), &state);
        let mut player = server.player();
        player.ask(&login, GUESS);
        let mut ask = |line: &str| median((0..21).map(|_| timed(|| player.ask(line, GUESS)).1));
        [start, ask("/top"), ask("/stats")]
    };
    let empty = measure();
    rusqlite::Connection::open(home.path().join("records.db"))
        .unwrap()
        .execute_batch(FILL)
        .unwrap();
    for ((what, full), empty) in ["start-up", "/top", "/stats"].iter().zip(measure()).zip(empty) {
        println!(
            "  {what} with a million results: {full:.2} ms, {:.1} times as with none",
            full / empty
        );
    }
}
