//! Reads what players type.

pub mod answers;
pub mod choice;
pub mod commands;
