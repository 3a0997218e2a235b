//! What people type in place of a command, or of a bare yes or no.

use super::Sentence;
use crate::base::language::{Phrases, Talk, bare};
use crate::base::{Language, PerLanguage, text, token};
use std::collections::HashMap;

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

/// As in "no I don't".
pub fn begins_with_yes_or_no(language: Language, typed: &str) -> Option<bool> {
    yes_or_no(language, typed.split([' ', ',']).next()?)
}

/// For a longer answer to "Play again?", such as "yes, one more".
pub fn wants_more(language: Language, typed: &str) -> bool {
    let typed = plain(language, typed);
    let words = Vec::from_iter(typed.split(' '));
    let is_for_it = |talk: &Talk| match talk.again.weight(&words) {
        // As in "why not".
        Some((telling, _)) if telling == words.len() => true,
        found => (found.is_some() || talk.yes.has(words[0])) && !is_negated(language, &words),
    };
    talk(language).any(is_for_it)
}

fn is_negated(language: Language, words: &[&str]) -> bool {
    talk(language).any(|talk| words.iter().any(|word| talk.not.has(word)))
}

/// The guess in "is it bear?", "Bear!" or "b e a r". A line with none in it stays as it is.
pub fn guess(language: Language, typed: String) -> String {
    if typed.chars().all(char::is_alphanumeric) {
        return typed;
    }
    let is_mark = |c: char| ".!?,".contains(c) || c.is_whitespace();
    let inside = text::unquote(&typed).trim_start_matches(['¿', '¡']).trim_end_matches(is_mark);
    let mut words: Vec<&str> = inside.split_whitespace().collect();
    if words.len() > 2 {
        words.pop_if(|last| talk(language).any(|it| it.courtesies.has(&bare(last))));
    }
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
            last.trim_end_matches(is_mark).to_owned()
        }
        _ => typed,
    }
}

pub fn is_stuck(language: Language, typed: &str) -> bool {
    wish(language, typed).is_some_and(|it| [STUCK, "giveup"].contains(&it.command))
}

/// Two words or more, and so not meant as a guess.
pub fn is_sentence(typed: &str) -> bool {
    typed.split_whitespace().filter(|it| it.contains(char::is_alphabetic)).count() > 1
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

// The wishes that are no commands.
pub const STUCK: &str = "stuck";
pub const LENGTH: &str = "length";
/// Each of these costs the round its rank.
const AIDS: [&str; 3] = ["hint", "clue", "easy"];

/// The command that a line in plain words asks for.
pub struct Wish {
    pub command: &'static str,
    pub argument: String,
    /// It may mean something else, as "I don't want a hint" and "that is easy" do.
    pub is_doubtful: bool,
}

impl Wish {
    pub fn of(command: &'static str, argument: &str) -> Self {
        Self { command, argument: argument.to_owned(), is_doubtful: false }
    }

    /// As it would be typed, less its slash.
    pub fn line(&self) -> String {
        format!("{} {}", self.command, self.argument).trim_end().to_owned()
    }
}

pub fn wish(language: Language, typed: &str) -> Option<Wish> {
    let typed = text::unquote(typed);
    if typed.starts_with('/') {
        return None;
    }
    let plain = plain(language, typed);
    let words = Vec::from_iter(plain.split(' '));
    if let Some(name) = name_after(language, typed, |talk| &talk.naming) {
        let is_doubtful = is_negated(language, &words)
            || !is_capitalized(name) && language.has_word(&text::fold(name));
        return Some(Wish { is_doubtful, ..Wish::of("name", name) });
    } else if let Some(slip) = token::Slip::find_in(typed) {
        return Some(Wish::of("join", &slip.to_string()));
    } else if let Some(code) = words.iter().find(|it| token::is_code(it)) {
        // With its ticket it is no way in for a newcomer.
        return (!token::appears_in(typed)).then(|| Wish::of("join", &code.to_uppercase()));
    } else if plain.is_empty() && typed.starts_with('?') {
        return Some(Wish::of("help", ""));
    }
    let weighed = talk(language).flat_map(|talk| &talk.wishes);
    match weighed.filter_map(|(command, it)| Some((it.weight(&words)?, command))).max() {
        Some((_, command)) => {
            let is_asked_for =
                || words.len() < 3 || talk(language).any(|it| it.asking.weight(&words).is_some());
            let is_remark = AIDS.contains(&command.as_str()) && !is_asked_for();
            Some(Wish {
                is_doubtful: is_remark || is_negated(language, &words),
                ..Wish::of(command, "")
            })
        }
        None => {
            // "I am ella" may be a name, and "I am eight" is none.
            let name =
                introduced(language, typed).filter(|it| !language.has_word(&text::fold(it)))?;
            Some(Wish { is_doubtful: true, ..Wish::of("name", name) })
        }
    }
}

/// What a sentence such as "I am Ella" ends in.
pub fn introduced(language: Language, typed: &str) -> Option<&str> {
    let name = name_after(language, typed, |talk| &talk.introducing)?;
    typed.trim_end_matches(['.', '!']).ends_with(name).then_some(name)
}

/// As a name is written, and not as it is shouted.
pub fn is_capitalized(word: &str) -> bool {
    word.starts_with(char::is_uppercase) && word.contains(char::is_lowercase)
}

/// The word that follows one of these phrases as it was typed, with any more that have capitals.
fn name_after(language: Language, typed: &str, lead_ins: fn(&Talk) -> &Phrases) -> Option<&str> {
    const LONGEST_LEAD_IN: usize = 10;
    let mut splits =
        typed.match_indices(' ').take(LONGEST_LEAD_IN).map(|(at, _)| typed.split_at(at));
    let (_, rest) = splits.find(|(before, _)| {
        let before = format!(" {}", bare(before));
        let mut phrases = talk(language).flat_map(|it| lead_ins(it).iter());
        phrases.any(|it| before.strip_suffix(it).is_some_and(|it| it.ends_with([' ', ','])))
    })?;
    let rest = rest.trim_start();
    let mut gaps = rest.match_indices(' ').map(|(at, _)| at);
    let is_end = |at: &usize| {
        let next = rest[at + 1..].split(' ').next().unwrap_or_default();
        !rest[..*at].ends_with(text::is_letter) || !is_capitalized(next)
    };
    let name = &rest[..gaps.find(is_end).unwrap_or(rest.len())];
    Some(name.trim_matches(|c| !text::is_letter(c) && !c.is_numeric())).filter(|it| !it.is_empty())
}

/// For a line that was taken as a guess, and may have meant a command.
pub fn slash_tip(language: Language, typed: &str) -> Sentence {
    // Every wrong guess comes this way, so it is only looked up.
    static COMMANDS: PerLanguage<HashMap<&str, &str>> = PerLanguage::new();
    let commands = COMMANDS.get_or_init(language, || {
        let wishes = talk(language).flat_map(|it| &it.wishes).filter(|(it, _)| *it != STUCK);
        wishes
            .flat_map(|(command, it)| it.lone_words().map(move |word| (word, &**command)))
            .collect()
    });
    // The shortest, such as "bye", are more likely to be plain guesses.
    let meant = (typed.len() > 3).then(|| commands.get(&*bare(typed))).flatten();
    meant.map_or(Sentence::Nothing, |it| tip_for(it))
}

pub fn tip_for(meant: &str) -> Sentence {
    sentence!("Tip: commands start with a slash, like this: /{meant}", meant)
}
