//! A player's own list of words.

use crate::app::api::{ListUpdate, Skipped};
use crate::base::language::Language;
use crate::base::limits;
use crate::say::page::Page;
use crate::say::sentence::quoted;
use std::collections::BTreeMap;

pub fn update(page: &mut Page, update: &ListUpdate) {
    match update {
        ListUpdate::Added { kept, total, skipped, has_hidden_notes } => {
            say!(
                page,
                "I kept {n} word, and your list has {total}."
                    | "I kept {n} words, and your list has {total}.",
                n = *kept,
                total
            );
            say_skipped(page, skipped);
            if *kept == *total && *total > 0 {
                page.tip(t!(
                    page,
                    "Another /list line adds more. /list shows them, and /list off ends it."
                ));
            }
            if *has_hidden_notes {
                page.tip(t!(page, "/list notes on shows each word's note as its clue."));
            }
        }
        ListUpdate::Checked(preview) => {
            say!(page, "I kept {n} word." | "I kept {n} words.", n = preview.entries.len());
            say_skipped(page, &preview.skipped);
        }
        ListUpdate::Words { entries, .. } if entries.is_empty() => {
            page.say(sentence!(
                "You have no list.",
                tip = "Type your words after it, like this: /list cat dog"
            ));
        }
        ListUpdate::Words { entries, .. } => {
            say!(page, "Your list has {n} word:" | "Your list has {n} words:", n = entries.len());
            let (bare, noted): (Vec<_>, Vec<_>) =
                entries.iter().partition(|(_, note)| note.is_empty());
            if !bare.is_empty() {
                page.line(Vec::from_iter(bare.iter().map(|(word, _)| word.as_str())).join(" "));
            }
            for (word, note) in noted {
                page.line(format!("{word} - {note}"));
            }
        }
        ListUpdate::Notes { shows_notes: false, .. } => say!(page, "New rounds show no notes."),
        ListUpdate::Notes { notes: 0, .. } => page.say(sentence!(
            "New rounds show notes, but no word has one yet.",
            tip = "Add one like this: /list gloomy - dark, sad"
        )),
        ListUpdate::Notes { notes, .. } => {
            say!(
                page,
                "New rounds show the word's note as a clue. You have {n} note."
                    | "New rounds show the word's note as a clue. You have {n} notes.",
                n = *notes
            )
        }
        ListUpdate::Off => say!(page, "The list is off. The secrets are my own words again."),
    }
}

pub fn say_skipped(page: &mut Page, skipped: &[(Skipped, String)]) {
    let mut by_reason: BTreeMap<Skipped, Vec<&str>> = BTreeMap::new();
    for (why, entry) in skipped {
        by_reason.entry(*why).or_default().push(entry);
    }
    for (why, entries) in by_reason {
        let why = reason(page.language, why);
        let mut named: Vec<String> = entries
            .iter()
            .take(limits::SKIPPED_NAMED)
            .map(|entry| quoted(entry).text(&page))
            .collect();
        if let more @ 1.. = entries.len() - named.len() {
            named.push(t!(page, "and {n} more" | _, n = more));
        }
        say!(page, "I skipped {entries} ({why}).", entries = named.join(", "), why);
    }
}

pub fn reason(language: Language, why: Skipped) -> String {
    match why {
        Skipped::NotLetters => t!(language, "not only letters").to_owned(),
        Skipped::TooLong => t!(language, "over {most} letters", most = limits::WORD_LETTERS),
        Skipped::Unsuitable => t!(language, "unsuitable").to_owned(),
        Skipped::UnsuitableNote => t!(language, "an unsuitable note").to_owned(),
        Skipped::Repeated => t!(language, "already in the list").to_owned(),
        Skipped::ListFull => {
            t!(language, "the list is full at {most} words", most = limits::OWN_LIST_WORDS)
        }
        Skipped::Heading => t!(language, "a heading").to_owned(),
    }
}
