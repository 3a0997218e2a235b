//! What is said to a player, and how it is put into their language and laid out.

#[macro_use]
pub mod sentence;

pub mod amounts;
pub mod json;
pub mod page;
pub mod phrases;
pub mod prompts;
