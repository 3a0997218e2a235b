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
    // As in "yesss".
    let mut letters: Vec<char> = plain(typed).chars().collect();
    letters.dedup();
    match String::from_iter(letters).as_str() {
        "y" | "yes" | "yeah" | "yea" | "ya" | "yah" | "ye" | "yay" | "yep" | "yup" | "ok"
        | "okay" | "sure" | "again" | "play again" => Some(true),
        "n" | "no" | "nope" | "nah" | "not now" => Some(false),
        _ => None,
    }
}

/// The guess in "is it bear?", "Bear!" or "b e a r". A line with none in it stays as it is.
pub fn guess(typed: &str) -> String {
    const LEAD_INS: [&str; 16] = [
        "is", "it", "its", "it's", "it’s", "i", "think", "guess", "my", "maybe", "how", "what",
        "about", "a", "an", "the",
    ];
    let is_among = |word: &str, any: &[&str]| any.iter().any(|it| word.eq_ignore_ascii_case(it));
    let bare = text::unquote(typed)
        .trim_start_matches(['¿', '¡'])
        .trim_end_matches(['.', '!', '?', ',', ' ']);
    let words: Vec<&str> = bare.split_whitespace().collect();
    let letters: Vec<&str> = bare.split([' ', '-', ',', '.']).filter(|it| !it.is_empty()).collect();
    let is_letter = |it: &&str| it.chars().count() == 1 && it.chars().all(char::is_alphabetic);
    match words.split_last() {
        Some(_) if !letters.is_empty() && letters.iter().all(is_letter) => letters.concat(),
        Some((last, [])) => (*last).to_owned(),
        // "what is it" and "a bear" are not sure enough to cost a turn.
        Some((last, lead_in))
            if !is_among(last, &LEAD_INS)
                && lead_in.iter().all(|word| is_among(word, &LEAD_INS))
                && lead_in.iter().any(|word| {
                    !is_among(word, &["i", "a", "an", "the", "is", "what", "how", "my"])
                }) =>
        {
            (*last).to_owned()
        }
        _ => typed.to_owned(),
    }
}

pub fn is_stuck(typed: &str) -> bool {
    let words = plain(typed).replace("do not", "dont");
    let starts =
        ["dont know", "dont get", "dont understand", "cant ", "what do i", "what should i"];
    let words = words.strip_prefix("i ").unwrap_or(&words);
    starts.iter().any(|start| words.starts_with(start))
        || ["too hard", "too difficult", "no idea"].iter().any(|end| words.ends_with(end))
        || ["idk", "dunno", "this is hard", "its hard", "what now"].contains(&words)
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
    let is_about_scores = words.starts_with("what")
        && !words.starts_with("what about")
        && (words.contains(" cow") || words.contains(" bull"));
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
