//! Which letters are the same in a language's words.

use super::Language;
use crate::base::text;
use unicode_normalization::UnicodeNormalization;

impl Language {
    /// The letter that a folded one is scored as.
    pub fn plain_letter(self, letter: char) -> char {
        match letter {
            _ if letter.is_ascii() => letter,
            _ if self.facts().accents.contains(letter) => letter.nfd().next().unwrap_or(letter),
            _ => text::plain_letter(letter),
        }
    }

    pub fn plain_letters(self, word: &str) -> impl Iterator<Item = char> {
        word.chars().map(move |it| self.plain_letter(it))
    }

    pub fn plain(self, folded: &str) -> String {
        self.plain_letters(folded).collect()
    }

    pub fn spelt_out(self, folded: &str) -> String {
        text::spelt_out(&self.plain(folded))
    }

    /// Whether two folded texts spell one word, in any way that a keyboard or a convention has.
    pub fn is_same_word(self, one: &str, other: &str) -> bool {
        if one.is_ascii() && other.is_ascii() {
            return one == other;
        }
        self.spelt_out(one) == self.spelt_out(other)
    }
}
