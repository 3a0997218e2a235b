//! What `cargo fuzz` drives. It exists only in a fuzzing build: see `docs/development.md`.

use crate::base::{limits, text};
use crate::dictionary::Dictionary;
use crate::game::{Game, Rules};
use crate::prose::page::COLUMNS;
use crate::prose::{Flow, Link, Lobby, Now, Services, Session};
use crate::records::Records;
use crate::telnet::{Decoder, Input};
use parking_lot::Mutex;
use std::collections::HashMap;
use std::net::{IpAddr, Ipv4Addr};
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

    fn pause(&self, _: Duration) {}
}

/// Two players take turns to type, and the clock jumps between lines. `state` is an empty folder.
pub fn commands(bytes: &[u8], state: &Path) {
    let words = Dictionary::of_bytes(b"cow\nowl\nhelp").expect("three words");
    let mut services = Services::new(words, Game::Words(None));
    let lobby = Arc::new(Lobby::new(|| {}));
    services.lobby = Some(lobby.clone());
    services.records = Some(Arc::new(Records::open(state).expect("a folder for records")));
    let (services, mut now) = (Arc::new(services), Now::read_clock());
    let screen = Arc::new(Screen::default());
    let mut players = [0, 1].map(|seed| {
        let address = IpAddr::from(Ipv4Addr::LOCALHOST).into();
        Session::begin(
            services.clone(),
            screen.clone(),
            address,
            fastrand::Rng::with_seed(seed),
            now,
        )
    });
    for (index, mut input) in Decoder::default().decode(bytes).inputs.into_iter().enumerate() {
        if let Input::Line(line) = &mut input {
            for (mark, token) in screen.0.lock().iter() {
                *line = line.replacen(*mark, token, 1);
            }
        }
        if players[index % 2].handle(input, now) == Flow::Leave {
            break;
        }
        now.instant += Duration::from_secs(20);
        lobby.tick(&services, now);
    }
}
