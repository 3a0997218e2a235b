//! The keys for typing a list's words. They are whole alphabets, so they give no word away.

use super::language::Facts;
use super::{Language, limits};
use serde::Serialize;
use std::collections::BTreeSet;
use ts_rs::TS;

/// Beside the language's own. Those that run from right to left are in the order of their alphabets.
const LAYOUTS: [&str; 4] = [
    "йцукенгшщзхъ фывапролджэё ячсмитьбю",
    "ςερτυθιοπ ασδφγηξκλ ζχψωβνμ",
    "אבגדהוזחטי כךלמםנןסעפ ףצץקרשת",
    "ابتثجحخدذرز سشصضطظعغفقك لمنهويءةى",
];
/// What each language adds to its layout.
const ACCENTS: [&str; 17] = [
    "äöüß",
    "àâæçéèêëîïôœùûüÿ",
    "ñáéíóúü",
    "àèéìíòóùú",
    "ãõáàâçéêíóôú",
    "åäöæøé",
    "çğıöşüâîû",
    "ąćęłńóśźż",
    "áčďéěíňóřšťúůýž",
    "áéíóöőúüű",
    "ăâîșț",
    "čćđšž",
    "іїєґў",
    "ђјљњћџ",
    "άέήίόύώϊϋΐΰ",
    "أإآؤئ",
    "پچژکگیآئ",
];
/// Of those: German, French and Spanish.
const COMMON: usize = 3;
const MOST_ACCENTS: usize = 27;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
pub struct Keyboard {
    /// Rows, with spaces between them.
    keys: &'static str,
    accents: String,
    /// Letters that are scored as if they had no accent.
    #[serde(skip_serializing_if = "str::is_empty")]
    #[ts(as = "Option<String>", optional)]
    plain: &'static str,
}

impl Keyboard {
    /// `None` where a device's own keyboard does better, as for Japanese.
    pub fn for_words<'a>(language: Language, words: impl Iterator<Item = &'a str>) -> Option<Self> {
        let (mut used, mut ascii, mut count) = (BTreeSet::new(), 0_u128, 0);
        for word in words {
            count += 1;
            for letter in word.chars() {
                // A set for each of a large list's letters would slow the start.
                match 1_u128.checked_shl(letter.into()) {
                    Some(bit) => ascii |= bit,
                    None => _ = used.insert(letter),
                }
            }
        }
        used.extend(('a'..='z').filter(|it| ascii >> u32::from(*it) & 1 == 1));
        let covered = |keys: &&str| keys.chars().filter(|it| used.contains(it)).count();
        let Facts { keys: own, accents: plain, .. } = language.facts();
        let keys = [own.as_str()]
            .into_iter()
            .chain(LAYOUTS)
            .rev()
            .max_by_key(covered)
            .filter(|it| covered(it) > 0)?;
        used.retain(|it| !keys.contains(*it));
        // The letters of a long list tell nothing of its words.
        let accents: String = match used {
            _ if count > limits::OWN_LIST_WORDS => used.into_iter().collect(),
            _ if keys == own && used.iter().all(|it| plain.contains(*it)) => plain.clone(),
            _ => cover(used)?.replace(|it| keys.contains(it), ""),
        };
        (accents.chars().count() <= MOST_ACCENTS).then_some(Self { keys, accents, plain })
    }

    /// For a secret that a person chose. If accents came only when it had one, that would tell.
    pub fn with_common_accents(mut self) -> Self {
        let is_new = |it: &char| !self.keys.contains(*it) && !self.accents.contains(*it);
        let mut more = Vec::from_iter(ACCENTS[..COMMON].concat().chars().filter(is_new));
        more.sort();
        more.dedup();
        if !LAYOUTS.contains(&self.keys) {
            self.accents.extend(more);
            self.accents = self.accents.chars().take(MOST_ACCENTS).collect();
        }
        self
    }

    /// Itself, or else whole alphabets that can type the word.
    pub fn or_fit_for(self, language: Language, word: &str) -> Option<Self> {
        match word.chars().all(|it| self.keys.contains(it) || self.accents.contains(it)) {
            true => Some(self),
            false => Self::for_words(language, [word].into_iter()),
        }
    }
}

/// All the accents of the fewest languages that have these.
fn cover(mut wanted: BTreeSet<char>) -> Option<String> {
    let mut accents = String::new();
    while !wanted.is_empty() {
        let gain = |set: &&str| set.chars().filter(|it| wanted.contains(it)).count();
        let best = ACCENTS.into_iter().rev().max_by_key(gain).filter(|it| gain(it) > 0)?;
        wanted.retain(|it| !best.contains(*it));
        accents += &best.replace(|it| accents.contains(it), "");
    }
    Some(accents)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn of(words: &str) -> Option<(char, String)> {
        Keyboard::for_words(Language::ENGLISH, words.split(' '))
            .map(|it| (it.keys.chars().next().unwrap(), it.accents))
    }

    #[test]
    fn a_short_list_gets_whole_alphabets() {
        for (words, first, accents) in [
            ("cow", 'q', ""),
            ("bär", 'q', ACCENTS[0]),
            ("été", 'q', ACCENTS[1]),
            ("niño café", 'q', ACCENTS[2]),
            ("fuß año", 'q', "äöüßñáéíóú"),
            ("кот", 'й', ""),
            ("νερό", 'ς', "άέήίόύώϊϋΐΰ"),
            ("שלום", 'א', ""),
            ("أسد", 'ا', "أإآؤئ"),
        ] {
            assert_eq!(of(words), Some((first, accents.to_owned())), "{words}");
        }
        assert_eq!([of("うさぎ"), of("cow うさぎ"), of("cow кот")], [None, None, None]);
    }

    #[test]
    fn a_chosen_secret_can_be_typed_and_seldom_shows_in_the_keys() {
        let keys = |secret| {
            let usual = Keyboard::for_words(Language::ENGLISH, ["cow"].into_iter()).unwrap();
            usual.with_common_accents().or_fit_for(Language::ENGLISH, secret).unwrap()
        };
        assert!(["café", "œuf", "fuß", "año"].iter().all(|it| keys(it) == keys("cow")));
        assert_eq!((keys("żółw").accents.as_str(), keys("кот").keys), (ACCENTS[7], LAYOUTS[0]));
    }

    #[test]
    fn a_long_list_gets_only_the_accents_that_it_has() {
        assert_eq!(of(&("cow ".repeat(500) + "café")), Some(('q', "é".to_owned())));
    }
}
