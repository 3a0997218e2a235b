//! Finds a word that is in no list: first its letters, and then their places.
//!
//! The plan is written straight through, and run again from the top for each move. It stops at the
//! first question that the board has not answered, and that question is the next guess.

use crate::base::Language;
use crate::game::{Board, Guess};
use std::collections::HashSet;

enum Stop {
    Ask(String),
    Contradiction,
}

/// `None` if no word can give these scores. `likely` letters are tried before rarer ones.
pub fn next_guess(board: &Board, likely: &[char]) -> Option<Guess> {
    let word = match spell(board, board.rules().length()?, likely) {
        Ok(word) if board.has_scores_of(&word) => word,
        Err(Stop::Ask(question)) => question,
        _ => return None,
    };
    Some(Guess::Symbols(word))
}

fn spell(board: &Board, length: usize, likely: &[char]) -> Result<String, Stop> {
    let ask = |question: String| match board.scores().find(|(guess, _)| *guess == question) {
        Some((_, score)) => Ok(score),
        None => Err(Stop::Ask(question)),
    };
    let misses = board.scores().filter(|(_, score)| score.matches() == 0);
    let absent: HashSet<char> =
        misses.flat_map(|(guess, _)| board.language.plain_letters(guess)).collect();
    let alphabet = alphabet(board.language, likely);

    let mut letters: Vec<(char, usize)> = Vec::new();
    let found = |letters: &[(char, usize)]| letters.iter().map(|(_, count)| count).sum::<usize>();
    for group in alphabet.chunks(length.min(4)) {
        if found(&letters) >= length {
            break;
        }
        let mut open = group.iter().copied().filter(|letter| !absent.contains(letter)).peekable();
        if open.peek().is_none() {
            continue;
        }
        let padding = std::iter::repeat(group[0]);
        let mut left = ask(group.iter().copied().chain(padding).take(length).collect())?.matches();
        while let Some(letter) = open.next().filter(|_| left > 0) {
            let count = ask(letter.to_string().repeat(length))?.bulls;
            left = left.saturating_sub(if letter == group[0] {
                count.min(length + 1 - group.len())
            } else {
                count.min(1)
            });
            letters.extend((count > 0).then_some((letter, count)));
        }
    }
    if found(&letters) != length {
        return Err(Stop::Contradiction);
    }

    let is_unused = |letter: &&char| letters.iter().all(|(used, _)| used != *letter);
    let filler = *alphabet.iter().find(is_unused).ok_or(Stop::Contradiction)?;
    let mut word: Vec<Option<char>> = vec![None; length];
    for (letter, count) in letters {
        // Halves the free places until each part holds the letter everywhere or nowhere.
        let mut parts =
            vec![((0..length).filter(|&at| word[at].is_none()).collect::<Vec<_>>(), count)];
        while let Some((mut places, count)) = parts.pop() {
            if count > places.len() {
                return Err(Stop::Contradiction);
            } else if count == places.len() {
                places.iter().for_each(|&at| word[at] = Some(letter));
            } else if count > 0 {
                let back = places.split_off(places.len() / 2);
                let question =
                    (0..length).map(|at| if places.contains(&at) { letter } else { filler });
                let in_front = ask(question.collect())?.bulls;
                parts.push((back, count.checked_sub(in_front).ok_or(Stop::Contradiction)?));
                parts.push((places, in_front));
            }
        }
    }
    word.into_iter().collect::<Option<String>>().ok_or(Stop::Contradiction)
}

/// English by frequency, then `likely`, then the Latin, Greek and Cyrillic lower-case letters.
fn alphabet(language: Language, likely: &[char]) -> Vec<char> {
    let rarer =
        ('ß'..='ž').chain('ș'..='ț').chain('ά'..='ώ').chain('а'..='џ').filter(|c| c.is_lowercase());
    let mut seen = HashSet::new();
    let all = "esiarntolcdugpmhbyfvkwzxjq".chars().chain(likely.iter().copied()).chain(rarer);
    all.map(|it| language.plain_letter(it)).filter(|letter| seen.insert(*letter)).collect()
}
