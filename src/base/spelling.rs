//! An entry as its author wrote it, such as "le chien", "don't" or "ice cream", and its letters.

use super::language::bare;
use super::{Language, text};

/// These are shown in their places, and are not scored.
pub const MARKS: [char; 3] = ['\'', '-', ' '];
const APOSTROPHES: [char; 6] = ['\'', '’', '‘', 'ʼ', '´', '`'];
/// Italian, Dutch and Portuguese.
const OTHER_ARTICLES: &str = "il gli uno un' het um uma";

/// With single spaces, and the apostrophe and hyphen of a plain keyboard.
pub fn tidy(written: &str) -> String {
    let spaced = text::single_spaced(text::unquote(written));
    text::typeable(&spaced.replace(APOSTROPHES, "'").replace(['‐', '‑'], "-"))
}

/// Of a tidy text.
pub fn without_marks(text: &str) -> String {
    text.replace(MARKS, "")
}

/// What to write between these entries. Spaces would not set a phrase apart.
pub fn gap_between<'a>(mut entries: impl Iterator<Item = &'a str>) -> &'static str {
    if entries.any(|it| it.contains(' ')) { ", " } else { " " }
}

/// Whether a tidy text is only letters and marks, with no hyphen at either end of a word.
pub fn is_playable(text: &str) -> bool {
    text.split([' ', '-']).all(|part| text::is_word(&without_marks(part))) && !text.contains("''")
}

/// An entry as its article, which may be empty, and the rest. English is also the language of every
/// list that has no other, so it knows the articles of all.
pub fn split_article(language: Language, entry: &str) -> (&str, &str) {
    // Most entries of a large list end here.
    if entry.strip_suffix("'s").unwrap_or(entry).chars().all(char::is_alphabetic) {
        return ("", entry);
    }
    let mut known = Language::all().filter(|it| language == *it || language == Language::ENGLISH);
    let is_english = |&(article, rest): &(&str, &str)| article == "die " && language.has_word(rest);
    let split = |other: Language| {
        own_article(other, entry).filter(|it| other == language || !is_english(it))
    };
    let of_another = || after(OTHER_ARTICLES, entry).filter(|_| language == Language::ENGLISH);
    known.find_map(split).or_else(of_another).unwrap_or(("", entry))
}

pub fn own_article(language: Language, entry: &str) -> Option<(&str, &str)> {
    after(&language.facts().articles, entry)
}

/// An article may be written "un(e)", "le/la" or "(to)".
fn after<'a>(articles: &str, entry: &'a str) -> Option<(&'a str, &'a str)> {
    let is_article = |word: &str| articles.split(' ').any(|it| it.eq_ignore_ascii_case(word));
    let (first, rest) = entry.split_once(|c| c == ' ' || APOSTROPHES.contains(&c))?;
    let rest = rest.trim_start();
    rest.chars().nth(1)?;
    let is_elided = !entry[first.len()..].starts_with(' ');
    let mut forms = first.split(['(', ')', '/']).filter(|it| !it.is_empty());
    let fits = match is_elided {
        // "s'il vous plaît" has none.
        true => is_article(&[first, "'"].concat()) && !rest.trim().contains(' '),
        false => {
            forms.next().is_some_and(is_article)
                && forms.all(|it| is_article(it) || ["e", "a", "s"].contains(&it))
                && first.len() <= "der/die/das".len()
        }
    };
    fits.then(|| entry.split_at(entry.len() - rest.len()))
}

/// The one word that a vocabulary list means by "mit/bringen" or "acteur/trice".
pub fn without_slash(language: Language, entry: &str) -> Option<String> {
    let (facts, (start, end)) = (language.facts(), entry.split_once('/')?);
    let is_verb = ["en", "ern", "eln", "ein", "un"].iter().any(|it| end.ends_with(it));
    if is_verb && facts.prefixes.has(&bare(split_article(language, start).1)) {
        return Some([start, end].concat());
    }
    facts.endings.has(&bare(end.trim_start_matches('-'))).then(|| start.to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_language_decides_what_an_article_is() {
        for (code, entry, article) in [
            ("fr", "le chien", "le "),
            ("fr", "L’école", "L’"),
            ("fr", "un(e) ami", "un(e) "),
            ("fr", "la pomme de terre", "la "),
            ("fr", "aujourd'hui", ""),
            ("fr", "s'il vous plaît", ""),
            ("fr", "die Tür", ""),
            ("fr", "le/=1+1 chat", ""),
            ("de", "der/die Angestellte", "der/die "),
            ("es", "el niño", "el "),
            ("en", "(to) run", "(to) "),
            ("en", "die Tür", "die "),
            ("en", "la table", "la "),
            ("en", "die hard", ""),
            ("en", "L's", ""),
        ] {
            assert_eq!(split_article(code.parse().unwrap(), entry).0, article, "{entry}");
        }
    }

    #[test]
    fn marks_belong_among_letters() {
        assert!(
            ["don't", "dogs'", "'tis", "well-known", "s'il vous plaît"]
                .into_iter()
                .all(is_playable)
        );
        assert!(!["-ing", "a - b", "'", "a''b", "mp3", "etc.", ""].into_iter().any(is_playable));
    }
}
