//! What is said and drawn of one round, whether it is played alone or in a room.

pub mod secrets;
pub mod unfit;
