//! The `cowsbulls` program.

#[cfg(unix)]
mod admin;
#[cfg(unix)]
mod admin_tables;
mod bot;
mod editor;
mod offline;
mod pipe;
mod play;
mod remote;
mod sides;
mod solve;
mod solving;
mod terminal;
mod way_back;
mod wire;

use crate::cli;
use argh::FromArgs;
use std::process::ExitCode;

const PROGRAM: &str = "cowsbulls";

/// Plays Cows and Bulls and other guessing games.
#[derive(FromArgs)]
#[argh(help_triggers("-h", "--help", "help"), note = "--version prints the version.")]
struct Options {
    #[argh(subcommand)]
    command: Command,
}

#[derive(FromArgs)]
#[argh(subcommand)]
enum Command {
    Play(play::Options),
    Bot(bot::Options),
    Solve(solve::Options),
    #[cfg(unix)]
    Admin(admin::Options),
}

pub fn main() -> ExitCode {
    let outcome = match cli::parse::<Options>(PROGRAM) {
        Ok(Options { command: Command::Play(options) }) => play::run(&options),
        Ok(Options { command: Command::Bot(options) }) => bot::run(&options),
        Ok(Options { command: Command::Solve(options) }) => solve::run(&options),
        #[cfg(unix)]
        Ok(Options { command: Command::Admin(options) }) => admin::run(&options),
        Err(code) => return code,
    };
    cli::finish(PROGRAM, outcome)
}
