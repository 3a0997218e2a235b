//! Words, names and chat in the languages that people give them in.

use super::*;

#[test]
fn a_word_is_won_however_its_language_writes_it() {
    for (list, typed) in [
        ("दोस्त", "दोस्त"),
        ("บ้าน", "บ้าน"),
        ("bir", "BİR"),
        ("bir", "BIR"),
        ("kız", "KIZ"),
        ("KIZILİK", "kızılik"),
        ("οδος", "ΟΔΟΣ"),
        ("οδος", "οδοσ"),
        ("שלום", "שלומ"),
    ] {
        World::new(list).arrive().expect(typed, "That's right!");
        let mut owner = World::new("cow").arrive();
        owner.types(&format!("/list {list}"));
        owner.expect(typed, "That's right!");
    }
}

#[test]
fn a_mark_counts_as_a_letter() {
    let mut player = World::new("दोस्त").arrive();
    assert!(player.welcome.contains("5 letter"));
    player.expect("बच्चा", "1 Cow and 0 Bulls");
}

#[test]
fn a_final_form_is_scored_as_its_letter_and_hinted_as_it_is_spelt() {
    let mut player = World::new("οδος").arrive();
    player.expect("σαλα", "1 Cow and 0 Bulls");
    player.expect("/hint", "οδος");
}

#[test]
fn a_name_with_a_space_can_be_claimed_and_used_as_it_was_typed() {
    let folder = tempfile::tempdir().unwrap();
    let world = World::keeping_records("cow", folder.path());
    let claimed = world.arrive().types("/claim Anne Marie");
    let key = between(&claimed, "/login Anne-Marie ", "\n").replace('-', " ");
    world.arrive().expect(&format!("/login anne marie {key}"), "Anne-Marie");
}

#[test]
fn a_name_that_looks_taken_is_refused_while_it_is() {
    let folder = tempfile::tempdir().unwrap();
    let world = World::keeping_records("cow", folder.path());
    let (mut max, mut other) = (world.arrive_as("Max"), world.arrive());
    let code = between(&max.types("/host"), "/join ", "\n").to_owned();
    other.types(&format!("/join {code}"));
    other.expect("/name Мах", "looks too much like");
    other.expect("/name MAX", "already called");
    max.expect("/name Мах", "You are now");
    max.expect("/claim Max", "/login Max");
    max.expect("/erase Max", "erased");
    max.types("/leave");
    drop(max);
    other.expect("/claim Мах", "/login Мах");
    drop(other);
    world.arrive().expect("/name Max", "looks too much like");
}

#[test]
fn names_that_were_claimed_before_a_rule_keep_working() {
    let folder = tempfile::tempdir().unwrap();
    let (world, mut here) = (World::keeping_records("cow", folder.path()), Vec::new());
    for name in ["Max", "Мах", "root", "İpek"] {
        let key = crate::base::token::Token::key();
        world
            .records()
            .unwrap()
            .claim(name, &key, Vec::new(), None, crate::store::shares::Payer::anyone(), 0)
            .unwrap();
        let mut owner = world.arrive();
        owner.expect(&format!("/login {name} {key}"), &format!("Welcome back, {name}"));
        here.push(owner);
    }
}

#[test]
fn every_line_of_wide_chat_has_its_speakers_name() {
    let world = World::with("cow", |services| services.has_rooms = true);
    let mut ann = world.arrive_as("Ann");
    ann.types("/host");
    let shown = ann.types(&format!("/say {} and a sentence after all of them", "❤️".repeat(35)));
    let said = Vec::from_iter(shown.lines().filter_map(|line| line.split_once("Ann says: ")));
    assert_eq!(said.iter().map(|(_, it)| it.matches('❤').count()).collect::<Vec<_>>(), [31, 4]);
}
