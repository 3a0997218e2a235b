//! Takes out of a list's text what a word processor, a PDF or a web page has put in.

use crate::base::text;

const ENTITIES: [(&str, &str); 5] =
    [("&nbsp;", " "), ("&quot;", "\""), ("&#39;", "'"), ("&#x27;", "'"), ("&amp;", "&")];

/// With LF line ends, plain spaces and commas, no markup and nothing invisible.
pub struct Text(pub(super) String);

impl Text {
    pub fn of(raw: &str) -> Self {
        let mut plain = String::with_capacity(raw.len());
        for line in without_brackets(raw).lines() {
            let start = plain.len();
            for c in line.trim_end_matches('\r').chars() {
                match c {
                    '\r' | '\x0b' | '\x0c' | '\u{85}' | '\u{2028}' | '\u{2029}' => plain.push('\n'),
                    '、' | '،' | '؛' | '。' => plain.push(','),
                    '\t' => plain.push(c),
                    _ if c.is_whitespace() => plain.push(' '),
                    _ if text::is_hidden(c) => {}
                    _ => plain.push(c),
                }
            }
            if !line.is_ascii() || line.contains(['<', '&', '[']) {
                let line = without_markup(&text::typeable(&plain.split_off(start)));
                plain += &line;
            }
            plain.push('\n');
        }
        plain.truncate(plain.trim_end_matches('\n').len());
        Self(plain)
    }
}

/// A list as Python prints it is a plain one, in brackets.
fn without_brackets(text: &str) -> &str {
    let inside = text.trim().strip_prefix('[').and_then(|it| it.strip_suffix(']'));
    inside.filter(|it| it.trim_start().starts_with('\'')).unwrap_or(text)
}

/// HTML's tags and entities, and Anki's sounds.
fn without_markup(line: &str) -> String {
    let mut kept = String::new();
    for piece in line.split_inclusive(['>', ']']) {
        let is_tag = |(_, tag): &(&str, &str)| {
            tag.ends_with('>')
                && tag.trim_start_matches('/').starts_with(|c: char| c.is_ascii_alphabetic())
        };
        let sound = || piece.rsplit_once("[sound:").filter(|_| piece.ends_with(']'));
        match piece.rsplit_once('<').filter(is_tag).or_else(sound) {
            Some((before, tag)) if tag.starts_with("br") || tag.starts_with("div") => {
                kept.extend([before, " "])
            }
            Some((before, _)) => kept += before,
            None => kept += piece,
        }
    }
    ENTITIES.iter().fold(kept, |kept, (entity, plain)| kept.replace(entity, plain))
}
