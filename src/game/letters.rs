//! What the scores so far prove about each letter or digit, with no help from a dictionary.
//!
//! A symbol is proved in when no arrangement without it gives those scores, and out when none with
//! it does. A search that runs out of steps proves nothing, so the answer is never wrong.

use super::{Board, Mark, Rules, Score};
use crate::base::limits;
use std::collections::BTreeSet;
use std::ops::RangeInclusive;

#[derive(Debug, Default, PartialEq, Eq)]
pub struct Letters {
    pub present: Vec<char>,
    pub absent: Vec<char>,
    pub unsure: Vec<char>,
    pub untried: Vec<char>,
}

impl Letters {
    /// `None` for a game without letters or digits to work out.
    pub fn of(board: &Board) -> Option<Self> {
        let language = board.language;
        let plain_letters = |word| language.plain_letters(word);
        let tried: BTreeSet<char> =
            board.scores().flat_map(|(guess, _)| plain_letters(guess)).collect();
        let placed = || board.placed.iter().flatten().copied().map(|it| language.plain_letter(it));
        let (length, most, alphabet): (usize, usize, BTreeSet<char>) = match board.rules() {
            _ if board.is_spelling => return None,
            Rules::Number(_) => return None,
            Rules::Word(length) => {
                let keys = language.facts().keys.chars().filter(|it| *it != ' ');
                (length, length, keys.chain(tried.clone()).chain(placed()).collect())
            }
            Rules::Digits(digits) => {
                let most = if digits.unique() { 1 } else { digits.pegs() };
                (digits.pegs(), most, digits.symbols().collect())
            }
        };
        // Untried letters are all alike, so a blank stands for any of them.
        let symbols: Vec<char> = match board.rules() {
            Rules::Word(_) => tried.iter().copied().chain([' ']).collect(),
            _ => alphabet.iter().copied().collect(),
        };
        let clues: Vec<(Vec<char>, Score)> =
            board.scores().map(|(guess, score)| (plain_letters(guess).collect(), score)).collect();
        let is_impossible = |symbol: char, times: RangeInclusive<usize>| {
            let allowed = |other: char| if other == symbol { times.clone() } else { 0..=most };
            let mut search = Search {
                symbols: symbols.iter().map(|&other| (other, allowed(other))).collect(),
                clues: &clues,
                length,
                steps: limits::PROOF_STEPS / symbols.len(),
            };
            // The symbol in question goes first, where it prunes the most.
            search.symbols.sort_by_key(|(other, _)| *other != symbol);
            let unmatched = vec![(0, length); clues.len()];
            search.choose(0, &mut Vec::new(), &unmatched) == Some(false)
        };

        let mut marked: Vec<(char, Mark)> = Vec::new();
        for turn in board.turns() {
            marked.extend(plain_letters(turn.guess.symbols()).zip(turn.marks.iter().copied()));
        }
        marked.extend(placed().map(|symbol| (symbol, Mark::Bull)));

        let mut letters = Self::default();
        for symbol in alphabet {
            let searched = symbols.contains(&symbol) && !clues.is_empty();
            let scored_nothing = |(guess, score): &(Vec<char>, Score)| {
                score.matches() == 0 && guess.contains(&symbol)
            };
            if marked.iter().any(|(other, mark)| *other == symbol && *mark != Mark::No) {
                letters.present.push(symbol);
            } else if marked.contains(&(symbol, Mark::No))
                || clues.iter().any(scored_nothing)
                || searched && is_impossible(symbol, 1..=most)
            {
                letters.absent.push(symbol);
            } else if searched && is_impossible(symbol, 0..=0) {
                letters.present.push(symbol);
            } else if tried.contains(&symbol) {
                letters.unsure.push(symbol);
            } else {
                letters.untried.push(symbol);
            }
        }
        Some(letters)
    }
}

/// Looks for any secret that fits. Its methods answer `None` once the steps have run out.
struct Search<'a> {
    symbols: Vec<(char, RangeInclusive<usize>)>,
    clues: &'a [(Vec<char>, Score)],
    length: usize,
    steps: usize,
}

impl Search<'_> {
    /// Decides how often each symbol from `next` on occurs. `tallies` has, for each clue, its
    /// matches so far and how many of its symbols are still undecided.
    fn choose(
        &mut self,
        next: usize,
        bag: &mut Vec<char>,
        tallies: &[(usize, usize)],
    ) -> Option<bool> {
        self.steps = self.steps.checked_sub(self.clues.len())?;
        let room = self.length - bag.len();
        let reachable = |(clue, (found, open)): (&(Vec<char>, Score), &(usize, usize))| {
            (*found..=found + room.min(*open)).contains(&clue.1.matches())
        };
        if !self.clues.iter().zip(tallies).all(reachable) {
            return Some(false);
        }
        let Some((symbol, times)) = self.symbols.get(next).cloned() else {
            return if room == 0 {
                self.place(0, bag, &vec![0; tallies.len()])
            } else {
                Some(false)
            };
        };
        let before = bag.len();
        for count in times.take_while(|count| *count <= room) {
            let tally = |((guess, _), (found, open)): (&(Vec<char>, Score), &(usize, usize))| {
                let guessed = guess.iter().filter(|&&other| other == symbol).count();
                (found + guessed.min(count), open - guessed)
            };
            let tallies: Vec<(usize, usize)> = self.clues.iter().zip(tallies).map(tally).collect();
            bag.resize(before + count, symbol);
            if self.choose(next + 1, bag, &tallies)? {
                return Some(true);
            }
        }
        bag.truncate(before);
        Some(false)
    }

    /// Arranges `bag[at..]` so that every clue gets its bulls.
    fn place(&mut self, at: usize, bag: &mut [char], bulls: &[usize]) -> Option<bool> {
        self.steps = self.steps.checked_sub(self.clues.len())?;
        let reachable = |(clue, found): (&(Vec<char>, Score), &usize)| {
            (*found..=found + self.length - at).contains(&clue.1.bulls)
        };
        if !self.clues.iter().zip(bulls).all(reachable) {
            return Some(false);
        }
        for from in at..self.length {
            if bag[at..from].contains(&bag[from]) {
                continue;
            }
            bag.swap(at, from);
            let hits = self.clues.iter().map(|(guess, _)| usize::from(guess[at] == bag[at]));
            let bulls: Vec<usize> = hits.zip(bulls).map(|(hit, found)| hit + found).collect();
            if self.place(at + 1, bag, &bulls)? {
                return Some(true);
            }
            bag.swap(at, from);
        }
        Some(at == self.length)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::language::Language;
    use crate::game::{Digits, Guess, Round, Secret};
    use crate::testing;
    use proptest::prelude::*;

    fn played(secret: Secret, guesses: &[impl ToString]) -> Board {
        let mut round = Round::new(secret);
        for guess in guesses {
            round.guess(Guess::Symbols(guess.to_string()));
        }
        round.board().clone()
    }

    #[test]
    fn scores_are_combined() {
        let letters =
            Letters::of(&played(Secret::word("cow", Language::ENGLISH), &["bat", "cab", "owl"]))
                .unwrap();
        assert_eq!(letters.present, ['c']);
        assert_eq!(letters.absent, ['a', 'b', 't']);
        assert_eq!(letters.unsure, ['l', 'o', 'w']);
        assert_eq!(letters.untried.len(), 19);
    }

    proptest! {
        #![proptest_config(testing::seeded(200))]

        #[test]
        fn agrees_with_trying_every_code(
            secret in "[0-4]{4}",
            guesses in prop::collection::vec("[0-4]{4}", 1..5),
        ) {
            let rules = Rules::Digits(Digits::new(None, Some(5), false).unwrap());
            let board = played(rules.secret(&secret, Language::ENGLISH).unwrap(), &guesses);
            let fitting: Vec<String> = (0..4445)
                .map(|number| format!("{number:04}"))
                .filter(|code| rules.guess(code).is_ok())
                .filter(|code| board.scores().all(|(guess, score)| Score::of(Language::ENGLISH, code, guess) == score))
                .collect();
            let with = |digit: &char| fitting.iter().filter(|code| code.contains(*digit)).count();
            let letters = Letters::of(&board).unwrap();
            let in_all: Vec<char> = ('0'..'5').filter(|digit| with(digit) == fitting.len()).collect();
            let in_none: Vec<char> = ('0'..'5').filter(|digit| with(digit) == 0).collect();
            prop_assert_eq!((letters.present, letters.absent), (in_all, in_none));
        }
    }
}
