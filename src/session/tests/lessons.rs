//! A class stays its teacher's, through breaks and whatever pupils try.

use super::rooms::{room, world};
use super::*;
use crate::base::limits;
use std::time::Duration;

const HOUR: Duration = Duration::from_secs(3600);

/// Ann watches Bob and Cy race.
pub fn lesson(world: &World) -> (String, [Player; 3]) {
    let (code, mut players) = room(world, "race");
    players[0].expect("/watch", "This is now your lesson");
    (code, players)
}

pub fn ticket(player: &mut Player) -> String {
    format!("/rejoin {}", between(&player.types("/rejoin"), "type: /rejoin ", "\n"))
}

#[test]
fn nobody_stands_in_and_the_round_goes_on() {
    let world = world();
    let (_, [mut ann, mut bob, cy]) = lesson(&world);
    let back = ticket(&mut ann);
    world.wait(400);
    bob.expect("/start", "Only the host");
    ann.types("/start");
    ann.drop_line();
    bob.expect("owl", "The lesson is waiting for Ann to come back.");
    for line in ["/kick Cy", "/end", "/lock", "/host public", "/bot", "/handover Cy", "/match 2"] {
        bob.expect(line, "Only the host");
    }
    cy.drop_line();
    let ended = bob.expect("cow", "Bob wins!");
    assert!(ended.ends_with("The lesson is waiting for Ann to come back.\nRoom> "), "{ended}");
    world.arrive().expect(&back, "Type /start");
    bob.sees("Ann is back");
}

#[test]
fn a_class_is_kept_for_twelve_hours_with_its_list_match_and_seats() {
    let world = world();
    let (_, [mut ann, mut bob, mut cy]) = room(&world, "race");
    for line in ["/list zebu", "/watch", "/match 2", "/start"] {
        ann.types(line);
    }
    bob.types("zebu");
    cy.types("/giveup");
    ann.expect("/host thinker", "/list off first");
    let [hers, his] = [&mut ann, &mut bob].map(ticket);
    bob.expect("/quit", &his);
    ann.expect("/quit", "Your lesson is kept for 12 hours.");
    cy.drop_line();
    drop((ann, bob));
    for _ in 0..2 {
        world.skip(11 * HOUR);
        let mut ann = world.arrive();
        ann.expect(&hers, "Welcome back, Ann!");
        ann.expect("/list", "zebu");
        ann.drop_line();
    }
    let mut bob = world.arrive();
    bob.expect(&his, "waiting for Ann");
    bob.expect("/scores csv", "Bob,20,");
    world.skip(12 * HOUR);
    bob.sees("The lesson is over");
    world.arrive().expect(&hers, "doesn't work");
}

#[test]
fn a_claimed_name_brings_its_teacher_back() {
    let folder = tempfile::tempdir().unwrap();
    let world = World::keeping_records("cow", folder.path());
    let (code, [mut ann, mut bob, _cy]) = lesson(&world);
    let login = format!("/login {}", between(&ann.types("/claim Ann"), "/login ", "\n"));
    let (join, shown) = (format!("/join {code}"), ticket(&mut ann));
    ann.types("/logout");
    ann.expect(&shown, "doesn't work");
    ann.expect(&join, "waiting for Ann");
    let mut laptop = world.arrive();
    laptop.expect(&login, &format!("Your lesson is waiting for you. Type: {join}"));
    laptop.expect(&join, "Type /start");
    let mut phone = world.arrive();
    phone.types(&login);
    laptop.expect("/who", "another connection");
    phone.expect(&join, "Type /start");
    bob.expect("/who", "host, watching");
}

#[test]
fn a_teacher_who_watches_is_never_idle() {
    let world = world();
    let (_, [ann, ..]) = lesson(&world);
    let later = world.clock.lock().instant + HOUR;
    assert_eq!(ann.conversation.session.waited_until(later), Some(later));
}

#[test]
fn a_colleague_gets_the_class_with_its_list() {
    let world = world();
    let (_, [mut ann, mut bob, cy]) = lesson(&world);
    ann.types("/list zebu");
    cy.drop_line();
    ann.expect("/handover Cy", "who is here now");
    ann.expect("/handover bob", "Bob is now the host");
    ann.expect("/list", "owner's eyes only");
    ann.expect("/leave", "You've left the room");
    bob.expect("/list", "zebu");
    bob.expect("/quit", "Your lesson is kept");
}

#[test]
fn leaving_warns_of_results_and_then_closes_the_class() {
    for is_downloaded in [false, true] {
        let world = world();
        let (_, [mut ann, mut bob, _cy]) = lesson(&world);
        ann.types("/start");
        bob.types("cow");
        ann.types("/end");
        bob.types("/results csv");
        ann.expect("/leave", "haven't downloaded");
        world.skip(HOUR);
        match is_downloaded {
            true => ann.types("/results csv"),
            false => ann.expect("/leave", "haven't downloaded"),
        };
        ann.expect("/leave", "the lesson has closed");
        bob.sees("The lesson is over");
    }
}

#[test]
fn only_its_opener_makes_a_room_a_class() {
    let world = world();
    let (_, [mut ann, mut bob, mut cy]) = room(&world, "race");
    ann.types("/leave");
    assert!(!bob.types("/watch").contains("lesson"));
    bob.drop_line();
    world.skip(limits::HOST_PATIENCE);
    cy.expect("/start", "begins");
}

#[test]
fn a_full_room_never_gives_the_teachers_seat_away() {
    let world = world();
    let (code, [mut ann, _bob, _cy]) = lesson(&world);
    let back = ticket(&mut ann);
    ann.drop_line();
    let mut crowd = Vec::from_iter((2..limits::ROOM_SEATS).map(|_| world.arrive()));
    let replies = Vec::from_iter(crowd.iter_mut().map(|it| it.types(&format!("/join {code}"))));
    assert!(replies.last().unwrap().contains("that room is full"));
    world.arrive().expect(&back, "Type /start");
}

#[test]
fn an_address_has_only_so_many_empty_classes_and_those_with_results_stay() {
    let world = world();
    let open = |lines: &[&str]| {
        let mut teacher = world.arrive();
        lines.iter().for_each(|line| drop(teacher.types(line)));
        let back = ticket(&mut teacher);
        teacher.drop_line();
        world.wait(2);
        back
    };
    let played = open(&["/host race", "/list cow", "/start", "cow"]);
    let bare = Vec::from_iter((0..limits::EMPTY_LESSONS).map(|_| open(&["/host", "/watch"])));
    world.arrive().expect(&bare[0], "doesn't work");
    world.arrive().expect(&bare[1], "Welcome back");
    world.arrive().expect(&played, "Welcome back");
}

#[test]
fn a_drain_does_not_wait_for_the_round_of_an_empty_class() {
    let world = world();
    let (_, mut players) = lesson(&world);
    players[0].types("/start");
    let now = *world.clock.lock();
    assert_eq!(world.app.running_rounds(now), 1);
    players.into_iter().for_each(Player::drop_line);
    assert_eq!(world.app.running_rounds(now), 0);
}
