//! Puts the page into a language before it is served, so that a browser loads no other.
//!
//! In the HTML that is each text and each `aria-label`. In a script it is the first argument of
//! `t`: a literal with no escapes, or a list of the two forms of one that counts.

use crate::base::language::Language;
use crate::base::text;
use quick_xml::escape::partial_escape;

const LABEL: &str = "aria-label=\"";

pub fn page(html: &str, language: Language) -> String {
    let choice = |it: Language| {
        let (code, name) = (it.code(), &it.facts().name);
        format!(r#"<button lang="{code}" aria-current="{}">{name}</button>"#, it == language)
    };
    replace_texts(html, |it| partial_escape(language.translate(it)).replace('"', "&quot;"))
        .replacen(r#"lang="en""#, &format!(r#"lang="{}""#, language.code()), 1)
        .replace("<!-- languages -->", &String::from_iter(Language::all().map(choice)))
}

pub fn script(code: &str, language: Language) -> String {
    replace_sentences(code, |english| match language.forms(english[0]) {
        [] => serde_json::json!(english).to_string(),
        forms => serde_json::json!(forms).to_string(),
    })
}

pub fn replace_texts(html: &str, mut new: impl FnMut(&str) -> String) -> String {
    let mut replaced = String::new();
    for piece in html.split_inclusive('>') {
        let (text, tag) = piece.split_at(piece.find('<').unwrap_or(piece.len()));
        match text.contains(char::is_alphabetic) {
            true => replaced += &text.replacen(text.trim(), &new(&text::single_spaced(text)), 1),
            false => replaced += text,
        }
        match tag.split_once(LABEL).and_then(|(start, it)| Some((start, it.split_once('"')?))) {
            Some((start, (label, end))) => replaced.extend([start, LABEL, &new(label), "\"", end]),
            None => replaced += tag,
        }
    }
    replaced
}

pub fn replace_sentences(code: &str, mut new: impl FnMut(&[&str]) -> String) -> String {
    let (mut replaced, mut rest) = (String::new(), code);
    while let Some((before, after)) = rest.split_once("t(") {
        replaced.extend([before, "t("]);
        rest = after;
        let is_call = !before.ends_with(|it: char| it.is_alphanumeric() || "_$.".contains(it));
        if is_call && let Some((forms, after)) = forms(after) {
            replaced += &new(&forms);
            rest = after;
        }
    }
    replaced + rest
}

/// Those that `code` starts with, and the code after them.
fn forms(code: &str) -> Option<(Vec<&str>, &str)> {
    let Some(list) = code.trim_start().strip_prefix('[') else {
        return literal(code).map(|(only, rest)| (vec![only], rest));
    };
    let (one, rest) = literal(list)?;
    let (many, rest) = literal(rest.strip_prefix(',')?)?;
    Some((vec![one, many], rest.split_once(']')?.1))
}

fn literal(code: &str) -> Option<(&str, &str)> {
    let quoted = |quote: char| code.trim_start().strip_prefix(quote)?.split_once(quote);
    quoted('\'').or_else(|| quoted('"'))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn texts_labels_and_sentences_are_found_and_nothing_else() {
        let html = "<p id=\"a\" aria-label=\"b\"> c\n d <b>4</b></p>";
        assert_eq!(
            replace_texts(html, str::to_uppercase),
            "<p id=\"a\" aria-label=\"B\"> C D <b>4</b></p>"
        );
        let code = "act('a', t(\n\"b's\"), t(['c', 'd'], { n }), it.t('e'))";
        assert_eq!(
            replace_sentences(code, |it| it.join("+")),
            "act('a', t(b's), t(c+d, { n }), it.t('e'))"
        );
    }
}
