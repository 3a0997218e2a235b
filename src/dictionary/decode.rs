//! Opens a file, in whatever encoding it was saved.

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
