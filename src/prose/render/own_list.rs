//! A player's own list of words.

use crate::app::api::{ListUpdate, Skipped};
use crate::base::limits;
use crate::prose::page::{Page, count, quoted, say};
use std::collections::BTreeMap;

pub fn update(page: &mut Page, update: &ListUpdate) {
    match update {
        ListUpdate::Added { kept, total, skipped, has_hidden_notes } => {
            say!(page, "I kept {}, and your list has {total}.", count(*kept, "word"));
            say_skipped(page, skipped);
            if *kept == *total && *total > 0 {
                page.tip("Another /list line adds more. /list shows them, and /list off ends it.");
            }
            if *has_hidden_notes {
                page.tip("/list notes on shows each word's note as its clue.");
            }
        }
        ListUpdate::Checked(preview) => {
            say!(page, "I kept {}.", count(preview.entries.len(), "word"));
            say_skipped(page, &preview.skipped);
        }
        ListUpdate::Words { entries, .. } if entries.is_empty() => {
            page.with_tip(
                "You have no list.",
                "Type your words after it, like this: /list cat dog",
            );
        }
        ListUpdate::Words { entries, .. } => {
            say!(page, "Your list has {}:", count(entries.len(), "word"));
            let (bare, noted): (Vec<_>, Vec<_>) =
                entries.iter().partition(|(_, note)| note.is_empty());
            if !bare.is_empty() {
                page.line(Vec::from_iter(bare.iter().map(|(word, _)| word.as_str())).join(" "));
            }
            for (word, note) in noted {
                say!(page, "{word} - {note}");
            }
        }
        ListUpdate::Notes { shows_notes: false, .. } => page.line("New rounds show no notes."),
        ListUpdate::Notes { notes: 0, .. } => page.with_tip(
            "New rounds show notes, but no word has one yet.",
            "Add one like this: /list gloomy - dark, sad",
        ),
        ListUpdate::Notes { notes, .. } => {
            say!(
                page,
                "New rounds show the word's note as a clue. You have {}.",
                count(*notes, "note")
            )
        }
        ListUpdate::Off => page.line("The list is off. The secrets are my own words again."),
    }
}

pub fn say_skipped(page: &mut Page, skipped: &[(Skipped, String)]) {
    let mut by_reason: BTreeMap<Skipped, Vec<&str>> = BTreeMap::new();
    for (why, entry) in skipped {
        by_reason.entry(*why).or_default().push(entry);
    }
    for (why, entries) in by_reason {
        let why = reason(why);
        let mut named: Vec<String> =
            entries.iter().take(limits::SKIPPED_NAMED).map(|entry| quoted(entry)).collect();
        if let more @ 1.. = entries.len() - named.len() {
            named.push(format!("and {more} more"));
        }
        say!(page, "I skipped {} ({why}).", named.join(", "));
    }
}

pub fn reason(why: Skipped) -> String {
    match why {
        Skipped::NotLetters => "not only letters".to_owned(),
        Skipped::TooLong => format!("over {} letters", limits::WORD_LETTERS),
        Skipped::Unsuitable => "unsuitable".to_owned(),
        Skipped::UnsuitableNote => "an unsuitable note".to_owned(),
        Skipped::Repeated => "already in the list".to_owned(),
        Skipped::ListFull => format!("the list is full at {} words", limits::OWN_LIST_WORDS),
        Skipped::Heading => "a heading".to_owned(),
    }
}
