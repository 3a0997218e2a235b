//! A word file as clean text or as sheets, in whatever encoding it was saved.

use crate::base::text;
use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

/// The detector takes a country as its hint. Most languages have the code of theirs.
const COUNTRIES: &str =
    "ar:eg be:by cs:cz el:gr et:ee fa:ir he:il ja:jp kk:kz ko:kr sl:si sr:rs uk:ua vi:vn zh:cn";

/// What is known of a file's encoding.
#[derive(Debug, Default, Clone)]
pub struct Origin {
    pub encoding: Option<&'static Encoding>,
    /// Its sender's, as "tr-TR" or "ru_RU.UTF-8". A short list gives the detector little else.
    pub language: String,
}

impl Origin {
    /// For a file of this machine's user.
    pub fn local(encoding: Option<&'static Encoding>) -> Self {
        let set = |name: &str| std::env::var(name).ok().filter(|it| !it.is_empty());
        Self { encoding, language: set("LC_ALL").or_else(|| set("LANG")).unwrap_or_default() }
    }

    fn country(&self) -> &str {
        let language = self.language.split(['-', '_', '.']).next().unwrap_or_default();
        let is_code = language.len() == 2 && language.bytes().all(|it| it.is_ascii_lowercase());
        let listed =
            COUNTRIES.split(' ').find_map(|it| it.strip_prefix(language)?.strip_prefix(':'));
        // With no hint at all it misreads "naïve".
        listed.unwrap_or(if is_code { language } else { "fr" })
    }
}

#[derive(Debug, thiserror::Error)]
pub enum Unreadable {
    #[error(
        "it is a binary file, and isn't plain text, .xlsx or .ods: copy its words and paste them"
    )]
    Binary,
    #[error("it is a damaged spreadsheet")]
    Damaged,
    #[error("it unpacks to too much for a word list")]
    TooPacked,
}

pub fn read_bytes(path: &Path, most_bytes: u64) -> io::Result<Vec<u8>> {
    let too_large = || {
        let limit = match most_bytes >> 20 {
            0 => format!("{most_bytes} bytes"),
            mebibytes => format!("{mebibytes} MiB"),
        };
        io::Error::other(format!("it is too large (over {limit})"))
    };
    let file = File::open(path)?;
    if file.metadata()?.len() > most_bytes {
        return Err(too_large());
    }
    // A pipe or a device reports no length.
    let mut bytes = Vec::new();
    if file.take(most_bytes + 1).read_to_end(&mut bytes)? as u64 > most_bytes {
        return Err(too_large());
    }
    Ok(bytes)
}

pub fn read_text(path: &Path, most_bytes: u64) -> io::Result<String> {
    let (text, encoding) = decode(&read_bytes(path, most_bytes)?, &Origin::local(None))
        .ok_or_else(|| io::Error::other("it is a binary file, not plain text"))?;
    log_encoding(path, encoding);
    Ok(text)
}

pub fn log_encoding(path: &Path, encoding: &'static Encoding) {
    if encoding != UTF_8 {
        log::info!("{}: read as {}", path.display(), encoding.name());
    }
}

/// The text and its encoding, or `None` for a binary file.
pub fn decode(bytes: &[u8], origin: &Origin) -> Option<(String, &'static Encoding)> {
    let encoding = origin.encoding.or_else(|| unmarked_utf_16(bytes)).unwrap_or_else(|| {
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(bytes, true);
        detector.guess(Some(origin.country().as_bytes()), Utf8Detection::Allow)
    });
    let (text, encoding, _) = encoding.decode(bytes);
    (!is_binary(&text)).then(|| (text.into_owned(), encoding))
}

/// Latin text in UTF-16 has a zero in every other byte.
fn unmarked_utf_16(bytes: &[u8]) -> Option<&'static Encoding> {
    let zeros = |side: usize| bytes.chunks_exact(2).filter(|pair| pair[side] == 0).count();
    match (zeros(0), zeros(1)) {
        (0, high) if high * 4 > bytes.len() => Some(UTF_16LE),
        (high, 0) if high * 4 > bytes.len() => Some(UTF_16BE),
        _ => None,
    }
}

fn is_binary(text: &str) -> bool {
    // DOS editors end a file with Ctrl-Z.
    let is_stray = |c: char| c.is_ascii_control() && !c.is_whitespace() && c != '\x1a';
    ["%PDF-", "{\\rtf"].iter().any(|magic| text.starts_with(magic))
        || text.contains('\0')
        || text.matches(is_stray).count() * 50 > text.len()
}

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
