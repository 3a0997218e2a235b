//! What counts as the same text, and which characters may be shown.

use unicode_normalization::UnicodeNormalization;

/// The form in which words are compared: lower case, with accents composed.
pub fn fold(text: &str) -> String {
    if text.is_ascii() { text.to_ascii_lowercase() } else { text.to_lowercase().nfc().collect() }
}

pub fn is_word(text: &str) -> bool {
    // Unicode counts the modifier apostrophe as a letter.
    text.chars().all(|c| c.is_alphabetic() && c != 'ʼ' && !is_hidden(c)) && !text.is_empty()
}

/// The form in which names are compared. It is stored, so it must never change.
pub fn name_key(name: &str) -> String {
    if name.is_ascii() { name.to_ascii_lowercase() } else { fold(&name.nfkc().collect::<String>()) }
}

pub fn is_same_name(one: &str, other: &str) -> bool {
    name_key(one) == name_key(other)
}

/// Removes surrounding spaces and pairs of quotes. A lone quote may be an apostrophe, and stays.
pub fn unquote(text: &str) -> &str {
    const QUOTES: [char; 11] = ['"', '\'', '`', '“', '”', '„', '‘', '’', '‚', '«', '»'];
    let mut text = text.trim();
    while let Some(inside) = text.strip_prefix(QUOTES).and_then(|rest| rest.strip_suffix(QUOTES)) {
        text = inside.trim();
    }
    text
}

/// Whether a character steers the terminal, changes the direction of text or shows as nothing.
pub fn is_hidden(c: char) -> bool {
    c.is_control()
        || matches!(c,
            '\u{ad}' | '\u{34f}' | '\u{61c}' | '\u{115f}' | '\u{1160}' | '\u{180e}'
            | '\u{200b}'..='\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2060}'..='\u{206f}'
            | '\u{2800}' | '\u{3164}' | '\u{feff}' | '\u{ffa0}' | '\u{fff9}'..='\u{fffb}'
            | '\u{1d173}'..='\u{1d17a}' | '\u{e0000}'..='\u{e0fff}')
}

/// Whether a line opens an HTTP request, as "POST /x HTTP/1.1" does.
pub fn is_http_request(line: &str) -> bool {
    let Some((start, version)) = line.rsplit_once(' ') else { return false };
    let is_method = |word: &str| !word.is_empty() && word.bytes().all(|b| b.is_ascii_uppercase());
    version.starts_with("HTTP/") && start.split_once(' ').is_some_and(|(word, _)| is_method(word))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn case_and_composition_do_not_matter() {
        assert_eq!(fold("CAFE\u{301}"), "café");
    }

    #[test]
    fn talk_of_http_is_no_request() {
        assert!(is_http_request("POST /?a=b HTTP/1.1") && is_http_request("PRI * HTTP/2.0"));
        for line in ["/say GET / HTTP/1.1", "GET /help", "what is HTTP/2", "HTTP/1.1"] {
            assert!(!is_http_request(line), "{line}");
        }
    }

    #[test]
    fn only_paired_quotes_are_removed() {
        assert_eq!(unquote(" “ 'cow' ” "), "cow");
        assert_eq!(unquote("'tis"), "'tis");
        assert_eq!(unquote("\""), "\"");
    }
}
