use super::*;
use crate::game::{Digits, Rules};
use std::path::PathBuf;

const VERSION_1: &[u8] = include_bytes!("../../tests/fixtures/records-v1.db");

fn folder_with(bytes: &[u8]) -> (tempfile::TempDir, PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    let path = file::path_in(folder.path());
    std::fs::write(&path, bytes).unwrap();
    (folder, path)
}

#[test]
fn a_migration_runs_whole_or_not_at_all() {
    let (_folder, path) = folder_with(VERSION_1);
    let add = "ALTER TABLE players ADD COLUMN motto TEXT;";
    assert!(file::open_with(&path, true, &["", add, "NONSENSE"]).is_err());
    let migrated = file::open_with(&path, true, &["", add]).unwrap();
    let names: Vec<(String,)> =
        rows(&migrated, "SELECT name FROM players WHERE motto IS NULL", []).unwrap();
    assert_eq!(names.len(), 2);
    assert!(matches!(
        file::open(&path, true),
        Err(OpenError::Refused { flaw: file::Flaw::Newer { .. }, .. })
    ));
}

#[test]
fn damage_of_any_kind_is_refused_and_left_as_it_is() {
    let mut scribbled = VERSION_1.to_vec();
    scribbled[4096 * 3..4096 * 6].fill(0x55);
    let mut foreign = VERSION_1.to_vec();
    foreign[68..72].fill(0);
    for bytes in
        [&scribbled, &foreign, &VERSION_1[..10_000], &VERSION_1[..50], b"my shopping list", b"x"]
    {
        let (folder, path) = folder_with(bytes);
        let refusal = Records::open(folder.path()).err();
        assert!(
            matches!(&refusal, Some(OpenError::Refused { flaw, .. }) if flaw.to_string().contains("damaged")),
            "{refusal:?}"
        );
        assert!(std::fs::read(path).unwrap() == bytes);
    }
}

#[test]
fn the_keys_of_games_never_change() {
    let pencil = Rules::Digits(Digits::new(None, None, true).unwrap());
    let board = Rules::Digits(Digits::new(None, Some(6), false).unwrap());
    for (rules, key) in [
        (Rules::Word(4), "words 4"),
        (pencil, "digits 4 10 unique"),
        (board, "digits 4 6"),
        (Rules::Number, "warmer"),
    ] {
        assert_eq!((rules.game().key().as_str(), Rules::from_key(key)), (key, Some(rules)));
    }
}
