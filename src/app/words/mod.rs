//! Where secrets come from: the server's words, a player's own list, and the daily word.
//!
//! It may use `api`, `services` and `safety`.

pub mod daily_words;
pub mod deck;
pub mod own_list;
