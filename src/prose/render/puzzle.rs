//! Setting a puzzle, and playing one.

use crate::app::api::{Answered, PuzzleStage, PuzzleStanding, Rival};
use crate::base::language::Language;
use crate::say::amounts;
use crate::say::page::Page;
use crate::web::puzzle::{FinishedWord, PuzzleMessage};
use std::cmp::Ordering;

pub fn stand(page: &mut Page, standing: &PuzzleStanding) {
    let PuzzleStanding { stage, number, words, .. } = *standing;
    match stage {
        PuzzleStage::Guessing if words == 1 => {}
        PuzzleStage::Guessing => say!(page, "Word {number} of {words}.", number, words),
        PuzzleStage::Between => {
            page.tip(t!(page, "Press Enter for word {number} of {words}.", number, words))
        }
        PuzzleStage::BeforePractice => page.tip(t!(
            page,
            "Press Enter to practise a word that you missed. That changes no answer."
        )),
        PuzzleStage::Practice => say!(page, "This one is for practice."),
        PuzzleStage::Over => page.tip(t!(page, "Press Enter to play on your own.")),
    }
    page.json(|_| PuzzleMessage::Puzzle(standing));
}

pub fn show_finished(page: &mut Page, words: &[(String, Answered)], rival: Option<&Rival>) {
    let language = page.language;
    finish(page, words, rival);
    if words.len() > 1 && !page.is_for_browser() {
        page.table(words.iter().map(|(word, answer)| [word.clone(), briefly(language, answer)]));
    }
    let words = words.iter().map(|(word, it)| FinishedWord::of(language, word, it));
    page.json(|text| PuzzleMessage::PuzzleOver { words: words.collect(), text });
}

fn finish(page: &mut Page, words: &[(String, Answered)], rival: Option<&Rival>) {
    let (Some(Rival { name, round, had_same_word }), [(_, own)]) = (rival, words) else {
        let found = words.iter().filter(|(_, it)| it.found).count();
        return say!(
            page,
            "That's the whole puzzle! You found {found} of {n} word."
                | "That's the whole puzzle! You found {found} of {n} words.",
            n = words.len(),
            found
        );
    };
    let Some(theirs) = round else { return say!(page, "{name} chose that word for you.", name) };
    say!(page, "You: {result}.", result = briefly(page.language, own));
    let result = briefly(page.language, theirs);
    match had_same_word {
        true => page.line(t!(page, "{label}: {text}", label = name, text = result) + "."),
        false => say!(page, "{name}, with another word: {result}.", name, result),
    }
    let rank = |it: &Answered| it.found.then_some(std::cmp::Reverse(it.guesses + it.hints));
    match rank(own).cmp(&rank(theirs)) {
        Ordering::Greater => say!(page, "You win!"),
        Ordering::Equal => say!(page, "It's a draw!"),
        Ordering::Less => say!(page, "{name} wins this time.", name),
    }
}

/// "found in 3 guesses, with 1 hint".
pub fn briefly(language: Language, answer: &Answered) -> String {
    let (n, hints) = (answer.guesses, amounts::hints(answer.hints));
    match (answer.found, answer.hints) {
        (true, 0) => t!(language, "found in {n} guess" | "found in {n} guesses", n = n),
        (true, _) => t!(
            language,
            "found in {n} guess, with {hints}" | "found in {n} guesses, with {hints}",
            n = n,
            hints
        ),
        (false, _) => t!(language, "missed, after {n} guess" | "missed, after {n} guesses", n = n),
    }
}
