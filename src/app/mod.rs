//! What players can do.

pub mod moderation;
