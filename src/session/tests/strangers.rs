//! Strangers, and keeping out those who flood a room or were removed from it.

use super::lessons::{lesson, ticket};
use super::rooms::{room, world};
use super::*;
use std::time::Duration;

#[test]
fn an_open_race_runs_by_itself_with_a_bot_until_a_person_comes() {
    let world = world();
    let (mut ann, mut bob) = (world.arrive_as("Ann"), world.arrive_as("Bob"));
    ann.expect("/play", "It starts by itself");
    bob.expect("/who", "1 playing, you included, and 1 waiting");
    for line in ["/start", "/kick Bob", "/lock", "/host team"] {
        ann.expect(line, "has no host");
    }
    ann.expect("/say hello", "chat is off");
    world.wait(9);
    assert_eq!(ann.look(), "");
    world.wait(1);
    assert!(ann.sees("EasyBot, a computer player").ends_with("Your guess? "));
    assert!(bob.types("/play").ends_with("Your guess? "));
    assert!(!bob.types("/who").contains("host"));
    ann.types("cow");
    bob.types("cow");
    world.wait(7);
    let shown = bob.sees("Round 2 begins!");
    assert!(shown.contains("Ann wins!") && shown.contains("EasyBot has left."), "{shown}");

    // Ann has walked away.
    bob.types("cow");
    world.wait(181);
    assert!(ann.sees("you've left the race").ends_with("Play again? "));
    world.wait(10);
    assert!(!bob.sees("Round 3 begins!").contains("host"));
    bob.types("/leave");
    world.wait(1);
    assert_eq!(world.app.lobby.rooms(), 0);
}

#[test]
fn those_who_want_a_race_meet_at_once_and_at_their_own_level() {
    let world = world();
    let mut players = [(); 8].map(|()| world.arrive());
    players[7].types("/easy");
    players.iter_mut().for_each(|player| drop(player.types("/play")));
    world.wait(1);
    let has_begun = players.each_ref().map(|player| player.look().contains("Round 1 begins!"));
    assert_eq!(has_begun, [true, true, true, true, true, true, false, false]);
    world.arrive().expect("/rooms", "no public rooms");
}

#[test]
fn a_room_that_has_been_public_refuses_contact_details() {
    let world = world();
    let (_, [mut ann, mut bob, _cy]) = room(&world, "race");
    bob.expect("/say go to cows.com", "Bob says");
    ann.types("/host public");
    bob.expect("/say go to cows.com", "no links");
    bob.expect("/name Call5550100", "phone number");
    world.arrive_as("Call5550100").expect("/play", "phone number");
    ann.types("/host private");
    ann.expect("/say call 555 0100", "no links");
}

#[test]
fn a_school_can_do_without_public_rooms() {
    let world =
        World::with("cow", |services| (services.has_rooms, services.public_rooms) = (true, false));
    let mut ann = world.arrive();
    for line in ["/play", "/rooms", "/host public"] {
        ann.expect(line, "turned off here");
    }
    assert!(!ann.types("/help").contains("/play"));
    ann.expect("/host", "Your room is open");
    ann.expect("/host public", "turned off here");
}

#[test]
fn logging_out_leaves_nothing_for_the_next_person() {
    let folder = tempfile::tempdir().unwrap();
    let mut shared = World::keeping_records("cow", folder.path()).arrive();
    let login = format!("/login {}", between(&shared.types("/claim Ann"), "/login ", "\n"));
    for lines in [&["/list zebu", "zero"][..], &["/host race", "/start", "owl"]] {
        lines.iter().for_each(|line| drop(shared.types(line)));
        assert!(
            shared.expect("/logout", "now the guest").ends_with("3 letter word.\nYour guess? ")
        );
        shared.expect("/newkey", "needs a name of your own");
        shared.types("cow");
        shared.types(&login);
    }
    let stats = shared.expect("/stats", "4 letter words: 1 played, 0 won\nDaily");
    assert!(stats.contains("3 letter words: 1 played, 0 won"), "{stats}");
}

#[test]
fn a_removed_pupil_is_told_so_and_knocks_under_any_name() {
    let world = world();
    let (code, [mut ann, mut bob, mut cy]) = lesson(&world);
    let (join, his) = (format!("/join {code}"), ticket(&mut bob));
    ann.expect("/kick Bob", "For 10 minutes, newcomers have to knock");
    drop(bob);
    let (mut bob, mut disguised) = (world.arrive(), world.arrive_as("Rob"));
    bob.expect(&his, "The host removed you");
    ann.sees("Bob was removed, and asks to come back.");
    disguised.expect(&join, "Newcomers have to knock");
    ann.sees("Rob is knocking, as newcomers do after a removal.");
    cy.types("/leave");
    cy.expect(&join, "You're in");

    ann.expect("/admit Bob", "I've told Bob");
    world.arrive_as("Bob").expect(&join, "Newcomers have to knock");
    bob.expect(&join, "You're in");
    world.wait(600);
    disguised.expect(&join, "You're in");
}

#[test]
fn a_teacher_lets_a_pupil_back_in_unasked_or_ends_the_knocking() {
    let world = world();
    let (code, [mut ann, mut bob, _cy]) = lesson(&world);
    let join = format!("/join {code}");
    ann.types("/kick Bob");
    ann.types("/admit Bob");
    bob.sees("The host has let you in!");
    bob.expect(&join, "You're in");
    ann.types("/lock off");
    world.arrive().expect(&join, "You're in");
}

#[test]
fn a_mute_is_not_shed_by_a_new_connection() {
    let world = world();
    let (code, [mut ann, mut bob, _cy]) = lesson(&world);
    let (join, his) = (format!("/join {code}"), ticket(&mut bob));
    ann.types("/mute Bob");
    world.wait(700);
    let mut latecomer = world.arrive();
    latecomer.types(&join);
    latecomer.expect("/say hello", "says: hello");
    bob.drop_line();
    let mut disguised = world.arrive_as("Rob");
    disguised.expect(&join, "Newcomers start out muted");
    disguised.expect("/say moo", "That wasn't sent");
    ann.sees("Rob starts out muted");
    let mut bob = world.arrive();
    bob.expect(&his, "The host has muted you.");
    for line in ["/leave", "/name Nob", &join] {
        bob.types(line);
    }
    ann.sees("Bob is now called Nob");
}

#[test]
fn a_ticket_brings_back_the_points_of_a_pupil_who_left_a_class() {
    let world = world();
    let (_, [mut ann, mut bob, mut cy]) = lesson(&world);
    ann.types("/start");
    bob.types("cow");
    cy.types("/giveup");
    let his = ticket(&mut bob);
    bob.types("/leave");
    let mut back = world.arrive();
    back.expect(&his, "Welcome back, Bob!");
    ann.expect("/scores csv", "Guesses\nBob,3,1,1,1\nCy,0,0,1,0\nRoom> ");
}

#[test]
fn a_wrong_code_on_the_board_keeps_nobody_out() {
    let world = world();
    let (code, _class) = lesson(&world);
    let mut pupils = [(); 30].map(|()| world.arrive());
    for _ in 0..3 {
        for pupil in &mut pupils {
            pupil.expect("/join K7MQ2", "no room or puzzle with that code");
        }
    }
    for pupil in &mut pupils {
        pupil.expect(&format!("/join {code}"), "You're in");
        assert_eq!(*pupil.paper.paused.lock(), Duration::ZERO);
    }
}

/// Types a line, and lets the time pass for which it was made to wait.
fn flood(world: &World, player: &mut Player, line: &str) -> Duration {
    player.types(line);
    let waited = std::mem::take(&mut *player.paper.paused.lock());
    world.clock.lock().instant += waited;
    waited
}

#[test]
fn flooders_wait_for_a_reader_of_20_kb_a_second_and_nobody_else_does() {
    for lines in [["owl", "cab"], ["/watch", "/join"]] {
        let world = world();
        let (code, [mut ann, mut bob, mut polite]) = room(&world, "team");
        let mut reader = world.arrive();
        reader.types(&format!("/watch {code}"));
        ann.types("/start");
        let (mut time, mut next_turn, mut bytes) = (Duration::ZERO, Duration::ZERO, 0);
        for line in lines.repeat(3000) {
            time += flood(&world, &mut ann, line) + flood(&world, &mut bob, line);
            bytes += reader.look().len();
            assert!(
                bytes as f64 <= 100_000.0 + 17_000.0 * time.as_secs_f64(),
                "{bytes} in {time:?}"
            );
            if time >= next_turn {
                next_turn += Duration::from_millis(200);
                assert_eq!(flood(&world, &mut polite, "pig"), Duration::ZERO);
            }
        }
        assert!(bytes > 250_000);
    }
}

#[test]
fn reconnecting_resets_neither_chat_nor_a_wait() {
    let world = world();
    let (code, [mut ann, _bob, _cy]) = room(&world, "team");
    let enter = || {
        let mut player = world.arrive();
        player.types(&format!("/join {code}"));
        player
    };
    let mut said = 0;
    for _ in 0..20 {
        let mut player = enter();
        said += usize::from(player.types("/say moo").contains("says: moo"));
        player.drop_line();
    }
    assert_eq!(said, 5);

    ann.types("/start");
    let mut flooder = enter();
    while *flooder.paper.paused.lock() < Duration::from_secs(1) {
        flooder.types("owl");
    }
    flooder.drop_line();
    let mut back = enter();
    back.types("owl");
    assert!(!back.paper.paused.lock().is_zero());
}

#[test]
fn a_reader_who_falls_far_behind_misses_news_and_is_told_so() {
    let world = world();
    let (_, [mut ann, mut slow, _cy]) = room(&world, "team");
    ann.types("/start");
    for _ in 0..10_000 {
        flood(&world, &mut ann, "owl");
    }
    ann.types("cow");
    assert!(slow.look().len() < crate::base::limits::OUTBOX_BYTES);
    let shown = slow.expect("", "earlier bits of news are left out");
    assert!(shown.contains("The team wins") && shown.ends_with("Room> "), "{shown}");
}
