//! Updates to sentences, a file to a topic.

pub mod answers;
pub mod connection;
pub mod guessing;
pub mod help;
pub mod leaderboards;
pub mod puzzle;
pub mod results;
pub mod review;
pub mod spreadsheets;
pub mod standings;
pub mod stats;
