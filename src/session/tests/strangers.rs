//! Playing among strangers.

use super::rooms::{room, world};
use super::*;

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
