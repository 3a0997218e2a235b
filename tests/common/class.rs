//! A class whose pupils play until the server is killed.

use super::school::School;
use super::*;
use std::io::{BufRead, BufReader, Write};
use std::sync::mpsc;

pub struct Class {
    /// What its teacher types.
    pub line: String,
    /// Each name with its `/join` line.
    pub slips: Vec<(String, String)>,
}

/// Seven letters, and another for each number.
pub fn word(number: usize) -> String {
    let letter = |place: u32| char::from(b"bdfghlmnprstvw"[number / 14usize.pow(place) % 14]);
    format!("{}a{}e{}o{}", letter(3), letter(2), letter(1), letter(0))
}

impl Class {
    pub fn make(teacher: &mut Player, pupils: usize) -> Self {
        let line = format!(
            "/class {}",
            between(&teacher.ask("/class new Year 4", GUESS), "/class ", "\r")
        );
        let (names, mut slips) =
            (Vec::from_iter((0..pupils).map(|it| format!("Kim{it}"))), Vec::new());
        for some in names.chunks(50) {
            let shown = teacher.ask(&format!("/pupils {}", some.join(",")), GUESS);
            let slip =
                |name: &String| between(&shown, &format!(" {name} "), "\r").trim().to_owned();
            slips.extend(some.iter().map(|name| (name.clone(), slip(name))));
        }
        Self { line, slips }
    }

    pub fn teacher(&self, school: &School) -> Player {
        let mut teacher = school.server.player();
        assert!(teacher.ask(&self.line, GUESS).contains("You are in the class"));
        teacher
    }
}

/// Answers how many scores they were shown before the server died, and whether the last was a win.
fn play(mut pupil: Player, secret: &str, misses: usize, shown: mpsc::Sender<()>) -> (usize, bool) {
    let mut lines = BufReader::new(pupil.socket.try_clone().unwrap()).lines().map_while(Result::ok);
    for count in 0..=misses {
        let guess = if count == misses { secret } else { "zzzzzzz" };
        let _ = write!(pupil.socket, "{guess}\r\n");
        if !lines.any(|it| it.ends_with("0 Cows and 0 Bulls") || it.contains("That's right!")) {
            return (count, false);
        }
        let _ = shown.send(());
    }
    (misses + 1, true)
}

/// In lessons and in homework by turns. Answers how many scores the pupils were shown in all.
pub fn kill_again_and_again(kills: usize, pupils: usize) -> usize {
    const MOST_MISSES: usize = 12;
    let (mut school, mut rng, mut scores) = (School::open("cow"), fastrand::Rng::with_seed(34), 0);
    let class = Class::make(&mut school.server.player(), pupils);
    for number in 0..kills {
        let (mut teacher, secret, is_lesson) =
            (class.teacher(&school), word(number), number % 2 == 0);
        let ending = if is_lesson {
            teacher.ask(&format!("/list {secret}\r\n/host"), ROOM);
            teacher.ask("/time 10 minutes", ROOM);
            "/host\r\n/leave".to_owned()
        } else {
            let set = teacher.ask(&format!("/puzzle {secret}"), GUESS);
            format!("/answers {} close", between(&set, "/answers ", "\r"))
        };
        let mut players = Vec::from_iter(class.slips.iter().map(|(_, slip)| {
            let mut pupil = school.server.player();
            pupil.ask(slip, if is_lesson { ROOM } else { GUESS });
            pupil
        }));
        if is_lesson {
            teacher.ask("/start", "Round 1");
            players.iter_mut().for_each(|it| drop(it.until(GUESS)));
        }
        let (shown, each_score) = mpsc::channel();
        let seen = std::thread::scope(|scope| {
            let threads = Vec::from_iter(players.into_iter().map(|pupil| {
                let (secret, misses, shown) = (&secret, rng.usize(..=MOST_MISSES), shown.clone());
                scope.spawn(move || play(pupil, secret, misses, shown))
            }));
            drop(shown);
            each_score.iter().take(rng.usize(1..pupils * MOST_MISSES / 2)).count();
            school.kill();
            Vec::from_iter(threads.into_iter().map(|it| it.join().unwrap()))
        });
        school.start_again();
        let mut teacher = class.teacher(&school);
        let csv = teacher.ask("/class report csv", GUESS);
        for ((name, _), (guesses, has_won)) in class.slips.iter().zip(seen) {
            let is_it = |cells: &Vec<&str>| cells[0] == name && cells[3] == secret;
            let row = csv.lines().map(|it| Vec::from_iter(it.split(','))).find(is_it).unwrap();
            // The answer to one more may have been on its way.
            let stored: usize = row[4].parse().unwrap();
            assert!(
                (guesses..=guesses + 1).contains(&stored) && (!has_won || row[6..8] == ["1", "1"]),
                "{row:?} after {guesses}"
            );
            scores += guesses;
        }
        teacher.ask(&format!("{ending}\r\n/name"), "You are");
    }
    scores
}
