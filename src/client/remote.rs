//! A game on a server, in either dialogue.

use super::sides::GameSide;
use super::wire::{Dialect, Wire};
use crate::prose::render::prompts;
use crate::prose::terse_round::{Step, TerseRound};
use crate::telnet::{self, Decoder, Input};
use crate::terse;
use async_std::io::WriteExt;
use futures_lite::{FutureExt, future};
use std::collections::VecDeque;
use std::net::Shutdown;

pub async fn play(mut wire: Wire, side: GameSide) {
    let outcome = match wire.dialect().await {
        Ok(Dialect::Prose) => pass_on(wire, &side).await,
        Ok(Dialect::Terse(length)) => present(wire, length, &side).await,
        Err(error) => Err(error),
    };
    if let Err(error) = outcome {
        let _ = side.shown.send(Err(error)).await;
    }
}

/// Sends and receives at once, or a long script would fill both directions and stall.
async fn pass_on(mut wire: Wire, side: &GameSide) -> anyhow::Result<()> {
    let mut socket = wire.socket.clone();
    let send = async {
        while let Ok(typed) = side.typed.recv().await {
            let mut bytes = Vec::new();
            telnet::encode(&typed, &mut bytes);
            if socket.write_all(&bytes).await.is_err() {
                break;
            }
        }
        let _ = socket.shutdown(Shutdown::Write);
        future::pending().await
    };
    let receive = async {
        while side.shown.send(Ok(std::mem::take(&mut wire.text))).await.is_ok()
            && wire.read().await?
        {}
        Ok(())
    };
    receive.or(send).await
}

async fn present(mut wire: Wire, length: usize, side: &GameSide) -> anyhow::Result<()> {
    let mut round = TerseRound::begin(length);
    let mut decoder = Decoder::default();
    let mut inputs: VecDeque<Input> = VecDeque::new();
    let mut step = Step::Prompt;
    loop {
        if let Step::Ask(guess) = step {
            wire.send(&format!("{guess}\n")).await?;
            let line = wire.line().await?;
            step =
                round.scored(guess, terse::read_feedback(&line).ok_or_else(|| unexpected(&line))?);
        }
        let prompt = if matches!(step, Step::Leave) { "" } else { prompts::WORD };
        let _ = side.shown.send(Ok([round.page.as_str(), prompt].concat())).await;
        round.page.clear();
        if prompt.is_empty() {
            return Ok(());
        }
        step = loop {
            if let Some(input) = inputs.pop_front() {
                break round.hear(input);
            }
            // A terse server never speaks unasked, so anything from it now ends the game.
            let hung_up = async {
                Err(wire.line().await.map_or_else(|error| error, |line| unexpected(&line)))
            };
            match async { Ok(side.typed.recv().await) }.or(hung_up).await? {
                Ok(typed) => inputs.extend(decoder.decode(&typed).inputs),
                Err(_) => inputs.push_back(Input::Eof),
            }
        };
    }
}

pub fn unexpected(reply: &str) -> anyhow::Error {
    anyhow::anyhow!("did not expect this from the server: {:.80}", reply.trim().replace('\n', " "))
}
