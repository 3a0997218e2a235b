//! When two names are the same, and when they only look so.

use unicode_normalization::UnicodeNormalization;

/// The form in which names are compared. It is stored, so it must never change.
pub fn key(name: &str) -> String {
    if name.is_ascii() {
        return name.to_ascii_lowercase();
    }
    name.nfkc().collect::<String>().to_lowercase().nfc().collect()
}

pub fn is_same(one: &str, other: &str) -> bool {
    key(one) == key(other)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_keys_of_stored_names_stay_as_they_are() {
        assert_eq!(["İPEK", "ΝΙΚΟΣ", "Ｚoë"].map(key), ["i\u{307}pek", "νικος", "zoë"]);
    }
}
