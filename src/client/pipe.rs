//! Playing from a script: every line is sent, and every reply printed.

use super::play::PlayerSide;
use crate::cli;
use async_std::future::timeout;
use std::io::{BufRead, stdin};
use std::time::Duration;

/// For a server that stays open after the end of input. Longer than any pause of ours.
const QUIET: Duration = Duration::from_secs(15);

pub async fn run(PlayerSide { typed, shown }: PlayerSide) -> Result<(), String> {
    let input = typed.clone();
    std::thread::spawn(move || {
        for line in stdin().lock().split(b'\n').map_while(Result::ok) {
            let line = line.strip_suffix(b"\r").unwrap_or(&line);
            if input.send_blocking([line, b"\n"].concat()).is_err() {
                break;
            }
        }
        input.close();
    });
    loop {
        let input_had_ended = typed.is_closed();
        match timeout(QUIET, shown.recv()).await {
            Ok(Ok(text)) => cli::print(&text?)?,
            Err(_) if !input_had_ended => {}
            Ok(Err(_)) | Err(_) => return Ok(()),
        }
    }
}
