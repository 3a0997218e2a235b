//! A list as a spelling test, alone and in a lesson.

use super::*;

/// With its first word covered.
fn speller(lines: &[&str]) -> Player {
    let mut player = World::new("cow").arrive();
    for line in lines {
        player.types(line);
    }
    player.expect("", "Spell it: ");
    player
}

#[test]
fn the_word_is_looked_at_covered_and_written() {
    let mut mia = World::new("cow").arrive();
    mia.types("/list believe - I believe you.");
    let shown =
        mia.expect("/list spelling on", "Look at this word:\n    believe\n    I believe you.");
    assert!(shown.ends_with("Press Enter to cover it: "), "{shown}");
    let covered = mia.expect("believe", "That didn't count, since the word was still in view.");
    assert!(covered.starts_with(&"\n".repeat(100)) && covered.ends_with("\nSpell it: "));
    assert!(covered.contains("Clue: I ___ you.") && !covered.contains("believe"), "{covered}");
    mia.expect("", "Look at this word");
    mia.types("");
    mia.plays(
        r#"
        > how many letters?
        In spelling, I don't say how long the word is.
        Spell it:
        > /easy
        Spelling has no levels. After a try, you can ask for a hint.
        Spell it:
        > /hint
        Have a go first! I can help you after your first try.
        Spell it:
        > beleive
        Not yet. 5 letters are right.
        bel[ei]ve
        After "bel": the letters "ei" are in the wrong places.
        Spell it:
        >
        Spell it:
        > /hint
        After "bel": next comes "i".
        Spell it:
        > belive
        Not yet. 6 letters are right.
        beli[_]ve
        After "beli": something is missing.
        Spell it:
        > beliieve
        Not yet. 7 letters are right.
        beli[i]eve
        The word is "believe". Please copy it once.
        Spell it:
        > beleeve
        Not yet. 6 letters are right.
        bel[e]eve
        The word is "believe". Please copy it once.
        Spell it:
        > believe
        Well copied!
        Play again?
        "#,
    );
    let review = mia.expect("/review", "The part to remember: bel[ie]ve");
    assert!(review.contains("3.  beliieve") && !review.contains("beleeve"), "{review}");
    mia.expect("/stats", "0 played");
}

#[test]
fn accents_and_marks_always_count_and_capitals_if_she_says_so() {
    for (list, typed, reply) in [
        ("élève", "eleve", "At the start: think about the accent on \"e\"."),
        ("don't", "dont", "After \"don\": something is missing."),
        ("don't", "Don’t.", "That's right, first time!"),
        ("well-known", "well known", "After \"well\": a space is wrong."),
        ("Wednesday", "wednesday", "first time!\nIt is spelt \"Wednesday\"."),
        ("(to) run,", "run", "first time!"),
        ("le chien,", "la chien", "After \"l\": \"a\" is wrong."),
        ("cat", "=1+1", "isn't only letters. That one didn't count."),
    ] {
        speller(&[&format!("/list {list}"), "/list spelling on"]).expect(typed, reply);
    }
    let mut strict = speller(&["/list Wednesday", "/list capitals on"]);
    strict.expect("wednesday", "At the start: is \"w\" a capital or not?");
}

#[test]
fn a_sentence_shows_no_part_of_its_entry() {
    for (line, word, clue) in [
        ("l'école - Je vais à l'école.", "l'école", "Je vais à ___."),
        ("der Hund - Der Hund bellt.", "der Hund", "___ bellt."),
        ("der Fuß: Wieder Fuß!", "der Fuß", "Wieder ___!"),
        ("die Katze - Sie schläft.", "die Katze", "Sie schläft."),
        ("New York - New York is big.", "New York", "___ ___ is big."),
    ] {
        let mut mia = World::new("cow").arrive();
        mia.types(&format!("/list {line}"));
        mia.expect("/list spelling on", &format!("this word:\n    {word}\n"));
        mia.expect("", &format!("Clue: {clue}\n"));
    }
}

#[test]
fn a_misspelling_that_is_also_a_wish_is_a_try() {
    speller(&["/list quiet", "/list spelling on"]).expect("quit", "something is missing");
    speller(&["/list because", "/list spelling on"]).expect("I give up", "Shall I do this?");
}

#[test]
fn a_missed_word_comes_back_before_the_list_begins_again() {
    for (setting, expected) in [("on", "ant bee cat bee ant"), ("off", "ant bee cat ant bee")] {
        let mut mia = World::new("cow").arrive();
        mia.types("/list ant bee cat");
        let (mut shown, mut words) = (mia.types(&format!("/list repeat {setting}")), Vec::new());
        for _ in 0..5 {
            let word = between(&shown, "this word:\n    ", "\n").to_owned();
            mia.types("");
            if word == "bee" {
                mia.expect("be", "Not yet");
            }
            mia.expect(&word, "That's right");
            shown = mia.types("yes");
            words.push(word);
        }
        assert_eq!(words.join(" "), expected);
    }
}

fn lesson(world: &World, setting: &str) -> (Player, [Player; 5]) {
    let mut ann = world.arrive_as("Ann");
    ann.types("/list knowledge - Knowledge is power.");
    ann.types(setting);
    let code =
        between(&ann.expect("/host team", "This is a spelling test."), "/join ", "\n").to_owned();
    ann.expect("/bot", "each of you spells alone");
    let people = ["Mia", "Leo", "Zoe", "Tim", "Wall"].map(|name| {
        let mut player = world.arrive_as(name);
        player.types(&format!("/{} {code}", if name == "Wall" { "watch" } else { "join" }));
        player
    });
    (ann, people)
}

#[test]
fn a_dictated_word_is_on_her_screen_only_and_points_go_by_tries() {
    let world = World::with("cow", |services| services.has_rooms = true);
    let (mut ann, [mut mia, mut leo, mut zoe, mut tim, wall]) = lesson(&world, "/list dictate on");
    ann.expect("/start", "Only you can see it:\n    knowledge\n    Knowledge is power.");
    let seen = mia.sees("Spell the word that your teacher says.\nSpell it: ") + &mia.types("");
    assert!(!seen.contains("ledge") && !seen.contains("power") && !seen.contains('9'), "{seen}");
    leo.expect("nowledge", "At the start: something is missing.");
    leo.expect("knowledge", "That's right");
    leo.expect("/say it has a k", "there is no chat until this word is over");
    for wrong in ["nowledge", "nolij", "Mia smells"] {
        zoe.types(wrong);
    }
    zoe.expect("knowledge", "Well copied!");
    mia.types("knowledge");
    ann.sees("Zoe guessed \"nolij\": [_]no[_]l[ij_]");
    let before = wall.sees("The players are spelling a word.");
    assert!(!before.contains("ledge") && !before.contains("guesses"), "{before}");
    world.wait(30);
    tim.expect("knowledge", "You get 3 points.");
    let after = wall.sees("Right first time: 2 of 4.\n  nowledge x2  [_]nowledge\n  nolij ");
    assert!(["Mia", "Leo", "Zoe", "Tim"].iter().all(|it| !after.contains(it)), "{after}");
    let csv = ann.types("/scores csv");
    for row in ["Mia,3,1,", "Tim,3,1,", "Leo,2,0,", "Zoe,0,0,"] {
        assert!(csv.contains(row), "{row} in {csv}");
    }
    ann.expect("/scores", "The first try is worth 3 points");
}

#[test]
fn in_a_lesson_each_pupil_covers_their_own_word() {
    let world = World::with("cow", |services| services.has_rooms = true);
    let (mut ann, [mut mia, mut leo, ..]) = lesson(&world, "/list spelling on");
    ann.types("/watch");
    ann.expect("/host team", "each of you spells alone");
    ann.expect("/start", "The players are spelling this word:\n    knowledge");
    mia.sees("    Knowledge is power.\nPress Enter to cover it: ");
    assert!(!mia.expect("", "Spell it: ").contains("ledge"));
    mia.expect("/hint", "no hints");
    leo.expect("knowledge", "That didn't count");
    leo.expect("knowledge", "first time");
    mia.types("shit");
    ann.sees("Mia guessed \"***\": [***]");
    ann.expect("/end", "Right first time: 1 of 4.");
    ann.expect("/list spelling off", "It's a race");
}
