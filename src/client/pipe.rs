//! Playing from a script: every line is sent, and every reply printed.

use super::sides::PlayerSide;
use crate::base::limits;
use crate::cli;
use crate::prose::recognising;
use anyhow::ensure;
use async_std::future::timeout;
use std::io::{BufRead, stdin};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

pub async fn run(PlayerSide { typed, shown }: PlayerSide) -> anyhow::Result<()> {
    let has_asked = Arc::new(AtomicBool::new(false));
    let (input, asking) = (typed.clone(), has_asked.clone());
    std::thread::spawn(move || {
        for line in stdin().lock().split(b'\n').map_while(Result::ok) {
            let line = line.strip_suffix(b"\r").unwrap_or(&line);
            asking.store(true, Relaxed);
            if input.send_blocking([line, b"\n"].concat()).is_err() {
                break;
            }
        }
        input.close();
    });
    let mut opening = String::new();
    loop {
        let input_had_ended = typed.is_closed();
        match timeout(limits::QUIET_AFTER_INPUT, shown.recv()).await {
            Ok(Ok(text)) => {
                let text = text?;
                cli::print(&text)?;
                if opening.len() < limits::REPLY_BYTES {
                    opening += &text;
                }
            }
            Err(_) if !input_had_ended => {}
            Ok(Err(_)) | Err(_) => break,
        }
    }
    let is_ignored = has_asked.load(Relaxed) && recognising::is_only_a_greeting(&opening);
    ensure!(!opening.is_empty() && !is_ignored, "the server did not answer");
    Ok(())
}
