//! Coming back to a class, and being kept out of it.

use super::classes::{class, ticket};
use super::rooms::world;
use std::time::Duration;

#[test]
fn a_removed_pupil_is_told_so_and_knocks_under_any_name() {
    let world = world();
    let (code, [mut ann, mut bob, mut cy]) = class(&world);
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
    let (code, [mut ann, mut bob, _cy]) = class(&world);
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
    let (code, [mut ann, mut bob, _cy]) = class(&world);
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
    let (_, [mut ann, mut bob, mut cy]) = class(&world);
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
    let (code, _class) = class(&world);
    let mut pupils = [(); 30].map(|()| world.arrive());
    for _ in 0..3 {
        for pupil in &mut pupils {
            pupil.expect("/join K7MQ2", "no room with that code");
        }
    }
    for pupil in &mut pupils {
        pupil.expect(&format!("/join {code}"), "You're in");
        assert_eq!(*pupil.paper.paused.lock(), Duration::ZERO);
    }
}
