use super::*;
use std::time::Duration;

struct Homework {
    world: World,
    ann: Player,
    join: String,
    answers: String,
    _folder: tempfile::TempDir,
}

fn homework(words: &str) -> Homework {
    let folder = tempfile::tempdir().unwrap();
    let world = World::keeping_records("cow\nzebra\nkingdom", folder.path());
    let mut ann = world.arrive_as("Ann");
    let set = ann.expect(&format!("/puzzle {words}"), "180 days");
    let line = |start: &str| format!("{start}{}", between(&set, start, "\n"));
    Homework { join: line("/join "), answers: line("/answers "), world, ann, _folder: folder }
}

fn rejoin_line(shown: &str) -> String {
    format!("/rejoin {}", between(shown, "/rejoin ", "\n"))
}

fn skip_days(world: &World, days: u64) {
    world.clock.lock().unix_seconds += days * 86_400;
    world.skip(Duration::from_secs(days * 86_400));
}

#[test]
fn an_attempt_is_taken_up_again_and_practice_changes_no_answer() {
    let Homework { world, mut ann, join, answers, _folder } = homework("friend because");
    let mut mia = world.arrive_as("Mia");
    let rejoin = rejoin_line(&mia.expect(&join, "6 letter word"));
    mia.types("freind");
    mia.expect("/clue", "f _ _");
    mia.drop_line();
    skip_days(&world, 179);

    let mut namesake = world.arrive_as("Mia");
    assert!(!namesake.expect(&join, "The name Mia2 is free").contains("freind"));
    let mut mia = world.arrive();
    mia.expect(&rejoin, "freind");
    mia.expect("/clue", "f r _");
    mia.expect("friend", "Press Enter for word 2 of 2.\nNext word? ");
    mia.expect("", "7 letter word");
    mia.expect("/giveup", "You found 1 of 2 words.");
    mia.expect("", "for practice");
    mia.expect("because", "play on your own");
    mia.expect("", "I'm thinking");
    mia.expect("/stats", "0 played");
    skip_days(&world, 179);
    let csv = "name,word,guesses,hints,found,tries,finished,first_try,right_first_time\nMia,friend,2,2,1,freind friend,1,,\nMia,because,0,0,0,,1,,\n";
    ann.expect(&format!("{answers} csv"), csv);
    skip_days(&world, 2);
    ann.expect(&answers, "don't match");
}

#[test]
fn nothing_gives_a_word_away() {
    let Homework { world, join, _folder, .. } = homework("because");
    let mut mia = world.arrive_as("Mia");
    let mut seen = mia.types(&join);
    for line in [
        "/list",
        "/hint",
        "kingdom",
        "/hint",
        "/letters",
        "/history",
        "/puzzle",
        "/challenge",
        "/easy",
        "/new",
        &join,
        "/daily",
        &join,
        "/host",
        "/puzzle",
        "/leave",
        &join,
        "/logout",
        "/quit",
    ] {
        seen += &mia.types(line);
    }
    assert!(!seen.contains("because") && !seen.contains("still fit"), "{seen}");
    assert_eq!(seen.matches("Here is your puzzle again").count(), 3, "{seen}");
}

#[test]
fn a_new_name_is_the_next_players_unless_the_old_was_invented() {
    let Homework { world, mut ann, join, answers, _folder } = homework("because");
    let mut tablet = world.arrive();
    tablet.expect(&join, "type /name");
    tablet.types("/name Mia");
    tablet.expect("becuase", "5 Bulls");
    tablet.expect("/name Leo", "you are still Mia");
    assert!(!tablet.expect(&join, "Hello, Leo!").contains("becuase"));
    let login = format!("/login {}", between(&tablet.types("/claim Leo"), "/login ", "\n"));
    tablet.types("becouse");
    let mut home = world.arrive();
    home.types(&login);
    home.expect(&join, "becouse");
    ann.expect(
        &format!("{answers} csv"),
        "Leo,because,1,0,0,becouse,0,,\nMia,because,1,0,0,becuase,0,,\n",
    );
    home.types("/erase Leo");
    assert!(!ann.types(&answers).contains("Leo"));
}

#[test]
fn only_the_key_closes_removes_and_erases() {
    let Homework { world, mut ann, join, answers, _folder } = homework("because");
    let mut mia = world.arrive_as("Mia");
    mia.types(&join);
    let wrong = format!("{}z", &answers[..answers.len() - 2]);
    for action in ["", " csv", " close", " remove Mia", " erase", " ", " "] {
        assert!(!mia.expect(&format!("{wrong}{action}"), "don't match").contains("because"));
    }
    assert!(!mia.paper.paused.lock().is_zero());
    ann.expect(&format!("{answers} close"), "closed");
    mia.expect("because", "has been closed");
    world.arrive_as("Leo").expect(&join, "has been closed");
    ann.types(&format!("{answers} open"));
    mia.types(&join);
    ann.expect(&format!("{answers} remove mia"), "can try again");
    mia.expect("because", "no such attempt");
    mia.expect(&join, "Hello, Mia!");
    ann.types("/host");
    ann.expect(&format!("/say {answers}"), "looks like a key");
    ann.expect(&format!("{answers} erase"), "erased");
    world.arrive().expect(&join, "no room or puzzle with that code");
}

#[test]
fn a_class_of_thirty_fits_one_screen() {
    let Homework { world, mut ann, join, answers, _folder } =
        homework("one two three four five six");
    for number in 0..30 {
        let mut pupil = world.arrive_as(&format!("Maximiliansson{number:02}"));
        pupil.types(&join);
        for line in ["one", "", "tow", "/giveup", "", "three", "", "four", "", "five", "", "six"] {
            pupil.types(line);
        }
    }
    let screen = ann.expect(&answers, "30 of 30 players finished");
    assert!(
        screen.lines().count() <= 24 && screen.contains("words:\n  two  missed by 30 of 30"),
        "{screen}"
    );
}

#[test]
fn a_whole_school_enters_one_puzzle_and_one_pupil_takes_only_a_classful_of_places() {
    let Homework { world, join, _folder, .. } = homework("because");
    let mut rex = world.arrive();
    let mut enters_as = |n: &usize| {
        rex.types(&format!("/name Rex{n}"));
        rex.types(&join).contains("Hello")
    };
    assert_eq!((0..100).take_while(&mut enters_as).count(), 40);
    let entered = (0..2000)
        .take_while(|n| world.arrive_as(&format!("Kim{n}")).types(&join).contains("Hello"));
    assert_eq!(40 + entered.count(), 1000);
    assert_eq!(
        format!("{:?}", world.app.services.limits_met.totals()),
        r#"{"own-puzzle-entries": 1, "puzzle-players-per-address": 1}"#
    );
}

#[test]
fn a_challenge_compares_only_results_on_the_same_word() {
    let Homework { world, mut ann, _folder, .. } = homework("because");
    ann.types("/list cow");
    ann.expect("cow", "That's right!");
    for (typed, word, verdict) in
        [("", "cow", "It's a draw!"), ("Cow", "cow", "It's a draw!"), ("cat", "cat", "chose that")]
    {
        let code = between(&ann.types(&format!("/challenge {typed}")), "/join ", "\n").to_owned();
        let mut bob = world.arrive_as("Bob");
        bob.types(&format!("/join {code}"));
        assert_eq!(bob.expect(word, verdict).contains("found in"), word == "cow");
    }
}

#[test]
fn challenges_and_another_pupils_puzzles_leave_a_teacher_hers() {
    let Homework { world, mut ann, _folder, .. } = homework("because");
    let flood = |line: &str| {
        let mut rex = world.arrive();
        (0..1000).take_while(|_| rex.types(line).contains("/join")).count()
    };
    assert_eq!([(); 7].map(|()| flood("/challenge cat")), [100, 100, 100, 100, 100, 100, 0]);
    let mut rex = world.arrive();
    assert_eq!((0..1000).take_while(|_| rex.types("/puzzle cat").contains("/join")).count(), 100);
    rex.types("/logout");
    rex.expect("/claim Rex", "is yours");
    rex.expect("/puzzle cat", "You have stored a lot");
    ann.expect("/puzzle cat", "/join");
}

#[test]
fn only_what_is_stored_is_charged_and_a_pupil_uses_up_only_their_own_share() {
    let long = |letter: char| String::from(letter).repeat(39);
    let words = String::from_iter(('a'..='y').map(|it| format!("{}{it} ", long('z'))));
    let Homework { world, mut ann, join, answers, _folder } = homework(&words);
    let mut rex = world.arrive_as("Rex");
    rex.types(&join);
    for _ in 0..20_000 {
        rex.expect("no", "didn't count");
    }
    let stored = || {
        world.records().unwrap().settle();
        world.records().unwrap().bytes().0
    };
    let (before, guess) = (stored(), long('語') + "語");
    for number in 0.. {
        let mut lines = [&*guess; 100].into_iter().chain([""]).cycle().take(25 * 101 - 1);
        if lines.any(|line| rex.types(line).contains("You have stored a lot")) {
            break;
        }
        rex.types(&format!("/name Rex{number}"));
        rex.types(&join);
    }
    let grown = stored() - before;
    assert!((900_000..1_300_000).contains(&grown), "{grown}");
    let mut mia = world.arrive_as("Mia");
    mia.types(&join);
    mia.expect(&(long('z') + "a"), "That's right!");
    ann.expect(&answers, "Mia");
}

#[test]
fn a_class_list_keeps_its_notes_and_level_and_its_setter_can_list_it() {
    let Homework { world, mut ann, _folder, .. } = homework("cat");
    for line in ["/claim Ann", "/host race", "/list gloomy - dark, sad", "/list notes on", "/easy"]
    {
        ann.types(line);
    }
    let code = between(&ann.types("/puzzle"), "/join ", "\n").to_owned();
    let mut mia = world.arrive_as("Mia");
    mia.expect(&format!("/join {code}"), "Clue: dark, sad");
    mia.expect("glumly", "g: Bull");
    mia.expect("/report rude words", "operator");
    assert_eq!(world.app.reports.all()[0].puzzle.as_ref(), Some(&code));
    ann.expect("/puzzles", &format!("{code}  1 player  gloomy"));
    ann.expect(&format!("/answers {code}"), "Mia  only at word 1");
    mia.types("/claim Mia");
    mia.expect(&format!("/answers {code}"), "don't match");
}

#[test]
fn no_puzzle_is_entered_during_a_drain() {
    let Homework { world, mut ann, join, answers, _folder } = homework("because");
    let rejoin = rejoin_line(&world.arrive_as("Mia").types(&join));
    world.app.services.drain();
    for line in [&join, &rejoin] {
        assert!(!world.arrive().expect(line, "no new round").contains("letter word"));
    }
    ann.expect(&answers, "0 of 1 player");
}

#[test]
fn removing_nobody_costs_no_checkpoint() {
    let Homework { world, mut ann, join, answers, _folder } = homework("because");
    world.arrive_as("Mia").types(&join);
    let log_bytes = || _folder.path().join("records.db-wal").metadata().unwrap().len();
    ann.expect(&format!("{answers} remove nobody"), "Nobody called");
    assert_ne!(log_bytes(), 0);
    ann.types(&format!("{answers} remove Mia"));
    assert_eq!(log_bytes(), 0);
}

#[test]
fn an_attempt_has_one_holder_and_what_it_is_shown_is_what_is_kept() {
    let Homework { world, mut ann, join, answers, _folder } = homework("cat dog");
    let (mut older, mut newer) = (world.arrive_as("Mia"), world.arrive());
    let rejoin = rejoin_line(&older.types(&join));
    older.types("cut");
    newer.expect(&rejoin, "1.  cut");
    older.expect("cot", "Your puzzle has moved");
    older.expect("/giveup", "nothing to give up");
    newer.expect("cat", "in 2 guesses");

    older.expect(&join, "Word 2 of 2");
    newer.expect("", "Your puzzle has moved");
    newer.types(&rejoin);
    newer.expect("/giveup", "You found 1 of 2");
    assert!(!older.expect("dog", "Your puzzle has moved").contains("right"));
    let csv = ann.expect(&format!("{answers} csv"), "Mia,cat,2,0,1,cut cat");
    assert!(csv.contains("Mia,dog,0,0,0,"), "{csv}");
}

#[test]
fn a_word_that_was_given_up_is_not_dealt_again_while_the_file_is_locked() {
    let Homework { world, mut ann, join, answers, _folder } = homework("cat dog");
    let mut mia = world.arrive_as("Mia");
    let rejoin = rejoin_line(&mia.types(&join));
    let other = rusqlite::Connection::open(_folder.path().join("records.db")).unwrap();
    other.execute_batch("BEGIN EXCLUSIVE").unwrap();
    mia.types("/giveup");
    world.arrive().expect(&rejoin, "Word 2 of 2");
    ann.expect(&answers, "only at word 2");
}

#[test]
fn erasing_takes_the_name_and_the_tries_but_buys_no_unseen_second_go() {
    let Homework { world, mut ann, join, answers, _folder } = homework("cat dog");
    let mut mia = world.arrive();
    mia.types("/claim Mia");
    let rejoin = rejoin_line(&mia.types(&join));
    for line in ["mia", "/giveup", "", "/erase Mia", "/name Mia"] {
        mia.types(line);
    }
    mia.expect("dog", "no such attempt");
    mia.expect(&rejoin, "no such attempt");
    mia.expect(&join, "Hello, Mia!");
    mia.types("cat");
    ann.expect(&answers, "0 of 2 players finished it.\n1 of them has since erased their name.");
    let csv = "(erased-1),cat,1,0,0,,1,,\n(erased-1),dog,0,0,0,,0,,\nMia,cat,1,0,1,cat,1,,\n";
    ann.expect(&format!("{answers} csv"), csv);
    ann.expect(&format!("{answers} remove (erased-1)"), "removed");
}

#[test]
fn tries_are_kept_as_they_were_typed() {
    let folder = tempfile::tempdir().unwrap();
    let world = World::of_kind("", Language::find("fr").unwrap(), "vache", folder.path());
    let (mut ann, mut mia) = (world.arrive(), world.arrive());
    let set = ann.types("/puzzle forêt cœur");
    let rejoin = rejoin_line(&mia.types(&format!("/join {}", between(&set, "/join ", "\n"))));
    for line in ["féret", "foret", "", "coeur"] {
        mia.types(line);
    }
    let csv = ann.types(&format!("/answers {} csv", between(&set, "/answers ", "\n")));
    assert!(
        csv.contains(",forêt,2,0,1,féret foret,1,,\n") && csv.contains(",cœur,1,0,1,coeur,1,,\n"),
        "{csv}"
    );
    mia.types(&rejoin);
    mia.expect("/history", "1.  cœur");
}

#[test]
fn a_new_name_neither_takes_the_answers_nor_ends_the_puzzle() {
    let Homework { world, mut ann, join, answers, _folder } = homework("cat dog");
    let mut tablet = world.arrive();
    for line in [&join, "cat", ""] {
        tablet.types(line);
    }
    let asked = tablet.expect("/name Leo", "To correct that: /fixname Leo");
    assert!(asked.contains(&format!("someone else's turn: {join}")) && !asked.contains("thinking"));
    tablet.expect("/fixname Mia", "Your answers are now under the name Mia.");
    tablet.types("/name Leo");
    tablet.expect(&join, "Hello, Leo!");
    tablet.expect("/fixname mia", "Someone called mia has begun");
    ann.expect(
        &format!("{answers} csv"),
        "Leo,cat,0,0,0,,0,,\nLeo,dog,0,0,0,,0,,\nMia,cat,1,0,1,cat,1,,\n",
    );

    let mut claimed = world.arrive();
    for line in ["/claim Dragon", &join, "cat"] {
        claimed.types(line);
    }
    claimed.expect("/fixname Ana", "under the name Ana");
    claimed.expect("/name", "You are Dragon.");
    ann.expect(&format!("{answers} csv"), "Ana,cat,1,0,1,cat,1,,\n");
    tablet.expect("/fixname Dragon", "That name is claimed.");
    ann.expect("/fixname Anne", "Elsewhere, use /name.");
}

#[test]
fn two_names_are_joined_and_the_first_go_at_a_word_stands() {
    let Homework { world, mut ann, join, answers, _folder } = homework("cat dog hen");
    let (mut zoe, mut zed) = (world.arrive_as("Zoe"), world.arrive_as("Zed"));
    for line in [&join, "cot", "/giveup", "", "dig"] {
        zoe.types(line);
    }
    skip_days(&world, 1);
    for line in [&join, "cat", "", "dog", ""] {
        zed.types(line);
    }
    ann.expect(&format!("{answers} join Zed"), "That needs two names.");
    ann.expect(&format!("{answers} join Zed as Zia"), "Nobody called \"Zia\"");
    ann.expect(&format!("{answers} join zed AS zoe"), "of Zed are now with those of Zoe");
    zed.types("hen");
    let rows = "finished,first_try,right_first_time\nZoe,cat,1,0,0,cot,1,,\nZoe,dog,1,0,1,dog,1,,\nZoe,hen,1,0,1,hen,1,,\nYour";
    ann.expect(&format!("{answers} csv"), rows);
}
