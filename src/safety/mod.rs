//! Keeps the server fit for children: checks what one player would put on another's screen.

mod rudeness;

pub use rudeness::obscenity_in;

use crate::base::name::{self, JOINERS, Look};
use crate::base::{Language, PerLanguage, limits, spelling, text, token};
use crate::dictionary::Dictionary;
use crate::say::Refusal;
use rudeness::is_rude;
use unicode_normalization::UnicodeNormalization;
use unicode_security::MixedScript;
use unicode_width::UnicodeWidthChar;

pub fn check_name(typed: &str, dictionary: &Dictionary) -> Result<String, Refusal> {
    let name = check_form_of_name(typed)?;
    match is_reserved(&name, dictionary.language) || is_rude(&name, dictionary.language, dictionary)
    {
        true => Err(refusal!("Please choose another name.")),
        false => Ok(name),
    }
}

pub fn check_form_of_name(typed: &str) -> Result<String, Refusal> {
    let name = name::tidy(text::unquote(typed));
    let is_plain = |c: char| c.is_ascii_digit() || text::is_letter(c) && !text::is_hidden(c);
    let is_part =
        |part: &str| part.starts_with(char::is_alphanumeric) && part.chars().all(is_plain);
    if name.chars().count() > limits::NAME_LETTERS
        || !name.split(JOINERS).all(is_part)
        || !name.contains(|c: char| c.is_alphabetic() && c.width() > Some(0))
        || text::without_towers(&name) != name
    {
        Err(refusal!(
            "A name is up to {most} letters and digits, like Sam, Sam2 or Anne-Marie.",
            most = limits::NAME_LETTERS
        ))
    } else if !name.is_single_script() {
        // Mixing alphabets is how one name is made to look like another.
        Err(refusal!("Please write your name in one alphabet."))
    } else {
        Ok(name)
    }
}

/// Names that could pass for the server's voice, or for its bots.
fn is_reserved(name: &str, language: Language) -> bool {
    static LOOKS: PerLanguage<Vec<Look>> = PerLanguage::new();
    let looks = LOOKS.get_or_init(language, || {
        let lists = language.and_english().map(|it| &it.facts().names);
        let names =
            lists.flat_map(|it| it.reserved.split(' ').chain([&*it.easy_bot, &*it.hard_bot]));
        names.flat_map(|it| [Look::of(&it.to_lowercase()), Look::of(&it.to_uppercase())]).collect()
    });
    let joined = name.replace(JOINERS, "");
    let stem = joined.trim_end_matches(|c: char| c.is_ascii_digit());
    looks.contains(&Look::of(stem)) || looks.contains(&Look::of(&name::key(stem)))
}

/// The message, with single spaces and no towers of accents.
pub fn check_chat(
    typed: &str,
    speakers: Language,
    dictionary: &Dictionary,
) -> Result<String, Refusal> {
    let spaced: String = text::single_spaced(typed).nfc().collect();
    let message = text::without_towers(&spaced);
    if message.is_empty() {
        Err(refusal!(
            "Type your message after it, like this: /say hello",
            on_page = "Type your message first."
        ))
    } else if message.chars().count() > limits::CHAT_LETTERS {
        Err(refusal!(
            "That wasn't sent: a message is up to {most} characters.",
            most = limits::CHAT_LETTERS
        )
        .by_limit("chat-length"))
    } else if token::appears_in(&message) {
        Err(refusal!(
            "That wasn't sent, because it looks like a key or a ticket. Keep those to yourself."
        ))
    } else if is_rude(&message, speakers, dictionary) {
        Err(refusal!("That wasn't sent. Please keep it friendly."))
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
pub fn is_rude_word(typed: &str, language: Language, dictionary: &Dictionary) -> bool {
    let word = text::fold(text::unquote(typed));
    let letters = spelling::without_marks(&word);
    dictionary.is_filtered()
        && (1..=limits::WORD_LETTERS).contains(&letters.chars().count())
        && letters.chars().all(text::is_letter)
        && !(language == dictionary.language && dictionary.contains(&word))
        && is_rude(&word, language, dictionary)
}

/// The filter builds its tables at its first use. Whoever opens a room waits for that, so that a
/// round's first guess does not.
pub fn load_filter(dictionary: &Dictionary) {
    is_rude("ready", dictionary.language, dictionary);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names() {
        let check = |name| check_name(name, &Dictionary::of("cow"));
        let good =
            "Sam Zoë 4ever Анна 明 ゆう子 Sixteen890123456 Ji-woo D'Arcy प्रिया முருகன் დავითი L Ian";
        for name in good.split(' ') {
            assert_eq!(check(name).as_deref(), Ok(name));
        }
        for (typed, name) in [("Anne  Marie", "Anne-Marie"), ("D’Arcy", "D'Arcy"), ("-Al-", "Al")]
        {
            assert_eq!(check(typed).as_deref(), Ok(name));
        }
        for (names, why) in [
            (" 007 1-2 =1+1 Al' 'Al Seventeen01234567 \u{3164} \u{301}x", "up to 16 letters"),
            ("x\u{301}\u{302}\u{303}\u{304}", "up to 16 letters"),
            ("S\u{430}m Α\u{43d}\u{43d}α", "one alphabet"),
            ("SERVER ЅУЅТЕМ HardBot Easy-Bot2 root r00t ADMlN I Sh1tHead", "another name"),
        ] {
            for name in names.split(' ') {
                assert!(
                    check(name).unwrap_err().why.text(Language::ENGLISH).contains(why),
                    "{name}"
                );
            }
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
        let check = |message| check_chat(message, Language::ENGLISH, &Dictionary::of("cracker"));
        assert_eq!(check("a \u{2003}  b\u{202e}").as_deref(), Ok("a b"));
        assert_eq!(check("is it cracker?").as_deref(), Ok("is it cracker?"));
        assert!(check("oh sh1t").unwrap_err().why.text(Language::ENGLISH).contains("friendly"));
    }
}
