//! Every secret of one game, listed. Each is also a possible guess.

use super::tiles::{Probe, Symbol, Tiles};
use crate::base::Language;
use crate::game::{Digits, Guess, Score};
use std::collections::{BTreeSet, HashMap};

/// A code's place in its space. Sets of them are kept in rising order.
pub type Id = u32;

pub struct Space {
    pub length: usize,
    language: Language,
    alphabet: Vec<char>,
    /// The codes end to end, in dictionary order.
    symbols: Vec<Symbol>,
    /// Of the words with an accent or a final form of a letter, which their codes do not show.
    spellings: HashMap<Id, String>,
    pub all: Vec<Id>,
    pub tiles: Tiles,
    /// Whether swapping two symbols, or two positions, always gives another code of the space.
    pub is_regular: bool,
}

impl Space {
    /// `words` all have `length` letters. Those that no score tells apart, such as "cote" and "côte", are one.
    pub fn of_words(words: &[String], length: usize, language: Language) -> Self {
        let mut words = Vec::from_iter(words);
        words.sort_by(|one, other| language.plain_letters(one).cmp(language.plain_letters(other)));
        words.dedup_by(|one, other| language.plain_letters(one).eq(language.plain_letters(other)));
        let mut letters: BTreeSet<char> = BTreeSet::new();
        words.iter().for_each(|word| letters.extend(language.plain_letters(word)));
        let alphabet: Vec<char> = letters.into_iter().collect();
        let symbols = words.iter().flat_map(|word| encode(language, &alphabet, word)).collect();
        let special =
            (0..).zip(words).filter(|(_, word)| word.chars().ne(language.plain_letters(word)));
        let spellings = special.map(|(id, word)| (id, word.clone())).collect();
        Self { spellings, language, ..Self::new(length, alphabet, symbols, false) }
    }

    pub fn of_digits(digits: Digits) -> Self {
        Self::new(digits.pegs(), digits.symbols().collect(), all_codes(digits, digits.pegs()), true)
    }

    pub fn new(length: usize, alphabet: Vec<char>, symbols: Vec<Symbol>, is_regular: bool) -> Self {
        let tiles = Tiles::new(symbols.chunks_exact(length), length, alphabet.len());
        let all = (0..(symbols.len() / length) as Id).collect();
        let (spellings, language) = Default::default();
        Self { length, language, alphabet, symbols, spellings, all, tiles, is_regular }
    }

    pub fn symbol_count(&self) -> usize {
        self.alphabet.len()
    }

    pub fn code(&self, id: Id) -> &[Symbol] {
        &self.symbols[id as usize * self.length..][..self.length]
    }

    pub fn guess(&self, id: Id) -> Guess {
        let letters = self.code(id).iter().map(|&symbol| self.alphabet[symbol as usize]);
        Guess::Symbols(self.spellings.get(&id).cloned().unwrap_or_else(|| letters.collect()))
    }

    pub fn tiles_of(&self, ids: &[Id]) -> Tiles {
        Tiles::new(ids.iter().map(|&id| self.code(id)), self.length, self.alphabet.len())
    }

    pub fn probes_of(&self, ids: &[Id]) -> Vec<Probe> {
        ids.iter().map(|&id| Probe::new(self.code(id))).collect()
    }

    pub fn fitting(&self, clues: &[(&str, Score)]) -> Vec<Id> {
        let mut set = self.all.clone();
        for (guess, score) in clues {
            let guess: Vec<Symbol> = encode(self.language, &self.alphabet, guess).collect();
            set.retain(|&id| Score::between(self.code(id), &guess) == *score);
        }
        set
    }

    /// The groups that `guess` divides `set` into, largest first. A win is no group.
    pub fn divide(&self, set: &[Id], guess: Id) -> Vec<Vec<Id>> {
        let mut groups: Vec<Vec<Id>> = vec![Vec::new(); (self.length + 1).pow(2)];
        for &id in set.iter().filter(|&&id| id != guess) {
            let Score { cows, bulls } = Score::between(self.code(id), self.code(guess));
            groups[bulls * (self.length + 1) + cows].push(id);
        }
        groups.retain(|group| !group.is_empty());
        groups.sort_by_key(|group| std::cmp::Reverse(group.len()));
        groups
    }
}

/// A letter outside the alphabet becomes a symbol that matches nothing.
fn encode(language: Language, alphabet: &[char], word: &str) -> impl Iterator<Item = Symbol> {
    language
        .plain_letters(word)
        .map(|letter| alphabet.binary_search(&letter).map_or(Symbol::MAX, |at| at as Symbol))
}

/// Every run of `length` digits that `digits` allows, end to end and in rising order.
pub fn all_codes(digits: Digits, length: usize) -> Vec<Symbol> {
    fn extend(digits: Digits, length: usize, code: &mut Vec<Symbol>, all: &mut Vec<Symbol>) {
        if code.len() == length {
            return all.extend_from_slice(code);
        }
        for digit in 0..digits.colors() as Symbol {
            if !(digits.unique() && code.contains(&digit)) {
                code.push(digit);
                extend(digits, length, code, all);
                code.pop();
            }
        }
    }
    let mut all = Vec::new();
    extend(digits, length, &mut Vec::new(), &mut all);
    all
}
