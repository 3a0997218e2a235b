//! What people type in place of a command, or of a bare yes or no.

use crate::base::{text, token};

/// In lower case, with no marks or courtesies.
fn plain(typed: &str) -> String {
    let typed = text::fold(typed).replace(['\'', '’'], "").replace("thank you", "");
    let words = typed.split(|c: char| !c.is_alphanumeric());
    let words: Vec<&str> =
        words.filter(|word| !["", "please", "pls", "thanks"].contains(word)).collect();
    words.join(" ")
}

pub fn yes_or_no(typed: &str) -> Option<bool> {
    match plain(typed).as_str() {
        "y" | "yes" | "yeah" | "yea" | "yep" | "yup" | "ok" | "okay" | "sure" | "again"
        | "play again" => Some(true),
        "n" | "no" | "nope" | "nah" | "not now" => Some(false),
        _ => None,
    }
}

/// The command line that `typed` stands for, less its slash. Leaving is never among them.
pub fn command(typed: &str) -> Option<String> {
    let typed = text::unquote(typed);
    // Most lines are plain guesses.
    if typed.len() < 4 && typed.chars().all(char::is_alphanumeric) || typed.starts_with('/') {
        return None;
    }
    let words = plain(typed);
    let code = words.strip_prefix("join ").unwrap_or(&words);
    if token::is_code(code) {
        return Some(format!("join {}", code.to_uppercase()));
    }
    const ASKING: [&str; 5] = ["give me ", "can i have ", "can i get ", "i need ", "i want "];
    let wish = ASKING.iter().find_map(|asking| words.strip_prefix(asking)).unwrap_or(&words);
    let is_about_scores =
        words.starts_with("what") && (words.contains(" cow") || words.contains(" bull"));
    let name = match wish.strip_prefix("a ").unwrap_or(wish) {
        "i give up" | "give up" | "giveup" => "giveup",
        "hint" => "hint",
        "clue" => "clue",
        "easy" => "easy",
        "start" => "start",
        "help" | "help me" | "im stuck" | "i am stuck" => "help",
        "" if typed.starts_with('?') => "help",
        "rules" | "how do i play" | "how do you play" | "how to play" => "rules",
        _ if is_about_scores => "rules",
        _ => return None,
    };
    Some(name.to_owned())
}
