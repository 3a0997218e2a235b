//! A class across kills, restarts and backups, and in its operator's hands.

use crate::common::class::{Class, kill_again_and_again};
use crate::common::school::School;
use crate::common::web::Browser;
use crate::common::*;
use serde_json::json;

#[test]
fn after_a_kill_the_report_has_all_that_a_pupil_was_shown() {
    assert!(kill_again_and_again(6, 4) >= 6);
}

#[test]
fn a_restart_keeps_the_teacher_in_her_class_and_each_pupil_at_their_work() {
    let mut school = School::open("cow");
    let class = Class::make(&mut school.server.player(), 2);
    let (code, key) = class.line["/class ".len()..].split_once(' ').unwrap();
    let [mut teacher, mut at_home, mut in_lesson] = [(); 3].map(|()| Browser::arrive(school.web));
    let join = |at: usize| json!({"type": "join", "code": class.slips[at].1["/join ".len()..]});
    teacher.run(json!({"type": "enterClass", "code": code, "key": key}));
    teacher.run(json!({"type": "changePupil", "name": "Kim0", "change": "easy"}));
    teacher.run(json!({"type": "puzzle", "words": ["cat"], "title": "Week 1"}));
    at_home.run(join(0));
    at_home.guess("cot");
    teacher.run(json!({"type": "host"}));
    in_lesson.run(join(1));
    teacher.run(json!({"type": "start"}));
    in_lesson.guess("owl");

    school.restart();
    let [mut teacher, mut at_home, mut in_lesson] =
        [teacher, at_home, in_lesson].map(|it| school.resume(&it));
    assert_eq!(at_home.last("player")["pupil"], "Kim0");
    assert_eq!(at_home.last("board")["board"]["level"], "easy");
    at_home.guess("cat");
    in_lesson.guess("cow");
    teacher.run(json!({"type": "classFile"}));
    let csv = teacher.last("csv")["text"].as_str().unwrap();
    assert!(
        csv.contains(",Week 1,cat,2,0,1,1,,\nKim1,") && csv.contains(",Lesson,cow,2,0,1,1,,\n"),
        "{csv}"
    );
}

#[test]
fn a_restart_keeps_each_spelling_test_and_its_first_try() {
    let mut school = School::open("cow");
    let class = Class::make(&mut school.server.player(), 2);
    let (code, key) = class.line["/class ".len()..].split_once(' ').unwrap();
    let [mut teacher, mut at_home, mut in_lesson, mut alone] =
        [(); 4].map(|()| Browser::arrive(school.web));
    let join = |at: usize| json!({"type": "join", "code": class.slips[at].1["/join ".len()..]});
    let spelling = json!({"capitals": false, "dictate": true, "repeat": true});
    teacher.run(json!({"type": "enterClass", "code": code, "key": key}));
    teacher.run(json!({"type": "puzzle", "words": ["a lot"], "spelling": spelling}));
    at_home.run(join(0));
    at_home.guess("Al ot");
    teacher.run(json!({"type": "host"}));
    teacher.run(json!({"type": "list", "words": ["island"], "spelling": spelling}));
    in_lesson.run(join(1));
    teacher.run(json!({"type": "start"}));
    in_lesson.guess("I land");
    alone.run(json!({"type": "spellings", "words": ["friend", "said"]}));
    alone.guess("freind");

    school.restart();
    let [mut teacher, mut at_home, mut in_lesson, mut alone] =
        [teacher, at_home, in_lesson, alone].map(|it| school.resume(&it));
    assert!(!in_lesson.last("board").to_string().contains("island"));
    for (pupil, first_try, word) in [
        (&mut at_home, "Al ot", "a lot"),
        (&mut in_lesson, "I land", "island"),
        (&mut alone, "freind", "friend"),
    ] {
        assert_eq!(pupil.last("board")["board"]["turns"][0]["guess"], first_try);
        assert_eq!(pupil.last("prompt")["expects"], "spelling");
        pupil.guess(word);
    }
    teacher.run(json!({"type": "classFile"}));
    let csv = teacher.last("csv")["text"].as_str().unwrap();
    assert!(csv.contains(",a lot,2,0,1,1,Al ot,0\n"), "{csv}");
    assert!(csv.contains(",island,2,0,1,1,I land,0\n"), "{csv}");
}

#[test]
fn a_backup_has_the_class_and_the_operator_can_erase_it() {
    let mut school = School::open("cow");
    let mut teacher = school.server.player();
    let class = Class::make(&mut teacher, 2);
    teacher.ask("/puzzle cat", GUESS);
    school.server.player().ask(&format!("{}\r\ncat", class.slips[0].1), "That's right!");
    let copy = home_with("cow");
    std::fs::create_dir(copy.path().join("state")).unwrap();
    let backup = copy.path().join("state/records.db");
    stdout(
        command(SERVER, school.home.path()).args(["--state-dir", "state", "--backup"]).arg(backup),
    );

    teacher.ask("/host", ROOM);
    let listed = school.admin("classes");
    assert!(listed.contains("Year 4") && !listed.contains("Kim"), "{listed}");
    school.admin(&format!("remove-class {}", between(&class.line, " ", " ")));
    teacher.until("The lesson is over");
    assert_eq!(["pupils", "puzzles", "puzzle_attempts"].map(|it| school.count(it)), [0; 3]);
    school.server.await_log("event=remove-class");

    let restored = School::in_home(copy);
    assert!(class.teacher(&restored).ask("/class report csv", GUESS).contains(",cat,1,0,1,1,,\r"));
    assert!(restored.server.player().ask(&class.slips[1].1, GUESS).contains("Hello, Kim1!"));
}
