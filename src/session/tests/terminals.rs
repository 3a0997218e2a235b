//! Colours, widths, and the settings that a claimed name keeps.

use super::rooms::{room, world};
use super::*;
use crate::fuzz::without_colors;

#[test]
fn colours_add_to_the_words_and_reach_only_those_who_ask() {
    let world = world();
    let (_, [mut ann, mut bob, cy]) = room(&world, "team");
    bob.types("/color");
    for line in ["/easy", "/start", "cwl", "/say well done", "cow"] {
        ann.types(line);
    }
    let (colored, plain) = (bob.look(), cy.look());
    assert_eq!(without_colors(&colored), plain);
    for part in [
        "\x1b[35mAnn\x1b[0m guessed \"cwl\": \x1b[33m1 Cow\x1b[0m and \x1b[32m1 Bull\x1b[0m\n",
        "\x1b[32mc: Bull\x1b[0m, \x1b[33mw: Cow\x1b[0m, l: no\n",
        "\x1b[35mAnn\x1b[0m says: well done",
        "\x1b[1;32mThe team wins",
    ] {
        assert!(colored.contains(part), "{part:?} in {colored:?}");
    }
    assert!(!bob.types("/results csv").contains('\x1b'));
    bob.types("/terminal plain");
    assert!(!bob.types("/results").contains('\x1b'));
}

#[test]
fn a_code_stays_with_its_command_at_any_width_in_any_language() {
    for language in Language::all() {
        let folder = tempfile::tempdir().unwrap();
        let world = World::keeping_records("cow", folder.path());
        for width in 32..=100 {
            world.skip(Duration::from_secs(3600));
            let mut player = world.arrive();
            player.types(&format!("/language {}", language.code()));
            player.types(&format!("/terminal width {width}"));
            let set = player.types("/puzzle casa gato");
            let join = format!("/join {}", between(&set, "/join ", "\n"));
            let shown = [&join, "/host", "/host race"].map(|it| player.types(it)).concat() + &set;
            let whole = |command: &str| shown.matches(&format!("{command} ")).count();
            assert_eq!((whole("/join"), whole("/rejoin")), (3, 2), "{shown}");
        }
    }
}

#[test]
fn on_a_narrow_screen_chat_is_marked_and_csv_stays_whole() {
    let world = world();
    let (_, [mut ann, mut bob, _cy]) = room(&world, "race");
    ann.types("/name Annabelle-Marie");
    bob.types("/terminal width 32");
    ann.types("/say The operator has closed the room for today");
    bob.sees("[host] Annabelle-Marie says:\n  | The operator has closed the\n  | room for today\n");
    bob.expect("/results csv", "round,secret,name,guesses,found,seconds,points\n");
}

#[test]
fn a_wrong_setting_changes_nothing() {
    let mut player = world().arrive();
    for (typed, reply) in [
        ("color width 31", "from 32 to 200"),
        ("width 201", "from 32 to 200"),
        ("width", "from 32 to 200"),
        ("color ebcdic", "I don't know \"ebcdic\""),
        ("", "/terminal utf8 noecho plain width 80\n"),
        ("Latin-1, colour, echo on, 200", "/terminal latin1 echo color width 200\n"),
        ("no echo color off UTF-8", "/terminal utf8 noecho plain width 200\n"),
    ] {
        player.expect(&format!("/terminal {typed}"), reply);
    }
}

#[test]
fn a_claimed_name_keeps_its_settings_and_what_is_typed_here_comes_first() {
    let folder = tempfile::tempdir().unwrap();
    let world = World::keeping_records("cow", folder.path());
    let mut ann = world.arrive();
    ann.types("/terminal cp437");
    let login = format!("/login {}", between(&ann.types("/claim Ann"), "/login ", "\n"));
    ann.types("/terminal width 60");
    ann.types("/terminal color here");
    world.arrive().expect(&login, "/terminal cp437 noecho plain width 60\n");
    let mut borrowed = world.arrive();
    borrowed.types("/terminal ascii");
    borrowed.expect(&login, "/terminal ascii noecho plain width 60\n");
    world.arrive().expect(&login, "/terminal cp437");
}
