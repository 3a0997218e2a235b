use super::*;
use crate::base::limits;
use std::time::Duration;

const WORDS: &str = "cow";

pub fn world() -> World {
    World::with(WORDS, |services| services.has_rooms = true)
}

/// Ann hosts, and Bob and Cy have joined. All screens have been looked at.
pub fn room(world: &World, mode: &str) -> (String, [Player; 3]) {
    let mut players = ["Ann", "Bob", "Cy"].map(|name| world.arrive_as(name));
    let code = between(&players[0].types(&format!("/host {mode}")), "/join ", "\n").to_owned();
    for player in &mut players[1..] {
        player.expect(&format!("/join {}", code.to_lowercase()), "Waiting for Ann to start");
    }
    players.iter().for_each(|player| drop(player.look()));
    (code, players)
}

#[test]
fn a_thinker_round() {
    let world = world();
    let (_, [mut ann, mut bob, mut cy]) = room(&world, "");
    bob.expect("/start", "Only the host");
    assert!(ann.expect("/start", "can't hide your typing").ends_with("\nYour secret? "));
    ann.expect("shit", "isn't suitable");
    ann.expect("killyourself", "isn't suitable");
    assert!(!ann.expect("zebu", "isn't in my dictionary").contains("zebu"));
    ann.expect("no", "Your secret? ");
    assert!(!ann.expect("COW", &"\n".repeat(100)).contains("cow"));
    bob.sees("I'm thinking of a 3 letter word.\nYour guess? ");
    cy.look();

    assert_eq!(bob.types("owl"), "2 Cows and 0 Bulls\nYour guess? ");
    assert_eq!(ann.look(), "\nBob guessed \"owl\": 2 Cows and 0 Bulls\nRoom> ");
    bob.types("ass");
    ann.sees("Bob guessed \"***\"");
    ann.expect("/say it is Cow!", "Shh!");
    bob.expect("/hint", "Hints are off");
    bob.expect("cow", "That's right! You got it in 3 guesses.\nNow let's wait");
    assert_eq!(cy.look(), "", "a rival's progress waits for Enter");
    assert_eq!(cy.types(""), "Bob found it in 3 guesses.\nYour guess? ");
    cy.expect("/giveup", "The word was \"cow\".\n  1.  Bob  found it in 3 guesses");

    ann.expect("/scores csv", "Name,Points,Wins,Rounds,Guesses\nBob,3,1,1,3\n");
    ann.expect("/start", "Bob is thinking of a secret");
    bob.sees("Your secret? ");
}

#[test]
fn a_race_is_won_by_fewest_guesses_and_hides_everything_until_the_end() {
    let world = world();
    let (code, [mut ann, mut bob, mut cy]) = room(&world, "race");
    let mut watcher = world.arrive_as("Wes");
    watcher.types(&format!("/watch {code}"));
    ann.types("/start");
    ann.types("owl");
    ann.types("cow");
    let hidden =
        [cy.types("/giveup"), cy.types("/history"), watcher.types("/history"), bob.types("/who")]
            .concat();
    assert!(
        hidden.contains("Ann found it") && !hidden.contains("cow") && !hidden.contains("owl"),
        "{hidden}"
    );

    // Leaving and coming back buys no fresh board.
    cy.types("/leave");
    assert!(cy.types(&format!("/join {code}")).ends_with("Room> "));
    world.wait(5);
    bob.expect("cow", "  1.  Bob  found it in 1 guess      0:05\n  2.  Ann");
    watcher.sees("Bob wins!");
}

#[test]
fn a_team_shares_one_board_in_any_game() {
    let world = world();
    let (code, [mut ann, mut bob, _cy]) = room(&world, "team");
    ann.types("/start");
    ann.types("owl");
    bob.sees("\nAnn guessed \"owl\": 2 Cows and 0 Bulls\nYour guess? ");
    world
        .arrive_as("Late")
        .expect(&format!("/join {code}"), "1.  owl  2 Cows and 0 Bulls\nYour guess? ");
    ann.expect("/warmer", "wait until this round is over");
    bob.expect("/hint", "Try \"cow\".");
    bob.expect("cow", "You got it in 2 guesses, with 1 hint.");
    ann.sees("The team wins, in 2 guesses!");
    ann.types("/digits 3 5");
    bob.sees("If the code is 1234");
    ann.types("/start");
    bob.sees("I'm thinking of a 3 digit code, using 0 to 4.\nEnter your guess: ");
}

#[test]
fn a_ticket_takes_a_seat_and_its_board_back() {
    let world = world();
    let (code, [mut ann, _bob, _cy]) = room(&world, "race");
    let mut dee = world.arrive_as("Dee");
    let ticket = between(&dee.types(&format!("/join {code}")), "type: /rejoin ", "\n").to_owned();
    let rejoin = format!("/rejoin {ticket}");
    dee.expect(&format!("/say {rejoin}"), "looks like a key or a ticket");
    ann.types("/start");
    dee.types("owl");
    dee.drop_line();

    world.arrive_as("Dee").expect(&format!("/join {code}"), "has a seat under your name");
    world.arrive().expect(&format!("/rejoin {code}-bbbbb-bbbbb"), "doesn't work");
    world.wait(100);
    let mut back = world.arrive();
    assert!(
        back.expect(&rejoin, "Welcome back, Dee!")
            .ends_with("owl  2 Cows and 0 Bulls\nYour guess? ")
    );

    // The ticket also works before the server has noticed that a connection is dead.
    let mut again = world.arrive();
    again.expect(&rejoin, "Welcome back, Dee!");
    back.sees("you're on your own.\nPlay again? ");
    back.drop_line();
    again.expect("cow", "in 2 guesses");
    again.drop_line();
    world.wait(301);
    world.arrive().expect(&rejoin, "You've had your go");
    world.arrive().expect(&rejoin, "doesn't work");
}

#[test]
fn the_room_goes_on_whoever_leaves_and_is_freed_at_last() {
    let world = world();
    let (code, [mut ann, mut bob, cy]) = room(&world, "thinker public");
    let mut watcher = world.arrive();
    watcher.expect("/rooms", &format!("/join {code}  Cows and Bulls  thinker  3 players  Ann"));
    watcher.types(&format!("/watch {code}"));
    ann.types("/start");
    ann.types("/quit");
    assert!(bob.sees("You are now the host.").ends_with("Your secret? "));
    bob.types("cow");
    cy.drop_line();
    world.wait(61);
    bob.sees("Nobody is left to guess.");
    bob.expect("/leave", "I'm thinking of");
    world.wait(240);
    watcher.sees("the room has closed. You're on your own again.\nPlay again? ");
    watcher.expect("y", "I'm thinking of");
    assert_eq!(world.app.lobby.rooms(), 0);
}

#[test]
fn sleepers_are_nudged_and_then_passed_over() {
    let world = world();
    let (_, [mut ann, mut bob, mut cy]) = room(&world, "thinker");
    ann.types("/start");
    world.wait(91);
    ann.sees("Are you still there?");
    world.wait(60);
    bob.expect("cow", "Round 1 begins!");
    cy.types("cow");
    world.wait(241);
    cy.sees("went quiet after 0 guesses");
    world.wait(300);
    cy.expect("/start", "You are now the host.");
    cy.expect("/kick Ann", "only standing in");
    ann.expect("", "You are now the host.");
}

#[test]
fn the_hosts_powers() {
    let world = world();
    let (code, [mut ann, mut bob, mut cy]) = room(&world, "race");
    for command in ["/end", "/kick Cy", "/lock", "/time 5", "/bot", "/digits", "/host team"] {
        bob.expect(command, "Only the host");
    }
    ann.expect("/kick CY", "The host has removed Cy.");
    cy.sees("on your own again.\nPlay again? ");
    cy.types("/name Sly");
    cy.expect(&format!("/join {code}"), "can't come back");
    ann.expect("/lock of", "Try /lock on or /lock off.");
    ann.expect("/lock", "locked");
    world.arrive().expect(&format!("/join {code}"), "locked");
    world.arrive().expect("/rooms", "no public rooms");

    ann.expect("/time 1 minute", "A round ends after 1 minute.");
    ann.expect("/bot hard", "HardBot, a computer player");
    ann.types("/start");
    world.wait(3);
    ann.expect("/who", "computer, has made 0 guesses");
    world.wait(57);
    assert!(bob.sees("Time's up!").contains("HardBot wins!"));
    ann.types("/start");
    ann.expect("/end", "Nobody found it this time.");
}

#[test]
fn chat_stays_behind_its_speakers_name_and_inside_the_room() {
    let world = world();
    let (_, [mut ann, mut bob, mut cy]) = room(&world, "race");
    let outsider = world.arrive();
    cy.types("/ignore ann");
    ann.types(&format!("/say {}{}That's right!", "moo ".repeat(17), " ".repeat(99)));
    let heard = bob.look();
    assert_eq!(
        heard.lines().filter(|line| line.starts_with("[host] Ann says: ")).count(),
        2,
        "{heard}"
    );
    assert_eq!(heard.lines().count(), 4, "{heard}");
    assert_eq!(cy.look() + &outsider.look(), "");
    bob.types("/quiet");
    cy.types("/say hello");
    assert_eq!(bob.look(), "");
    assert!((0..6).any(|_| ann.types("/say moo").contains("slow down")));
    cy.expect("/name ANN", "already called");

    let silent = World::with(WORDS, |services| (services.chat, services.has_rooms) = (false, true));
    room(&silent, "").1[0].expect("/say hello", "turned off");
}

#[test]
fn wrong_codes_are_slowed_and_right_ones_cost_nothing() {
    let world = world();
    let (code, _players) = room(&world, "race");
    let join = format!("/join {code}");
    let crowd: Vec<Player> = (3..limits::ROOM_SEATS)
        .map(|_| world.arrive())
        .map(|mut player| {
            player.expect(&join, "You're in room");
            player
        })
        .collect();
    assert!(crowd.iter().all(|player| player.paper.paused.lock().is_zero()));
    let mut guesser = world.arrive();
    guesser.expect(&join, "full");
    (0..8).for_each(|it| {
        drop(guesser.expect(&format!("/join A{it}"), "no room or puzzle with that code"))
    });
    assert!(*guesser.paper.paused.lock() > Duration::from_secs(10));
    // New connections get round that, but not round the address's allowance.
    let answered =
        (0..100).filter(|it| !world.arrive().types(&format!("/join B{it}")).contains("Too many"));
    assert_eq!(answered.count(), 42);
}

#[test]
fn help_shows_what_applies_on_one_screen() {
    let folder = tempfile::tempdir().unwrap();
    let world = World::keeping_records(WORDS, folder.path());
    let (_, [mut ann, mut bob, _cy]) = room(&world, "team");
    let mut helps = vec![
        world.arrive().expect("/help", "/daily"),
        ann.expect("/help", "/start"),
        bob.expect("/help", "/leave"),
    ];
    assert!(!helps[0].contains("/leave") && !helps[2].contains("/kick"));
    ann.types("/start");
    helps.push(ann.expect("/help", "/end"));
    helps.iter().for_each(|help| assert!(help.lines().count() <= 23, "{help}"));
}

#[test]
fn ctrl_d_in_a_room_gives_up_the_seat_with_only_a_goodbye() {
    let world = world();
    let (_, [ann, mut bob, _cy]) = room(&world, "race");
    assert_eq!(
        bob.input(Input::Eof).trim(),
        crate::visit::connection::goodbye().text(Language::ENGLISH)
    );
    ann.sees("Bob has left.");
}

#[test]
fn a_departed_players_name_brings_no_board_and_no_role() {
    let world = world();
    let (code, [mut ann, mut bob, mut cy]) = room(&world, "thinker");
    ann.types("/start");
    ann.types("cow");
    bob.types("cow");
    for (mut player, name) in [(bob, "Bob"), (ann, "Ann")] {
        player.types("/quit");
        drop(player);
        let mut namesake = world.arrive_as(name);
        let shown = namesake.types(&format!("/join {code}"));
        cy.types("owl");
        let shown = shown + &namesake.types("/history");
        assert!(!shown.contains("cow") && !shown.contains("owl"), "{shown}");
    }
    assert_eq!(cy.types("/scores csv").matches("\nBob,").count(), 1);
}

#[test]
fn a_finisher_is_heard_and_renamed_only_among_those_who_know_the_secret() {
    let world = world();
    let (code, [mut ann, mut bob, mut cy]) = room(&world, "thinker public");
    ann.types("/start");
    ann.types("cow");
    ann.types("/say it gives milk");
    cy.sees("Ann says: it gives milk");
    bob.types("cow");
    bob.expect("/say c o w", "only those who know the secret hear you");
    for line in ["/name Cows", "/watch", "/leave", "/name Cow", &format!("/join {code}"), "/say hi"]
    {
        bob.types(line);
    }
    let heard = ann.look();
    assert!(
        heard.contains("Bob says: c o w") && heard.contains("Bob is now called Cows."),
        "{heard}"
    );
    ann.expect("/who", "  Cow ");
    let seen = ["/who", "/scores", "/ignore Bob", "/rooms"].map(|line| cy.types(line)).concat();
    let seen = seen.replace("Cows and Bulls", "").to_lowercase();
    assert!(seen.contains("bob") && !seen.contains("cow") && !seen.contains("c o w"), "{seen}");
    cy.expect("/ignore Cow", "Nobody here is called");
    cy.expect("/giveup", "Bob is now called Cow.");
}

#[test]
fn cut_off_seats_give_way_to_live_players_and_the_idle_ones_first() {
    let world = world();
    let (code, [mut ann, _bob, _cy]) = room(&world, "race");
    let mut dee = world.arrive_as("Dee");
    let rejoin = format!(
        "/rejoin {}",
        between(&dee.types(&format!("/join {code}")), "type: /rejoin ", "\n")
    );
    ann.types("/start");
    dee.types("owl");
    dee.drop_line();
    let mut slowed = 0;
    for way_in in ["/watch", "/join"].repeat(300) {
        let mut ghost = world.arrive();
        ghost.expect(&format!("{way_in} {code}"), "/who shows who else is here");
        ghost.types("cab");
        slowed += usize::from(!ghost.paper.paused.lock().is_zero());
        ghost.drop_line();
    }
    assert!(slowed >= 100, "reconnecting must not reset the rate");
    world.arrive().expect(&format!("/join {code}"), "You're in room");
    let mut dee = world.arrive();
    dee.expect(&rejoin, "owl  2 Cows");
    dee.types("cow");
    dee.expect("/stats", "1 played, 1 won");
}

#[test]
fn no_newcomer_is_given_a_name_that_a_room_would_refuse() {
    let world = world();
    let (code, [mut ann, _bob, _cy]) = room(&world, "race");
    for visit in 0..60 {
        // Each would be offered the same names, in the same order.
        fastrand::seed(1);
        let mut player = world.arrive();
        let name =
            between(&player.expect(&format!("/join {code}"), "You're in"), ", as ", ".").to_owned();
        if visit % 2 == 0 {
            ann.expect(&format!("/kick {name}"), "removed");
        }
        player.drop_line();
    }
}

#[test]
fn a_start_that_is_refused_draws_no_secret() {
    let [plain, refused] = [0, 3].map(|tries| {
        let mut ann = world().arrive();
        for line in
            ["/host race", "/digits 9", "/start"].into_iter().chain(["/start"].repeat(tries))
        {
            ann.types(line);
        }
        ann.types("/end");
        ann.types("/start");
        between(&ann.types("/end"), "The code was", "\n").to_owned()
    });
    assert_eq!(plain, refused);
}

#[test]
fn a_room_whose_host_is_cut_off_lets_others_in_and_stays_hers() {
    let world = world();
    let mut ann = world.arrive_as("Ann");
    let opened = ann.types("/host race");
    ann.drop_line();
    let mut bob = world.arrive_as("Bob");
    bob.expect(&format!("/join {}", between(&opened, "/join ", "\n")), "waiting for Ann to come");
    bob.expect("/start", "Only the host");
    world.skip(limits::HOST_AWAITED - Duration::from_secs(5));
    bob.expect("/kick Ann", "only standing in");
    world
        .arrive()
        .expect(&format!("/rejoin {}", between(&opened, "/rejoin ", "\n")), "Type /start");
    bob.sees("Ann is now the host.");
}

#[test]
fn a_room_that_has_not_begun_closes_half_an_hour_after_its_host_went() {
    let world = world();
    let mut ann = world.arrive_as("Ann");
    let code = between(&ann.types("/host race"), "/join ", "\n").to_owned();
    ann.drop_line();
    world.skip(limits::HOST_AWAITED - Duration::from_secs(5));
    let mut bob = world.arrive();
    bob.expect(&format!("/watch {code}"), "The room is waiting for Ann");
    world.wait(5);
    bob.sees("the room has closed");
    bob.expect(&format!("/join {code}"), "no room or puzzle");
}

#[test]
fn a_fault_in_one_rooms_tick_stops_no_other_clock() {
    let world = world();
    let mut rooms = [(); 2].map(|()| room(&world, "race"));
    // They tick in the order of their codes.
    rooms.sort_by_key(|(code, _)| code.clone());
    for (_, [host, ..]) in &mut rooms {
        host.types("/time 1");
        host.types("/start");
    }
    let [(_, [faulty, ..]), (_, [other, ..])] = &rooms;
    *faulty.paper.is_torn.lock() = true;
    world.wait(1);
    other.sees("Time's up!");
}
