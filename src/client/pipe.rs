//! Playing from a script: every line is sent, and every reply printed.

use super::sides::PlayerSide;
use crate::base::limits;
use crate::cli;
use async_std::future::timeout;
use std::io::{BufRead, stdin};

pub async fn run(PlayerSide { typed, shown }: PlayerSide) -> anyhow::Result<()> {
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
        match timeout(limits::QUIET_AFTER_INPUT, shown.recv()).await {
            Ok(Ok(text)) => cli::print(&text?)?,
            Err(_) if !input_had_ended => {}
            Ok(Err(_)) | Err(_) => return Ok(()),
        }
    }
}
