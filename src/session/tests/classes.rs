//! A class over a term, in which each child is one person.

use super::*;
use crate::base::limits;
use serde_json::json;
use std::collections::BTreeMap;

pub(super) const DAY: u64 = 86_400;

pub(super) struct School {
    pub world: World,
    pub ann: Player,
    /// Her line.
    class: String,
    slips: BTreeMap<String, String>,
    folder: tempfile::TempDir,
}

fn slips_in(shown: &str) -> BTreeMap<String, String> {
    let words = Vec::from_iter(shown.split_whitespace());
    let slips =
        words.array_windows().filter(|[_, command, slip]| *command == "/join" && slip.len() == 11);
    slips.map(|[name, _, slip]| (name.to_string(), format!("/join {slip}"))).collect()
}

pub(super) fn school(pupils: &str) -> School {
    let folder = tempfile::tempdir().unwrap();
    let world = World::keeping_records("cow", folder.path());
    let mut ann = world.arrive_as("Ann");
    let class = format!("/class {}", between(&ann.types("/class new Year 4"), "/class ", "\n"));
    let slips = slips_in(&ann.types(&format!("/pupils {pupils}")));
    School { world, ann, class, slips, folder }
}

impl School {
    /// On a new connection, with what they are shown.
    pub fn pupil(&self, name: &str) -> (Player, String) {
        let mut pupil = self.world.arrive();
        let shown = pupil.types(&self.slips[name]);
        (pupil, shown)
    }

    fn does(&self, name: &str, lines: &[&str]) -> Player {
        let (mut pupil, _) = self.pupil(name);
        lines.iter().for_each(|line| drop(pupil.types(line)));
        pupil
    }

    pub fn open_lesson(&mut self) -> String {
        format!(
            "/join {}",
            between(&self.ann.expect("/host", "Your lesson is open"), "/join ", "\n")
        )
    }

    pub fn skip(&self, seconds: u64) {
        self.world.clock.lock().unix_seconds += seconds;
        self.world.skip(Duration::from_secs(seconds));
    }

    pub fn count(&self, rows: &str) -> usize {
        self.world.records().unwrap().settle();
        let db = rusqlite::Connection::open(self.folder.path().join("records.db")).unwrap();
        db.query_row(&format!("SELECT count(*) FROM {rows}"), [], |it| it.get(0)).unwrap()
    }
}

#[test]
fn six_weeks_of_28_pupils_take_one_slip_each_and_give_one_file() {
    let names = Vec::from_iter((1..=28).map(|it| format!("Kim{it}")));
    let mut school = school(&names.join(", "));
    for week in 1..=6 {
        school.ann.types("/list cat dog");
        school.open_lesson();
        let mut present = Vec::from_iter(names.iter().map(|it| school.pupil(it).0));
        school.ann.types("/start");
        present.iter_mut().for_each(|it| drop(it.expect("cat", "That's right")));
        school.ann.expect("/leave", "the lesson has closed");
        let tomorrow = crate::base::Day(school.world.clock.lock().unix_seconds / DAY + 1).date();
        school
            .ann
            .expect(&format!("/puzzle title Week {week}, due {tomorrow}, hen fox"), "2 words");
        // Three never do it, and Kim4 needs fewer guesses each week.
        for name in &names[3..] {
            let misses = if name == "Kim4" { 12 - 2 * week } else { 1 };
            school.does(name, &[&vec!["pen"; misses][..], &["hen", "", "/giveup"]].concat());
        }
        school.skip(7 * DAY);
    }
    let report = school.ann.expect("/class report", "Year 4: 28 pupils, 6 lessons");
    assert_eq!(report.matches("25 of 28 finished").count(), 6, "{report}");
    assert_eq!(report.matches("Not finished: Kim1, Kim2, Kim3\n").count(), 6);
    assert!(report.contains("fox  missed by 150 of 150"), "{report}");
    let improving = Vec::from_iter(report.lines().filter(|it| it.ends_with("improving")));
    assert!(matches!(improving[..], [only] if only.starts_with("  Kim4 ")), "{report}");

    let csv = school.ann.types("/class report csv");
    assert!(csv.starts_with(
        "name,date,activity,word,guesses,hints,found,finished,first_try,right_first_time\n"
    ));
    assert_eq!(csv.matches("\nKim").count(), 28 * 6 * 3);
    for row in [
        "Kim1,2026-01-01,Lesson,cat,1,0,1,1",
        "Kim1,2026-01-02,Week 1,hen,0,0,0,0",
        "Kim4,2026-01-09,Week 2,hen,9,0,1,1",
        "Kim9,2026-02-06,Week 6,fox,0,0,0,1",
    ] {
        assert!(csv.contains(&format!("\n{row},,\n")), "{row}");
    }
}

#[test]
fn a_slip_leads_to_a_lesson_that_is_under_way_and_else_to_the_homework_due_first() {
    let mut school = school("Mia, Leo");
    for line in [
        "title Later, due 2026-01-20, hen",
        "title Late, due 2025-12-28, fox",
        "title Soon, due 2026-01-02, cat",
    ] {
        school.ann.expect(&format!("/puzzle {line}"), "is due on");
    }
    let join = school.open_lesson();
    assert!(school.pupil("Mia").1.contains("You're in room"));
    // Her page is still open in the classroom.
    school.skip(4 * 3600);
    for (title, word) in [("Soon", "cat"), ("Later", "hen"), ("Late", "fox")] {
        let (mut mia, shown) = school.pupil("Mia");
        assert!(shown.contains(&format!("Your homework is \"{title}\"")), "{shown}");
        mia.expect(word, "That's right");
    }
    assert!(school.pupil("Mia").1.contains("You're in room"));
    let at_that_door = school.slips["Leo"].replace("/join", &join);
    school.world.arrive().expect(&at_that_door, "as Leo");
    school.ann.types("/leave");
    assert!(school.pupil("Mia").1.contains("You've done all your homework."));
    school.world.arrive().expect(&at_that_door, "not for your class, or its lesson is over");
}

#[test]
fn a_pupil_has_one_seat_and_one_go_on_any_device() {
    let mut school = school("Mia, Leo");
    school.ann.types("/list cat");
    school.open_lesson();
    let mut tablet = school.does("Mia", &[]);
    let _leo = school.does("Leo", &[]);
    school.ann.types("/start");
    tablet.expect("cot", "2 Bulls");
    let (mut phone, shown) = school.pupil("Mia");
    assert!(shown.contains("cot"), "{shown}");
    tablet.sees("Your seat has moved");
    phone.expect("cat", "in 2 guesses");
    phone.types("/leave");
    phone.expect(&school.slips["Mia"], "You've had your go");
    // The next child picks the phone up.
    phone.expect(&school.slips["Leo"], "as Leo");
    phone.expect("cat", "That's right");
    school.ann.expect("/results csv", "points\n1,cat,Leo,1,1,0,3\n1,cat,Mia,2,1,0,1\n");
}

#[test]
fn the_code_alone_knocks_and_learns_nothing_of_the_roster() {
    let mut school = school("Mia, Leo, Ana");
    let join = school.open_lesson();
    let mut mia = school.does("Mia", &[]);
    let replies = ["Mia", "Leo", "Zed"].map(|name| {
        let mut knocker = school.world.arrive_as(name);
        (knocker.types(&join), knocker)
    });
    assert!(replies.iter().all(|(it, _)| *it == replies[0].0 && it.contains("I've knocked")));
    let [_, (_, mut leo), (_, mut zed)] = replies;
    school.ann.expect("/admit Mia", "They are in the room already.");
    school.ann.types("/admit Zed as Leo");
    zed.expect(&join, "as Leo.");
    leo.types("/name Visitor");
    leo.types(&join);
    school.ann.expect("/admit Visitor", "can only watch");
    leo.types(&join);
    leo.expect("/join", "Only the pupils of this class play here.");
    for line in ["/who", "/scores", "/results csv", "/pupils", "/class report"] {
        assert!(!mia.types(line).contains("Ana"), "{line}");
    }
    let slip = school.slips["Leo"].replace("/join ", "");
    let sent =
        school.world.ask(&mut school.world.open_new(), json!({"type": "join", "code": slip}));
    assert!(sent.contains("\"pupil\":\"Leo\"") && !sent.contains("Ana"), "{sent}");
    mia.expect(&format!("/say {}", slip.replace('-', " ")), "looks like a key");
    school.ann.expect("/handover Mia", "A pupil can't be the host");
    school.ann.expect("/host public", "can't be public");
}

#[test]
fn a_removed_or_muted_pupil_stays_so_and_the_others_do_not_notice() {
    let mut school = school("Mia, Leo, Ana");
    let join = school.open_lesson();
    let (mut tablet, _leo) = (school.does("Mia", &[]), school.does("Leo", &[]));
    for line in ["/kick Mia", "/mute Leo", "/lock"] {
        school.ann.types(line);
    }
    school.does("Leo", &[]).expect("/say hello", "muted you");
    tablet.expect(&school.slips["Ana"], "as Ana");
    tablet.expect("/say hello", "Ana says");
    let (mut mia, shown) = school.pupil("Mia");
    assert!(shown.contains("The host removed you"), "{shown}");
    school.ann.expect("/admit Mia", "I've told Mia");
    mia.expect(&join, "as Mia");
}

#[test]
fn a_claim_on_a_pupils_name_changes_nothing_for_either() {
    let mut school = school("Ella, Leo");
    let mut stranger = school.world.arrive();
    let login = format!("/login {}", between(&stranger.types("/claim Ella"), "/login ", "\n"));
    school.ann.types("/list cat");
    school.open_lesson();
    let mut ella = school.does("Ella", &[]);
    school.world.arrive().types(&login);
    // Leo has picked up a device at which a sister is logged in.
    let mut leo = school.world.arrive();
    for line in ["/claim Sister", &school.slips["Leo"]] {
        leo.types(line);
    }
    school.ann.types("/start");
    ella.expect("cat", "That's right");
    leo.types("cat");
    school.ann.expect(
        "/class report csv",
        "Ella,2026-01-01,Lesson,cat,1,0,1,1,,\nLeo,2026-01-01,Lesson,cat,1,0,1,1,,\n",
    );
    assert_eq!(school.count("results"), 0);
    ella.types("/leave");
    assert!(!ella.types("/host").contains("Ella"));
}

#[test]
fn a_level_and_a_new_name_reach_lessons_and_homework() {
    let mut school = school("Mai, Leo");
    school.ann.types("/pupils easy Mai");
    let code = between(&school.ann.types("/puzzle cat"), "/answers ", "\n").to_owned();
    let marks = |pupil: &mut Player| pupil.types("cot").lines().count();
    let (easy, usual) = (marks(&mut school.does("Mai", &[])), marks(&mut school.does("Leo", &[])));
    assert!(easy > usual);
    school.ann.types("/list cat");
    school.open_lesson();
    let _mai = school.does("Mai", &[]);
    school.ann.expect("/pupils rename Mai as leo", "The class has someone called");
    school.ann.types("/pupils rename Mai as Mia");
    school.ann.expect("/who", "Mia  easy");
    school.ann.expect(&format!("/answers {code} csv"), "Mia,cat,1,");
    let late = slips_in(&school.ann.types("/pupils Zoe"));
    school.world.arrive().expect(&late["Zoe"], "as Zoe");
    school.ann.expect(&format!("/answers {code}"), "Zoe  not begun");
}

#[test]
fn a_replaced_slip_and_an_erased_pupil_lose_their_place_at_once() {
    let mut school = school("Mia, Leo, Ana");
    school.ann.types("/puzzle cat dog");
    let mut finder = school.does("Mia", &["cot"]);
    let new = slips_in(&school.ann.types("/pupils slip Mia"));
    finder.expect("cat", "has moved");
    assert!(school.pupil("Mia").1.contains("That slip doesn't work."));
    school.world.arrive().expect(&new["Mia"], "cot");
    assert_eq!(
        Vec::from_iter(slips_in(&school.ann.types("/pupils slips")).into_keys()),
        ["Ana", "Leo"]
    );

    school.slips.extend(new);
    school.open_lesson();
    let (mut mia, shown) = school.pupil("Mia");
    let ticket = format!("/rejoin {}", between(&shown, "/rejoin ", "\n"));
    school.ann.types("/start");
    mia.types("cow");
    let newer = slips_in(&school.ann.types("/pupils slip Mia"));
    mia.sees("Your slip doesn't work any more.");
    mia.expect(&ticket, "doesn't work");
    mia.expect(&newer["Mia"], "as Mia");
    school.ann.expect("/pupils remove Mia", "erased");
    mia.sees("Your slip doesn't work any more.");
    assert!(!school.ann.types("/results csv").contains("Mia"));
    assert_eq!(
        ["entrants", "puzzle_attempts", "lesson_attempts"].map(|it| school.count(it)),
        [0; 3]
    );
    for file in ["records.db", "records.db-wal"] {
        let bytes = std::fs::read(school.folder.path().join(file)).unwrap();
        let slip = school.slips["Leo"].replace("/join ", "").replace('-', "");
        let text = String::from_utf8_lossy(&bytes).to_uppercase();
        assert!(!text.contains("MIA") && !text.contains(&slip), "{file}");
    }
}

#[test]
fn wrong_slips_are_slowed_and_a_right_one_is_not() {
    let school = school("Mia");
    let mut guesser = school.world.arrive();
    for last in "2347".chars() {
        guesser.expect(&format!("/join K7M-Q2X-H4{last}"), "That slip doesn't work.");
    }
    assert!(*guesser.paper.paused.lock() >= Duration::from_secs(2));
    assert!(school.pupil("Mia").0.paper.paused.lock().is_zero());
}

#[test]
fn a_colleague_takes_the_lesson_over_until_the_key_is_replaced() {
    let mut school = school("Mia");
    let answers =
        format!("/answers {}", between(&school.ann.types("/puzzle cat"), "/answers ", "\n"));
    school.open_lesson();
    let mut bea = school.world.arrive_as("Bea");
    bea.expect(&format!("{}2", school.class), "don't match");
    bea.expect(&school.class, "A lesson is open.");
    bea.expect(&answers, "0 of 1 player");
    let ticket =
        format!("/rejoin {}", between(&bea.expect("/host", "your seat again"), "/rejoin ", "\n"));
    school.ann.expect("/class newkey", "Your old key no longer works.");
    bea.sees("has a new key");
    bea.expect(&answers, "has a new key");
    bea.expect(&ticket, "doesn't work");
    bea.expect(&school.class, "don't match");
    school.ann.expect("/host", "your seat again");
}

#[test]
fn a_claimed_name_needs_no_key_and_takes_its_classes_when_it_goes() {
    let school = school("Mia");
    let mut bea = school.world.arrive();
    let login = format!("/login {}", between(&bea.types("/claim Bea"), "/login ", "\n"));
    let code = between(&bea.types("/class new Year 5"), "/class ", " ").to_owned();
    bea.types("/logout");
    bea.expect("/pupils", "You're not in a class.");
    bea.expect(&format!("/class {code}"), "don't match");
    bea.types(&login);
    assert!(!bea.expect("/class", &format!("/class {code}  Year 5  0 pupils")).contains("Year 4"));
    bea.expect(&format!("/class {code}"), "You are in the class");
    bea.types("/erase Bea");
    assert_eq!(school.count("classes"), 1);
}

#[test]
fn a_class_and_its_homework_last_400_days_from_its_last_use() {
    let mut school = school("Mia");
    school.ann.types("/list cat");
    school.ann.types("/list save Week 1");
    school.ann.types("/puzzle");
    for _ in 0..2 {
        school.skip(399 * DAY);
        school.world.app.forget_old(*school.world.clock.lock());
        assert!(school.pupil("Mia").1.contains("Your homework is \"Week 1\""));
        assert_eq!(school.count("puzzles"), 1);
    }
    school.skip(limits::CLASS_KEPT.as_secs() + 1);
    assert!(school.pupil("Mia").1.contains("doesn't work"));
    school.world.app.forget_old(*school.world.clock.lock());
    assert_eq!(
        ["classes", "pupils", "class_lists", "puzzles", "entrants"].map(|it| school.count(it)),
        [0; 5]
    );
}

#[test]
fn a_title_stays_text_in_the_csv() {
    let mut school = school("Mia");
    let (mut page, (code, key)) =
        (school.world.open_new(), school.class[7..].split_once(' ').unwrap());
    school.world.ask(&mut page, json!({"type": "enterClass", "code": code, "key": key}));
    for (title, outcome) in [("=1+1", "starts with a letter"), ("A,\"b\"=1", "homeworkSet")] {
        let sent = school
            .world
            .ask(&mut page, json!({"type": "puzzle", "words": ["cat"], "title": title}));
        assert!(sent.contains(outcome), "{sent}");
    }
    school.ann.expect("/class report csv", "\nMia,2026-01-08,\"A,\"\"b\"\"=1\",cat,0,0,0,0,,\n");
}

#[test]
fn the_last_guesser_who_scans_her_slip_again_keeps_her_round() {
    let mut school = school("Mia, Leo");
    school.open_lesson();
    let (mut mia, mut leo) = (school.does("Mia", &[]), school.does("Leo", &[]));
    school.ann.types("/start");
    leo.types("cow");
    mia.types(&school.slips["Mia"]);
    mia.expect("cow", "That's right");
}

#[test]
fn a_register_gives_the_names_that_a_teacher_meant() {
    let mut school = school(
        "Name Class, 1. Mia Smith, 2) Leo, Evie (EAL), Sam 12/03/2019 M, Sam 2, Charlotte Williams, Fanny",
    );
    let names = ["Charlotte-W", "Evie", "Fanny", "Leo", "Mia-Smith", "Sam", "Sam-2"];
    assert_eq!(Vec::from_iter(school.slips.keys()), names);
    school.ann.expect("/class report Charlotte Williams", "no words yet");
    let numbered = slips_in(&school.ann.types("/pupils Pupil 1, Pupil 12"));
    assert_eq!(Vec::from_iter(numbered.keys()), ["Pupil-1", "Pupil-12"]);
}

#[test]
fn a_saved_list_is_replaced_only_by_itself() {
    let School { mut ann, world: _world, folder: _folder, .. } = school("Mia");
    for line in ["/list hen fox", "/list save Animals", "/list pig"] {
        ann.types(line);
    }
    ann.expect("/list save Animals", "The list is saved");
    for line in ["/list off", "/list red blue"] {
        ann.types(line);
    }
    ann.expect("/list save animals", "other words under the title");
    ann.expect("/list use ANIMALS", "I kept 3 words");
}

#[test]
fn a_date_in_the_wrong_year_is_refused_and_another_can_be_moved() {
    let mut school = school("Mia");
    school.ann.expect("/puzzle due 2025-01-08, cat", "I need a date");
    let code = between(&school.ann.types("/puzzle cat"), "/answers ", "\n").to_owned();
    school.ann.expect(&format!("/answers {code} due"), "I need a date");
    school.ann.expect(&format!("/answers {code} due 2026-01-22"), "now due");
    let (mia, shown) = school.pupil("Mia");
    assert!(shown.contains("for 2026-01-22"), "{shown}");
    school.open_lesson();
    mia.sees("Your lesson has begun.");
}
