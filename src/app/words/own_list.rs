//! A teacher's or a learner's own words, as the secrets.

use crate::app::api::{ListUpdate, Skipped};
use crate::app::safety::moderation::is_rude_word;
use crate::base::limits;
use crate::base::text::{self, Casing};
use crate::dictionary::{self, Dictionary, Document, Entry, Text};
use crate::game::{Board, Guess};
use crate::solver::Solver;
use std::collections::BTreeSet;
use std::sync::Arc;

/// A list and the report on it. `None` while it has no words.
type Change = (Option<Arc<Solver>>, ListUpdate);

/// `old` with the words of one more line.
pub fn extended(old: Option<&Arc<Solver>>, line: &str, servers: &Dictionary) -> Change {
    change(
        words(old).into_iter().collect(),
        dictionary::read_line(&Text::of(line)).entries,
        servers,
    )
}

pub fn of(entries: &[String], servers: &Dictionary) -> Change {
    change(BTreeSet::new(), entries.iter().map(|it| it.as_str().into()).collect(), servers)
}

/// What the text of a word file would give.
pub fn check(document: &Document, servers: &Dictionary) -> ListUpdate {
    let mut words = BTreeSet::new();
    let skipped = add(&mut words, document.read_as_pasted(None).entries, servers);
    ListUpdate::Checked { words: words.into_iter().collect(), skipped }
}

fn change(mut words: BTreeSet<String>, entries: Vec<Entry>, servers: &Dictionary) -> Change {
    let before = words.len();
    let skipped = add(&mut words, entries, servers);
    let list = Dictionary::of_words(words.iter().map(String::as_str));
    let report = ListUpdate::Added { kept: words.len() - before, total: words.len(), skipped };
    (list.map(|words| Arc::new(Solver::new(words, 1))), report)
}

/// Answers the entries that it skipped.
fn add(
    words: &mut BTreeSet<String>,
    entries: Vec<Entry>,
    servers: &Dictionary,
) -> Vec<(Skipped, String)> {
    let mut skipped = Vec::new();
    let casing =
        Casing::of(words.iter().map(String::as_str).chain(entries.iter().map(|it| &*it.word)));
    for Entry { word: entry, .. } in entries {
        let word = text::fold(&casing.apply(&entry));
        let why = if !text::is_word(&word) {
            Skipped::NotLetters
        } else if word.chars().count() > limits::WORD_LETTERS {
            Skipped::TooLong
        } else if words.contains(&word) {
            Skipped::Repeated
        } else if words.len() == limits::OWN_LIST_WORDS {
            Skipped::ListFull
        } else if is_rude_word(&word, servers) {
            Skipped::Unsuitable
        } else {
            words.insert(word);
            continue;
        };
        skipped.push((why, entry.into_owned()));
    }
    skipped
}

pub fn words(list: Option<&Arc<Solver>>) -> Vec<String> {
    let mut words: Vec<String> =
        list.iter().flat_map(|it| it.dictionary.all()).map(str::to_owned).collect();
    words.sort();
    words
}

/// The server's word that tries the most new letters, of those that are not on `list`. It ignores
/// the scores, so that it does not point at the secret.
pub fn probe(board: &Board, list: &Dictionary, servers: &Dictionary) -> Option<Guess> {
    let tried: BTreeSet<char> = board.scores().flat_map(|(guess, _)| guess.chars()).collect();
    let on_list: BTreeSet<char> = list.all().flat_map(str::chars).collect();
    let new_letters =
        |word: &&String| BTreeSet::from_iter(word.chars().filter(|it| !tried.contains(it))).len();
    let words = servers.of_length(board.rules().length()?);
    // Words in another alphabet would tell nothing.
    if !words.iter().flat_map(|word| word.chars()).any(|it| on_list.contains(&it)) {
        return None;
    }
    let best = words.iter().filter(|word| !list.contains(word)).max_by_key(new_letters);
    best.filter(|word| new_letters(word) > 0).map(|word| Guess::Symbols(word.clone()))
}
