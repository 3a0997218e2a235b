//! The two ends of the channels between a game and its player.

use async_std::channel::{Receiver, Sender};

/// The game's side. It is over when it drops this.
pub struct GameSide {
    /// What a telnet client would send, but with LF line ends. It closes at the end of input.
    pub typed: Receiver<Vec<u8>>,
    pub shown: Sender<anyhow::Result<String>>,
}

pub struct PlayerSide {
    pub typed: Sender<Vec<u8>>,
    pub shown: Receiver<anyhow::Result<String>>,
}
