//! A list is its author's: her language, her order and her spellings.

use super::*;

fn world() -> World {
    World::with("cow", |services| services.has_rooms = true)
}

/// A race on the lines that its host has typed, with one pupil.
fn class(world: &World, lines: &[&str]) -> (Player, Player) {
    let (mut teacher, mut mia) = (world.arrive_as("Ann"), world.arrive_as("Mia"));
    let code = between(&teacher.types("/host race"), "/join ", "\n").to_owned();
    mia.types(&format!("/join {code}"));
    for line in lines.iter().chain(&["/watch"]) {
        teacher.types(line);
    }
    (teacher, mia)
}

#[test]
fn an_entry_is_shown_as_written_and_won_however_it_is_typed() {
    for (written, opening, wins) in [
        (
            "don't",
            "4 letter word.\nIt looks like this: _ _ _ ' _\n",
            &["don't", "dont", "DON’T"][..],
        ),
        ("well-known", "_ _ _ _ - _ _ _ _ _", &["well-known", "wellknown", "well known"]),
        ("ice cream", "_ _ _   _ _ _ _ _", &["ice cream", "icecream", "is it icecream?"]),
        ("I give up", "7 letter", &["I give up"]),
        ("le chien", "5 letter word.\nIt looks like this: le _ _ _ _ _", &["le chien", "chien"]),
        ("l'école", "l' _ _ _ _ _", &["l'école", "école", "lécole"]),
        ("Wednesday", "9 letter word.\nYour guess?", &["wednesday", "Wednesday"]),
    ] {
        let mut player = world().arrive();
        player.expect(&format!("/list {written},"), opening);
        for typed in wins {
            player.expect(typed, &format!("You got it in 1 guess.\nIt is spelt \"{written}\"."));
            player.expect("/history", &format!("1.  {written}  right!"));
            player.types("y");
        }
        player.expect("/hint", &format!("Try \"{written}\"."));
        player.expect("/giveup", &format!("The word was \"{written}\"."));
    }
}

#[test]
fn marks_and_articles_are_not_scored() {
    let mut player = world().arrive();
    player.types("/list la grand-mère");
    player.expect("le grand-père", "0 Cows and 8 Bulls");
    player.expect("/clue", "So far: la g _ _ _ _ - _ _ _ _");
    player.expect("le chat", "\"le chat\" has 4 letters and my word has 9.");
    player.expect("I don't know", "Would you like some help?");
    player.expect("/history", "1.  grandpère  0 Cows and 8 Bulls\nSo far");
}

#[test]
fn a_phrase_needs_a_comma_and_the_list_keeps_its_order() {
    let mut player = world().arrive();
    player.expect("/list zebra ice cream its it's", "I kept 5 words");
    player.expect("/list moon - it shines", "I kept 1 word");
    player.expect("/list polar bear, Ant, ant", "I skipped \"ant\" (already in the list).");
    player.expect("/list", "zebra, ice, cream, its, it's\nmoon - it shines\npolar bear, Ant\n");
    player.types("/list notes on");
    for word in ["zebra", "ice", "cream", "its", "it's", "moon", "polar bear", "Ant", "zebra"] {
        player.expect("/giveup", &format!("The word was \"{word}\"."));
        player.types("y");
    }
}

#[test]
fn a_match_repeats_no_word_while_another_waits() {
    for order in ["/list shuffle off", "/list shuffle on"] {
        let world = world();
        let (mut teacher, mut mia) = class(&world, &["/list pig hen owl cat ant", order]);
        let mut round = |teacher: &mut Player| {
            teacher.types("/start");
            mia.types("zzz");
            between(&mia.types("/giveup"), "The word was \"", "\"").to_owned()
        };
        let before = [(); 3].map(|()| round(&mut teacher));
        assert_eq!(before == ["pig", "hen", "owl"], order.ends_with("off"));
        teacher.types("/match 6");
        let mut words = Vec::from_iter((0..3).map(|_| round(&mut teacher)));
        teacher.types("/list bee");
        words.extend((0..3).map(|_| round(&mut teacher)));
        words.sort();
        assert_eq!(words, ["ant", "bee", "cat", "hen", "owl", "pig"]);
    }
}

#[test]
fn the_lists_language_decides_the_filter_and_the_accents() {
    let mut player = world().arrive();
    player.expect("/list été douche retard", "first type a line like: /list language fr");
    player.expect("ete", "0 Cows and 1 Bull");
    player.expect("/list language italian", "one of these: en, de, es, fr.");
    player.expect("/list language français", "The list's language: French.");
    player.expect("/list douche retard con", "I kept 2 words, and your list has 3.");
    player.types("/language fr");
    player.expect("/list", "français");
    player.types("/list off");
    player.types("/language en");
    player.expect("/list douche", "I kept 0 words");
}

#[test]
fn the_language_goes_into_a_room_where_each_speaker_has_their_own() {
    let world = world();
    let (mut teacher, mut mia) =
        class(&world, &["/list language fr", "/list douche, l'été, ice cream"]);
    teacher.types("/start");
    mia.expect("/say Désolée, je suis en retard", "keep it friendly");
    mia.types("/language fr");
    mia.types("/say Désolée, je suis en retard");
    teacher.sees("Désolée, je suis en retard");
    mia.types("/language en");
    mia.expect("douche", "That's right!");
    teacher.expect("/review Mia", "1.  douche");
    teacher.types("/start");
    mia.expect("ete", "It is spelt \"l'été\".");
    teacher.types("/start");
    teacher.expect("/say it is Ice Cream", "Shh!");
    mia.expect("ice cream", "That's right!");
    teacher.expect("/results csv", "3,ice cream,Mia,1,1,");
}

#[test]
fn the_language_and_the_spellings_go_into_a_puzzle() {
    let folder = tempfile::tempdir().unwrap();
    let world = World::keeping_records("cow", folder.path());
    let (mut teacher, mut mia) = (world.arrive(), world.arrive_as("Mia"));
    teacher.types("/list language fr");
    let set = teacher.expect("/puzzle le retard, aujourd'hui, l'été", "has 3 words");
    let (code, answers) = (between(&set, "/join ", "\n"), between(&set, "/answers ", "\n"));
    mia.expect(&format!("/join {code}"), "le _ _ _ _ _ _");
    mia.types("le renard");
    mia.expect("le retard", "That's right!");
    mia.types("");
    mia.expect("aujourd'hui", "That's right!");
    mia.types("");
    let hint = mia.types("/hint");
    assert!(Language::find("fr").unwrap().has_word(between(&hint, "Try \"", "\"")));
    mia.expect("ete", "aujourd'hui  found in 1 guess");
    teacher.expect(
        &format!("/answers {answers} csv"),
        "Mia,le retard,2,0,1,renard retard,1,,\nMia,aujourd'hui,1,0,1,aujourdhui,1,,\nMia,l'été,1,1,1,ete,1",
    );
}

#[test]
fn a_refused_note_is_named_with_its_word() {
    let mut player = world().arrive();
    player.types("/list robin - a bird with a red breast");
    player.expect(
        "/list dung - cow shit",
        "I kept \"dung\", but not the note, since it has \"shit\".",
    );
    player.expect("/list", "robin - a bird with a red breast\ndung\n");
}
