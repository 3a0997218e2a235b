//! With no class, whoever comes back is still one person.

use super::browsers::Tab;
use super::lessons::{lesson, ticket};
use super::rooms::world;
use super::*;
use crate::base::limits;
use serde_json::{Value, json};

fn play(host: &mut Player, goes: &mut [(&mut Player, &[&str])]) {
    host.types("/start");
    for (player, guesses) in goes {
        guesses.iter().for_each(|guess| drop(player.types(guess)));
    }
    host.types("/end");
}

#[test]
fn a_removed_pupil_who_is_vouched_for_at_the_door_has_her_points_again() {
    let world = world();
    let (code, [mut ann, mut bob, mut cy]) = lesson(&world);
    ann.types("/match 2");
    play(&mut ann, &mut [(&mut bob, &["cow"]), (&mut cy, &["owl", "cow"])]);
    ann.types("/kick Bob");
    bob.types("/name Zed");
    bob.expect(&format!("/join {code}"), "The host removed you");
    ann.expect("/who", "Zed (may be Bob)");
    ann.expect("/admit Zed as Bob", "I've told Zed to come in.");
    bob.expect(&format!("/join {code}"), "as Bob.");
    play(&mut ann, &mut [(&mut bob, &["cow"]), (&mut cy, &["cow"])]);
    ann.expect("/results table", "Bob,20,20,40\nCy,19,20,39\n");
}

#[test]
fn joining_two_seats_after_a_match_gives_it_back_to_its_winner() {
    let world = world();
    let (code, [mut ann, mut bob, mut cy]) = lesson(&world);
    ann.types("/match 3");
    play(&mut ann, &mut [(&mut bob, &["cow"]), (&mut cy, &["owl", "cow"])]);
    // Bob plays the second round on both seats, and only one go may count.
    ann.types("/start");
    for guess in ["owl", "cab", "cow", "/leave"] {
        bob.types(guess);
    }
    let mut zed = world.arrive_as("Zed");
    for line in [&format!("/join {code}"), "cow"] {
        zed.types(line);
    }
    ann.expect("/admit Zed as Bob", "wait until this round is over");
    cy.types("cow");
    play(&mut ann, &mut [(&mut zed, &["cow"]), (&mut cy, &["cow"])]);
    ann.expect("/results", "Cy is the champion, with 59 points");

    ann.expect("/admit Zed as Nobody", "Nobody else called");
    ann.expect("/admit Zed as Ann", "Your own seat");
    cy.expect("/admit Zed as Bob", "Only the host");
    ann.expect("/admit Zed as Bob", "Zed is Bob, and has those points again.");
    ann.expect("/results", "Bob is the champion, with 60 points");
    ann.expect("/results table", "Total\nBob,20,20,20,60\nCy,19,20,20,59\nRoom> ");
    ann.expect("/scores csv", "Guesses\nBob,60,1,3,3\nCy,59,");
    zed.expect("/name", "You are Bob.");
}

#[test]
fn a_ticket_brings_back_the_points_after_leaving() {
    let world = world();
    let (_, [mut ann, mut bob, _cy]) = super::rooms::room(&world, "race");
    let back = ticket(&mut bob);
    play(&mut ann, &mut [(&mut bob, &["cow"])]);
    bob.types("/leave");
    world.arrive().expect(&back, "Welcome back, Bob!");
    assert_eq!(ann.expect("/scores csv", "Bob,3,").matches("Bob,").count(), 1);
}

#[test]
fn a_knock_keeps_its_place_can_be_declined_and_goes_with_its_knocker() {
    let world = world();
    let (code, [mut ann, ..]) = lesson(&world);
    ann.types("/lock");
    let join = format!("/join {code}");
    let [mut dan, mut eve, mut flo, mut gus] = ["Dan", "Eve", "Flo", "Gus"].map(|name| {
        let mut knocker = world.arrive_as(name);
        knocker.types(&join);
        knocker
    });
    dan.types(&join);
    ann.expect("/who", "/admit: Dan, Eve, Flo, Gus\n");

    ann.expect("/decline Eve", "I've told Eve");
    eve.sees("The host can't let you in just now.");
    eve.types("/name Eva");
    eve.expect(&join, "can't let you in");
    flo.expect("/leave", "You've stopped knocking.");
    flo.expect("/leave", "You're not in a room.");
    gus.types("/host");
    world.wait(1);
    ann.expect("/who", "/admit: Dan\n");
    dan.drop_line();
    world.wait(1);
    assert!(!ann.types("/who").contains("Knocking"));
    ann.expect("/decline Dan", "Nobody of that name is knocking.");
}

impl World {
    /// A new tab, with the ticket that its device last had there. Answers what it is sent.
    fn tab_in(&self, code: &str, name: &str, ticket: Option<&str>) -> (Tab, String) {
        let mut tab = self.open_new();
        self.ask(&mut tab, json!({"type": "name", "name": name}));
        let sent = self.ask(&mut tab, json!({"type": "join", "code": code, "ticket": ticket}));
        (tab, sent)
    }

    fn names_off_wall(&self, code: &str) -> Vec<String> {
        let sent = self.ask(&mut self.open_new(), json!({"type": "show", "code": code}));
        let first = |kind: &str| {
            let mut all = sent.lines().map(|it| serde_json::from_str::<Value>(it).unwrap());
            all.find(|it| it["type"] == kind).unwrap()
        };
        let (room, members) = (first("room"), first("members"));
        let members = members["changed"].as_array().unwrap().iter();
        let hidden = members.filter(|it| room["offWall"].as_array().unwrap().contains(&it["id"]));
        hidden
            .filter(|it| it["role"] == "player")
            .map(|it| it["name"].as_str().unwrap().into())
            .collect()
    }
}

#[test]
fn a_device_keeps_its_finished_round_under_any_name() {
    let world = world();
    let (code, [mut ann, mut bob, _cy]) = lesson(&world);
    let (mut zoe, sent) = world.tab_in(&code, "Zoe", None);
    ann.types("/start");
    for request in [json!({"type": "guess", "text": "cow"}), json!({"type": "leave"})] {
        world.ask(&mut zoe, request);
    }
    let mut ticket = between(&sent, "\"ticket\":\"", "\"").to_owned();
    for name in ["its-cow", "yes-cow"] {
        let (mut again, sent) = world.tab_in(&code, name, Some(&ticket));
        ticket = between(&sent, "\"ticket\":\"", "\"").to_owned();
        let won = world.ask(&mut again, json!({"type": "guess", "text": "cow"}));
        assert!(won.contains("You've had your go"), "{won}");
        world.ask(&mut again, json!({"type": "say", "text": "try cow"}));
    }
    assert!(!bob.types("/who").contains("cow"));
    // Another device cannot be told from a latecomer, whose name waits for the round's end.
    let _late = world.tab_in(&code, "a-cow", None);
    assert!(world.names_off_wall(&code).contains(&"a-cow".to_owned()));
    ann.types("/end");
    assert_eq!(world.names_off_wall(&code), [""; 0]);
    assert_eq!(ann.types("/results csv").matches(",1,1,").count(), 1);
}

#[test]
fn the_projector_gets_no_name_that_could_not_be_said() {
    let world = world();
    let (code, [mut ann, mut bob, mut cy]) = lesson(&world);
    let (_tom, sent) = world.tab_in(&code, "Tom", None);
    ann.types("/mute Tom");
    world.skip(2 * limits::LESSON_WARY);
    let _again = world.tab_in(&code, "Ann-is-a-loser", Some(between(&sent, "\"ticket\":\"", "\"")));
    assert_eq!(world.names_off_wall(&code), ["Tom", "Ann-is-a-loser"]);
    assert!(!bob.types("").contains("loser"));
    ann.types("/mute Tom");
    ann.types("/chat off");
    cy.types("/name Bob-is-silly");
    assert_eq!(world.names_off_wall(&code), ["Bob-is-silly", "Ann-is-a-loser"]);
    ann.expect("/admit Bob-is-silly", "The projector shows that name now.");
    assert_eq!(world.names_off_wall(&code), ["Ann-is-a-loser"]);
}

#[test]
fn only_the_hosts_own_projector_passes_a_locked_door() {
    let world = world();
    let (code, [mut ann, mut bob, _cy]) = lesson(&world);
    ann.types("/lock");
    for (owner, outcome) in [(&mut ann, "\"seated\""), (&mut bob, "\"locked\"")] {
        let ticket = ticket(owner).split_once('-').unwrap().1.to_owned();
        let request = json!({"type": "show", "code": code, "ticket": ticket});
        assert!(world.ask(&mut world.open_new(), request).contains(outcome));
    }
}

#[test]
fn a_host_cannot_give_a_guest_a_claimed_name_to_take_elsewhere() {
    let folder = tempfile::tempdir().unwrap();
    let world = World::keeping_records("cow", folder.path());
    let (code, [mut ann, mut bob, mut cy]) = lesson(&world);
    bob.types("/claim Bob");
    bob.types("/leave");
    ann.expect("/admit Cy as Bob", "Cy is Bob");
    cy.types("/leave");
    cy.expect("/name", "You are Cy.");
    bob.expect(&format!("/join {code}"), "as Bob");
}
