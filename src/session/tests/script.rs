//! Plays a script, and writes down what every screen shows. `docs/development.md` has the steps.

use super::*;
use crate::base::Day;
use crate::base::token::{is_code, is_for_puzzle};
use std::collections::BTreeMap;
use std::fmt::Write;

const WORDS: &str = "cow\nowl\ncab\npig\ngoat";

pub struct Script {
    players: BTreeMap<String, Player>,
    world: World,
    folder: tempfile::TempDir,
    /// Each code, ticket and key that has been shown, with what stands for it.
    tokens: Vec<(String, String)>,
    steps: u64,
}

impl Script {
    pub fn on_server(kind: &str, language: Language) -> Self {
        // The folder's name comes from the generator that each step seeds.
        fastrand::seed(crate::base::token::unguessable_rng().u64(..));
        let folder = tempfile::tempdir().unwrap();
        // With no records to store it in, only a list of one word fixes the daily word.
        let words =
            if kind.ends_with("offline") || kind.ends_with("no-records") { "goat" } else { WORDS };
        let world = World::of_kind(kind, language, words, folder.path());
        Self { players: BTreeMap::new(), world, folder, tokens: Vec::new(), steps: 0 }
    }

    /// Takes one step, and answers what it made each screen show.
    pub fn step(&mut self, step: &str) -> String {
        // Invented names, easy bots and the daily word are random too.
        self.steps += 1;
        fastrand::seed(self.steps);
        if step.contains("/daily") {
            self.fix_daily_word();
        } else if step.contains("/stats") || step.contains("/top") {
            // Daily guesses are saved in the background.
            self.world.records().inspect(|records| records.settle());
        }
        let (subject, rest) = step.split_once(' ').unwrap_or((step, ""));
        match (subject, subject.strip_suffix('>')) {
            ("server", _) => *self = Self::on_server(rest, self.world.app.services.language),
            ("wait", _) => self.world.wait(rest.parse().unwrap()),
            ("tomorrow", _) => self.world.clock.lock().unix_seconds += 24 * 60 * 60,
            ("sql", _) => self.change_records(rest),
            (_, Some(name)) => {
                let tokens = self.tokens.iter().rev();
                let line =
                    tokens.fold(rest.to_owned(), |line, (it, label)| line.replace(label, it));
                self.player(name).send(Input::Line(line));
            }
            (name, None) => self.act(name, rest),
        }
        self.read_screens(step)
    }

    fn fix_daily_word(&self) {
        let today = Day::at(self.world.clock.lock().unix_seconds, &jiff::tz::TimeZone::UTC);
        let _ = self.world.records().map(|records| records.daily_word(today, "goat", |_| true));
    }

    fn change_records(&self, sql: &str) {
        self.world.records().unwrap().settle();
        let db = rusqlite::Connection::open(self.folder.path().join("records.db")).unwrap();
        db.execute_batch(sql).unwrap();
    }

    fn act(&mut self, name: &str, action: &str) {
        match action {
            "connects" => {
                let player = self.world.arrive();
                player.paper.reply(&player.welcome);
                self.players.insert(name.to_owned(), player);
            }
            "is cut off" => self.players.remove(name).into_iter().for_each(Player::drop_line),
            "presses Ctrl-C" => self.player(name).send(Input::Interrupt),
            "presses Ctrl-D" => self.player(name).send(Input::Eof),
            "sends AYT" => self.player(name).send(Input::AreYouThere),
            "sends Latin-1" => self.player(name).send(Input::NotUtf8),
            "sends a long line" => self.player(name).send(Input::TooLong),
            _ => panic!("no such step: {name} {action}"),
        }
    }

    /// Whoever is not there yet connects unseen, and takes their name if it has a capital.
    fn player(&mut self, name: &str) -> &mut Player {
        self.players.entry(name.to_owned()).or_insert_with(|| {
            let mut player = self.world.arrive();
            if name.starts_with(char::is_uppercase) {
                player.types(&format!("/name {name}"));
            }
            player
        })
    }

    fn read_screens(&mut self, step: &str) -> String {
        let mut out = String::new();
        for (name, player) in &self.players {
            let text = mask_tokens(player.look(), step, name, &mut self.tokens);
            let paused = std::mem::take(&mut *player.paper.paused.lock());
            if !paused.is_zero() {
                writeln!(out, "    {name} waits for {paused:?}").unwrap();
            }
            for line in text.replace(&"\n".repeat(100), "(100 empty lines)\n").split_inclusive('\n')
            {
                // The mark is the cursor, which stays on a prompt's line.
                let line = line.strip_suffix('\n').map_or(format!("{line}_"), str::to_owned);
                let gap = if line.is_empty() { "" } else { " " };
                writeln!(out, "    {name}|{gap}{line}").unwrap();
            }
        }
        self.players.retain(|_, player| player.flow == Flow::Stay);
        out
    }
}

/// Each token is named after the first player who sees it. A code that `step` made up is none.
fn mask_tokens(
    text: String,
    step: &str,
    reader: &str,
    tokens: &mut Vec<(String, String)>,
) -> String {
    let mut found: Vec<(&str, &str)> = Vec::new();
    for line in text.lines() {
        let (start, last_word) = line.rsplit_once(' ').unwrap_or_default();
        if let Some(("", class)) = line.split_once("    /class ").filter(|_| last_word.len() > 20) {
            found.extend([(&class[..6], "CLASS"), (last_word, "CLASS-KEY")]);
        } else if start.ends_with("/join") && line.starts_with("  ") && last_word.len() == 11 {
            tokens.push((
                last_word.to_owned(),
                format!("SLIP({})", start.split_whitespace().next().unwrap()),
            ));
        } else if start.ends_with("type: /answers") {
            found.push((last_word, "HOMEWORK"));
        }
        match last_word.split_once('-') {
            Some((code, ticket)) if start.ends_with("/rejoin") && is_for_puzzle(code) => {
                found.push((ticket, "PUZZLE-TICKET"))
            }
            Some((code, ticket)) if start.ends_with("/rejoin") => {
                found.extend([(code, "CODE"), (ticket, "TICKET")])
            }
            _ if start.ends_with("/join")
                && is_code(last_word)
                && !step.to_uppercase().contains(last_word) =>
            {
                found.push((last_word, "CODE"))
            }
            _ if line.starts_with("    /answers ") => found.push((last_word, "PUZZLE-KEY")),
            _ if line.starts_with("    /login ") => found.push((last_word, "KEY")),
            _ => {}
        }
    }
    for (token, kind) in found {
        if tokens.iter().all(|(known, _)| known != token) {
            tokens.push((token.to_owned(), format!("{kind}({reader})")));
        }
    }
    tokens.iter().fold(text, |text, (token, label)| text.replace(token, label))
}
