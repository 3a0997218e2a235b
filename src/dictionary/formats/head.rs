//! Finds an entry's head word and its note, whatever format the entry came from.
//!
//! It removes only what stands around a word, never a part of one.

use super::{Entry, SAMPLE};
use crate::base::{Language, spelling, text};

const NOTE_MARKS: [&str; 9] = [" -", "- ", "–", "—", ":", "=", "→", "…", "..."];
const KINDS: &str = "n. v. adj. adv. prep. nf nm n.f. n.m. noun verb adjective adverb";

/// What is too doubtful to go by in one entry, but not when a list does it throughout.
#[derive(Default, Clone, Copy)]
pub struct Style {
    pub dashed: bool,
    pub dotted: bool,
    pub capitals: bool,
    pub marked: bool,
}

impl Style {
    pub fn of<'a>(entries: impl Iterator<Item = &'a str>) -> Self {
        let entries = Vec::from_iter(entries.filter(|it| !it.is_empty()).take(SAMPLE));
        let is_usual = |test: fn(&str) -> bool| {
            entries.iter().filter(|it| test(it)).count() * 2 > entries.len()
        };
        let is_defined =
            |it: &str| first_word(it).is_some_and(|(word, rest)| is_capitals(word, rest));
        Self {
            dashed: is_usual(|it| it.starts_with('-')),
            dotted: is_usual(|it| it.ends_with('.')),
            capitals: is_usual(is_defined) && entries.len() > 1,
            marked: is_usual(|it| unmarked(it, true) != it) && entries.len() > 1,
        }
    }
}

pub fn entry(text: &str, style: Style) -> Entry<'_> {
    let text = text::unquote(text);
    let rest = unmarked(text, style.dashed);
    let (front, note) = split_note(rest, style).unwrap_or((rest, ""));
    let aside = [" (", " [", " /"].iter().filter_map(|it| front.find(it)).min();
    let (word, aside) =
        front.split_at(aside.filter(|at| !front[*at..].starts_with(" / ")).unwrap_or(front.len()));
    let mut word =
        text::unquote(without_count(word).trim_end_matches(|c| c == ',' || is_ornament(c)));
    // In "etc." the full stop belongs to the word.
    if style.dotted || rest.len() < text.len() || !note.is_empty() {
        word = word.trim_end_matches('.');
    }
    let note = if note.is_empty() { aside.trim_matches([' ', '(', ')', '[', ']']) } else { note };
    // The "-euse" of "heureux, -euse - happy" is no note.
    let has_ending = text.contains(", -") && !text.contains(", - ");
    let note = if has_ending { split_note(note, style).map_or("", |it| it.1) } else { note };
    Entry { word: word.into(), note: if super::is_text(note) { note } else { "" }.into() }
}

pub fn has_word(text: &str) -> bool {
    let word = entry(text, Style::default()).word;
    // "a pet" is more likely a definition.
    text::is_word(&noun(&word).replace(['\'', '’', '-'], "")) && !has_english_article(&word)
        || forms_of(&word, Language::ENGLISH).is_some()
}

/// An entry as what is defined and what is said of it.
pub fn split_note(text: &str, style: Style) -> Option<(&str, &str)> {
    let begins_a_note = |(word, rest): &(&str, &str)| {
        // In "der Hund - Der Hund bellt." the capital begins no sentence.
        let is_of_entry = rest.trim_start().split_once(' ').is_some_and(|(next, after)| {
            after.starts_with(['-', '–', '—', '=']) || next.ends_with(':') && noun(text) != text
        });
        let is_capital = !is_of_entry
            && rest.trim_start_matches([' ', '"', '“']).starts_with(char::is_uppercase);
        // A short word is inside many others by chance.
        let gap = if word.len() < 4 && !super::is_sentence(rest) { " " } else { "" };
        let spaced = |text: &str| text::fold(&[gap, text, gap].concat());
        let uses_it = rest.trim().contains(' ') && spaced(rest).contains(&spaced(word));
        let is_plain_word = style.marked || word.starts_with(char::is_lowercase);
        let is_set_apart =
            rest.starts_with(' ') && rest.trim().contains(' ') && !rest.trim().contains("  ");
        is_capital && (uses_it || is_plain_word && super::is_sentence(rest))
            || !rest.contains(|c: char| c.is_ascii_digit() || "(,:=-".contains(c))
                && (style.marked && uses_it || is_set_apart)
            || rest
                .split_once(' ')
                .is_some_and(|(kind, _)| KINDS.split(' ').any(|it| it.eq_ignore_ascii_case(kind)))
            || style.capitals && is_capitals(word, rest)
    };
    let mut marks = super::outside_brackets(text).filter_map(|at| {
        let note = NOTE_MARKS.iter().find_map(|mark| text[at..].strip_prefix(mark))?;
        (!note.starts_with("//")).then(|| (&text[..at], note))
    });
    let has_article = noun(text) != text && !super::is_sentence(text);
    let defined = first_word(text).filter(|it| !has_article && begins_a_note(it));
    let (front, note) = defined.or_else(|| marks.next())?;
    Some((front.trim(), note.trim_start_matches([' ', '\t', '-', '>', '.']).trim()))
}

fn first_word(text: &str) -> Option<(&str, &str)> {
    let (word, rest) = unmarked(text, true).split_once(char::is_whitespace)?;
    Some((word.trim_end_matches(['.', '*']), rest)).filter(|(word, _)| text::is_word(word))
}

fn is_capitals(word: &str, rest: &str) -> bool {
    word.chars().count() > 1
        && word.chars().all(char::is_uppercase)
        && rest.contains(char::is_lowercase)
}

pub fn has_english_article(entry: &str) -> bool {
    spelling::own_article(Language::ENGLISH, entry).is_some()
}

/// Less the article of any language.
pub fn noun(entry: &str) -> &str {
    spelling::split_article(Language::ENGLISH, entry).1
}

/// Less "1.", "(2)", "a)" and bullets. "-ing" keeps its dash, unless the list is `dashed`.
pub fn unmarked(mut text: &str, dashed: bool) -> &str {
    if let Some((first, rest)) = text.split_once(char::is_whitespace) {
        let label = first.trim_start_matches('(').strip_suffix(['.', ')']);
        // Word's bullets are letters of a font that is lost in pasting.
        let is_bullet = ["o\t", "v\t", "ü\t", "Ø\t"].iter().any(|it| text.starts_with(it));
        if is_number(first)
            || is_bullet
            || label.is_some_and(|it| {
                it.len() == 1 || it.len() < 5 && it.trim_matches(['i', 'v', 'x']).is_empty()
            })
        {
            text = rest.trim_start();
        }
    }
    let after_digits = text.trim_start_matches(|c: char| c.is_ascii_digit());
    text = after_digits.strip_prefix(['.', ')']).filter(|_| after_digits != text).unwrap_or(text);
    text = text.strip_prefix(['-', '+']).filter(|it| dashed || it.starts_with(' ')).unwrap_or(text);
    text = text.trim_start_matches(is_ornament);
    text.strip_prefix("[ ] ").or(text.strip_prefix("[x] ")).unwrap_or(text)
}

/// Bullets, stars, ticks, blanks and emoji, but no apostrophe or quote.
fn is_ornament(c: char) -> bool {
    let is_symbol = c >= '\u{2020}' && c != char::REPLACEMENT_CHARACTER && !text::is_letter(c);
    is_symbol || " \t*_>!?¿¡·§–—".contains(c)
}

pub fn without_count(mut text: &str) -> &str {
    while let Some((before, _)) = text.rsplit_once(' ').filter(|(_, last)| is_number(last)) {
        text = before.trim_end_matches([' ', ':', '=', '-']);
    }
    text
}

fn is_number(text: &str) -> bool {
    let is_part = |c: char| c.is_ascii_digit() || "().:[]%'-#".contains(c);
    text.contains(|c: char| c.is_ascii_digit()) && text.chars().all(is_part)
}

/// The words that a school's list writes as "garden(er)" or "teach/teacher".
pub fn forms_of(entry: &str, language: Language) -> Option<Vec<String>> {
    if let Some(word) = spelling::without_slash(language, entry) {
        return Some(vec![word]);
    }
    let forms: Vec<String> = match entry.strip_suffix(')').and_then(|it| it.rsplit_once('(')) {
        Some((word, ending)) if changes_before(word, ending) => vec![word.to_owned()],
        Some((word, ending)) => vec![word.to_owned(), [noun(word), ending].concat()],
        None if noun(entry).contains('/') => {
            entry.split('/').map(|it| it.trim().to_owned()).collect()
        }
        None => return None,
    };
    // "km/h" is a unit, and the capitals of "cat/SM" are hunspell's flags.
    let has_lower_case = entry.contains(char::is_lowercase);
    let is_word = |form: &String| {
        let form = noun(form);
        let has_capital_inside = form.chars().skip(1).any(char::is_uppercase);
        text::is_word(form) && form.chars().count() > 1 && !(has_capital_inside && has_lower_case)
    };
    forms.iter().all(is_word).then_some(forms)
}

/// As in "bake(ing)" and "baby(ies)", which must not give misspelt secrets.
fn changes_before(word: &str, ending: &str) -> bool {
    word.ends_with('e') && ending.starts_with(['a', 'e', 'i', 'o'])
        || word.ends_with('y') && ending.starts_with('i') && ending != "ing"
        || word.trim_end_matches('e').ends_with('f') && ending.starts_with('v')
}
