//! Reads a text file in whatever encoding it was saved.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

/// A short list gives the detector little to go on, and without a hint it misreads "naïve".
const WESTERN_DOMAIN: &[u8] = b"fr";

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

pub fn read_text(
    path: &Path,
    most_bytes: u64,
    named: Option<&'static Encoding>,
) -> io::Result<String> {
    let (text, encoding) = decode(&read_bytes(path, most_bytes)?, named)
        .ok_or_else(|| io::Error::other("it is a binary file, not plain text"))?;
    if encoding != UTF_8 {
        log::info!("{}: read as {}", path.display(), encoding.name());
    }
    Ok(text)
}

/// The text and its encoding, or `None` for a binary file.
pub fn decode(
    bytes: &[u8],
    named: Option<&'static Encoding>,
) -> Option<(String, &'static Encoding)> {
    let encoding = named.or_else(|| unmarked_utf_16(bytes)).unwrap_or_else(|| {
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(bytes, true);
        detector.guess(Some(WESTERN_DOMAIN), Utf8Detection::Allow)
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
