//! Keeps the server fit for children: what may be a name or a message, and what has been reported.
//!
//! It may use `api` and `services`.

pub mod moderation;
pub mod reports;
mod rudeness;
