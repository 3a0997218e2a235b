//! A class's year: its report, many pupils at their homework, and kills.

use crate::common::class::{Class, kill_again_and_again, word};
use crate::common::school::School;
use crate::common::web::Browser;
use crate::common::*;
use crate::{median, percentile, timed};
use serde_json::json;
use std::sync::Barrier;
use std::time::Duration;

pub fn run() {
    let year = reports(32, 1600);
    for (pupils, words) in [(32, 1600), (320, 1600), (32, 16_000)] {
        let times = if pupils * words == 32 * 1600 { year } else { reports(pupils, words) };
        let [report, page, csv, child] = [0, 1, 2, 3]
            .map(|at| format!("{:.0} ms ({:.1} times)", times[at], times[at] / year[at]));
        println!(
            "  {pupils} pupils, {words} words: report {report}, for a page {page}, CSV {csv}, one child {child}"
        );
    }
    for pause in [Duration::from_secs(1), Duration::ZERO] {
        let [alone, homework] = [false, true].map(|is_homework| guesses(is_homework, pause));
        println!(
            "  600 pupils, {pause:?} between guesses: {homework:.1} ms at the 99th percentile, {:.1} times playing alone",
            homework / alone
        );
    }
    let scores = kill_again_and_again(100, 30);
    println!("  100 kills: the report has all {scores} scores that 30 pupils were shown");
}

/// Over 40 weeks, half of the words in homework and half in lessons. Everyone has done them all.
fn reports(pupils: usize, words: usize) -> [f64; 4] {
    let school = School::open("cow");
    let class = Class::make(&mut school.server.player(), pupils);
    let (mut db, activities) = (school.records(), words / 40);
    let filling = db.transaction().unwrap();
    let attempt = "'zzzzzzz yyyyyyy xxxxxxx wwwwwww vvvvvvv', 5, abs(random()) % 10 = 0, abs(random()) % 10 > 0, 1, 0, '[]', '', 0";
    for number in 0..activities {
        let (day, first) = (20_700 + number * 280 / activities, 40 * number);
        let entries =
            Vec::from_iter((first..first + 20).map(|it| json!({"word": word(it), "note": ""})));
        let contents =
            json!({"list": {"entries": entries, "shows_notes": false}, "level": "normal"});
        let mut sql = format!(
            "INSERT INTO puzzles VALUES ('P{number}', randomblob(32), NULL, '{contents}', 0, 1, 1, 1, 'Week {number}', {day});
             INSERT INTO entrants SELECT NULL, 'P{number}', name, folded, randomblob(32), NULL, 0, id FROM pupils;"
        );
        for place in 0..20 {
            let (id, secret) = (first + 20 + place, word(first + 20 + place));
            sql += &format!(
                "INSERT INTO puzzle_attempts SELECT id, {place}, {attempt} FROM entrants WHERE puzzle = 'P{number}';
                 INSERT INTO lesson_rounds VALUES ({id}, 1, {number}, {place}, {day}, '{secret}', 7, NULL);
                 INSERT INTO lesson_attempts SELECT id, {id}, {attempt} FROM pupils;"
            );
        }
        filling.execute_batch(&sql).unwrap();
    }
    filling.commit().unwrap();
    db.execute_batch("PRAGMA wal_checkpoint(TRUNCATE)").unwrap();

    let (mut teacher, mut page) = (class.teacher(&school), Browser::arrive(school.web));
    let (code, key) = class.line["/class ".len()..].split_once(' ').unwrap();
    page.run(json!({"type": "enterClass", "code": code, "key": key}));
    let mut reader = class.teacher(&school);
    reader.send("/class report csv\r\n/quit\r\n");
    assert_eq!(reader.rest().matches(",5,").count(), pupils * words);
    let time = |ask: &mut dyn FnMut()| median((0..9).map(|_| timed(&mut *ask).1));
    let mut in_terminal = |line: &str| {
        time(&mut || {
            teacher.send(format!("/class report {line}\r\n"));
            teacher.skip_past(GUESS)
        })
    };
    [
        in_terminal(""),
        time(&mut || page.run(json!({"type": "classReport"}))),
        in_terminal("csv"),
        in_terminal("Kim7"),
    ]
}

/// Twenty classes of thirty, from one address. Answers the 99th percentile of a guess.
fn guesses(is_homework: bool, pause: Duration) -> f64 {
    let school = School::open(&word(0));
    let (mut teacher, mut pupils) = (school.server.player(), Vec::new());
    for _ in 0..20 {
        let class = Class::make(&mut teacher, 30);
        teacher.ask(&format!("/puzzle {}", word(0)), GUESS);
        for (_, slip) in &class.slips {
            let mut pupil = school.server.player();
            assert!(!is_homework || pupil.ask(slip, GUESS).contains("Your homework"));
            pupils.push(pupil);
        }
    }
    let ready = &Barrier::new(pupils.len());
    let play = |mut pupil: Player| {
        ready.wait();
        Vec::from_iter((0..20).map(|_| {
            std::thread::sleep(pause.mul_f64(2.0 * fastrand::f64()));
            let (reply, time) = timed(|| pupil.ask("zzzzzzz", GUESS));
            assert!(reply.contains("0 Cows and 0 Bulls"), "{reply}");
            time
        }))
    };
    std::thread::scope(|scope| {
        let threads = Vec::from_iter(pupils.into_iter().map(|it| scope.spawn(move || play(it))));
        percentile(99, threads.into_iter().flat_map(|it| it.join().unwrap()))
    })
}
