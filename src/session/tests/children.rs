//! The easy level, clues, and secrets that do not repeat.

use super::rooms::{room, world};
use super::*;
use crate::dictionary::{Source, easy};
use std::collections::BTreeSet;

fn built_in() -> World {
    World::with("cow", |services| *services = Services::offline(Source::default().load().unwrap()))
}

/// The secrets of the next `rounds` rounds, each begun by `start` and ended by `end`.
pub fn secrets(player: &mut Player, rounds: usize, start: &str, end: &str) -> Vec<String> {
    let mut reveal = |_| {
        player.types(start);
        between(&player.types(end), " was ", ".\n").replace('"', "")
    };
    (0..rounds).map(&mut reveal).collect()
}

#[test]
fn the_easy_level_marks_each_letter_and_forgives_a_repeat() {
    let mut player = World::new("cow").arrive();
    player.types("/easy");
    player.plays(
        "
        > cot
        0 Cows and 2 Bulls
        c: Bull, o: Bull, t: no
        So far: c o _
        Your guess?
        > wax
        1 Cow and 0 Bulls
        w: Cow, a: no, x: no
        So far: c o _
        Your guess?
        > cot
        0 Cows and 2 Bulls
        c: Bull, o: Bull, t: no
        So far: c o _
        You've already tried that one, so it didn't count.
        Your guess?
        ",
    );
    player.expect("/letters", "In:      c o w\n  Out:     a t x\n");
    player.expect("/clue", "So far: c o w");
    player.expect("/clue", "none to show");
    player.expect("cow", "in 3 guesses, with 1 hint.");
    player.expect("/warmer", "from 0 to 100.");
    player.expect("/normal", "from 0 to 9999.");
}

#[test]
fn a_child_who_is_stuck_is_offered_help_once_and_keeps_the_round() {
    let mut player = World::new("cow").arrive();
    let replies =
        ["wet", "jet", "let", "met", "yet", "wet", "pet"].map(|guess| player.types(guess));
    assert!(replies[5].contains("You've already tried that one.\nStuck? /easy"));
    assert_eq!(replies.concat().matches("Stuck?").count(), 1);
    player.expect("/easy", "1.  wet  w: Cow, e: no, t: no");
    player.expect("cow", "in 8 guesses");
}

#[test]
fn easy_secrets_come_with_their_topic_and_hints_keep_to_it() {
    let mut player = built_in().arrive();
    player.types("/easy");
    for _ in 0..20 {
        let topic = between(&player.types("/new"), "word.\nIt's ", ".\nYour guess? ").to_owned();
        let hint = between(&player.types("/hint"), "Try \"", "\"").to_owned();
        let secret = between(&player.types("/giveup"), "was \"", "\"").to_owned();
        assert_eq!(
            [easy::topic_of(Language::ENGLISH, &secret), easy::topic_of(Language::ENGLISH, &hint)],
            [Some(&*topic); 2]
        );
    }
    assert!(!player.expect("/words 8", "an 8 letter word").contains("It's"));
}

#[test]
fn practice_does_not_rank() {
    let folder = tempfile::tempdir().unwrap();
    let mut player = World::keeping_records("cow", folder.path()).arrive();
    for line in ["/claim Ann", "/clue", "cow", "/easy", "cow", "/normal", "/list cow", "cow"] {
        player.types(line);
    }
    player.expect("/stats", "3 played, 3 won");
    player.expect("/top", "No all-time results");
}

#[test]
fn no_secret_repeats_until_all_have_been_dealt() {
    let words = "ant\nbee\ncat\ndog\nelk\nfox\nhen\npig";
    let world = World::with(words, |services| services.has_rooms = true);
    let mut player = world.arrive();
    let mut alone = secrets(&mut player, 1, "", "/giveup");
    alone.extend(secrets(&mut player, 23, "/new", "/giveup"));
    player.types("/host race");
    let in_room = secrets(&mut player, 24, "/start", "/end");
    for cycle in alone.chunks(8).chain(in_room.chunks(8)) {
        assert_eq!(BTreeSet::from_iter(cycle).len(), 8, "{cycle:?}");
    }
    assert!(alone.windows(2).chain(in_room.windows(2)).all(|pair| pair[0] != pair[1]));
    player.types("/warmer 10");
    assert_eq!(BTreeSet::from_iter(secrets(&mut player, 11, "/start", "/end")).len(), 11);
}

#[test]
fn a_seeds_secrets_are_the_same_but_for_repeats() {
    let (dictionary, mut rng) = (Source::default().load().unwrap(), fastrand::Rng::with_seed(7));
    let mut seen = BTreeSet::new();
    let drawn = std::iter::repeat_with(|| dictionary.draw(None, &mut rng));
    let fresh: Vec<&str> = drawn.filter(|word| seen.insert(*word)).skip(1).take(200).collect();
    assert_eq!(secrets(&mut built_in().arrive(), 200, "/new", "/giveup"), fresh);
}

#[test]
fn a_host_sets_the_level_and_a_team_shares_marks_and_clues() {
    let world = world();
    let (_, [mut ann, mut bob, _cy]) = room(&world, "team");
    bob.expect("/easy", "Only the host");
    ann.expect("/easy", "This is the easy level");
    ann.types("/start");
    ann.types("owl");
    bob.sees("Ann guessed \"owl\": 2 Cows and 0 Bulls\no: Cow, w: Cow, l: no\nSo far: _ _ _\n");
    ann.types("ass");
    assert!(!(bob.look() + &bob.types("/history")).contains("s: no"));
    bob.expect("owl", "didn't count");
    bob.types("/clue");
    ann.sees("Bob asked for a clue.\nSo far: c _ _");
    bob.expect("cow", "The team wins, in 3 guesses!");
}

#[test]
fn a_list_says_what_it_skipped_and_serves_secrets_and_hints() {
    let mut player = World::new("cow").arrive();
    let shown = player.expect("/list Because mp3 friend shit friend", "I kept 2 words");
    for part in [
        "\"mp3\" (not only letters)",
        "\"shit\" (unsuitable)",
        "\"friend\" (already",
        "I'm thinking of",
    ] {
        assert!(shown.contains(part), "{shown}");
    }
    assert!(!player.expect("/list people", "your list has 3").contains("I'm thinking"));
    player.expect("/list", "Because friend people");
    assert!(!player.expect("/hint", "Try").contains("cow"));
    let mut dealt = secrets(&mut player, 1, "", "/giveup");
    dealt.extend(secrets(&mut player, 2, "/new", "/giveup"));
    assert_eq!(dealt, ["Because", "friend", "people"]);

    let many: Vec<String> =
        ('a'..='z').flat_map(|a| ('a'..='z').map(move |b| format!("ze{a}{b}o"))).collect();
    let shown: String =
        many.chunks(150).map(|it| player.types(&format!("/list {}", it.join(" ")))).collect();
    assert!(shown.contains("has 500.") && shown.replace('\n', " ").contains("the list is full"));
    player.types("/new");
    player.expect("/list off", "a 3 letter word");
}

#[test]
fn a_rooms_list_is_its_owners_secret_and_she_may_watch_every_guess() {
    let world = world();
    let (_, [mut ann, mut bob, mut cy]) = room(&world, "thinker");
    bob.expect("/list zebu", "Only the host");
    ann.expect("/list zebu", "It's a race");
    assert!(!bob.expect("/list", "owner's eyes only").contains("zebu"));
    for line in ["/bot hard", "/watch", "/start"] {
        ann.types(line);
    }
    bob.types("zero");
    ann.sees("Bob guessed \"zero\": 0 Cows and 2 Bulls");
    assert!(!cy.types("").contains("zero"));
    world.wait(5);
    ann.sees("HardBot guessed \"zebu\": right!");
    assert!(ann.types("/join").ends_with("Room> "), "she has seen too much to play");
}

#[test]
fn a_thinker_gives_one_guesser_a_clue_or_all_and_the_results_show_it() {
    let world = world();
    let (_, [mut ann, mut bob, mut cy]) = room(&world, "thinker");
    ann.types("/start");
    ann.expect("cow", "/clue NAME");
    bob.expect("/clue Cy", "Only the thinker");
    bob.expect("/clue", "Hints are off");
    cy.look();
    ann.expect("/clue bob", "You gave Bob a clue.");
    bob.sees("Ann gives you a clue.\nSo far: c _ _\nYour guess? ");
    assert!(!(cy.look() + &cy.types("/history")).contains("c _"));
    ann.types("/clue");
    bob.sees("So far: c o _");
    cy.sees("So far: c _ _");
    bob.types("cow");
    ann.expect("/clue Bob", "aren't guessing");
    let results = cy.expect("cow", "Bob  found it in 1 guess (2 clues)");
    assert!(results.contains("Cy   found it in 1 guess (1 clue)"), "{results}");
}

#[test]
fn a_host_makes_one_board_easy_and_it_does_not_rank() {
    let folder = tempfile::tempdir().unwrap();
    let world = World::keeping_records("cow", folder.path());
    let (_, [mut ann, mut bob, mut cy]) = room(&world, "race");
    bob.types("/claim Bob");
    bob.expect("/easy Bob", "Only the host");
    ann.types("/start");
    bob.types("cot");
    ann.expect("/easy Bob", "Bob now has an easy board");
    bob.sees("1.  cot  c: Bull, o: Bull, t: no");
    for round in 0..2 {
        bob.expect("owl", "o: Cow, w: Cow, l: no");
        assert!(!cy.types("owl").contains("o: Cow"));
        ann.expect("/who", "Bob  easy, has made");
        for player in [&mut bob, &mut cy] {
            player.types("cow");
        }
        assert_eq!(ann.expect("cow", "guesses (easy)").matches("(easy)").count(), 1);
        if round == 1 {
            ann.expect("/easy Bob off", "at the room's level");
        }
        ann.types("/start");
    }
    assert!(!bob.types("owl").contains("o: Cow"));
    bob.expect("/top words 3", "No all-time results");
    ann.types("/end");
    ann.types("/host team");
    ann.expect("/easy Bob", "A team has one board");
}
