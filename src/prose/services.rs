//! What all the players of one server share.

use crate::dictionary::Dictionary;
use crate::game::Game;
use crate::sync::Lock;
use std::sync::Arc;

pub struct Services {
    dictionary: Lock<Arc<Dictionary>>,
    pub first_game: Game,
    /// The operator's words for the welcome.
    pub motd: String,
}

impl Services {
    pub fn new(dictionary: Dictionary, first_game: Game) -> Self {
        Self { dictionary: Lock::new(Arc::new(dictionary)), first_game, motd: String::new() }
    }

    pub fn dictionary(&self) -> Arc<Dictionary> {
        self.dictionary.lock().clone()
    }

    pub fn replace_dictionary(&self, dictionary: Dictionary) {
        *self.dictionary.lock() = Arc::new(dictionary);
    }
}
