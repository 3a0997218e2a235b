//! Understands a score however a person types it.

use crate::base::Language;
use crate::base::language::{Answers, Facts, Phrases, bare};
use crate::game::{Feedback, Heat, Rules, Score};
use crate::say::phrases;

#[derive(Clone, Copy, PartialEq)]
enum Word {
    Number(usize),
    Cows,
    Bulls,
}

/// It says that a guess is wrong, and not how wrong.
pub fn is_only_no(language: Language, typed: &str) -> bool {
    let is_wrong = parse(language, typed, Rules::Number(0)) == Some(Feedback::Heat(Heat::First));
    is_wrong || phrases::yes_or_no(language, typed) == Some(false)
}

/// It may be one that no guess could get.
pub fn parse(language: Language, typed: &str, rules: Rules) -> Option<Feedback> {
    let typed = bare(typed);
    language.and_english().find_map(|it| feedback(it.facts(), &split(&typed), rules))
}

fn feedback(Facts { answers, talk, .. }: &Facts, words: &[&str], rules: Rules) -> Option<Feedback> {
    let has = |any: &Phrases| words.iter().any(|word| any.has(word));
    let is_about_right = |word: &&str| answers.right.has(word) || answers.around_right.has(word);
    if has(&answers.right) && words.iter().all(is_about_right) {
        return Some(Feedback::Win);
    } else if rules.length().is_some() {
        // A bare "no" says that the guess is wrong, and not how wrong.
        let is_no = matches!(words, [word] if talk.no.has(word));
        return score(answers, words, rules).filter(|_| !is_no).map(Feedback::Score);
    }
    let heats = [
        (Heat::Warmer, &answers.warmer),
        (Heat::Colder, &answers.colder),
        (Heat::Same, &answers.same),
    ];
    match Vec::from_iter(heats.iter().filter(|(_, names)| has(names)))[..] {
        [(heat, _)] if !has(&answers.not) => Some(Feedback::Heat(*heat)),
        [] if has(&answers.wrong) || has(&answers.not) => Some(Feedback::Heat(Heat::First)),
        _ => None,
    }
}

/// Runs of letters and runs of digits, so that "1c2b" is four words.
fn split(typed: &str) -> Vec<&str> {
    let mut words = Vec::new();
    for mut part in typed.split(|c: char| !c.is_alphanumeric()) {
        while let Some(first) = part.chars().next() {
            let end =
                part.find(|c: char| c.is_numeric() != first.is_numeric()).unwrap_or(part.len());
            words.push(&part[..end]);
            part = &part[end..];
        }
    }
    words
}

fn score(answers: &Answers, words: &[&str], rules: Rules) -> Option<Score> {
    let number = |word: &str| {
        let named = answers.numbers.iter().position(|it| it.has(word));
        named.or(word.parse::<u8>().ok().map(usize::from))
    };
    let meaning = |word: &&str| match word {
        _ if answers.cows.has(word) => Some(Word::Cows),
        _ if answers.bulls.has(word) => Some(Word::Bulls),
        _ => number(word).map(Word::Number),
    };
    let telling = words.iter().filter(|it| !answers.fillers.has(it));
    let meant: Vec<Word> = telling.map(meaning).collect::<Option<_>>()?;
    match meant[..] {
        [Word::Number(0)] => Some(Score::default()),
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
            assert_eq!(parse(Language::ENGLISH, typed, rules), meant, "{typed}");
        }
    }
}
