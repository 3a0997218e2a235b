//! The words for young children in `assets/languages/en/easy.txt`, each with its topic.

const LIST: &str = include_str!("../../assets/languages/en/easy.txt");

/// It completes "It's ...", as "an animal" does.
pub type Topic = &'static str;

pub fn words() -> impl Iterator<Item = (Topic, &'static str)> {
    let topics = LIST.split('[').skip(1).filter_map(|section| section.split_once(']'));
    topics.flat_map(|(topic, words)| words.split_whitespace().map(move |word| (topic, word)))
}

pub fn topic_of(word: &str) -> Option<Topic> {
    words().find(|(_, known)| *known == word).map(|(topic, _)| topic)
}
