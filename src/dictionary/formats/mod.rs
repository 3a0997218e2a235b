//! Finds the entries in a word list.

mod lines;

pub use lines::{entries, entries_of_line, entries_of_text, most_entries};
