//! What `cargo fuzz` drives. It exists only in a fuzzing build: see `docs/development.md`.

use crate::app::{App, Config, Lobby};
use crate::base::clock::Now;
use crate::base::{limits, text};
use crate::conversation::{Conversation, Flow, Link};
use crate::dictionary::Dictionary;
use crate::game::Rules;
use crate::prose::page::COLUMNS;
use crate::records::Records;
use crate::telnet::{Decoder, Input};
use parking_lot::Mutex;
use std::collections::HashMap;
use std::net::Ipv4Addr;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;
use unicode_width::UnicodeWidthStr;

pub fn telnet(bytes: &[u8]) {
    let whole = Decoder::default().decode(bytes).inputs;
    let mut decoder = Decoder::default();
    assert!(bytes.chunks(1).flat_map(|byte| decoder.decode(byte).inputs).eq(whole.clone()));
    for input in whole {
        if let Input::Line(line) = input {
            assert!(line.len() <= limits::LINE_BYTES && !line.contains(text::is_hidden));
        }
    }
}

pub fn dictionary(bytes: &[u8]) {
    for word in Dictionary::of_bytes(bytes).iter().flat_map(Dictionary::all) {
        let typed = Rules::Word(word.chars().count()).guess(word);
        assert!(typed.is_ok_and(|guess| guess.symbols() == word), "{word:?} cannot be guessed");
    }
}

/// No fuzzer would hit on a code, ticket or key. Each mark stands for the last that was shown.
const STAND_INS: [(char, &str); 3] =
    [('@', "type: /join "), ('%', "type: /rejoin "), ('#', "    /login ")];

#[derive(Default)]
struct Screen(Mutex<HashMap<char, String>>);

impl Link for Screen {
    fn reply(&self, text: &str) {
        for line in text.lines() {
            assert!(line.width() <= COLUMNS && !line.contains(text::is_hidden), "{line:?}");
            for (mark, before) in STAND_INS {
                if let Some((_, token)) = line.split_once(before) {
                    self.0.lock().insert(mark, token.to_owned());
                }
            }
        }
    }

    fn post(&self, text: &str) {
        self.reply(text);
    }

    fn is_behind(&self) -> bool {
        false
    }

    fn pause(&self, _: Duration) {}
    fn hold(&self) {}
    fn release(&self) {}
}

/// Two players take turns to type, and the clock jumps between lines. `state` is an empty folder.
pub fn commands(bytes: &[u8], state: &Path) {
    let words = Dictionary::of_bytes(b"cow\nowl\nhelp").expect("three words");
    let (lobby, records) = (Some(Lobby::new(|| {})), Records::open(state).expect("a folder"));
    let app = App::new(Config { lobby, records: Some(records), ..Config::offline(words) });
    let (screen, mut now) = (Arc::new(Screen::default()), Now::read_clock());
    let admit = |()| app.directory.admit((Ipv4Addr::LOCALHOST, 0).into(), drop).expect("a place");
    let places = [(); 2].map(admit);
    let mut players = places.each_ref().map(|place| {
        let secrets = fastrand::Rng::with_seed(place.connection.id.0);
        Conversation::begin(app.clone(), place.connection.clone(), screen.clone(), secrets, now)
    });
    for (index, mut input) in Decoder::default().decode(bytes).inputs.into_iter().enumerate() {
        if let Input::Line(line) = &mut input {
            for (mark, token) in screen.0.lock().iter() {
                *line = line.replacen(*mark, token, 1);
            }
        }
        if players[index % 2].hear(input, now) == Flow::Leave {
            break;
        }
        now.instant += Duration::from_secs(20);
        app.lobby.as_ref().expect("a lobby").tick(&app.services, now);
    }
}
