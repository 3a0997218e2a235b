//! A try at spelling a word, lined up with that word. It has no letter that the try lacks.

use super::Score;
use crate::base::text::{self, Casing};
use serde::Serialize;
use similar::{Algorithm, capture_diff_slices};
use ts_rs::TS;

/// It stands for one missing letter or more, so that it does not tell the word's length.
const GAP: char = '_';
/// With more, a try is the word and a remark.
const MOST_EXTRA: usize = 3;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum Fit {
    Right,
    Misplaced,
    Wrong,
    Extra,
    Missing,
    /// The right letter, but for its accent.
    Accent,
    /// The right letter, but for its case.
    Capital,
}

#[derive(Debug, Default, Clone, PartialEq, Eq)]
pub struct Lineup(Box<[(char, Fit)]>);

/// Letters in a row that fit in the same way, and what was typed before them.
pub struct Fault {
    pub after: String,
    pub letters: String,
    pub fit: Fit,
}

#[derive(Clone, Copy)]
struct Letter {
    written: char,
    lower: char,
    bare: char,
}

fn letters(text: &str, casing: Casing) -> Vec<Letter> {
    let only = |text: String| text.parse::<char>().ok();
    let letter = |written: char| {
        let lower = only(text::fold(&casing.apply(&written.to_string()))).unwrap_or(written);
        let lower = if lower == 'ς' { 'σ' } else { lower };
        let bare = only(text::without_accents(&lower.to_string())).unwrap_or(lower);
        Letter { written, lower, bare }
    };
    text.chars().map(letter).collect()
}

/// One place of a try and its word, which either may lack.
type Pair = (Option<Letter>, Option<Letter>);

fn pair_up(typed: &[Letter], word: &[Letter]) -> Vec<Pair> {
    let bare = |letters: &[Letter]| Vec::from_iter(letters.iter().map(|it| it.bare));
    let mut pairs = Vec::new();
    for step in capture_diff_slices(Algorithm::Myers, &bare(typed), &bare(word)) {
        let (_, of_try, of_word) = step.as_tag_tuple();
        let (of_try, of_word) = (&typed[of_try], &word[of_word]);
        let places = 0..of_try.len().max(of_word.len());
        pairs.extend(places.map(|at| (of_try.get(at).copied(), of_word.get(at).copied())));
    }
    // A diff sees "ei" for "ie" as a letter too many and one missing, and a child sees a swap.
    for at in (0..pairs.len()).rev() {
        let swapped = match pairs[at..] {
            [(Some(moved), None), (Some(own), Some(its)), (None, Some(lacked)), ..] => {
                (moved.bare == lacked.bare).then_some([(moved, its), (own, lacked)])
            }
            [(None, Some(lacked)), (Some(own), Some(its)), (Some(moved), None), ..] => {
                (moved.bare == lacked.bare).then_some([(own, lacked), (moved, its)])
            }
            _ => None,
        };
        if let Some(swapped) = swapped {
            pairs.splice(at..at + 3, swapped.map(|(own, its)| (Some(own), Some(its))));
        }
    }
    pairs
}

/// A French keyboard has no key for it, so "oe" is as good.
pub(super) fn with_ligature_of(typed: &str, word: &str) -> String {
    if typed.contains('œ') { word.replace("oe", "œ") } else { word.replace('œ', "oe") }
}

impl Lineup {
    pub fn of(typed: &str, word: &str, capitals_count: bool) -> Self {
        let word = with_ligature_of(typed, word);
        let casing = Casing::of([typed, &word].into_iter());
        let pairs = pair_up(&letters(typed, casing), &letters(&word, casing));
        let is_matched =
            |pair: &Pair| matches!(pair, (Some(own), Some(its)) if own.bare == its.bare);
        let unmatched = pairs.iter().filter(|it| !is_matched(it)).filter_map(|(_, its)| *its);
        let mut lacking = Vec::from_iter(unmatched.map(|it| it.bare));
        let mut places = Vec::new();
        for pair in &pairs {
            places.push(match *pair {
                (None, _) => (GAP, Fit::Missing),
                (Some(own), Some(its)) if is_matched(pair) => match own.lower == its.lower {
                    false => (own.written, Fit::Accent),
                    true if capitals_count && own.written != its.written => {
                        (own.written, Fit::Capital)
                    }
                    true => (own.written, Fit::Right),
                },
                (Some(own), _) if let Some(at) = lacking.iter().position(|it| *it == own.bare) => {
                    lacking.swap_remove(at);
                    (own.written, Fit::Misplaced)
                }
                (Some(own), Some(_)) => (own.written, Fit::Wrong),
                (Some(own), None) => (own.written, Fit::Extra),
            });
        }
        Self(places.into())
    }

    /// For a try that others may not see.
    pub fn hidden(mask: &str) -> Self {
        Self(mask.chars().map(|it| (it, Fit::Wrong)).collect())
    }

    /// What may be shown of it.
    pub fn places(&self) -> Vec<(char, Fit)> {
        let mut places = self.0.to_vec();
        places.dedup_by(|one, other| one == other && one.1 == Fit::Missing);
        places
    }

    /// As it is for every guess that is no try at a spelling.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn is_right(&self) -> bool {
        self.0.iter().all(|(_, fit)| *fit == Fit::Right)
    }

    pub fn score(&self) -> Score {
        let count = |wanted| self.0.iter().filter(|(_, fit)| *fit == wanted).count();
        Score { cows: count(Fit::Misplaced), bulls: count(Fit::Right) }
    }

    /// Whether it looks like a try at its word, as "nolij" does for "knowledge", and not like a remark.
    pub fn is_near(&self) -> bool {
        let is_in_place = |fit| matches!(fit, Fit::Right | Fit::Accent | Fit::Capital);
        let count = |is_wanted: fn(Fit) -> bool| self.0.iter().filter(|it| is_wanted(it.1)).count();
        3 * count(is_in_place) >= self.0.len() && count(|it| it == Fit::Extra) <= MOST_EXTRA
    }

    pub fn faults(&self) -> Vec<Fault> {
        let (mut faults, mut after) = (Vec::new(), String::new());
        // The "ss" of "Strasse" is one mistake.
        let is_alike = |one, next| one == next || (one, next) == (Fit::Wrong, Fit::Extra);
        for run in self.0.chunk_by(|one, next| is_alike(one.1, next.1)) {
            let (letters, fit) = (String::from_iter(run.iter().map(|it| it.0)), run[0].1);
            if fit != Fit::Right {
                faults.push(Fault { after: after.clone(), letters: letters.clone(), fit });
            }
            after += &letters.replace(GAP, "");
        }
        faults
    }

    /// With brackets where it goes wrong: "bel[ei]ve", "[_]nowledge".
    pub fn marked(&self) -> String {
        let is_right = |(_, fit): &(char, Fit)| *fit == Fit::Right;
        let mut marked = String::new();
        for run in self.places().chunk_by(|one, next| is_right(one) == is_right(next)) {
            let letters = String::from_iter(run.iter().map(|it| it.0));
            marked += &if is_right(&run[0]) { letters } else { format!("[{letters}]") };
        }
        marked
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing;
    use proptest::prelude::*;

    #[test]
    fn each_kind_of_fault_is_found_in_its_place() {
        use Fit::*;
        for (typed, word, marked, fits) in [
            ("beleive", "believe", "bel[ei]ve", &[Misplaced][..]),
            ("freind", "friend", "fr[ei]nd", &[Misplaced]),
            ("nowledge", "knowledge", "[_]nowledge", &[Missing]),
            ("untill", "until", "until[l]", &[Extra]),
            ("seperate", "separate", "sep[e]rate", &[Wrong]),
            ("dont", "don't", "don[_]t", &[Missing]),
            ("well known", "well-known", "well[ ]known", &[Wrong]),
            ("eléve", "élève", "[e]l[é]ve", &[Accent, Accent]),
            ("hund", "Hund", "[h]und", &[Capital]),
            ("Strasse", "Straße", "Stra[ss]e", &[Wrong]),
            ("a", "accommodate", "a[_]", &[Missing]),
        ] {
            let lineup = Lineup::of(typed, word, true);
            assert_eq!(lineup.marked(), marked);
            assert_eq!(Vec::from_iter(lineup.faults().iter().map(|it| it.fit)), fits, "{typed}");
        }
    }

    #[test]
    fn only_case_and_a_ligature_may_differ() {
        let is_right = |(typed, word)| Lineup::of(typed, word, false).is_right();
        let same = [("HUND", "Hund"), ("coeur", "cœur"), ("ışık", "Işık"), ("ΦΩΣ", "φως")];
        assert!(same.into_iter().all(is_right));
        assert!(![("baer", "bär"), ("fuss", "fuß"), ("its", "it's")].into_iter().any(is_right));
    }

    #[test]
    fn a_remark_is_not_near_even_if_it_has_the_word() {
        let is_near = |typed| Lineup::of(typed, "friend", false).is_near();
        assert_eq!(
            ["frend", "fren", "friend is a poo", "banana"].map(is_near),
            [true, true, false, false]
        );
    }

    proptest! {
        #![proptest_config(testing::seeded(500))]

        #[test]
        fn it_has_the_try_and_a_place_for_each_letter_of_the_word(
            typed in "[abcé' ]{1,8}",
            word in "[abce' ]{1,8}",
        ) {
            let lineup = Lineup::of(&typed, &word, true);
            prop_assert_eq!(lineup.marked().replace(['[', ']', GAP], ""), typed.clone());
            prop_assert_eq!(lineup.is_right(), typed == word);
            prop_assert!(lineup.0.len() >= word.chars().count());
        }
    }
}
