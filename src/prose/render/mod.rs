//! Updates to sentences, a file to a topic.

mod account;
pub mod answers;
pub mod connection;
pub mod daily;
pub mod guessing;
pub mod help;
pub mod leaderboards;
mod listings;
mod news;
mod operator;
pub mod own_list;
pub mod prompts;
pub mod puzzle;
pub mod results;
pub mod reverse;
pub mod review;
pub mod seat;
mod spreadsheets;
pub mod standings;
pub mod stats;

use crate::app::api::{Prompt, Update};
use crate::say::page::Page;

/// `prompt` is the one that will follow.
pub fn update(page: &mut Page, update: &Update, prompt: Prompt) {
    match update {
        Update::Prompt(_) | Update::Scene(_) => {}
        Update::Welcome { game, name, words, motd } => {
            help::welcome(page, *game, name.as_deref(), *words, motd)
        }
        Update::Language(language) => {
            page.language = *language;
            say!(page, "From now on I speak English with you.");
        }
        Update::Goodbye => page.line(connection::goodbye(page.language)),
        Update::Play(update) => guessing::update(page, update),
        Update::List(update) => own_list::update(page, update),
        Update::Review(it, whose) => review::whole(page, it, whose),
        Update::Daily(update) => daily::update(page, update),
        Update::Puzzle(update) => puzzle::update(page, update),
        Update::Reverse(update) => reverse::update(page, update),
        Update::Account(update) => account::update(page, update),
        Update::Listing(listing) => listings::listing(page, listing),
        Update::Room(update) => seat::update(page, update),
        Update::Operator(update) => operator::update(page, update),
        Update::News { news, reader } => news::tell(page, news, *reader, prompt),
    }
}
