//! Understands a score however a person types it.

use crate::game::{Feedback, Heat, Rules, Score};

#[derive(Clone, Copy, PartialEq)]
enum Word {
    Number(usize),
    Cows,
    Bulls,
}

/// It may be one that no guess could get.
pub fn parse(typed: &str, rules: Rules) -> Option<Feedback> {
    let typed = typed.to_lowercase();
    let words = split(&typed);
    let has = |any: &[&str]| words.iter().any(|word| any.contains(word));
    if rules.length().is_none() {
        let heats = [
            (Heat::Warmer, &["warmer", "warm", "w", "hotter", "hot", "closer"][..]),
            (Heat::Colder, &["colder", "cold", "c", "cooler", "further", "farther"]),
            (Heat::Same, &["same", "s", "equal"]),
        ];
        return match heats.iter().filter(|(_, names)| has(names)).collect::<Vec<_>>()[..] {
            [(heat, _)] if !has(&["not"]) => Some(Feedback::Heat(*heat)),
            [] if has(&["no", "n", "nope", "wrong", "not"]) => Some(Feedback::Heat(Heat::First)),
            [] => is_yes(&words).then_some(Feedback::Win),
            _ => None,
        };
    }
    if is_yes(&words) {
        return Some(Feedback::Win);
    }
    score(&words, rules).map(Feedback::Score)
}

/// Runs of letters and runs of digits, so that "1c2b" is four words.
fn split(typed: &str) -> Vec<&str> {
    let mut words = Vec::new();
    for mut part in typed.split(|c: char| !c.is_alphanumeric() && c != '\'') {
        while let Some(first) = part.chars().next() {
            let end =
                part.find(|c: char| c.is_numeric() != first.is_numeric()).unwrap_or(part.len());
            words.push(&part[..end]);
            part = &part[end..];
        }
    }
    words
}

fn is_yes(words: &[&str]) -> bool {
    const YES: [&str; 9] = ["yes", "y", "yep", "yeah", "yup", "right", "correct", "it", "win"];
    const AROUND: [&str; 7] = ["that's", "thats", "that", "is", "you", "got", "guessed"];
    words.iter().any(|word| YES.contains(word))
        && words.iter().all(|word| YES.contains(word) || AROUND.contains(word))
}

fn score(words: &[&str], rules: Rules) -> Option<Score> {
    const NUMBERS: [&str; 11] =
        ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];
    let mut meant: Vec<Word> = Vec::new();
    for &word in words {
        meant.push(match word {
            "and" | "in" | "the" | "place" | "places" | "spot" | "only" | "just" | "but" => {
                continue;
            }
            "cow" | "cows" | "c" | "wrong" | "white" | "whites" | "w" => Word::Cows,
            "bull" | "bulls" | "b" | "right" | "black" | "blacks" | "r" => Word::Bulls,
            "no" | "none" | "nothing" => Word::Number(0),
            "a" => Word::Number(1),
            _ => Word::Number(
                NUMBERS
                    .iter()
                    .position(|name| *name == word)
                    .or(word.parse::<u8>().ok().map(usize::from))?,
            ),
        });
    }
    match meant[..] {
        // A bare "no" says that the guess is wrong, and not how wrong.
        [Word::Number(0)] => (words != ["no"]).then_some(Score::default()),
        // Bare numbers come in the order in which the game itself says them.
        [Word::Number(bulls), Word::Number(cows)] if matches!(rules, Rules::Digits(_)) => {
            Some(Score { cows, bulls })
        }
        [Word::Number(cows), Word::Number(bulls)] => Some(Score { cows, bulls }),
        [] => None,
        _ => {
            let (mut cows, mut bulls) = (None, None);
            for pair in meant.chunks(2) {
                let (slot, number) = match *pair {
                    [Word::Number(n), Word::Cows] | [Word::Cows, Word::Number(n)] => (&mut cows, n),
                    [Word::Number(n), Word::Bulls] | [Word::Bulls, Word::Number(n)] => {
                        (&mut bulls, n)
                    }
                    _ => return None,
                };
                if slot.replace(number).is_some() {
                    return None;
                }
            }
            Some(Score { cows: cows.unwrap_or(0), bulls: bulls.unwrap_or(0) })
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Digits;

    #[test]
    fn scores_as_people_type_them() {
        let (word, code) = (Rules::Word(4), Rules::Digits(Digits::default()));
        let score = |cows, bulls| Some(Feedback::Score(Score { cows, bulls }));
        for (typed, rules, meant) in [
            ("1 Cow and 2 Bulls", word, score(1, 2)),
            ("two bulls, a cow!", word, score(1, 2)),
            ("1 2", word, score(1, 2)),
            ("2b1c", word, score(1, 2)),
            ("cows: 1 bulls: 2", word, score(1, 2)),
            ("2 bulls", word, score(0, 2)),
            ("no cows and no bulls", word, score(0, 0)),
            ("None", word, score(0, 0)),
            ("1 2", code, score(2, 1)),
            ("1 in the right place, 2 in the wrong place", code, score(2, 1)),
            ("0 right", code, score(0, 0)),
            ("4 bulls", word, Some(Feedback::Score(Score { cows: 0, bulls: 4 }))),
            ("Yes!", word, Some(Feedback::Win)),
            ("that's right", code, Some(Feedback::Win)),
            ("you guessed it", Rules::Number(9999), Some(Feedback::Win)),
            ("no, warmer", Rules::Number(9999), Some(Feedback::Heat(Heat::Warmer))),
            ("Same distance!", Rules::Number(9999), Some(Feedback::Heat(Heat::Same))),
            ("not right", Rules::Number(9999), Some(Feedback::Heat(Heat::First))),
            ("warmer or colder", Rules::Number(9999), None),
            ("2", word, None),
            ("no", word, None),
            ("1 cow 2 cows", word, None),
            ("not right", word, None),
        ] {
            assert_eq!(parse(typed, rules), meant, "{typed}");
        }
    }
}
