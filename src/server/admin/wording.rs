//! Amounts in the operator's replies, which are English on any server.

use crate::base::language::Language;
use crate::say::amounts;
use std::time::Duration;

pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

pub fn span(time: Duration) -> String {
    amounts::span(time).text(Language::ENGLISH)
}
