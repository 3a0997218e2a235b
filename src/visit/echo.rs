//! The half-typed line, on a terminal that waits for the server to show it.

use crate::base::{text, token};
use crate::say::Prompt;

#[derive(Default)]
pub struct Echo {
    pub shown: String,
    /// It was begun as a secret, and stays hidden also if the thinker's turn passes.
    is_secret: bool,
}

impl Echo {
    /// Answers the backspaces and characters that make the screen show `typed`.
    pub fn follow(&mut self, typed: &str, prompt: Prompt) -> String {
        self.is_secret |= matches!(prompt, Prompt::ChooseSecret | Prompt::ConfirmSecret);
        let is_hidden = self.is_secret && !typed.starts_with('/');
        let (open, hidden) = typed.split_at(if is_hidden { 0 } else { start_of_key(typed) });
        let new = open.to_owned() + &"*".repeat(hidden.chars().count());
        let same = self.shown.chars().zip(new.chars()).take_while(|(a, b)| a == b);
        let same: usize = same.map(|(c, _)| c.len_utf8()).sum();
        let keys = "\x08 \x08".repeat(text::columns(&self.shown[same..])) + &new[same..];
        self.shown = new;
        keys
    }
}

/// The line's length, if it has no key or ticket.
fn start_of_key(typed: &str) -> usize {
    let line = typed.trim_start_matches(|c: char| !c.is_alphanumeric());
    let (command, arguments) = line.split_once(' ').unwrap_or((line, ""));
    let arguments = arguments.trim_start();
    let expected = match command.to_lowercase().as_str() {
        "login" => arguments.split_once(' ').map_or("", |(_name, key)| key),
        "rejoin" | "answers" | "join" | "watch" => token::after_code(arguments),
        _ => "",
    };
    // After a slip in the command, only its look gives it away.
    typed.len() - expected.len().max(token::from_first_group(typed).len())
}
