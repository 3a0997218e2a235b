//! What counts as the same text, and which characters may be shown.

use super::limits;
use std::borrow::Cow;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;
use unicode_width::UnicodeWidthChar;

/// The form in which words are kept: lower case, with accents composed, and as a keyboard types them.
pub fn fold(text: &str) -> String {
    if text.is_ascii() {
        return text.to_ascii_lowercase();
    }
    // Unicode would leave the dot of Turkish İ behind, as a mark.
    typeable(text).replace('İ', "i").to_lowercase().nfc().collect()
}

/// Without what only print has: ligatures, wide letters, and the marks that help a child to read.
/// Digits of any script become 0 to 9. All of NFKC would also split Thai's ำ, and spell out ™.
pub fn typeable(text: &str) -> String {
    let mut plain = String::with_capacity(text.len());
    for c in text.chars() {
        match c {
            'ĳ'
            | 'Ĳ'
            | '\u{fb00}'..='\u{fdef}'
            | '\u{fe70}'..='\u{fefc}'
            | '\u{ff01}'..='\u{ff9f}'
            | '\u{1d400}'..='\u{1d7ff}' => plain.extend([c].into_iter().nfkd()),
            _ => plain.push(as_digit(c).unwrap_or(c)),
        }
    }
    let mut kept = String::with_capacity(plain.len());
    for c in plain.nfc() {
        let is_vowel_point = matches!(c, '\u{591}'..='\u{5c7}' | '\u{64b}'..='\u{652}' | '\u{670}')
            && is_combining_mark(c);
        let is_stress =
            c == '\u{301}' && kept.ends_with(|before| ('\u{400}'..='\u{4ff}').contains(&before));
        const ARABIC_FILLER: char = '\u{640}';
        if !is_vowel_point && !is_stress && c != ARABIC_FILLER {
            kept.push(c);
        }
    }
    kept
}

fn as_digit(c: char) -> Option<char> {
    const ZEROS: &str = "٠۰०০੦૦୦௦౦೦൦๐໐༠၀០";
    let zeros = ZEROS.chars().take_while(|_| c.is_numeric());
    zeros
        .filter_map(|zero| u32::from(c).checked_sub(zero.into()))
        .find_map(|it| char::from_digit(it, 10))
}

/// What a capital I stands for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Casing {
    Usual,
    /// It is the capital of ı, and İ is that of i.
    Turkish,
}

impl Casing {
    /// A few Turkish names do not make a list Turkish. A third of Turkish words have these letters.
    pub fn of<'a>(words: impl Iterator<Item = &'a str>) -> Self {
        let (mut all, mut turkish) = (0_usize, 0_usize);
        for word in words {
            all += 1;
            turkish += usize::from(word.contains(['ı', 'İ']));
        }
        if turkish * 10 > all { Self::Turkish } else { Self::Usual }
    }

    /// Makes `text` ready for `fold`.
    pub fn apply(self, text: &str) -> Cow<'_, str> {
        match self {
            Self::Usual => text.into(),
            Self::Turkish => text.nfc().map(|c| if c == 'I' { 'ı' } else { c }).collect(),
        }
    }
}

/// A combining mark is one too, since Hindi and Thai spell with them.
pub fn is_letter(c: char) -> bool {
    c.is_alphabetic() || is_combining_mark(c) && !is_variation_selector(c) && !is_hidden(c)
}

fn is_variation_selector(c: char) -> bool {
    matches!(c, '\u{180b}'..='\u{180f}' | '\u{fe00}'..='\u{fe0f}')
}

pub fn is_word(text: &str) -> bool {
    // Unicode counts the modifier apostrophe as a letter.
    text.chars().all(|c| is_letter(c) && c != 'ʼ' && !is_hidden(c))
        && text.starts_with(char::is_alphabetic)
}

/// The letter that a folded one is scored as. Greek and Hebrew have other forms at a word's end, and
/// Greek capitals carry no accent.
pub fn plain_letter(c: char) -> char {
    match c {
        'ς' => 'σ',
        'ά' => 'α',
        'έ' => 'ε',
        'ή' => 'η',
        'ί' | 'ϊ' | 'ΐ' => 'ι',
        'ό' => 'ο',
        'ύ' | 'ϋ' | 'ΰ' => 'υ',
        'ώ' => 'ω',
        'ך' => 'כ',
        'ם' => 'מ',
        'ן' => 'נ',
        'ף' => 'פ',
        'ץ' => 'צ',
        _ => c,
    }
}

pub fn without_accents(text: &str) -> String {
    text.nfd().filter(|it| !is_combining_mark(*it)).collect()
}

/// The form in which the ways to type one word are equal.
pub fn spelt_out(word: &str) -> String {
    const KATAKANA_OFFSET: u32 = 0x60;
    let mut spelt = String::with_capacity(word.len());
    for letter in word.chars().map(plain_letter) {
        match letter {
            'ß' => spelt += "ss",
            'ä' | 'æ' => spelt += "ae",
            'ö' | 'œ' | 'ø' => spelt += "oe",
            'ü' => spelt += "ue",
            'å' => spelt += "aa",
            'ș' => spelt.push('ş'),
            'ț' => spelt.push('ţ'),
            'ё' => spelt.push('е'),
            'أ' | 'إ' | 'آ' => spelt.push('ا'),
            'ی' | 'ى' => spelt.push('ي'),
            'ک' => spelt.push('ك'),
            'ァ'..='ヶ' => spelt.extend(char::from_u32(u32::from(letter) - KATAKANA_OFFSET)),
            _ => spelt.push(letter),
        }
    }
    spelt
}

pub fn single_spaced(text: &str) -> String {
    Vec::from_iter(text.split_whitespace()).join(" ")
}

/// Accents that are piled on one letter would reach into other lines.
pub fn without_towers(text: &str) -> String {
    let (mut kept, mut marks) = (String::new(), 0);
    for c in text.chars() {
        marks = if c.width() == Some(0) { marks + 1 } else { 0 };
        if marks <= limits::MARKS_IN_A_ROW && !is_hidden(c) {
            kept.push(c);
        }
    }
    kept
}

/// Removes surrounding spaces and pairs of quotes. A lone quote may be an apostrophe, and stays.
pub fn unquote(text: &str) -> &str {
    const QUOTES: [char; 11] = ['"', '\'', '`', '“', '”', '„', '‘', '’', '‚', '«', '»'];
    let mut text = text.trim();
    while let Some(inside) = text.strip_prefix(QUOTES).and_then(|rest| rest.strip_suffix(QUOTES)) {
        text = inside.trim();
    }
    text
}

/// Whether a character steers the terminal, changes the direction of text or shows as nothing.
pub fn is_hidden(c: char) -> bool {
    c.is_control()
        || matches!(c,
            '\u{ad}' | '\u{34f}' | '\u{61c}' | '\u{115f}' | '\u{1160}' | '\u{180e}'
            | '\u{200b}'..='\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2060}'..='\u{206f}'
            | '\u{2800}' | '\u{3164}' | '\u{feff}' | '\u{ffa0}' | '\u{fff9}'..='\u{fffb}'
            | '\u{1d173}'..='\u{1d17a}' | '\u{e0000}'..='\u{e0fff}')
}

/// Each character's place, and the most columns that a terminal gives it. A colour takes none.
fn widths(text: &str) -> impl Iterator<Item = (usize, usize)> {
    let mut is_in_color = false;
    let visible = text.char_indices().filter(move |(_, c)| {
        let is_hidden = is_in_color || *c == '\x1b';
        is_in_color = is_hidden && *c != 'm';
        !is_hidden
    });
    visible.map(|(at, c)| {
        let is_drawn_as_emoji = text[at + c.len_utf8()..].starts_with('\u{fe0f}');
        (at, if is_drawn_as_emoji { 2 } else { c.width().unwrap_or(0) })
    })
}

pub fn columns(text: &str) -> usize {
    widths(text).map(|(_, width)| width).sum()
}

/// Where the first character that does not fit in `columns` starts.
pub fn first_beyond(text: &str, columns: usize) -> Option<usize> {
    let mut used = 0;
    for (at, width) in widths(text) {
        used += width;
        if used > columns {
            return Some(at);
        }
    }
    None
}

/// Whether a line opens an HTTP request, as "POST /x HTTP/1.1" does.
pub fn is_http_request(line: &str) -> bool {
    let Some((start, version)) = line.rsplit_once(' ') else { return false };
    let is_method = |word: &str| !word.is_empty() && word.bytes().all(|b| b.is_ascii_uppercase());
    version.starts_with("HTTP/") && start.split_once(' ').is_some_and(|(word, _)| is_method(word))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn case_and_composition_do_not_matter() {
        assert_eq!(fold("CAFE\u{301}"), "café");
    }

    #[test]
    fn what_only_print_has_is_folded_away() {
        for (printed, typed) in [
            ("ＨＥＮ", "hen"),
            ("ﬁnger", "finger"),
            ("𝐜𝐚𝐭", "cat"),
            ("ｳｻｷﾞ", "ウサギ"),
            ("שָׁלוֹם", "שלום"),
            ("كِتَـاب", "كتاب"),
            ("молоко\u{301}", "молоко"),
            ("١٢۳４๕", "12345"),
            ("น้ำ", "น้ำ"),
            ("x²™", "x²™"),
        ] {
            assert_eq!(fold(printed), typed);
        }
    }

    #[test]
    fn marks_belong_to_the_letter_before_them() {
        assert!(["दोस्त", "บ้าน", "ẹ\u{300}"].into_iter().all(is_word));
        assert!(!["", "\u{301}a", "a\u{fe0f}", "a\u{34f}"].into_iter().any(is_word));
    }

    #[test]
    fn talk_of_http_is_no_request() {
        assert!(is_http_request("POST /?a=b HTTP/1.1") && is_http_request("PRI * HTTP/2.0"));
        for line in ["/say GET / HTTP/1.1", "GET /help", "what is HTTP/2", "HTTP/1.1"] {
            assert!(!is_http_request(line), "{line}");
        }
    }

    #[test]
    fn only_paired_quotes_are_removed() {
        assert_eq!(unquote(" “ 'cow' ” "), "cow");
        assert_eq!(unquote("'tis"), "'tis");
        assert_eq!(unquote("\""), "\"");
    }
}
