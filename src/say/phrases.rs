//! What people type in place of a command, or of a bare yes or no.

use super::Sentence;
use crate::base::language::{Talk, bare};
use crate::base::{Language, text, token};

fn talk(language: Language) -> impl Iterator<Item = &'static Talk> + Clone {
    language.and_english().map(|it| &it.facts().talk)
}

/// Bare words, with no marks or courtesies.
fn plain(language: Language, typed: &str) -> String {
    let typed = bare(typed);
    let words =
        Vec::from_iter(typed.split(|c: char| !c.is_alphanumeric()).filter(|it| !it.is_empty()));
    let (mut kept, mut rest) = (Vec::new(), &words[..]);
    while let [first, after @ ..] = rest {
        let starts = |it: &&str| {
            it.starts_with(first)
                && it.split(' ').eq(rest.iter().copied().take(it.split(' ').count()))
        };
        match talk(language).flat_map(|it| it.courtesies.iter()).find(starts) {
            Some(courtesy) => rest = &rest[courtesy.split(' ').count()..],
            None => {
                kept.push(*first);
                rest = after;
            }
        }
    }
    kept.join(" ")
}

pub fn yes_or_no(language: Language, typed: &str) -> Option<bool> {
    // As in "yesss".
    let single = |text: &str| {
        let mut letters = Vec::from_iter(text.chars());
        letters.dedup();
        letters
    };
    let typed = single(&plain(language, typed));
    let mut answers = talk(language).flat_map(|it| [(&it.yes, true), (&it.no, false)]);
    answers.find(|(phrases, _)| phrases.iter().any(|it| single(it) == typed)).map(|(_, it)| it)
}

/// The guess in "is it bear?", "Bear!" or "b e a r". A line with none in it stays as it is.
pub fn guess(language: Language, typed: String) -> String {
    if typed.chars().all(char::is_alphanumeric) {
        return typed;
    }
    let is_mark = |c: char| ".!?,".contains(c) || c.is_whitespace();
    let inside = text::unquote(&typed).trim_start_matches(['¿', '¡']).trim_end_matches(is_mark);
    let words: Vec<&str> = inside.split_whitespace().collect();
    let letters: Vec<&str> =
        inside.split([' ', '-', ',', '.']).filter(|it| !it.is_empty()).collect();
    let is_letter = |it: &&str| it.chars().count() == 1 && it.chars().all(char::is_alphabetic);
    // "what is it" and "a bear" are not sure enough to cost a turn.
    let leads_up = |talk: &Talk, lead_in: &[&str], last: &str| {
        let is_sure = |word: &&str| talk.sure_lead_ins.has(&bare(word));
        let is_any = |word: &&str| is_sure(word) || talk.lead_ins.has(&bare(word));
        !is_any(&last) && lead_in.iter().all(is_any) && lead_in.iter().any(is_sure)
    };
    match words.split_last() {
        Some(_) if !letters.is_empty() && letters.iter().all(is_letter) => letters.concat(),
        Some((last, [])) => (*last).to_owned(),
        Some((last, lead_in)) if talk(language).any(|it| leads_up(it, lead_in, last)) => {
            (*last).to_owned()
        }
        _ => typed,
    }
}

pub fn is_stuck(language: Language, typed: &str) -> bool {
    let words = plain(language, typed);
    talk(language).any(|it| it.stuck.has(&words))
}

/// The digits for "4 letters" or "four".
pub fn length(language: Language, typed: &str) -> String {
    let number = typed.trim_end_matches(char::is_alphabetic);
    let unit = bare(&typed[number.len()..]);
    let number = if talk(language).any(|it| it.letters.has(&unit)) { number.trim() } else { typed };
    // The words for 0 and 1 include "no" and "a".
    let mut names = language.facts().answers.numbers.iter().enumerate().skip(2);
    names.find(|(_, it)| it.has(&bare(number))).map_or(number.to_owned(), |(n, _)| n.to_string())
}

/// The command line that `typed` stands for, less its slash. Leaving is never among them.
pub fn command(language: Language, typed: &str) -> Option<String> {
    let typed = text::unquote(typed);
    // Most lines are plain guesses.
    if typed.len() < 4 && typed.chars().all(char::is_alphanumeric) || typed.starts_with('/') {
        return None;
    }
    let words = plain(language, typed);
    if let Some(code) = talk(language).map(|it| it.join.skip(&words)).find(|it| token::is_code(it))
    {
        return Some(format!("join {}", code.to_uppercase()));
    } else if words.is_empty() && typed.starts_with('?') {
        return Some("help".to_owned());
    }
    talk(language).find_map(|talk| {
        let wish = talk.articles.skip(talk.asking.skip(&words));
        talk.commands.iter().find(|(_, phrases)| phrases.has(wish)).map(|(name, _)| name.clone())
    })
}

/// For a line that was taken as a guess, or not understood, and may have meant a command.
pub fn slash_tip(language: Language, typed: &str) -> Sentence {
    let typed = text::unquote(typed);
    let (first, known): (&str, &[&str]) = match typed.split_once(' ') {
        None => (typed, &["quit", "exit"]),
        Some((first, _)) => (first, &["join", "rejoin", "watch", "host", "name", "login", "say"]),
    };
    let word = known.iter().find(|word| first.eq_ignore_ascii_case(word));
    match command(language, typed).or(word.map(|word| word.replace("exit", "quit"))) {
        Some(meant) => sentence!("Tip: commands start with a slash, like this: /{meant}", meant),
        None => Sentence::Nothing,
    }
}
