//! The dialogue for browsers, without I/O: HTTP, WebSocket frames, and JSON to and from `app`'s types.
//!
//! Programs rely on the routes and the JSON: see `docs/json.md` before changing them. Its
//! sentences are those of `prose`.

pub mod board;
mod files;
pub mod frames;
mod head;
pub mod http;
mod joining;
pub mod listings;
pub mod message;
pub mod metrics;
pub mod puzzle;
pub mod request;
pub mod review;
pub mod room;
pub mod site;
#[cfg(test)]
mod tests;
pub mod translating;
pub mod word_list;
