//! Checks what one player would put on another's screen: names and chat.

use super::rudeness::is_rude;
use crate::base::{limits, name, text, token};
use crate::dictionary::Dictionary;
use unicode_normalization::UnicodeNormalization;
use unicode_width::UnicodeWidthChar;

/// Names that could pass for the server's voice.
const RESERVED: [&str; 12] = [
    "admin",
    "computer",
    "cowsbulls",
    "everyone",
    "host",
    "i",
    "moderator",
    "nobody",
    "operator",
    "server",
    "system",
    "you",
];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum BadName {
    Malformed,
    MixedAlphabets,
    /// Rude, or reserved.
    Unsuitable,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum BadMessage {
    Empty,
    TooLong,
    HasToken,
    Rude,
}

pub fn check_name(typed: &str, dictionary: &Dictionary) -> Result<String, BadName> {
    let name: String = text::unquote(typed).nfkc().collect();
    let letters = || name.chars().filter(|c| c.is_alphabetic());
    // Mixing alphabets is how one name is made to look like another.
    let is_latin = |c: char| c < '\u{250}' || ('\u{1e00}'..'\u{1f00}').contains(&c);
    let is_plain = |c: char| c.is_ascii_digit() || c.is_alphabetic() && !text::is_hidden(c);
    if name.chars().count() > limits::NAME_LETTERS
        || !name.chars().all(is_plain)
        || !letters().any(|c| c.width() > Some(0))
    {
        Err(BadName::Malformed)
    } else if letters().any(is_latin) && !letters().all(is_latin) {
        Err(BadName::MixedAlphabets)
    } else if RESERVED.contains(&name::key(&name).as_str()) || is_rude(&name, dictionary) {
        Err(BadName::Unsuitable)
    } else {
        Ok(name)
    }
}

/// The message, with single spaces and no towers of accents.
pub fn check_chat(typed: &str, dictionary: &Dictionary) -> Result<String, BadMessage> {
    let mut marks = 0;
    let mut message: String =
        typed.split_whitespace().collect::<Vec<_>>().join(" ").nfc().collect();
    message.retain(|c| {
        marks = if c.width() == Some(0) { marks + 1 } else { 0 };
        marks <= limits::MARKS_IN_A_ROW && !text::is_hidden(c)
    });
    if message.is_empty() {
        Err(BadMessage::Empty)
    } else if message.chars().count() > limits::CHAT_LETTERS {
        Err(BadMessage::TooLong)
    } else if token::appears_in(&message) {
        Err(BadMessage::HasToken)
    } else if is_rude(&message, dictionary) {
        Err(BadMessage::Rude)
    } else {
        Ok(message)
    }
}

/// Whether a message seems to hold a link, an e-mail address or a phone number.
pub fn has_contact_details(message: &str) -> bool {
    // These are seldom the word after a full stop, as "it" and "so" are.
    const ENDINGS: [&str; 33] = [
        "com", "net", "org", "edu", "gov", "info", "biz", "app", "dev", "xyz", "io", "gg", "tv",
        "ly", "co", "cc", "uk", "de", "fr", "nl", "ru", "cn", "eu", "ca", "au", "br", "me", "us",
        "club", "site", "online", "shop", "link",
    ];
    let message = text::fold(&message.nfkc().collect::<String>());
    let message = message.replace(" dot ", ".").replace("(dot)", ".").replace(" . ", ".");
    let is_link = |word: &str| {
        let after_dots = word.split('.').skip(1).filter(|_| !word.starts_with('.'));
        let mut endings =
            after_dots.map(|rest| rest.trim_end_matches(|c: char| !c.is_alphanumeric()));
        word.contains("://")
            || word.contains("www.")
            || endings.any(|it| ENDINGS.contains(&it) || it.contains('/'))
    };
    let is_address =
        |word: &str| word.split('@').skip(1).any(|rest| rest.starts_with(char::is_alphanumeric));
    let is_number = |run: &str| run.matches(char::is_numeric).count() >= limits::PHONE_DIGITS;
    message.split(' ').any(|word| is_link(word) || is_address(word))
        || message.split(|c: char| !c.is_numeric() && !" -.()/+".contains(c)).any(is_number)
}

/// Whether a guess or a secret that a player made up is unfit for the others' screens.
pub fn is_rude_word(typed: &str, dictionary: &Dictionary) -> bool {
    let word = text::fold(text::unquote(typed));
    dictionary.is_filtered()
        && (1..=limits::WORD_LETTERS).contains(&word.chars().count())
        && word.chars().all(text::is_letter)
        && !dictionary.contains(&word)
        && is_rude(&word, dictionary)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names() {
        let check = |name| check_name(name, &Dictionary::of("cow"));
        for name in [
            "Sam",
            "Zoë",
            "4ever",
            "Hassan",
            "Cassie",
            "Anusha",
            "Harshit2",
            "Mick",
            "Анна",
            "明",
            "Sixteen890123456",
        ] {
            assert_eq!(check(name).as_deref(), Ok(name));
        }
        for name in [
            "",
            "007",
            "a b",
            "=1+1",
            "Seventeen01234567",
            "SERVER",
            "S\u{430}m",
            "Sh1tHead",
            "tit4",
            "\u{3164}",
        ] {
            assert!(check(name).is_err(), "{name}");
        }
    }

    #[test]
    fn contact_details() {
        for message in [
            "see https://x.example",
            "go to Example.COM!",
            "example dot com",
            "www.example.it",
            "t.me/sam",
            "sam@example.fr",
            "add @sam",
            "call (555) 010-0199",
            "+44 20 7946 0958",
            "５５５０１００",
        ] {
            assert!(has_contact_details(message), "{message}");
        }
        for message in [
            "try 1234 or 5678",
            "1234, 5678",
            "well done.so close",
            "i got it...",
            "meet @ noon",
            "3.5 on average",
        ] {
            assert!(!has_contact_details(message), "{message}");
        }
    }

    #[test]
    fn chat() {
        let check = |message| check_chat(message, &Dictionary::of("cracker"));
        assert_eq!(check("a \u{2003}  b\u{202e}").as_deref(), Ok("a b"));
        assert_eq!(check("is it cracker?").as_deref(), Ok("is it cracker?"));
        assert_eq!(check("oh sh1t"), Err(BadMessage::Rude));
    }
}
