//! Spelling as homework: what the teacher sees, and how missed words come back.

use super::classes::{DAY, School, school};
use super::*;

/// Answers each word that is shown with its `tries`, until the sitting ends. Answers those words.
fn sit(
    player: &mut Player,
    mut shown: String,
    tries: impl Fn(&str) -> Vec<&'static str>,
) -> String {
    let mut words = Vec::new();
    while shown.ends_with("cover it: ") {
        let word = between(&shown, "this word:\n    ", "\n").to_owned();
        player.types("");
        for wrong in tries(&word) {
            player.expect(wrong, "Not yet");
        }
        shown = player.types(&word);
        if shown.ends_with("Next word? ") {
            shown = player.types("");
        }
        words.push(word);
    }
    words.join(", ")
}

impl School {
    /// With one wrong try at each of the `missed` words.
    fn homework(&self, name: &str, missed: &[&str]) -> String {
        let (mut pupil, shown) = self.pupil(name);
        sit(&mut pupil, shown, |word| Vec::from_iter(missed.contains(&word).then_some("x")))
    }

    fn practice(&self, name: &str, missed: &[&str]) -> (bool, String) {
        let (mut pupil, _) = self.pupil(name);
        let shown = pupil.types("/practise");
        let is_due = !shown.contains("None of your words is due");
        (
            is_due,
            sit(&mut pupil, shown, |word| Vec::from_iter(missed.contains(&word).then_some("x"))),
        )
    }
}

const MISSPELT: [(&str, [&str; 2]); 6] = [
    ("knowledge", ["nowledge", "nolij"]),
    ("because", ["becos", "becuase"]),
    ("believe", ["beleive", "belive"]),
    ("Wednesday", ["Wensday", "Wendsday"]),
    ("don't", ["dont", "do'nt"]),
    ("a lot", ["alot", "a lott"]),
];

#[test]
fn a_class_in_which_half_misspell_every_word_first_comes_out_as_100_against_0() {
    let names = Vec::from_iter((1..=28).map(|it| format!("Kim{it}")));
    let (mut school, mut codes) = (school(&names.join(", ")), Vec::new());
    let wrong = |word: &str| MISSPELT.iter().find(|it| it.0 == word).unwrap().1.to_vec();
    for week in 0..6 {
        let words = [MISSPELT[week].0, MISSPELT[(week + 1) % 6].0].join(", ");
        let set = school.ann.expect(&format!("/spell title Week {week}, {words}"), "2 words");
        codes.push(between(&set, "/answers ", "\n").to_owned());
        for (at, name) in names.iter().enumerate() {
            let (mut pupil, shown) = school.pupil(name);
            sit(&mut pupil, shown, |word| if at < 14 { Vec::new() } else { wrong(word) });
        }
        school.skip(7 * DAY);
    }
    let report = school.ann.types("/class report");
    assert_eq!(report.matches("12 of 12 (100%)").count(), 14, "{report}");
    assert_eq!(report.matches(" 0 of 12 (0%)").count(), 14, "{report}");
    for typed in MISSPELT.iter().flat_map(|it| it.1) {
        assert!(report.contains(&format!(" {} x28 ", typed.to_lowercase())), "{typed} in {report}");
    }
    assert!(report.contains("beleive x28  bel[ei]ve"), "{report}");

    let weak = school.ann.types("/class report Kim15");
    assert_eq!(weak.matches(" 0 of 2 (0%)").count(), 6, "{weak}");
    let unlearnt = between(&weak, "Cannot spell yet: ", "For another");
    assert!(MISSPELT.iter().all(|it| unlearnt.contains(it.0)), "{weak}");
    let good = school.ann.types("/class report Kim1");
    assert!(good.matches("2 of 2 (100%)").count() == 6 && !good.contains("Cannot"), "{good}");

    let answers = school.ann.expect(&format!("/answers {}", codes[0]), "nowledge x14  [_]nowledge");
    assert_eq!(answers.matches("2 of 2 (100%)").count(), 14, "{answers}");
    let csv = school.ann.types(&format!("/answers {} csv", codes[0]))
        + &school.ann.types(&format!("/answers {} csv", codes[5]))
        + &school.ann.types("/class report csv");
    for row in [
        "name,word,guesses,hints,found,tries,finished,first_try,right_first_time",
        "Kim1,knowledge,1,0,1,knowledge,1,knowledge,1",
        "Kim15,knowledge,3,0,1,nowledge nolij knowledge,1,nowledge,0",
        "Kim15,a lot,3,0,1,alot a_lott a_lot,1,alot,0",
        "Kim1,2026-02-12,Week 5,a lot,1,0,1,1,a lot,1",
        "Kim15,2026-01-29,Week 3,Wednesday,3,0,1,1,Wensday,0",
    ] {
        assert!(csv.contains(&format!("{row}\n")), "{row}");
    }
    school.ann.expect("/list weak", "saved as \"Weak words 2026-02-12\"");
    school.ann.expect("/list", "Your list has 6 words");
    school.ann.expect("/spell", "The homework \"Weak words 2026-02-12\" has 6 words");
}

#[test]
fn a_missed_word_comes_back_at_growing_intervals_until_it_is_right_on_three_days() {
    let mut school = school("Mia");
    school.ann.types("/spell ant bee cat");
    assert_eq!(school.homework("Mia", &["ant", "bee"]), "ant, bee, cat, ant, bee");
    // Being right on the day of the miss is no first time.
    assert_eq!(school.practice("Mia", &[]), (false, "ant, bee".to_owned()));
    school.skip(DAY);
    assert_eq!(school.practice("Mia", &["bee"]), (true, "ant, bee, bee".to_owned()));
    school.ann.expect(
        "/class report Mia",
        "Cannot spell yet: bee\nRight since, but not yet on three days: ant",
    );
    let mut sittings = Vec::new();
    for day in 2..=14 {
        school.skip(DAY);
        school.ann.types("/spell dog");
        match school.homework("Mia", &[]).trim_end_matches("dog") {
            "" => {}
            words => sittings.push(format!("{day}: {words}")),
        }
    }
    assert_eq!(sittings.concat(), "2: bee, 4: ant, 5: bee, 11: ant, 12: bee, ");
    school.pupil("Mia").0.expect("/practise", "You have no missed words to practise, Mia.");
    assert_eq!(school.count("misspelt_words"), 0);
}

#[test]
fn she_can_stop_words_coming_back_and_still_sees_them() {
    let mut school = school("Mia");
    school.ann.expect("/spell repeat off, ant bee", "Missed words don't come back.");
    assert_eq!(school.homework("Mia", &["ant"]), "ant, bee");
    school.skip(2 * DAY);
    school.ann.types("/spell cat");
    assert_eq!(school.homework("Mia", &[]), "cat");
    school.ann.expect("/class report Mia", "Cannot spell yet: ant");
    school.ann.types("/pupils remove Mia");
    assert_eq!(school.count("misspelt_words"), 0);
}

#[test]
fn the_first_try_stands_after_a_lost_connection_and_a_copy_is_no_find() {
    let mut school = school("Mia");
    let code = between(&school.ann.types("/spell believe"), "/answers ", "\n").to_owned();
    let (mut mia, _) = school.pupil("Mia");
    for line in ["", "Beleive"] {
        mia.types(line);
    }
    mia.drop_line();
    let (mut mia, shown) = school.pupil("Mia");
    assert!(shown.ends_with("Spell it: ") && !shown.contains("believe"), "{shown}");
    for line in ["belive", "beleev"] {
        mia.types(line);
    }
    school
        .pupil("Mia")
        .0
        .expect("believe", "Well copied!\nThat's all of them! Right first time: 0 of 1.");
    school.ann.expect(
        &format!("/answers {code} csv"),
        "Mia,believe,3,0,0,Beleive belive beleev,1,Beleive,0",
    );
}

#[test]
fn a_miss_in_a_lesson_is_in_the_report_once_and_in_the_next_homework() {
    let mut school = school("Mia");
    school.ann.types("/list ant - An ant is small.");
    school.ann.types("/list dictate on");
    school.open_lesson();
    let (mut mia, _) = school.pupil("Mia");
    for tries in [&["annt", "ant"][..], &["ant"]] {
        school.ann.types("/start");
        tries.iter().for_each(|it| drop(mia.types(it)));
    }
    school.ann.types("/leave");
    school.ann.expect("/class report", "0 of 1 (0%)");
    school.skip(DAY);
    school.ann.types("/puzzle cow");
    let (mut mia, shown) = school.pupil("Mia");
    assert!(
        shown.contains("you missed before.\nLook at this word:\n    ant\n    An ant is small."),
        "{shown}"
    );
    mia.types("");
    mia.expect("ant", "Press Enter for word 1 of 1.");
    mia.expect("", "I'm thinking of a 3 letter word.");
}

#[test]
fn a_parent_practises_a_list_that_a_claimed_name_keeps() {
    let folder = tempfile::tempdir().unwrap();
    let world = World::keeping_records("cow", folder.path());
    let mut dad = world.arrive();
    dad.expect("/spell", "Spelling needs some words.");
    dad.expect("/spell capitals on, Monday because", "type /practise");
    let login = format!("/login {}", between(&dad.types("/claim Dad"), "/login ", "\n"));
    dad.expect("/logout", "logged out");
    dad.expect("/practise", "Spelling needs some words.");

    let mut next_day = world.arrive();
    next_day.types(&login);
    let shown = next_day.types("/spell");
    let words =
        sit(&mut next_day, shown, |it| Vec::from_iter((it == "Monday").then_some("monday")));
    assert_eq!(words, "Monday, because, Monday");
    next_day.expect("yes", "Word 1 of 2.");
    next_day.expect("/leave", "I'm thinking of");

    let mut offline = World::new("cow").arrive();
    offline.expect("/spell ant", "Look at this word");
    offline.types("");
    offline.expect("ant", "Right first time: 1 of 1.");
}

#[test]
fn a_weak_word_keeps_its_rule_for_capitals() {
    let mut school = school("Mia");
    school.ann.types("/spell capitals on, Monday");
    school.homework("Mia", &["Monday"]);
    school.skip(DAY);
    school.ann.types("/spell capitals off, ant");
    school.homework("Mia", &["ant"]);
    school.ann.types("/list weak");
    school.ann.expect("/list", "Capitals count.");
}
