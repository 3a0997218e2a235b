//! The words for young children in a language's `easy.txt`, each with its topic.

use crate::base::Language;

/// It is in English, and completes "It's ...", as "an animal" does.
pub type Topic = &'static str;

pub fn words(language: Language) -> impl Iterator<Item = (Topic, &'static str)> {
    let sections = language.file("easy.txt").split('[').skip(1);
    let topics = sections.filter_map(|section| section.split_once(']'));
    topics.flat_map(|(topic, words)| words.split_whitespace().map(move |word| (topic, word)))
}

pub fn topic_of(language: Language, word: &str) -> Option<Topic> {
    words(language).find(|(_, known)| *known == word).map(|(topic, _)| topic)
}
