//! The tasks that run once and exit, in place of serving.

use super::Options;
use crate::cli;

/// Does the task that the options ask for, if they ask for one.
pub fn task(options: &Options) -> Option<Result<(), String>> {
    options.list_words.then(|| list_words(options))
}

fn list_words(options: &Options) -> Result<(), String> {
    let dictionary = options.words().load()?;
    let mut words: Vec<&str> = dictionary.all().collect();
    words.sort_unstable();
    cli::print(&(words.join("\n") + "\n"))
}
