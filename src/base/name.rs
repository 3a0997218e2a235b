//! When two names are the same, and when they only look so.

use super::text;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use unicode_normalization::UnicodeNormalization;
use unicode_security::skeleton;

/// What may stand inside a name, beside letters and digits.
pub const JOINERS: [char; 2] = ['-', '\''];

/// A name as it is shown: spaces become hyphens, and a phone's curly apostrophe a straight one.
pub fn tidy(typed: &str) -> String {
    let plain: String = typed.replace(['’', '‘', '´', '`'], "'").nfkc().collect();
    let parts = plain.split([' ', '-', '‐', '–']).filter(|part| !part.is_empty());
    Vec::from_iter(parts).join("-")
}

/// The form in which names are compared. It is stored, so it must never change for a valid name.
pub fn key(name: &str) -> String {
    if name.bytes().all(|byte| byte.is_ascii_alphanumeric()) {
        return name.to_ascii_lowercase();
    }
    tidy(name).to_lowercase().nfc().collect()
}

/// Equal for names that a reader could take for each other. It is never stored, since Unicode
/// goes on finding more of those.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Look(u64);

impl Look {
    pub fn of(name: &str) -> Self {
        // Capitals first: Cyrillic М looks like M, but м not like m.
        let mut small = String::from_iter(skeleton(name)).to_lowercase();
        // I looks like l, but not like L: Ian and Lan are two children.
        let mut initial = name.chars().take(1).filter(|c| c.is_uppercase());
        if initial.any(|c| skeleton(&c.to_string()).eq(['l'])) {
            small.replace_range(..1, "i");
        }
        let drawn: String = skeleton(&small).collect();
        Self(BuildHasherDefault::<DefaultHasher>::default().hash_one(drawn))
    }
}

/// Sorts as people do: Ana, Émile, Zoé.
pub fn order(name: &str) -> (String, String) {
    let folded = text::fold(name);
    let letters = text::spelt_out(&text::without_accents(&folded).replace('ø', "o"));
    (letters.replace('ł', "l").replace('đ', "d").replace('ı', "i"), folded)
}

pub fn is_same(one: &str, other: &str) -> bool {
    key(one) == key(other)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn look_alikes() {
        for (one, other) in
            [("Max", "Мах"), ("Ali", "AIi"), ("Bob", "B0B"), ("coco", "сосо"), ("Ipa", "Іра")]
        {
            assert_eq!(Look::of(one), Look::of(other), "{one}");
        }
        for (one, other) in
            [("Zoe", "Zoë"), ("Anna", "Анна"), ("Mia", "Mla"), ("Sam", "Sam2"), ("Ian", "Lan")]
        {
            assert_ne!(Look::of(one), Look::of(other), "{one}");
        }
    }

    #[test]
    fn names_sort_whatever_their_accents_and_capitals() {
        let sorted =
            ["Ana", "ben", "Émile", "Eva", "Julia", "Jürgen", "Łucja", "Øystein", "Zoe", "Zoé"];
        assert!(sorted.is_sorted_by_key(|it| order(it)));
    }

    #[test]
    fn the_keys_of_stored_names_stay_as_they_are() {
        assert_eq!(["İPEK", "ΝΙΚΟΣ", "Ｚoë"].map(key), ["i\u{307}pek", "νικος", "zoë"]);
    }
}
