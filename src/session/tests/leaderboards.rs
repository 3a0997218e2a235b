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
