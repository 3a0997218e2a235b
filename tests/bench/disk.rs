//! What syncing costs, and the memory that heavy work takes.

use crate::common::school::School;
use crate::common::web::Browser;
use crate::common::*;
use crate::{median, timed};
use serde_json::json;

pub fn heavy() {
    println!("  100 uploads of 250 KB at once: {} MiB at most", heavy::uploads(100));
    let (peak, time) = timed(|| heavy::answers(2000, 4));
    println!(
        "  the answers of 2,000 players, 100 words and 100 tries, in all four forms: {peak} MiB at most, in {:.0} s",
        time / 1000.0
    );
    println!("  30 readers of 200 players' answers: {} MiB at most", heavy::answers(200, 30));
}

struct Class {
    _school: School,
    teacher: Browser,
    pupils: Vec<Browser>,
}

impl Class {
    /// Thirty claimed names, with the records in `folder`.
    fn open(folder: &str) -> Self {
        let home = tempfile::tempdir_in(folder).unwrap();
        std::fs::write(home.path().join("words"), "cow").unwrap();
        let school = School::in_home(home);
        let mut teacher = Browser::arrive(school.web);
        let code = teacher.host("race");
        teacher.run(json!({"type": "watch"}));
        let pupil = |n| {
            let mut pupil = Browser::join(school.web, &code, &format!("Kim{n}"));
            pupil.run(json!({"type": "claim", "name": format!("Kim{n}")}));
            pupil
        };
        Self { pupils: (0..30).map(pupil).collect(), teacher, _school: school }
    }

    /// In milliseconds: a round of three guesses each up to its results, and then a new key.
    fn times(&mut self) -> [f64; 2] {
        let ((), round) = timed(|| {
            self.teacher.run(json!({"type": "start"}));
            for guess in ["owl", "cab", "cow"] {
                self.pupils.iter_mut().for_each(|it| it.guess(guess));
            }
            self.teacher.until("results");
        });
        for browser in self.pupils.iter_mut().chain([&mut self.teacher]) {
            browser.run(json!({"type": "ping"}));
            browser.seen.clear();
        }
        [round, timed(|| self.pupils[0].run(json!({"type": "newKey"}))).1]
    }
}

/// A sync costs nothing in /dev/shm, so the ratio is all that the disk adds.
pub fn syncing() {
    let mut classes = [env!("CARGO_TARGET_TMPDIR"), "/dev/shm"].map(Class::open);
    let turn = |_| {
        // Or the room's pace would be what is measured.
        std::thread::sleep(std::time::Duration::from_millis(700));
        classes.each_mut().map(Class::times)
    };
    let turns = Vec::from_iter((0..31).map(turn));
    for (at, what) in ["a round of a class of 30", "a new key"].into_iter().enumerate() {
        let time = median(turns.iter().map(|[disk, _]| disk[at]));
        let ratio = median(turns.iter().map(|[disk, memory]| disk[at] / memory[at]));
        println!("  {what}: {time:.1} ms, {ratio:.2} times as with the records in memory");
    }
}
