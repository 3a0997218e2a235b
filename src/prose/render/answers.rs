//! A puzzle's answers, for whoever set it.

use crate::app::api::{Answered, Answers, HardWord, OwnPuzzle};
use crate::base::limits;
use crate::base::text::first_beyond;
use crate::prose::page::{Page, count, say};

pub fn headline(page: &mut Page, Answers { code, is_closed, entries, players, .. }: &Answers) {
    let finished =
        players.iter().filter(|(_, answers)| answers.iter().all(|it| it.finished)).count();
    let words = count(entries.len(), "word");
    match players.len() {
        0 => say!(page, "Puzzle {code} has {words}. Nobody has begun it yet."),
        begun => say!(
            page,
            "Puzzle {code} has {words}. {finished} of {} finished it.",
            count(begun, "player")
        ),
    }
    if *is_closed {
        page.line("It is closed.");
    }
}

/// A class of thirty fits one screen.
pub fn summary(page: &mut Page, all: &Answers) {
    headline(page, all);
    page.folded_table(all.players.iter().map(|(name, answers)| [name.clone(), progress(answers)]));
    if !all.hardest.is_empty() {
        page.line("The hardest words:");
        page.table(
            all.hardest
                .iter()
                .take(limits::HARDEST_WORDS)
                .map(|it| [it.word.clone(), hardness(it)]),
        );
    }
    page.line("After the key you can add: csv, close, open, remove NAME or erase.");
}

pub fn progress(answers: &[Answered]) -> String {
    let of = |test: fn(&&Answered) -> bool| answers.iter().filter(test).count();
    match of(|it| it.finished) {
        all if all == answers.len() => format!("found {} of {all}", of(|it| it.found)),
        some => format!("only at word {}", some + 1),
    }
}

pub fn hardness(HardWord { players, missed, guesses, .. }: &HardWord) -> String {
    format!(
        "missed by {missed} of {players}, {:.1} guesses each",
        *guesses as f64 / *players as f64
    )
}

/// Names and words start with a letter or digit and have no comma, so no cell is quoted or a formula.
pub fn csv(page: &mut Page, Answers { entries, players, .. }: &Answers) {
    page.line("name,word,guesses,hints,found,tries");
    for (name, answers) in players {
        for ((word, _), Answered { guesses, hints, found, tries, .. }) in
            entries.iter().zip(answers)
        {
            // A row is never wrapped.
            page.push(&format!(
                "{name},{word},{guesses},{hints},{},{}\n",
                u8::from(*found),
                tries.join(" ")
            ));
        }
    }
}

pub fn own(page: &mut Page, puzzles: &[OwnPuzzle]) {
    const WORDS_COLUMNS: usize = 40;
    if puzzles.is_empty() {
        return page.with_tip("You have set no puzzles under this name.", "Try /help puzzle.");
    }
    page.table(puzzles.iter().map(|it| {
        let words = it.words.join(" ");
        let words = first_beyond(&words, WORDS_COLUMNS)
            .map_or_else(|| words.clone(), |end| format!("{}...", &words[..end]));
        let players =
            format!("{}{}", count(it.players, "player"), if it.closed { ", closed" } else { "" });
        [it.code.clone(), players, words]
    }));
    page.tip("To see how they did, type /answers and a code.");
}
