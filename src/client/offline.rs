//! A game with no server: the server's own dialogue, joined to the client's screen.

use super::sides::GameSide;
use crate::dictionary::Dictionary;
use crate::game::Game;
use crate::prose::{Flow, Link, Now, Services, Session};
use crate::telnet::{Decoder, Input};
use std::net::{IpAddr, Ipv4Addr};
use std::sync::Arc;
use std::time::Duration;

impl Link for GameSide {
    fn reply(&self, text: &str) {
        let _ = self.shown.send_blocking(Ok(text.to_owned()));
    }

    fn post(&self, text: &str) {
        self.reply(text);
    }

    /// Pauses protect other players, and there are none.
    fn pause(&self, _: Duration) {}
}

pub fn play(dictionary: Dictionary, side: GameSide) {
    let side = Arc::new(side);
    let services = Arc::new(Services::new(dictionary, Game::Words(None)));
    let address = IpAddr::from(Ipv4Addr::LOCALHOST).into();
    let mut session =
        Session::begin(services, side.clone(), address, fastrand::Rng::new(), Now::read_clock());
    let mut decoder = Decoder::default();
    let typed = std::iter::from_fn(|| side.typed.recv_blocking().ok());
    for input in typed.flat_map(|bytes| decoder.decode(&bytes).inputs).chain([Input::Eof]) {
        if session.handle(input, Now::read_clock()) == Flow::Leave {
            break;
        }
    }
}
