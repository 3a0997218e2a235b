//! Names, and their places on the leaderboards.
use super::rooms::{room, world};
use super::*;

fn winner(world: &World, name: &str, game: &str, guesses: usize) -> Player {
    let mut player = world.arrive();
    player.expect(&format!("/claim {name}"), "is yours");
    player.types(game);
    (1..guesses).for_each(|_| drop(player.types("zzz")));
    player.expect("cow", "That's right");
    player
}

#[test]
fn a_leaderboard_ends_with_its_reader_and_equals_share_a_place() {
    for (game, top) in [("/words", "/top words 3"), ("/daily", "/top daily")] {
        let folder = tempfile::tempdir().unwrap();
        let world = World::keeping_records("cow", folder.path());
        let guesses = [1, 2, 2, 3, 3, 3, 3, 3, 3, 3, 3, 4];
        let others = guesses.into_iter().zip('a'..);
        let mut others: Vec<Player> =
            others.map(|(it, id)| winner(&world, &format!("Kid{id}"), game, it)).collect();
        let shown = winner(&world, "Maple", game, 4).types(top);
        let places: Vec<&str> = shown
            .lines()
            .filter_map(|it| Some(it.strip_prefix("  ")?.split_once('.')?.0))
            .collect();
        assert_eq!(places, ["1", "2", "2", "4", "4", "4", "4", "4", "4", "4", "12"]);
        assert!(shown.contains("12.  Maple") && !shown.contains("To be listed"), "{shown}");
        assert_eq!(others[0].types(top).matches("Kida").count(), 1);

        let mut newcomer = world.arrive();
        newcomer.expect(top, "To be listed, /claim a name");
        newcomer.types("/claim Oak");
        assert!(!newcomer.expect(top, "To be listed").contains("/claim"));
        newcomer.types("/daily");
        newcomer.types("/giveup");
        newcomer.expect("/top daily", "tomorrow's word");
    }
}

#[test]
fn the_daily_word_ends_with_both_streaks() {
    let folder = tempfile::tempdir().unwrap();
    let world = World::keeping_records("cow", folder.path());
    let mut ann = winner(&world, "Ann", "/daily", 1);
    for (days, line, current, longest) in [
        (1, "cow", "2 days", 2),
        (1, "cow", "3 days", 3),
        (2, "cow", "1 day", 3),
        (1, "/giveup", "0 days", 3),
    ] {
        world.clock.lock().unix_seconds += days * 86_400 + 60;
        ann.types("/daily");
        let end =
            ann.expect(line, &format!("streak is {current}, and your longest is {longest} days."));
        assert!(end.contains("comes in 11 hours and 5"), "{end}");
        ann.expect("/stats", &format!("Daily streak: {current}"));
    }
}

#[test]
fn two_rooms_can_each_have_a_bob_and_a_second_in_one_is_offered_a_close_name() {
    let world = world();
    let (code, [_ann, _bob, mut cy]) = room(&world, "race");
    let _elsewhere = room(&world, "race");
    let (mut newcomer, join) = (world.arrive_as("bob"), format!("/join {code}"));
    newcomer.expect(
        &join,
        &format!("called bob.\nThe name bob2 is free. Type /name bob2 and then: {join}"),
    );
    newcomer.types("/name bob2");
    newcomer.expect(&join, "as bob2");
    cy.expect("/name Bob2", "The name Bob3 is free. Type: /name Bob3");
    world.arrive_as("B0B").expect(&join, "looks too much like");
}

#[test]
fn an_offer_fits_the_longest_name() {
    let world = world();
    let (_, [mut ann, mut bob, _cy]) = room(&world, "race");
    ann.types("/name Bartholomewsdaug");
    bob.expect("/name Bartholomewsdaug", "Type: /name Bartholomewsdau2");
    bob.expect("/name Bartholomewsdau2", "You are now");
}

#[test]
fn a_claimed_name_is_reserved_everywhere_and_a_claim_takes_nobodys() {
    let folder = tempfile::tempdir().unwrap();
    let world = World::keeping_records("cow", folder.path());
    let (mut maple, other) = (world.arrive_as("Maple"), world.arrive_as("Maple"));
    maple.expect("/claim Maple", "The name Maple2 is free. Type: /claim Maple2");
    drop(other);
    maple.expect("/claim Maple", "is yours");
    drop(maple);
    let refused = world.arrive().expect("/name maple", "That name is claimed.");
    assert!(refused.contains("Type: /name maple2"), "{refused}");
}

#[test]
fn a_report_is_about_the_namesake_in_ones_own_room() {
    let world = world();
    let _elsewhere = room(&world, "race");
    let (code, [mut ann, _bob, _cy]) = room(&world, "race");
    world.arrive().expect("/report Bob", "Nobody here is called");
    ann.types("/report Bob");
    let reports = world.app.reports.all();
    assert_eq!(Vec::from_iter(reports.iter().map(|it| it.room.clone())), [Some(code)]);
}

#[test]
fn nobody_claims_a_teachers_name_during_her_break() {
    let folder = tempfile::tempdir().unwrap();
    let world = World::keeping_records("cow", folder.path());
    let (_, [mut ann, _bob, _cy]) = super::lessons::lesson(&world);
    let back = super::lessons::ticket(&mut ann);
    ann.drop_line();
    world.arrive().expect("/claim Ann", "already called Ann");
    let mut ann = world.arrive();
    ann.expect(&back, "Welcome back, Ann!");
    ann.expect("/claim Ann", "is yours");
}

#[test]
fn an_easy_daily_word_keeps_a_streak_and_does_not_rank() {
    let folder = tempfile::tempdir().unwrap();
    let world = World::keeping_records("cow", folder.path());
    let mut ann = world.arrive();
    let login = format!("/login {}", between(&ann.types("/claim Ann"), "/login ", "\n"));
    for line in ["/daily", "cot"] {
        ann.types(line);
    }
    ann.expect("/easy", "1.  cot  c: Bull, o: Bull, t: no");
    ann.expect("/normal", "stays easy");

    let mut elsewhere = world.arrive();
    elsewhere.types(&login);
    elsewhere.expect("/daily", "So far: c o _");
    elsewhere.expect("cow", "found in 2 guesses, easy level");
    elsewhere.expect("/top daily", "nobody yet");

    world.clock.lock().unix_seconds += 86_400;
    for line in ["/easy", "/daily"] {
        elsewhere.types(line);
    }
    elsewhere.expect("owl", "o: Cow, w: Cow, l: no");
    elsewhere.expect("cow", "Your streak is 2 days");
    elsewhere.expect("/top daily", "nobody yet");

    world.clock.lock().unix_seconds += 86_400;
    for line in ["/daily", "/normal", "cow"] {
        elsewhere.types(line);
    }
    elsewhere.expect("/top daily", "1.  Ann  1 guess");
    let mut csv = Vec::new();
    crate::operator::tasks::Archive::open(folder.path()).unwrap().export(&mut csv).unwrap();
    let csv = String::from_utf8(csv).unwrap();
    assert_eq!(String::from_iter(csv.lines().skip(1).flat_map(|it| it.chars().last())), "001");
}

#[test]
fn every_win_earns_stars_and_the_weeks_board_forgets_old_ones() {
    let folder = tempfile::tempdir().unwrap();
    let world = World::keeping_records("cow", folder.path());
    let mut ann = world.arrive();
    ann.expect(
        "/stats",
        "Every win earns 1 to 3 stars. Next step: 10 more for the bronze cowbell.",
    );
    let join = format!("/join {}", between(&ann.types("/puzzle goat bear"), "/join ", "\n"));
    for line in ["/easy", "cow", "/daily", "cow", &join, "goat"] {
        ann.types(line);
    }
    ann.expect("/stats", "You have 9 stars! Next step: 1 more");
    for line in ["/claim Ann", "", "bear", "/new", "/giveup"] {
        ann.types(line);
    }
    ann.expect("/stats", "12 stars and the bronze cowbell! Next step: 18 more");
    let mut others =
        [6, 11].map(|guesses| winner(&world, &format!("Kid{guesses}"), "/new", guesses));
    ann.expect("/top week", "1.  Ann    6 stars\n  2.  Kid6   2 stars\n  3.  Kid11  1 star\n");

    world.clock.lock().unix_seconds += 6 * 86_400;
    ann.expect("/top week", "Ann    6 stars");
    world.clock.lock().unix_seconds += 86_400;
    others[0].expect("/top week", "To be listed, win any round");
    for line in ["/new", "cow"] {
        ann.types(line);
    }
    ann.expect("/top week", "days:\n  1.  Ann  3 stars\nPlay again?");
    ann.expect("/stats", "15 stars");
}
