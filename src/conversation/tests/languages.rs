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
