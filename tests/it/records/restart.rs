//! What outlasts a stop, a kill and a failing disk.

use crate::common::pty::Terminal;
use crate::common::school::{FLAGS, School};
use crate::common::web::Browser;
use crate::common::*;
use serde_json::{Value, json};
use std::net::{Shutdown, SocketAddr, TcpListener, TcpStream};
use std::sync::{Arc, Mutex};

const WORDS: &str = "cow\nowl\npig\nhen\nfox";

/// Ann hosts a race from a terminal, and has made a guess. Answers its code too.
fn race(school: &School) -> (Player, String) {
    let mut ann = school.server.player();
    ann.ask("/name Ann", GUESS);
    let code = between(&ann.ask("/host race", ROOM), "type: /join ", "\r").to_owned();
    ann.ask("/start", GUESS);
    ann.ask("cab", GUESS);
    (ann, code)
}

fn rejoin_line(last_words: &str) -> String {
    assert!(last_words.contains("your room is kept"), "{last_words}");
    format!("/rejoin {}", between(last_words, "it's back, type: /rejoin ", "\r"))
}

#[test]
fn a_stop_in_mid_round_loses_nothing_and_the_end_leaves_nothing() {
    let mut school = School::open("cow");
    let (mut ann, code) = race(&school);
    let mut mia = Browser::join(school.web, &code, "Mia");
    ann.ask("/lock", "locked");
    mia.run(json!({"id": 7, "type": "guess", "text": "owl"}));
    mia.run(json!({"id": 8, "type": "say", "text": "hello everybody"}));
    school.restart();
    assert_eq!(school.count("rooms WHERE json LIKE '%everybody%'"), 0);

    let mut mia = school.resume(&mia);
    assert_eq!(mia.last("welcome")["lastId"], 8);
    assert_eq!(mia.last("seated")["code"], code);
    mia.run(json!({"id": 7, "type": "guess", "text": "owl"}));
    mia.guess("cow");
    let (line, mut ann) = (rejoin_line(&ann.rest()), school.server.player());
    school.server.player().ask(&format!("/join {code}"), "locked");
    assert!(ann.ask(&line, GUESS).contains("cab"));
    ann.ask("cow", "Mia wins");
    assert!(ann.ask("/results csv", "Ann,").contains("1,cow,Mia,2,1,"));

    mia.run(json!({"type": "quit"}));
    ann.ask("/quit", "Goodbye");
    let left = || ["rooms", "visits", "guest_results"].map(|table| school.count(table));
    eventually("all rows are deleted", || left() == [0; 3]);
}

/// What a page is sent when it comes back, less what differs from one connection to the next.
fn picture(mut browser: Browser) -> (Vec<Value>, Browser) {
    browser.run(json!({"type": "stats"}));
    let mut seen = browser.seen.clone();
    seen.retain(|it| it["type"] != "daily");
    (seen, browser)
}

#[test]
fn a_visit_comes_back_as_after_a_reload_whatever_it_was_doing() {
    let guess = |text: &str| json!({"type": "guess", "text": text});
    let game = |kind: &str, game: Value| json!({"type": kind, "game": game});
    let doings = [
        vec![json!({"type": "name", "name": "Mia"}), guess("cab"), json!({"type": "giveUp"})],
        vec![json!({"type": "claim", "name": "Leo"}), guess("cab"), json!({"type": "clue"})],
        vec![guess("cab"), json!({"type": "level", "level": "easy"}), guess("ooo")],
        vec![
            json!({"type": "list", "words": ["été", "zoo"]}),
            guess("ete"),
            json!({"type": "hint"}),
        ],
        vec![json!({"type": "daily"}), guess("cab")],
        vec![json!({"type": "daily"}), guess("cab"), json!({"type": "giveUp"})],
        vec![game("play", json!({"kind": "warmer"})), guess("0"), guess("0")],
        vec![
            game("reverse", json!({"kind": "digits"})),
            json!({"type": "score", "cows": 1, "bulls": 1}),
        ],
    ];
    let mut school = School::open(WORDS);
    let reloaded = doings.map(|requests| {
        let mut browser = Browser::arrive(school.web);
        requests.into_iter().for_each(|request| browser.run(request));
        picture(school.resume(&browser))
    });
    school.restart();
    for (before, browser) in reloaded {
        assert_eq!(picture(school.resume(&browser)).0, before);
    }
}

#[test]
fn no_key_and_no_token_reaches_the_disk() {
    let mut school = School::open("cow");
    let mut mia = Browser::arrive(school.web);
    mia.run(json!({"id": 1, "type": "claim", "name": "Mia"}));
    school.server.stop();
    let file = text(&std::fs::read(school.home.path().join("state/records.db")).unwrap());
    assert_eq!(school.count("visits WHERE json LIKE '%Mia%'"), 1);
    for secret in [&mia.last("key")["key"], &mia.visit()].map(|it| it.as_str().unwrap().to_owned())
    {
        assert!(!file.contains(&secret) && !file.contains(&secret.replace('-', "")));
    }
}

#[test]
fn guesses_alone_and_in_a_room_are_saved_with_nothing_after_them() {
    let mut school = School::open("cow");
    let ((_ann, _), mut mia) = (race(&school), Browser::arrive(school.web));
    mia.guess("zzz");
    eventually("they are stored", || {
        school.count("visits WHERE json LIKE '%zzz%'")
            + school.count("rooms WHERE json LIKE '%cab%'")
            == 2
    });
    school.kill();
    school.start_again();
    assert!(school.resume(&mia).everything().contains("zzz"));
}

/// A page: it numbers its requests, and sends the last again if it was not confirmed.
struct Page {
    browser: Browser,
    id: u64,
    /// Each round's results as they were first shown.
    shown: Vec<Value>,
}

/// Kills the server every so many requests, just after sending one.
struct Lesson {
    school: School,
    pages: Vec<Page>,
    rng: fastrand::Rng,
    kills: usize,
}

impl Lesson {
    fn ask(&mut self, who: usize, mut request: Value) {
        self.pages[who].id += 1;
        request["id"] = self.pages[who].id.into();
        self.pages[who].browser.send(request.clone());
        let moment = self.rng.u8(..6);
        if moment != 0 {
            self.pages[who].browser.until("done refused");
        }
        if moment <= 1 {
            (0..self.rng.u32(..300)).for_each(|_| std::thread::yield_now());
            self.kill_and_come_back();
            self.pages[who].browser.ask(request);
        }
    }

    fn kill_and_come_back(&mut self) {
        self.school.kill();
        self.kills += 1;
        self.pages.iter_mut().for_each(Page::read_to_the_end);
        self.school.start_again();
        for page in &mut self.pages {
            page.browser = self.school.resume(&page.browser);
        }
    }

    /// How the room stands, as a page that has caught up has it.
    fn room(&mut self, who: usize) -> Value {
        self.pages[who].browser.run(json!({"type": "ping"}));
        self.pages[who].browser.last("room").clone()
    }
}

impl Page {
    fn read_to_the_end(&mut self) {
        while let Ok(message) = self.browser.socket.read() {
            self.browser.seen.extend(serde_json::from_slice::<Value>(&message.into_data()).ok());
        }
        self.note_results();
    }

    fn note_results(&mut self) {
        for results in self.browser.seen.iter().filter(|it| it["type"] == "results") {
            match self.shown.iter().find(|it| it["round"] == results["round"]) {
                Some(first) => assert_eq!(first["secret"], results["secret"], "played again"),
                None => self.shown.push(results.clone()),
            }
        }
    }
}

#[test]
fn a_match_that_is_killed_again_and_again_counts_each_result_once() {
    const ROUNDS: usize = 5;
    let school = School::open("tiger");
    let list = ["cow", "owl", "pig", "hen", "fox"];
    let mut teacher = Browser::arrive(school.web);
    teacher.run(json!({"type": "list", "words": list}));
    let code = teacher.host("race");
    teacher.run(json!({"type": "watch"}));
    teacher.run(json!({"type": "match", "rounds": ROUNDS}));
    let mut browsers = vec![teacher];
    browsers.extend(["Mia", "Leo", "Zoe"].map(|name| Browser::join(school.web, &code, name)));
    browsers[1].run(json!({"type": "claim", "name": "Mia"}));
    browsers[2].run(json!({"type": "claim", "name": "Leo"}));
    eventually("the class is stored", || {
        school.count("rooms WHERE json LIKE '%Zoe%' AND json LIKE '%\"player\":2%'") == 1
    });
    let pages = browsers.into_iter().map(|browser| Page { browser, id: 0, shown: Vec::new() });
    let mut lesson =
        Lesson { school, pages: pages.collect(), rng: fastrand::Rng::with_seed(21), kills: 0 };

    loop {
        let room = lesson.room(0);
        lesson.pages.iter_mut().for_each(Page::note_results);
        let mut shown = lesson.pages.iter().flat_map(|page| &page.shown);
        assert!(room["stage"] == "between" || shown.all(|it| it["round"] != room["round"]));
        match (room["stage"].as_str().unwrap(), room["round"].as_u64().unwrap() as usize) {
            ("between", ROUNDS) => break,
            ("between", _) => lesson.ask(0, json!({"type": "start"})),
            _ => {
                let (pupil, word) = (lesson.rng.usize(1..4), list[lesson.rng.usize(..5)]);
                lesson.ask(pupil, json!({"type": "guess", "text": word}));
            }
        }
        // A pupil is sent no word of the list but their own guesses and the secrets of ended rounds.
        for page in &lesson.pages[1..] {
            let is_fair = |it: &&Value| {
                ["results", "board", "turn", "seated"].contains(&it["type"].as_str().unwrap())
            };
            let others =
                Value::from_iter(page.browser.seen.iter().filter(|it| !is_fair(it)).cloned());
            let early =
                list.iter().find(|word| others.to_string().contains(&format!("\"{word}\"")));
            assert_eq!(early, None, "{others}");
            assert!(
                page.browser
                    .seen
                    .iter()
                    .all(|it| it["type"] != "board" || it["board"]["secret"].is_null())
            );
        }
    }
    lesson.kill_and_come_back();
    assert!(lesson.kills >= 15);

    let Lesson { school, mut pages, .. } = lesson;
    pages[0].browser.run(json!({"type": "csv"}));
    let csv = pages[0].browser.last("csv")["text"].as_str().unwrap().to_owned();
    assert_eq!(csv.lines().count(), 1 + 3 * ROUNDS, "{csv}");
    for results in pages.iter().flat_map(|page| &page.shown) {
        let start = format!("{},{},", results["round"], results["secret"].as_str().unwrap());
        assert_eq!(
            csv.lines().filter(|line| line.starts_with(&start)).count(),
            3,
            "{start} in {csv}"
        );
    }
    assert!(pages.iter().all(|page| page.shown.len() == ROUNDS));
    assert_eq!([1, 2].map(|id| school.count(&format!("results WHERE player = {id}"))), [ROUNDS; 2]);
    pages[3].browser.run(json!({"type": "stats"}));
    assert_eq!(pages[3].browser.last("stats")["games"][0]["played"], ROUNDS);
}

#[test]
fn a_round_alone_that_is_killed_at_its_end_counts_once() {
    let school = School::open("cow");
    let mut browser = Browser::arrive(school.web);
    browser.run(json!({"type": "claim", "name": "Mia"}));
    let pages = vec![Page { browser, id: 0, shown: Vec::new() }];
    let mut lesson = Lesson { school, pages, rng: fastrand::Rng::with_seed(3), kills: 0 };
    for _ in 0..20 {
        lesson.ask(0, json!({"type": "guess", "text": "cow"}));
        lesson.ask(0, json!({"type": "play"}));
    }
    assert!(lesson.kills >= 8);
    assert_eq!(
        (lesson.school.count("results"), lesson.school.count("results WHERE won")),
        (20, 20)
    );
}

#[test]
fn a_room_that_cannot_be_read_is_set_aside_until_it_can_and_the_others_come_back() {
    let mut school = School::open("cow");
    let ((mut ann, _), (_other, code)) = (race(&school), race(&school));
    let mia = Browser::join(school.web, &code, "Mia");
    school.server.stop();
    school.records().execute("UPDATE rooms SET json = '?' || json WHERE key = ?", [&code]).unwrap();
    school.start_again();
    assert!(
        school
            .server
            .log
            .concat()
            .contains(&format!("event=not-restored table=rooms key=\"{code}\""))
    );
    school.server.player().ask(&rejoin_line(&ann.rest()), "your seat again");
    assert!(school.resume(&mia).everything().contains("The room closed while you were away"));
    school.restart();
    assert_eq!((school.count("rooms"), school.count("set_aside")), (1, 1));

    school.server.stop();
    school.records().execute("UPDATE set_aside SET json = substr(json, 2)", []).unwrap();
    school.start_again();
    assert!(school.admin("rooms").contains(&code));
    eventually("it is back", || (school.count("rooms"), school.count("set_aside")) == (2, 0));
}

#[test]
fn of_two_servers_in_a_folder_the_first_keeps_rooms_and_with_no_records_none_does() {
    let mut school = School::open("cow");
    let (mut ann, code) = race(&school);
    eventually("it is stored", || school.count("rooms") == 1);
    for flags in [&FLAGS[..2], &["--no-records"]] {
        let mut second = Server::start_in(school.home.path(), flags);
        let mut bob = second.player();
        bob.ask(&format!("/join {code}"), "no room or puzzle with that code");
        bob.ask("/host", ROOM);
        second.stop();
        assert!(!bob.rest().contains("room is kept"));
        assert_eq!(second.log.concat().contains("another server keeps"), flags.len() == 2);
    }
    school.restart();
    assert_eq!(school.count("rooms"), 1);
    school.server.player().ask(&rejoin_line(&ann.rest()), "your seat again");
}

#[test]
fn while_nothing_can_be_written_play_goes_on_and_the_log_says_so() {
    let mut school = School::open("cow");
    let other = school.records();
    other.execute_batch("BEGIN EXCLUSIVE").unwrap();
    let (mut ann, _) = race(&school);
    ann.ask("cow", "That's right");
    school.server.await_log("event=rooms-not-saved");
    other.execute_batch("ROLLBACK").unwrap();
    eventually("it catches up", || school.count("rooms WHERE json LIKE '%Found%'") == 1);

    other.execute_batch("BEGIN EXCLUSIVE").unwrap();
    ann.ask("/start", GUESS);
    school.server.stop();
}

#[test]
fn a_report_is_kept_for_thirty_days_and_a_backup_has_no_room() {
    let mut school = School::open("cow");
    let (mut ann, code) = race(&school);
    Browser::join(school.web, &code, "Rex").run(json!({"type": "say", "text": "go away"}));
    ann.ask("/report Rex", "operator");
    stdout(command(SERVER, school.home.path()).args(&FLAGS[..2]).args(["--backup", "copy"]));
    assert!(!text(&std::fs::read(school.home.path().join("copy")).unwrap()).contains("\"ticket\""));
    for (days, is_kept) in [(29, true), (2, false)] {
        school.server.stop();
        let sql = "UPDATE reports SET json = json_set(json, '$.time', json ->> 'time' - ? * 86400)";
        school.records().execute(sql, [days]).unwrap();
        school.start_again();
        assert_eq!(school.admin("reports").contains("go away"), is_kept);
    }
    eventually("its row is deleted", || school.count("reports") == 0);
}

/// A port that leads to whichever server is running, since each has a port of its own.
fn steady_port(server: Arc<Mutex<Option<SocketAddr>>>) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = listener.local_addr().unwrap().port().to_string();
    std::thread::spawn(move || {
        for near in listener.incoming().flatten() {
            let Some(Ok(far)) = server.lock().unwrap().map(TcpStream::connect) else { continue };
            let back = (far.try_clone().unwrap(), near.try_clone().unwrap());
            for (mut from, mut to) in [back, (near, far)] {
                std::thread::spawn(move || {
                    let _ = std::io::copy(&mut from, &mut to);
                    to.shutdown(Shutdown::Write)
                });
            }
        }
    });
    port
}

#[test]
fn the_client_gets_its_seat_and_its_name_back_by_itself() {
    let mut school = School::open("cow");
    let leads_to = Arc::new(Mutex::new(Some(school.server.address)));
    let port = steady_port(leads_to.clone());
    let mut ann =
        Terminal::run(command(CLIENT, school.home.path()).args(["play", "127.0.0.1", &port]));
    ann.shows("Your guess?$");
    ann.press("/claim Ann\r/host race\r/start\r");
    for (guess, score, is_crash) in
        [("cab", "0 Cows and 1 Bull", false), ("owl", "2 Cows and 0 Bulls", true)]
    {
        ann.press(&format!("{guess}\r"));
        ann.shows(&format!("{score}\nYour guess?$"));
        eventually("it is stored", || {
            school.count(&format!("rooms WHERE json LIKE '%{guess}%'")) == 1
        });
        *leads_to.lock().unwrap() = None;
        if is_crash {
            school.kill()
        } else {
            school.server.stop()
        }
        ann.shows("Trying to get your seat back... Ctrl-D leaves.$");
        school.start_again();
        *leads_to.lock().unwrap() = Some(school.server.address);
        ann.shows("Your guess?$");
    }
    ann.press("cow\r/leave\r");
    ann.shows("You've left the room");
    assert_eq!(school.count("results WHERE won AND guesses = 3"), 1);
    school.server.stop();
    assert!(ann.wait().success());
}

#[test]
fn more_visits_than_may_wait_all_come_back() {
    let mut school = School::open("cow");
    let [first, second] = [(); 2].map(|()| Browser::arrive(school.web));
    school.server.stop();
    let copy = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 4200)
        INSERT INTO visits SELECT i, json_set(json, '$.token[0]', i % 256, '$.token[1]', i / 256,
        '$.token[2]', (json ->> '$.token[2]' + 1) % 256) FROM n, (SELECT json FROM visits LIMIT 1)";
    school.records().execute(copy, []).unwrap();
    school.start_again();
    drop(school.resume(&first));
    school.server.await_log("event=depart");
    school.resume(&second);
    school.server.stop();
    assert_eq!(school.count("visits"), 4202);
}

#[test]
fn homework_outlasts_a_kill_at_any_guess_and_the_operator_can_remove_it() {
    let school = School::open("cow");
    let mut teacher = Browser::arrive(school.web);
    teacher.run(json!({"type": "puzzle", "words": ["owl", "pig", "hen"]}));
    let Value::Object(set) = teacher.last("puzzleSet").clone() else { panic!() };
    let code = set["code"].as_str().unwrap();
    let pages =
        vec![Page { browser: Browser::join(school.web, code, "Mia"), id: 0, shown: Vec::new() }];
    let mut lesson = Lesson { school, pages, rng: fastrand::Rng::with_seed(5), kills: 0 };
    for word in ["owl", "pig", "hen"] {
        for text in ["aaa", "bbb", "ccc", word] {
            lesson.ask(0, json!({"type": "guess", "text": text}));
        }
        lesson.ask(0, json!({"type": "again"}));
    }
    assert!(lesson.kills >= 3);
    let mut school = lesson.school;
    let line = format!("/answers {code} {} csv", set["key"].as_str().unwrap());
    let csv = school.server.player().ask(&line, GUESS);
    assert_eq!(csv.matches(",4,0,1,aaa bbb ccc ").count(), 3, "{csv}");

    assert!(school.admin("puzzles").contains("owl pig hen"));
    school.admin(&format!("remove-puzzle {code}"));
    assert_eq!(school.count("puzzle_attempts") + school.count("entrants"), 0);
    school.server.stop();
    for flag in ["--no-puzzles", "--no-records"] {
        Server::start("cow", &[flag]).player().ask("/puzzle cat", "keeps no puzzles");
    }
}

#[test]
fn a_start_with_no_public_rooms_closes_open_races_and_unlists_the_rest() {
    let mut school = School::open("cow");
    let [mut racer, mut host] = [(); 2].map(|()| Browser::arrive(school.web));
    racer.run(json!({"type": "race"}));
    host.run(json!({"type": "host", "public": true}));
    school.server.stop();
    let flags = [&FLAGS[..], &["--no-public-rooms"]].concat();
    let mut server = Server::start_in(school.home.path(), &flags);
    let web = server.logged_address("for browsers on ");
    let join = json!({"type": "join", "code": racer.last("seated")["code"]});
    assert_eq!(Browser::arrive(web).ask(join)["type"], "refused");
    assert!(Browser::resume(web, &racer.visit()).everything().contains("The room closed"));
    assert_eq!(Browser::resume(web, &host.visit()).last("room")["public"], false);
}

#[test]
fn an_old_tab_keeps_neither_a_round_nor_an_attempt_that_has_moved_also_across_a_kill() {
    let mut school = School::open("cow");
    let [mut closed, mut old_tab] = [(); 2].map(|()| Browser::arrive(school.web));
    closed.run(json!({"type": "claim", "name": "Ann"}));
    let login = json!({"type": "login", "name": "Ann", "key": closed.last("key")["key"]});
    closed.guess("owl");
    old_tab.run(json!({"type": "puzzle", "words": ["cat"]}));
    let code = old_tab.last("puzzleSet")["code"].clone();
    old_tab.run(json!({"type": "join", "code": code}));
    school.restart();

    let [mut ann, mut mia] = [(); 2].map(|()| Browser::arrive(school.web));
    ann.run(login);
    mia.run(
        json!({"type": "rejoin", "code": code, "ticket": old_tab.last("puzzleTicket")["ticket"]}),
    );
    mia.run(json!({"type": "giveUp"}));
    school.kill();
    school.start_again();
    assert_eq!(
        school.resume(&old_tab).ask(json!({"type": "guess", "text": "cat"}))["type"],
        "refused"
    );
    assert!(!Browser::resume(school.web, &closed.visit()).everything().contains("owl"));
    school.resume(&ann).guess("cow");
    assert_eq!(
        (school.count("results"), school.count("results WHERE won AND guesses = 2")),
        (1, 1)
    );
}
