//! A lesson: matches, results, keeping order, and a class on one screen.

use super::rooms::{room, world};
use super::*;

#[test]
fn a_match_rewards_fewer_guesses_and_names_its_champion() {
    let world = world();
    let (_, [mut ann, mut bob, mut cy]) = room(&world, "race");
    for line in ["/start", "cow", "/end", "/watch"] {
        ann.types(line);
    }
    bob.expect("/match 2", "Only the host");
    ann.expect("/match 2", "everyone has 0 points");
    ann.expect("/start", "Round 1 of 2 begins!");
    world.wait(4);
    for line in ["owl", "cab", "cow"] {
        bob.types(line);
    }
    assert!(!cy.expect("cow", "Cy wins!").contains("champion"));
    ann.types("/start");
    bob.types("cow");
    assert!(!cy.expect("/results csv", "2,cow,Cy,1,1,4,20\n2,cow,Bob,3,1,4,18\n").contains("\n3,"));
    cy.expect("/giveup", "Match over! Bob is the champion, with 38 points.");
    ann.expect(
        "/results csv",
        "round,secret,name,guesses,found,seconds,points\n1,cow,Ann,1,1,0,3\n1,cow,Bob,0,0,,0\n",
    );
    ann.expect("/scores csv", "Name,Points,Wins,Rounds,Guesses\nBob,38,1,2,4\nCy,20,1,2,1\n");
    ann.expect("/start", "Round 4 begins! It counts apart");
}

#[test]
fn results_are_bounded() {
    let world = world();
    let (_, [mut ann, mut bob, mut cy]) = room(&world, "race");
    for _ in 0..1100 {
        ann.types("/start");
        ann.types("/end");
        drop((bob.look(), cy.look()));
    }
    let csv = bob.types("/results csv");
    assert!(csv.contains("points\n101,cow,") && csv.contains("\n1100,cow,"));
    assert!(!cy.expect("/results", "Round 1100 is over").contains("1099"));
}

#[test]
fn the_host_says_who_thinks_next() {
    let world = world();
    let (_, [mut ann, mut bob, _cy]) = room(&world, "thinker");
    bob.expect("/thinker Bob", "Only the host");
    for _ in 0..2 {
        ann.types("/thinker ann");
        ann.expect("/start", "Your secret? ");
        ann.types("/end");
    }
    ann.types("/thinker Cy");
    ann.expect("/start", "Cy is thinking");
}

#[test]
fn the_host_stops_chat_for_all_or_for_one_and_is_marked() {
    let world = world();
    let (code, [mut ann, mut bob, mut cy]) = room(&world, "race");
    ann.types("/chat off");
    bob.expect("/say moo", "chat is off");
    ann.types("/say eyes on me");
    cy.sees("\n[host] Ann says: eyes on me");
    ann.types("/chat on");
    ann.types("/mute bob");
    for line in ["/leave", "/name Rob", &format!("/join {code}")] {
        bob.types(line);
    }
    bob.expect("/say moo", "muted you");
    cy.expect("/say moo", "Cy says: moo");
    ann.types("/mute Rob");
    bob.expect("/say moo", "Rob says: moo");
}

#[test]
fn the_host_admits_the_kicked_the_knocking_and_the_ticketless() {
    let world = world();
    let (code, [mut ann, mut bob, mut cy]) = room(&world, "race");
    let join = format!("/join {code}");
    ann.types("/start");
    bob.types("cow");
    cy.types("cow");
    for line in ["/end", "/kick Bob", "/lock", "/start"] {
        ann.types(line);
    }
    drop(bob);
    cy.types("owl");
    cy.drop_line();

    let [mut bob, mut cy, mut dee] = ["Bob", "Cy", "Dee"].map(|name| world.arrive_as(name));
    bob.expect(&join, "can't come back");
    cy.expect(&join, "locked");
    for _ in 0..5 {
        dee.expect(&join, "locked");
    }
    let knocks = ann.types("");
    assert!(
        knocks.contains("To give the seat back: /admit Cy")
            && knocks.matches("Dee is knocking").count() == 1
    );
    for (player, name) in [(&mut bob, "bob"), (&mut cy, "Cy"), (&mut dee, "Dee")] {
        ann.expect(&format!("/admit {name}"), "to come in");
        player.sees(&format!("let you in! Type: {join}"));
        player.expect(&join, "You're in room");
    }
    cy.expect("/history", "owl");
    ann.expect("/scores csv", "Bob,3,1,1,1\nCy,1,0,1,1\n");
    ann.expect("/admit Zed", "Nobody of that name");

    let crowd: Vec<Player> = (0..30).map(|_| world.arrive()).collect();
    for mut stranger in crowd {
        stranger.expect(&join, "locked");
    }
    assert!(ann.expect("/who", "Knocking, for you").matches("is knocking").count() <= 3);
}

#[test]
fn whoever_comes_back_after_a_round_is_told_how_it_ended() {
    let world = world();
    let (code, [mut ann, _bob, _cy]) = room(&world, "race");
    let mut dee = world.arrive();
    let rejoin = format!(
        "/rejoin {}",
        between(&dee.types(&format!("/join {code}")), "type: /rejoin ", "\n")
    );
    ann.types("/start");
    dee.drop_line();
    for line in ["cow", "/end", "/start"] {
        ann.types(line);
    }
    let shown = world.arrive().expect(&rejoin, "Round 1 is over.\nThe word was \"cow\".");
    assert!(shown.contains("Ann wins!") && shown.ends_with("Your guess? "));
}

#[test]
fn a_class_fits_one_screen_and_its_watcher_gets_a_summary() {
    for size in [30, 60] {
        let world = world();
        let mut teacher = world.arrive_as("Teacher");
        let join = format!("/join {}", between(&teacher.types("/host race"), "/join ", "\n"));
        let name = |number: usize| format!("Pupilwithlong{number:03}");
        let mut class: Vec<Player> =
            (1..=size).map(|number| world.arrive_as(&name(number))).collect();
        class.iter_mut().for_each(|pupil| drop(pupil.types(&join)));
        for line in ["/watch", "/match 1", "/start"] {
            teacher.types(line);
        }
        class.iter().for_each(|pupil| drop(pupil.look()));
        let fits = |shown: &str| assert!(shown.lines().count() <= 23, "{shown}");
        for guess in ["owl", "cab", "pig", "hen", "ant", "bee", "cat", "dog", "elk", "fox"] {
            class.iter_mut().for_each(|pupil| fits(&pupil.types(guess)));
            world.wait(6);
        }
        if size == 30 {
            fits(&class[0].expect("/who", &name(30)));
        }
        let (last, others) = class.split_last_mut().unwrap();
        others.iter_mut().for_each(|pupil| drop(pupil.types("cow")));
        world.wait(10);
        let watched =
            teacher.sees(&format!("Found it: {} of {size}. Still guessing: 1.", size - 1));
        assert!(watched.lines().count() <= 24, "{watched}");
        for shown in [last.expect("cow", "champions"), last.types("/scores")] {
            fits(&shown);
            assert!(shown.contains(&name(1)) && shown.contains(&name(size)), "{shown}");
        }
    }
}

#[test]
fn whoever_stands_in_among_friends_cannot_undo_what_the_host_has_set() {
    let world = world();
    let (code, [mut ann, mut bob, mut cy]) = room(&world, "race");
    for line in ["/match 3", "/chat off", "/mute Bob"] {
        ann.types(line);
    }

    bob.expect("/name Annisdumb", "muted");
    cy.expect("/name Cyril", "You are now");
    ann.drop_line();
    world.skip(limits::HOST_PATIENCE);
    bob.sees("You are now the host");
    for line in [
        "/kick Ann",
        "/list mine",
        "/handover Cyril",
        "/match 1",
        "/chat on",
        "/mute Cyril",
        "/admit Ann",
    ] {
        bob.expect(line, "only standing in");
    }
    bob.expect("/say hello", "chat is off");
    let mut back = world.arrive();
    back.types(&format!("/join {code}"));
    back.expect("/name Ann", "If that's you, type /leave");
}

#[test]
fn a_watching_host_can_ask_for_the_boards_and_then_cannot_play() {
    let world = World::with("cow", |services| services.has_rooms = true);
    let (mut ann, mut mia) = (world.arrive_as("Ann"), world.arrive_as("Mia"));
    let join = format!("/join {}", between(&ann.types("/host race"), "/join ", "\n"));
    mia.types(&join);
    ann.types("/start");
    ann.expect("/boards", "Only the thinker");
    ann.types("/watch");
    mia.types("owl");
    mia.types("fag");
    mia.expect("/boards", "Only the thinker");
    assert!(!ann.look().contains("owl"));
    ann.expect("/boards", "  Mia  owl ***  0 Cows and 0 Bulls\n");
    mia.types("cab");
    ann.sees("Mia guessed \"cab\": 0 Cows and 1 Bull");
    ann.types("/join");
    ann.expect("cow", "nothing to guess");
}

#[test]
fn a_hint_neither_names_nor_counts_the_words_of_anothers_list() {
    let world = World::with("because\nkingdom\nplanets", |services| services.has_rooms = true);
    let (_, [mut ann, mut bob, _cy]) = room(&world, "team");
    ann.types("/list because");
    ann.types("/start");
    for _ in 0..2 {
        let hint = bob.expect("/hint", "Try \"");
        assert!(!hint.contains("because") && !hint.contains("fit"), "{hint}");
        bob.types(between(&hint, "Try \"", "\""));
    }
    assert!(!bob.expect("/hint", "Bob asked for a clue").contains("because"));
    ann.expect("/hint", "Only 1 word still fits");
}

#[test]
fn a_teacher_gets_a_summary_of_a_large_class_and_can_ask_for_one_board() {
    let world = world();
    let mut ann = world.arrive_as("Ann");
    let join = format!("/join {}", between(&ann.types("/host race"), "/join ", "\n"));
    let mut class = Vec::from_iter((1..=25).map(|it| world.arrive_as(&format!("Pupil{it}"))));
    class.iter_mut().for_each(|pupil| drop(pupil.types(&join)));
    for line in ["/list hen", "/watch", "/start"] {
        ann.types(line);
    }
    for (guess, pupils) in [("owl", 25), ("new", 25), ("hen", 20)] {
        class[..pupils].iter_mut().for_each(|pupil| drop(pupil.types(guess)));
        world.wait(10);
    }
    let watched = ann.sees("Found it: 20 of 25.");
    assert!(
        watched.lines().count() <= 24 && watched.contains("Found by: Pupil1, Pupil2,"),
        "{watched}"
    );
    assert!(ann.expect("/boards", "Pupil25  new").lines().count() <= 24);
    ann.expect("/boards pupil25", "  owl  0 Cows and 0 Bulls\n  new  1 Cow and 1 Bull\n");
    class[24].expect("/boards Pupil1", "Only the thinker");
}

#[test]
fn a_note_is_a_clue_only_once_she_turns_it_on() {
    let world = World::of_kind("no-records", Language::ENGLISH, "cow", std::path::Path::new(""));
    let [mut ann, mut mia] = ["Ann", "Mia"].map(|name| world.arrive_as(name));
    let code = between(&ann.types("/host race"), "type: /join ", "\n").to_owned();
    mia.types(&format!("/join {code}"));
    ann.expect("/list gloomy - dark, sad", "/list notes on");
    ann.expect("/list gloomy: oh sh1t", "since it has \"sh1t\"");
    ann.expect("/list gloomy A gloomy day.", "your list has 1");
    ann.expect("/list", "gloomy - A gloomy day.");
    ann.types("/start");
    assert!(!mia.look().contains("day"));
    mia.expect("/list notes on", "host");
    ann.types("/end");
    ann.expect("/list notes on", "You have 1 note.");
    mia.look();
    ann.types("/start");
    assert!(!mia.sees("Clue: A ___ day.").contains("gloomy"));
}
