//! The transcripts in `tests/transcripts`, byte for byte. `RECORD=1` writes them anew.

use super::script::Script;
use crate::base::Language;
use crate::session::commands::SLASHES;
use rayon::prelude::*;
use std::path::{Path, PathBuf};

fn path(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/transcripts").join(name)
}

fn read(name: &str) -> String {
    std::fs::read_to_string(path(name)).unwrap()
}

fn compare(name: &str, played: &str) {
    if std::env::var_os("RECORD").is_some() {
        std::fs::write(path(name), played).unwrap();
    }
    let recorded = read(name);
    for (number, (then, now)) in (1..).zip(recorded.lines().zip(played.lines())) {
        assert_eq!(now, then, "at {name}:{number}");
    }
    assert_eq!(played.len(), recorded.len(), "the length of {name}");
}

fn is_step(line: &str) -> bool {
    !line.is_empty() && !line.starts_with([' ', '#'])
}

#[test]
fn stories() {
    for entry in path("stories").read_dir().unwrap() {
        let name = format!("stories/{}", entry.unwrap().file_name().display());
        let (mut script, mut played) = (Script::on_server("", Language::ENGLISH), String::new());
        for line in read(&name).lines().filter(|line| !line.starts_with(' ')) {
            played += &format!("{line}\n");
            if is_step(line) {
                played += &script.step(line);
            }
        }
        compare(&name, &played);
    }
}

/// What `step` shows after the steps that lead to a place. `None` if no name can be claimed there.
fn reply_in(language: Language, place: &str, step: &str, is_claimed: bool) -> Option<String> {
    let mut steps = place.lines().filter(|line| is_step(line)).peekable();
    let server = steps.next_if(|step| step.starts_with("server ")).unwrap_or_default();
    let mut script = Script::on_server(server, language);
    if is_claimed && !script.step("Me> /claim Me").contains("KEY(Me)") {
        return None;
    }
    for step in steps {
        script.step(step);
    }
    Some(script.step(step))
}

/// Each different reply once, under the places that give it.
fn replies_to(step: &str, places: &[&str]) -> String {
    let mut replies: Vec<(Vec<String>, String)> = Vec::new();
    for place in places {
        let name = place.lines().next().unwrap().trim_start_matches("# ");
        let cases = match [false, true]
            .map(|is_claimed| reply_in(Language::ENGLISH, place, step, is_claimed))
        {
            [Some(guest), Some(claimed)] if guest != claimed => {
                vec![(format!("{name}/guest"), guest), (format!("{name}/claimed"), claimed)]
            }
            [reply, _] => vec![(name.to_owned(), reply.unwrap())],
        };
        for (name, reply) in cases {
            match replies.iter_mut().find(|(_, known)| *known == reply) {
                Some((names, _)) => names.push(name),
                None => replies.push((vec![name], reply)),
            }
        }
    }
    let groups = replies.iter().map(|(names, reply)| format!("  {}\n{reply}", names.join(" ")));
    format!("{step}\n{}\n", groups.collect::<String>())
}

#[test]
fn every_command_in_every_place() {
    let (places, recorded) = (read("places.txt"), read("every-command.txt"));
    let places: Vec<&str> = places.split("\n\n").collect();
    let steps: Vec<&str> = recorded.lines().filter(|line| is_step(line)).collect();
    for name in SLASHES.iter().map(|entry| entry.name) {
        let is_typed = |step: &&str| step.split(' ').nth(1) == Some(&format!("/{name}"));
        assert!(steps.iter().any(is_typed), "every-command.txt lacks /{name}");
    }
    let played: String = steps.par_iter().map(|step| replies_to(step, &places)).collect();
    compare("every-command.txt", &played);
}

/// Each screen checks its own width, and that it gets no control sequence but a colour.
#[test]
fn all_fits_the_narrowest_terminal_and_no_code_leaves_its_command() {
    let (places, commands) = (read("places.txt"), read("every-command.txt"));
    let narrowed = |place: &str| match place.contains("\nserver ") {
        true => place.replace("\nserver ", "\nserver narrow "),
        false => format!("server narrow\n{place}"),
    };
    let places = Vec::from_iter(places.split("\n\n").map(narrowed));
    let steps = commands.lines().filter(|it| is_step(it));
    let languages = Vec::from_iter(Language::all());
    let trials =
        steps.flat_map(|it| [it; 4]).zip(places.iter().cycle()).zip(languages.iter().cycle());
    Vec::from_iter(trials).par_iter().for_each(|((step, place), language)| {
        let shown = reply_in(**language, place, step, false).unwrap();
        assert!(!shown.contains(": /join\n") && !shown.contains(": /rejoin\n"), "{shown}");
    });
}

/// The lines with a common English word that nobody typed. CSV stays English.
fn english_in(shown: &str, typed: &str) -> Vec<String> {
    const COMMON: &str =
        "the you your is are and to of it with this that not for guess guesses word room round";
    let words = |text: &str| {
        Vec::from_iter(
            text.to_lowercase().split([' ', '.', ',', '!', '?', ':', '"']).map(str::to_owned),
        )
    };
    let is_english =
        |word: &String| COMMON.split(' ').any(|it| it == word) && !words(typed).contains(word);
    let is_csv = |line: &&str| line.contains(",") && !line.contains(", ");
    shown
        .lines()
        .filter(|it| !it.contains(" waits for ") && !is_csv(it) && words(it).iter().any(is_english))
        .map(str::to_owned)
        .collect()
}

#[test]
fn no_other_language_shows_english() {
    assert_eq!(english_in("Tu as dit: you\nYour guess?", "/say you"), ["Your guess?"]);
    let (places, commands) = (read("places.txt"), read("every-command.txt"));
    let places = Vec::from_iter(places.split("\n\n"));
    let stories = path("stories")
        .read_dir()
        .unwrap()
        .map(|it| std::fs::read_to_string(it.unwrap().path()).unwrap());
    let stories = String::from_iter(stories.map(|it| format!("server\n{it}")));
    let mut english = Vec::new();
    for language in Language::all().skip(1) {
        let (mut script, mut said) = (Script::on_server("", language), String::new());
        for step in stories.lines().filter(|line| is_step(line)) {
            said.extend(step.split_once("/say").map(|it| it.1));
            english.extend(english_in(&script.step(step), &format!("{said} {step}")));
        }
        // Each command in a few places, which differ from one to the next.
        let steps = commands.lines().filter(|it| is_step(it) && !it.contains("/language"));
        let trials = Vec::from_iter(steps.flat_map(|it| [it; 3]).zip(places.iter().cycle()));
        english.par_extend(trials.par_iter().flat_map_iter(|(step, place)| {
            english_in(&reply_in(language, place, step, false).unwrap(), step)
        }));
    }
    assert_eq!(english, [""; 0]);
}
