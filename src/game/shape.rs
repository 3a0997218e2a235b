//! What every guesser sees of a secret beside its length: its article, apostrophes, hyphens and spaces.

use super::Secret;
use crate::base::spelling::MARKS;
use std::sync::Arc;

const BLANK: char = '_';

/// Its spelling with a blank for each letter that is scored, as in "le _____". A plain word has none.
#[derive(Debug, Default, Clone, PartialEq, Eq)]
pub struct Shape(Option<Arc<str>>);

impl Shape {
    pub fn of(secret: &Secret) -> Self {
        let Some(spelling) = secret.spelling() else { return Self(None) };
        let (mut letters, mut backwards) = (secret.rules().length().unwrap_or(0), String::new());
        for symbol in spelling.chars().rev() {
            let is_scored = letters > 0 && !MARKS.contains(&symbol);
            letters -= usize::from(is_scored);
            backwards.push(if is_scored { BLANK } else { symbol });
        }
        let shape = String::from_iter(backwards.chars().rev());
        Self(shape.contains(MARKS).then(|| shape.into()))
    }

    pub fn as_str(&self) -> Option<&str> {
        self.0.as_deref()
    }

    /// "le c _ _ e _", with the symbols that are known.
    pub fn filled(&self, placed: &[Option<char>]) -> String {
        let plain = BLANK.to_string().repeat(placed.len());
        let shape = self.as_str().unwrap_or(&plain);
        let (article, rest) = shape.split_at(shape.find(BLANK).unwrap_or(0));
        let mut known = placed.iter().copied();
        let mut symbols =
            Vec::from_iter((!article.is_empty()).then(|| article.trim_end().to_owned()));
        for symbol in rest.chars() {
            let letter = if symbol == BLANK { known.next().flatten() } else { None };
            symbols.push(letter.unwrap_or(symbol).to_string());
        }
        symbols.join(" ")
    }
}
