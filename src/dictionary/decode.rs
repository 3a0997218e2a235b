//! Reads a text file in whatever encoding it was saved.

use crate::base::limits;
use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

pub fn read_text(path: &Path, most_bytes: u64) -> io::Result<String> {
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
    decode(&bytes, hunspell_encoding(path).unwrap_or(WINDOWS_1252))
        .ok_or_else(|| io::Error::other("it is a binary file, not plain text"))
}

/// For a file that came with no path. `None` if it is binary.
pub fn text_of(bytes: &[u8]) -> Option<String> {
    decode(bytes, WINDOWS_1252)
}

/// The text, or `None` for a binary file. Lines that are not UTF-8 are read as `legacy`.
pub fn decode(bytes: &[u8], legacy: &'static Encoding) -> Option<String> {
    let text: String = match utf_16(bytes) {
        Some(encoding) => encoding.decode_with_bom_removal(bytes).0.into_owned(),
        None => bytes
            .split_inclusive(|&byte| byte == b'\n')
            .map(|line| match str::from_utf8(line) {
                Ok(line) => line.into(),
                Err(_) => legacy.decode_without_bom_handling(line).0,
            })
            .collect(),
    };
    // DOS editors end a file with Ctrl-Z.
    let is_binary = |c: char| c.is_ascii_control() && !c.is_whitespace() && c != '\x1a';
    let strays = text.matches(is_binary).count();
    let is_document = ["%PDF-", "{\\rtf"].iter().any(|magic| text.starts_with(magic));
    (!is_document && !text.contains('\0') && strays * 50 <= text.len()).then_some(text)
}

fn utf_16(bytes: &[u8]) -> Option<&'static Encoding> {
    if let Some((encoding, 2)) = Encoding::for_bom(bytes) {
        return Some(encoding);
    }
    // With no mark, Latin text in UTF-16 still shows as a zero in every other byte.
    let zeros = |side: usize| bytes.chunks_exact(2).filter(|pair| pair[side] == 0).count();
    match (zeros(0), zeros(1)) {
        (0, high) if high * 4 > bytes.len() => Some(UTF_16LE),
        (high, 0) if high * 4 > bytes.len() => Some(UTF_16BE),
        _ => None,
    }
}

/// A hunspell `.dic` file does not name its encoding; the `.aff` file beside it does.
fn hunspell_encoding(path: &Path) -> Option<&'static Encoding> {
    path.extension().filter(|extension| *extension == "dic")?;
    let mut affixes = Vec::new();
    let file = File::open(path.with_extension("aff")).ok()?;
    file.take(limits::DICTIONARY_BYTES).read_to_end(&mut affixes).ok()?;
    let label = affixes.split(|&byte| byte == b'\n').find_map(|line| line.strip_prefix(b"SET "))?;
    Encoding::for_label(label).filter(|encoding| *encoding != encoding_rs::UTF_8)
}
