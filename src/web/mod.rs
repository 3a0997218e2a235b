//! The dialogue for browsers, without I/O: HTTP, WebSocket frames, and JSON to and from `app`'s types.
//!
//! Programs rely on the routes and the JSON: see `docs/json.md` before changing them. Its
//! sentences are those of `prose`.

mod board;
mod files;
pub mod frames;
pub mod game;
mod head;
pub mod http;
mod joining;
mod listings;
pub mod message;
pub mod metrics;
mod puzzle;
pub mod render;
pub mod request;
mod review;
mod room;
pub mod site;
#[cfg(test)]
mod tests;
pub mod translating;
mod word_list;
