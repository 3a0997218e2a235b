//! The dialogue for programs, in the format of Ruby Quiz 32: one round, one score for each line.

use crate::base::text::{self, Casing};
use crate::base::{Language, limits};
use crate::game::{Feedback, Score};
use std::fmt::Write;

const WIN: &str = "1";

pub struct Terse {
    secret: String,
    casing: Casing,
    language: Language,
    line: Vec<u8>,
    ending: Option<Ending>,
}

/// Why the connection closes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Ending {
    Won,
    TooLong,
    Http,
}

impl Terse {
    /// Starts a round, and writes its opening line to `out`.
    pub fn begin(secret: &str, casing: Casing, language: Language, out: &mut String) -> Self {
        let _ = writeln!(out, "{}", secret.chars().count());
        Self { secret: secret.to_owned(), casing, language, line: Vec::new(), ending: None }
    }

    pub fn ending(&self) -> Option<Ending> {
        self.ending
    }

    pub fn receive(&mut self, bytes: &[u8], out: &mut String) {
        for &byte in bytes {
            match byte {
                _ if self.ending.is_some() => return,
                b'\n' => self.score(out),
                b'\r' => {}
                _ if self.line.len() == limits::LINE_BYTES => self.ending = Some(Ending::TooLong),
                _ => self.line.push(byte),
            }
        }
    }

    /// The format has no way to refuse a guess, so whatever letters it has are scored.
    fn score(&mut self, out: &mut String) {
        let line = String::from_utf8_lossy(&self.line);
        let mut guess = text::fold(&self.casing.apply(&line));
        guess.retain(text::is_letter);
        if text::is_http_request(&line) {
            self.ending = Some(Ending::Http);
        } else if self.language.is_same_word(&guess, &self.secret) {
            self.ending = Some(Ending::Won);
            let _ = writeln!(out, "{WIN}");
        } else {
            let Score { cows, bulls } = Score::of(self.language, &self.secret, &guess);
            let _ = writeln!(out, "{cows} {bulls}");
        }
        self.line.clear();
    }
}

/// Reads a server's opening line.
pub fn read_length(line: &str) -> Option<usize> {
    line.trim().parse().ok().filter(|length| (1..=limits::WORD_LETTERS).contains(length))
}

/// Reads a server's answer to a guess.
pub fn read_feedback(line: &str) -> Option<Feedback> {
    if line.trim() == WIN {
        return Some(Feedback::Win);
    }
    let (cows, bulls) = line.trim().split_once(' ')?;
    let number = |text: &str| text.parse::<u8>().ok().map(usize::from);
    Some(Feedback::Score(Score { cows: number(cows)?, bulls: number(bulls)? }))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn play(sent: &[u8]) -> (String, bool) {
        let mut out = String::new();
        let mut terse = Terse::begin("cow", Casing::Usual, Language::ENGLISH, &mut out);
        sent.chunks(1).for_each(|byte| terse.receive(byte, &mut out));
        (out, terse.ending().is_some())
    }

    #[test]
    fn every_line_gets_exactly_one_score() {
        let sent = b"cab\nOWL\r\ncows\n\nc-1\xffo\x04\n/quit\n\"Cow\"\ncab\n";
        assert_eq!(play(sent), ("3\n0 1\n2 0\n0 3\n0 0\n0 2\n0 0\n1\n".to_owned(), true));
    }

    #[test]
    fn an_overlong_line_closes() {
        let longest = "z".repeat(limits::LINE_BYTES);
        assert_eq!(play(format!("{longest}\r\n").as_bytes()), ("3\n0 0\n".to_owned(), false));
        assert_eq!(play(format!("{longest}z\r\n").as_bytes()), ("3\n".to_owned(), true));
    }
}
