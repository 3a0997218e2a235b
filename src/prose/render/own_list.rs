//! A player's own list of words.

use crate::app::api::{ListUpdate, Skipped};
use crate::base::limits;
use crate::prose::page::{Page, count, quoted, say};
use std::collections::BTreeMap;

pub fn update(page: &mut Page, update: &ListUpdate) {
    match update {
        ListUpdate::Added { kept, total, skipped } => {
            say!(page, "I kept {}, and your list has {total}.", count(*kept, "word"));
            say_skipped(page, skipped);
            if *kept == *total && *total > 0 {
                page.tip("Another /list line adds more. /list shows them, and /list off ends it.");
            }
        }
        ListUpdate::Checked { words, skipped } => {
            say!(page, "I kept {}.", count(words.len(), "word"));
            say_skipped(page, skipped);
        }
        ListUpdate::Words(words) if words.is_empty() => {
            page.with_tip(
                "You have no list.",
                "Type your words after it, like this: /list cat dog",
            );
        }
        ListUpdate::Words(words) => {
            say!(page, "Your list has {}:\n{}", count(words.len(), "word"), words.join(" "));
        }
        ListUpdate::Off => page.line("The list is off. The secrets are my own words again."),
    }
}

fn say_skipped(page: &mut Page, skipped: &[(Skipped, String)]) {
    let mut by_reason: BTreeMap<Skipped, Vec<&str>> = BTreeMap::new();
    for (why, entry) in skipped {
        by_reason.entry(*why).or_default().push(entry);
    }
    for (why, entries) in by_reason {
        let why = match why {
            Skipped::NotLetters => "not only letters",
            Skipped::TooLong => &format!("over {} letters", limits::WORD_LETTERS),
            Skipped::Unsuitable => "unsuitable",
            Skipped::Repeated => "already in the list",
            Skipped::ListFull => &format!("the list is full at {} words", limits::OWN_LIST_WORDS),
        };
        let mut named: Vec<String> =
            entries.iter().take(limits::SKIPPED_NAMED).map(|entry| quoted(entry)).collect();
        if let more @ 1.. = entries.len() - named.len() {
            named.push(format!("and {more} more"));
        }
        say!(page, "I skipped {} ({why}).", named.join(", "));
    }
}
