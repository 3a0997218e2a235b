//! A game with no server: the server's own dialogue, joined to the client's screen.

use super::sides::GameSide;
use crate::app::App;
use crate::app::presence::{Link, Protocol};
use crate::app::services::Config;
use crate::base::clock::Now;
use crate::conversation::{Conversation, Flow};
use crate::dictionary::Dictionary;
use crate::telnet::{Decoder, Input};
use std::net::Ipv4Addr;
use std::sync::Arc;

impl Link for GameSide {
    fn reply(&self, text: &str) {
        let _ = self.shown.send_blocking(Ok(text.to_owned()));
    }
}

pub fn play(dictionary: Dictionary, side: GameSide) {
    let (app, side) = (App::new(Config::offline(dictionary)), Arc::new(side));
    let place = app
        .services
        .directory
        .admit((Ipv4Addr::LOCALHOST, 0).into(), Protocol::Telnet, app.services.language, &side)
        .expect("nobody else");
    let (connection, secrets) = (place.connection.clone(), fastrand::Rng::new());
    let mut conversation = Conversation::begin(app, connection, secrets, Now::read_clock());
    let mut decoder = Decoder::default();
    let typed = std::iter::from_fn(|| side.typed.recv_blocking().ok());
    for input in typed.flat_map(|bytes| decoder.decode(&bytes).inputs).chain([Input::Eof]) {
        if conversation.hear(input, Now::read_clock()) == Flow::Leave {
            break;
        }
    }
}
