//! A puzzle's answers, for whoever set it.

use crate::app::api::{Answered, Answers, Counts, HardWord, OwnPuzzle, Part};
use crate::app::words::own_list::Noted;
use crate::base::language::Language;
use crate::base::limits;
use crate::base::text::first_beyond;
use crate::say::amounts;
use crate::say::page::Page;

pub fn headline(
    page: &mut Page,
    Answers { code, is_closed, entries, players, erased, .. }: &Answers,
) {
    let finished = players.iter().filter(|(_, it)| it.finished == entries.len()).count();
    let size = t!(
        page,
        "Puzzle {code} has {n} word." | "Puzzle {code} has {n} words.",
        n = entries.len(),
        code
    );
    let progress = match players.len() {
        0 => t!(page, "Nobody has begun it yet.").to_owned(),
        begun => t!(
            page,
            "{finished} of {n} player finished it." | "{finished} of {n} players finished it.",
            n = begun,
            finished
        ),
    };
    page.line(format!("{size} {progress}"));
    if *erased > 0 {
        say!(
            page,
            "{n} of them has since erased their name."
                | "{n} of them have since erased their names.",
            n = *erased
        );
    }
    if *is_closed {
        say!(page, "It is closed.");
    }
}

/// A class of thirty fits one screen.
pub fn summary(page: &mut Page, all: &Answers) {
    headline(page, all);
    let language = page.language;
    page.folded_table(
        all.players
            .iter()
            .map(|(name, it)| [name.clone(), progress(language, *it, all.entries.len())]),
    );
    if !all.hardest.is_empty() {
        say!(page, "The hardest words:");
        page.table(
            all.hardest
                .iter()
                .take(limits::HARDEST_WORDS)
                .map(|it| [it.word.clone(), hardness(language, it)]),
        );
    }
    say!(page, "After the key you can add: csv, close, open, remove NAME or erase.");
}

/// Of `all` its words.
pub fn progress(
    language: Language,
    Counts { finished, found, spelled_out }: Counts,
    all: usize,
) -> String {
    match spelled_out {
        _ if finished < all => t!(language, "only at word {number}", number = finished + 1),
        0 => t!(language, "found {found} of {all}", found, all),
        some => t!(language, "found {found} of {all}, {some} by clues", found, all, some),
    }
}

fn hardness(language: Language, HardWord { players, missed, guesses, .. }: &HardWord) -> String {
    let mean = language.decimal(*guesses as f64 / *players as f64, 1);
    t!(language, "missed by {missed} of {players}, {mean} guesses each", missed, players, mean)
}

/// Names and words start with a letter, a digit or a bracket and have no comma, so no cell is quoted or a formula.
pub fn csv(page: &mut Page, entries: &[Noted], Part { players, is_first, .. }: &Part) {
    if *is_first {
        page.line("name,word,guesses,hints,found,tries,finished");
    }
    for (name, answers) in players {
        for ((word, _), Answered { guesses, hints, found, tries, finished, .. }) in
            entries.iter().zip(answers)
        {
            // A row is never wrapped.
            page.push(&format!(
                "{name},{word},{guesses},{hints},{},{},{}\n",
                u8::from(*found),
                tries.join(" "),
                u8::from(*finished)
            ));
        }
    }
}

pub fn own(page: &mut Page, puzzles: &[OwnPuzzle]) {
    const WORDS_COLUMNS: usize = 40;
    if puzzles.is_empty() {
        return page
            .say(sentence!("You have set no puzzles under this name.", tip = "Try /help puzzle."));
    }
    let language = page.language;
    page.table(puzzles.iter().map(|it| {
        let words = it.words.join(" ");
        let words = first_beyond(&words, WORDS_COLUMNS)
            .map_or_else(|| words.clone(), |end| format!("{}...", &words[..end]));
        let players = match it.closed {
            true => t!(language, "{n} player, closed" | "{n} players, closed", n = it.players),
            false => amounts::players(it.players).text(language),
        };
        [it.code.clone(), players, words]
    }));
    page.tip(t!(page, "To see how they did, type /answers and a code."));
}
