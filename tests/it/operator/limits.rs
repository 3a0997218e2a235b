//! Limits, floods and shortages. After each, others are served, memory is flat and the log is short.

#![cfg(target_os = "linux")]

use crate::common::*;
use rustix::process::{Resource, Rlimit, Signal, getrlimit, prlimit};
use serde_json::json;
use std::io::Write;
use std::net::Shutdown;
use std::os::unix::process::CommandExt;
use std::time::{Duration, Instant};

const OWL: &str = "2 Cows and 0 Bulls\r\n";
const FLAT_KIB: u64 = 4096;

/// Runs `abuse` while a bystander keeps guessing.
fn withstands(abuse: impl FnOnce(Player) + Send) {
    let mut server = Server::start("cow", &[]);
    let (mut bystander, abuser) = (server.player(), server.player());
    let before = server.proc_value("status", "VmHWM");
    std::thread::scope(|scope| {
        let abuse = scope.spawn(|| abuse(abuser));
        while !abuse.is_finished() {
            assert!(bystander.ask("owl", GUESS).starts_with(OWL));
        }
    });
    bystander.ask("cow", AGAIN);
    let growth = server.proc_value("status", "VmHWM").saturating_sub(before);
    assert!(growth < FLAT_KIB, "grew by {growth} KiB");
    server.stop();
    assert!(server.log.len() < 10, "{:#?}", server.log);
}

fn send_100_mb(player: &mut Player) {
    let megabyte = vec![b'a'; 1_000_000];
    (0..100).for_each(|_| player.send(&megabyte));
}

#[test]
fn a_100_mb_line() {
    withstands(|mut player| {
        send_100_mb(&mut player);
        assert_eq!(player.ask("\r\ncow", AGAIN).matches("too long").count(), 1);
    });
}

#[test]
fn an_endless_subnegotiation() {
    withstands(|mut player| {
        player.send(b"\xff\xfa\x18");
        send_100_mb(&mut player);
        player.send(b"\xff\xf0");
        assert!(player.ask("owl", GUESS).starts_with(OWL));
    });
}

#[test]
fn a_flood_of_commands_from_a_client_that_never_reads() {
    for command in [&b"\xff\xfd\x01"[..], b"\xff\xf6"] {
        withstands(|mut player| {
            player.socket.set_write_timeout(Some(Duration::from_millis(300))).unwrap();
            let flood = command.repeat(100_000);
            assert!((0..1000).any(|_| player.socket.write_all(&flood).is_err()), "no push back");
        });
    }
}

#[test]
fn a_disconnect_in_the_middle_of_a_command() {
    for half in [&b"\xff"[..], b"\xff\xfd", b"\xff\xfa\x18\xff", b"\x1b[", b"/giveup"] {
        withstands(|mut player| {
            player.send(half);
            player.socket.shutdown(Shutdown::Write).unwrap();
            assert_eq!(player.rest().trim(), "Goodbye! Thanks for playing.");
        });
    }
}

#[test]
fn piped_guesses_are_all_answered_and_history_is_bounded() {
    withstands(|mut player| {
        let mut socket = player.socket.try_clone().unwrap();
        std::thread::spawn(move || {
            socket.write_all(("owl\n".repeat(300_000) + "/history\n/quit\n").as_bytes())
        });
        let replies = player.rest();
        let (scores, history) = replies.split_once("the last 1000 of 300000 guesses").unwrap();
        assert_eq!(scores.matches(OWL).count(), 300_000);
        assert_eq!(history.matches("owl").count(), 1000);
    });
}

#[test]
fn a_crowd_asking_for_hints_takes_turns_on_the_same_threads() {
    let mut server = Server::start("cow", &["--game", "digits"]);
    let arrive = || {
        let mut player = Player::connect(server.address);
        player.ask("/digits 9 9\r\n012345678", " place\r\nEnter your guess: ");
        player
    };
    let (mut crowd, mut greedy, mut bystander) = ([(); 12].map(|()| arrive()), arrive(), arrive());
    let threads = server.proc_value("status", "Threads");
    greedy.send("/hint\r\n".repeat(5000));
    crowd.iter_mut().for_each(|player| player.send("/hint\r\n"));
    for player in &mut crowd {
        bystander.ask("012345678", "Enter your guess: ");
        assert!(server.proc_value("status", "Threads") <= threads);
        player.until("Try \"");
    }
    assert!(server.proc_value("status", "VmHWM") < 100_000);
    server.stop();
    assert!(server.log.len() < 40);
}

fn set_limit(server: &Server, resource: Resource, limit: Option<u64>) {
    let maximum = getrlimit(resource).maximum;
    prlimit(Some(server.pid()), resource, Rlimit { current: limit.or(maximum), maximum }).unwrap();
}

#[test]
fn running_out_of_descriptors_does_not_spin_and_passes() {
    let mut server = Server::start("cow", &[]);
    let mut bystander = server.player();
    set_limit(&server, Resource::Nofile, Some(3));
    let mut waiting = [(); 5].map(|()| Player::connect(server.address));
    server.await_log("event=accept-failed");

    // The first figure is the nanoseconds for which the accepting thread has run.
    let schedstat = format!("/proc/{}/schedstat", server.child.id());
    let busy =
        || between(&std::fs::read_to_string(&schedstat).unwrap(), "", " ").parse::<u128>().unwrap();
    let (before, started) = (busy(), Instant::now());
    (0..5000).for_each(|_| assert!(bystander.ask("owl", GUESS).starts_with(OWL)));
    assert!((busy() - before) * 20 < started.elapsed().as_nanos());

    set_limit(&server, Resource::Nofile, None);
    waiting.iter_mut().for_each(|player| drop(player.until(GUESS)));
    server.stop();
    assert!(server.log.concat().matches("accept-failed").count() <= 2);
}

#[test]
fn running_out_of_threads_is_explained_and_passes() {
    // The limit does not bind root, so root runs a copy as a user who has nothing else running.
    let home = home_with("cow");
    let program = home.path().join("server");
    stdout(command("install", home.path()).args(["-m", "755", SERVER, "server"]));
    stdout(command("chmod", home.path()).args(["-R", "a+rX", "."]));
    let as_user = |program: &str| {
        let mut command = command(program, home.path());
        if rustix::process::geteuid().is_root() {
            command.uid(61676).gid(61676);
        }
        command
    };
    let mut server =
        Server::run(as_user(program.to_str().unwrap()).args(["-d", "words", "--no-records"]));
    let pid = server.child.id().to_string();
    let limit = |soft: String| {
        stdout(as_user("prlimit").args(["--pid", &pid, &format!("--nproc={soft}:")]))
    };

    let mut bystander = server.player();
    limit("1".to_owned());
    for _ in 0..50 {
        assert!(Player::connect(server.address).rest().starts_with("Sorry, this server is full"));
    }
    assert!(bystander.ask("owl", GUESS).starts_with(OWL));
    limit(getrlimit(Resource::Nproc).current.map_or("unlimited".to_owned(), |it| it.to_string()));
    server.player().ask("cow", AGAIN);
    server.stop();
    assert!(server.log.len() < 20, "{:#?}", server.log);
}

#[test]
fn both_ports_share_the_limits_on_players() {
    for (flag, sentence) in [("--max-players", "is full"), ("--max-per-address", "your address")] {
        let mut server = Server::start("cow", &[flag, "2", "--bot-port", "0"]);
        let bots = server.logged_address("for bots on ");
        let (mut person, mut bot) = (server.player(), Player::connect(bots));
        bot.until("3\n");
        for address in [server.address, bots].repeat(20) {
            let refusal = Player::connect(address).rest();
            assert!(refusal.contains(sentence) && refusal.lines().count() == 1, "{refusal}");
        }
        server.signal(Signal::USR1);
        server.await_log("event=status players=2 rooms=0 rounds=2 visits=2 refusals=40");
        assert!(server.log.concat().matches("event=refuse").count() <= 7);
        person.send("/quit\r\n");
        person.rest();
        server.player();
    }
}

#[test]
fn the_descriptor_limit_is_raised_and_the_player_limit_lowered_to_fit() {
    let home = home_with("cow");
    let limited = ["-c", "ulimit -Sn 100 && ulimit -Hn 300 && exec \"$0\" \"$@\"", SERVER];
    let server = Server::run(command("sh", home.path()).args(limited));
    assert!(server.log.concat().contains("lowering max-players from 10000 to 236"));
    let _players: Vec<Player> = (0..236).map(|_| server.player()).collect();
    assert!(Player::connect(server.address).rest().contains("is full"));
}

#[test]
fn only_whole_lines_keep_a_player_from_idling_out() {
    let mut server = Server::start("cow", &["--idle-timeout", "1", "--bot-port", "0"]);
    let mut bot = Player::connect(server.logged_address("for bots on "));
    let mut player = server.player();
    let mut socket = player.socket.try_clone().unwrap();
    let typing = std::thread::spawn(move || {
        eventually("the server hangs up", || socket.write_all(b"x\xff\xf1").is_err())
    });
    player.until("Are you still there?");
    player.until("goodbye");
    typing.join().unwrap();
    assert_eq!(bot.rest(), "3\n");
}

#[test]
fn visits_leave_nothing_behind() {
    let server = Server::start("cow", &[]);
    let mut host = server.player();
    let join = format!("/join {}", between(&host.ask("/host race", ROOM), "/join ", "\r"));
    let before = (server.proc_value("status", "Threads"), server.descriptors());
    for visit in 0..600 {
        let mut player = server.player();
        match visit % 4 {
            0 => drop(player.ask("/quit", "Goodbye")),
            1 => drop(player.ask(&format!("{join}\r\n/quit"), "Goodbye")),
            2 => drop(player.ask("/host", "room")),
            _ => {}
        }
    }
    eventually("threads and descriptors are back", || {
        (server.proc_value("status", "Threads"), server.descriptors()) == before
    });
}

/// At this size, work for every pair of two things would take many minutes or gigabytes.
#[test]
fn no_shape_of_word_file_costs_more_than_its_size() {
    let home = home_with("");
    let limited = "ulimit -t 20 && ulimit -d 400000 && exec \"$0\" --list-words -d \"$1\"";
    for shape in shapes::SHAPES {
        let file = shapes::save(home.path(), shape, 300_000);
        let output =
            command("sh", home.path()).args(["-c", limited, SERVER, file]).output().unwrap();
        assert!(text(&output.stdout).contains("cow\n"), "{}: {}", shape.0, output.status);
    }
}

#[test]
fn no_shape_of_upload_swells_the_server() {
    let (server, web) = Server::with_web("cow", &[]);
    let mut visitor = web::Browser::arrive(web);
    for (name, shape) in shapes::SHAPES {
        let file = shape(60_000 * 1000 / shape(1000).len() * 9 / 10);
        visitor.socket.send(tungstenite::Message::binary(file)).unwrap();
        assert_eq!(visitor.until("done refused")["type"], "done", "{name}");
        assert!(server.proc_value("status", "VmHWM") < 100_000, "{name}");
    }
    visitor.socket.send(tungstenite::Message::binary(heavy::workbook(200_000))).unwrap();
    assert_eq!(visitor.until("done refused")["type"], "refused");
    assert!(server.proc_value("status", "VmHWM") < 100_000);
}

#[test]
fn an_address_that_holds_too_much_loses_its_own_idle_visits_and_nothing_else() {
    let mut school = school::School::open("cow");
    let word = |n: usize| "b".repeat(1 + n % 40) + &"c".repeat(n / 40);
    let list = json!({"type": "list", "words": Vec::from_iter((0..280).map(word))});
    let hoard = |host: u8| {
        let mut browser = web::Browser::resume_from(host, school.web, &json!(null));
        browser.run(list.clone());
        browser.visit()
    };
    let mut teacher = web::Browser::arrive(school.web);
    let code = teacher.host("race");
    let pupil = web::Browser::join(school.web, &code, "Mia").visit();
    let others = hoard(2);
    let own = Vec::from_iter((0..400).map(|_| hoard(1)));
    school.server.await_log("event=too-much-held range=127.0.0.1/32");
    eventually("the surplus is deleted", || school.count("visits") < 350);

    let is_kept =
        |visit| web::Browser::resume(school.web, visit).last("welcome")["resumed"] == true;
    assert!(is_kept(&pupil) && is_kept(&others));
    assert!((250..350).contains(&own.iter().filter(|visit| is_kept(visit)).count()));
    teacher.run(json!({"type": "start"}));
}

#[test]
fn six_hundred_pupils_behind_one_address_are_on_at_once() {
    let mut files = rustix::process::getrlimit(Resource::Nofile);
    files.current = files.maximum;
    rustix::process::setrlimit(Resource::Nofile, files).unwrap();
    let (_server, web) = Server::with_web("cow", &[]);
    let mut pupils = Vec::from_iter((0..600).map(|_| web::Browser::arrive(web)));
    pupils.iter_mut().for_each(|it| it.guess("cow"));
}

#[test]
fn a_hundred_uploads_at_once_take_turns() {
    let peak = heavy::uploads(100);
    assert!(peak < 256, "{peak} MiB");
}

/// The benchmark has the largest puzzle that there can be.
#[test]
fn thirty_readers_of_a_large_puzzle_get_all_of_it_in_little_memory() {
    let peak = heavy::answers(100, 30);
    assert!(peak < 128, "{peak} MiB");
}
