//! Sentences, a file to a topic.

pub mod connection;
pub mod guessing;
