//! Where secrets come from: the server's words, a player's own list, and the daily word.
//!
//! It may use `api`, `services` and `safety`.

mod daily_words;
mod deck;
pub mod own_list;
mod typing;

pub use daily_words::DailyWords;
pub use deck::{Deck, SavedDeck};
pub use own_list::OwnList;
pub use typing::{keyboard, respell};
