//! Each mode of playing together, over real sockets.

use crate::common::*;

fn room(server: &Server, mode: &str) -> (String, [Player; 3]) {
    let mut players = [(); 3].map(|()| server.player());
    let join = format!(
        "/join {}",
        between(&players[0].ask(&format!("/host {mode}"), ROOM), "/join ", "\r")
    );
    for player in &mut players[1..] {
        player.ask(&join, ROOM);
    }
    (join, players)
}

#[test]
fn thinker() {
    let server = Server::start("cow", &[]);
    let (_, [mut host, mut second, mut third]) = room(&server, "thinker");
    host.ask("/start", "Your secret? ");
    host.ask("zebu", "anyway? ");
    host.send("yes\r\n");
    second.until(GUESS);
    assert_eq!(second.ask("buzz", GUESS), "3 Cows and 0 Bulls\r\nYour guess? ");
    host.until("guessed \"buzz\": 3 Cows and 0 Bulls\r\nRoom> ");
    second.ask("zebu", "That's right!");
    third.until(GUESS);
    drop(third);
    host.until("The word was \"zebu\".");
    host.send("/start\r\n");
    second.until("Your secret? ");
}

#[test]
fn race_with_a_bot_a_dropped_line_and_a_time_limit() {
    let server = Server::start("cow", &[]);
    let (join, [mut host, mut second, mut third]) = room(&server, "race");
    let mut fourth = server.player();
    let rejoin = format!("/rejoin {}", between(&fourth.ask(&join, ROOM), "/rejoin ", "\r"));
    host.ask("/bot hard\r\n/start", GUESS);
    fourth.ask("owl", "2 Cows");
    drop(fourth);
    let mut fourth = server.player();
    fourth.ask(&rejoin, "owl  2 Cows");
    for player in [&mut second, &mut third, &mut fourth, &mut host] {
        player.ask("cow", "That's right!");
    }
    assert!(host.until("wins!").contains("HardBot found it"));
    host.ask("/time 1\r\n/start", "Time's up!");
}

#[test]
fn a_team_sees_one_order_and_a_deaf_member_delays_nobody() {
    const GUESSES: usize = 300;
    let words = ["a", "b", "c"].map(|letter| letter.repeat(40));
    let server = Server::start(&"z".repeat(40), &[]);
    let (join, mut players) = room(&server, "team");
    let mut watchers = [server.player(), server.player()];
    watchers.iter_mut().for_each(|it| drop(it.ask(&join.replace("join", "watch"), ROOM)));
    let mut deaf = server.player();
    deaf.ask(&join, ROOM);
    players[0].ask("/start", GUESS);

    let seen = std::thread::scope(|scope| {
        for (player, word) in players.iter_mut().zip(&words) {
            scope.spawn(move || {
                (0..GUESSES).for_each(|_| drop(player.ask(word, "0 Cows and 0 Bulls")));
                player.ask("/giveup", "You gave up");
                player.ask("/leave", "You've left");
            });
        }
        let read = |watcher: &mut Player| -> Vec<String> {
            (0..3 * GUESSES)
                .map(|_| between(&watcher.until("\": 0 Cows"), "guessed \"", "\"").to_owned())
                .collect()
        };
        watchers
            .each_mut()
            .map(|watcher| scope.spawn(move || read(watcher)))
            .map(|it| it.join().unwrap())
    });
    assert!(seen[0] == seen[1]);
}

#[test]
fn waiting_for_others_is_not_idling() {
    let server = Server::start("cow", &["--idle-timeout", "2"]);
    let (_, [mut host, mut second, _third]) = room(&server, "race");
    assert!(host.rest().contains("idle"));
    assert!(!second.until("The room is waiting").contains("still there"));
}

#[test]
fn a_full_race_that_pipelines_and_reads_loses_nobody() {
    let server = Server::start("cow", &[]);
    let (join, three) = room(&server, "race");
    let mut players: Vec<Player> = three.into();
    while players.len() < 199 {
        players.push(server.player());
        players.last_mut().unwrap().ask(&join, ROOM);
    }
    players[0].send("/start\r\n");
    std::thread::scope(|scope| {
        for player in &mut players {
            scope.spawn(move || {
                player.until(GUESS);
                player.send("owl\r\n".repeat(60) + "cow\r\n");
                player.until("You got it in 61 guesses");
                player.until("wins!");
            });
        }
    });
}
