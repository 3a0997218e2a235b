//! A room's pace, on a clock that moves only while a flooder waits.

use super::rooms::{room, world};
use super::*;
use std::time::Duration;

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
