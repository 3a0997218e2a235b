//! What docs/privacy.md says can be erased is gone, and what it says is not logged is not.

use crate::common::school::School;
use crate::common::web::Browser;
use crate::common::*;
use serde_json::json;

/// The files in the state folder that have `name`, in any letter case.
fn files_with(school: &School, name: &str) -> Vec<String> {
    let files = school.home.path().join("state").read_dir().unwrap().map(|it| it.unwrap().path());
    let has_name = |path: &std::path::PathBuf| {
        let bytes = std::fs::read(path).unwrap().to_ascii_lowercase();
        bytes.windows(name.len()).any(|part| part == name.to_lowercase().as_bytes())
    };
    files.filter(|it| it.is_file() && has_name(it)).map(|it| it.display().to_string()).collect()
}

#[test]
fn erased_names_are_nowhere_in_the_state_folder() {
    const NAMES: [&str; 4] = ["Hawthorn", "Juniper", "Larkspur", "Magnolia"];
    let mut school = School::open("cow");
    let mut people = NAMES.map(|_| Browser::arrive(school.web));
    for ((person, name), how) in
        people.iter_mut().zip(NAMES).zip(["name", "name", "claim", "claim"])
    {
        person.run(json!({"type": how, "name": name}));
        for round in ["play", "daily"] {
            person.run(json!({"type": round}));
            person.guess("cow");
        }
    }
    let [teacher, pupils @ ..] = &mut people;
    teacher.run(json!({"type": "puzzle", "words": ["owl"]}));
    let puzzle = teacher.last("puzzleSet").clone();
    let room = teacher.host("race");
    teacher.run(json!({"type": "watch"}));
    for pupil in pupils.iter_mut() {
        pupil.run(json!({"type": "join", "code": puzzle["code"]}));
        pupil.guess("owl");
        pupil.run(json!({"type": "challenge", "text": "hen"}));
        pupil.run(json!({"type": "join", "code": room}));
        pupil.run(json!({"type": "say", "text": "hello"}));
    }
    teacher.run(json!({"type": "start"}));
    pupils.iter_mut().for_each(|pupil| pupil.guess("cow"));
    for name in NAMES {
        eventually(name, || !files_with(&school, name).is_empty());
    }

    teacher.run(json!({"type": "csv"}));
    teacher.run(json!({"type": "leave"}));
    let erase = |it: &serde_json::Value| json!({"type": "answers", "code": it["code"], "key": it["key"], "action": "erase"});
    teacher.run(erase(&puzzle));
    let [guest, eraser, _] = pupils;
    let challenge = erase(guest.last("puzzleSet"));
    guest.run(challenge);
    eraser.run(json!({"type": "erase", "name": "Larkspur"}));
    for person in [teacher, guest, eraser] {
        person.send(json!({"type": "quit"}));
        person.until("closed");
    }
    school.admin("ban Magnolia");
    assert!(school.admin("bans").contains("Magnolia"));
    stdout(command(SERVER, school.home.path()).args([
        "--state-dir",
        "state",
        "--remove-name",
        "magnolia",
    ]));
    let assert_nameless = |school: &School| {
        let bans = school.admin("bans");
        assert!(bans.contains("127.0.0.1/32") && !bans.contains("Magnolia"), "{bans}");
    };
    assert_nameless(&school);
    school.restart();
    assert_nameless(&school);
    for name in NAMES {
        assert_eq!(files_with(&school, name), [""; 0], "{name}");
    }
}

#[test]
fn an_anonymous_log_has_no_address_or_name() {
    let home = home_with("cow");
    let flags = ["--anonymous-log", "--state-dir", "state"];
    let mut server = Server::start_in(home.path(), &flags);
    let mut player = Player::connect_from(77, server.address);
    player.until(GUESS);
    player.ask("/login Nobody 22222-22222-22222-22222", GUESS);
    player.ask("/claim Maple", GUESS);
    let admin = |line: [&str; 2]| {
        stdout(command(CLIENT, home.path()).arg("admin").args(line).args(&flags[1..]))
    };
    let mut lines =
        Vec::from(["arrive", "wrong-key"].map(|it| server.await_log(&format!("event={it}"))));
    admin(["ban", "Maple"]);
    player.rest();
    Player::connect_from(77, server.address).rest();
    lines.push(server.await_log("event=refuse"));
    admin(["unban", "Maple"]);
    lines.push(server.await_log("event=unban"));
    for line in lines {
        assert!(line.contains(" peer=- ") || line.contains(" range=-"), "{line}");
    }
    server.stop();
    let log = server.log.join("\n");
    assert!(
        log.contains("event=depart") && !log.contains("127.0.0.77") && !log.contains("Maple"),
        "{log}"
    );
}
