//! `cowsbulls play`: joins a game, remote or offline, to a terminal or a pipe.

use super::sides::{GameSide, PlayerSide};
use super::wire::{Target, Wire};
use super::{offline, pipe, remote, terminal};
use crate::base::language::Language;
use crate::cli;
use crate::dictionary::Column;
use anyhow::bail;
use argh::FromArgs;
use async_std::channel::bounded;
use async_std::task;
use encoding_rs::Encoding;
use std::io::{IsTerminal, stdin, stdout};
use std::path::PathBuf;

/// Play on a server, or offline.
#[derive(FromArgs)]
#[argh(subcommand, name = "play", help_triggers("-h", "--help", "help"))]
pub struct Options {
    /// the server's host and port, also as HOST:PORT (default: localhost 61676)
    #[argh(positional, arg_name = "HOST [PORT]")]
    server: Vec<String>,
    /// play with no server
    #[argh(switch)]
    offline: bool,
    /// the word list for --offline (default: the built-in list)
    #[argh(option, short = 'd', arg_name = "FILE")]
    dictionary: Option<PathBuf>,
    /// the language: en, fr, de or es (default: the server's, and en for --offline)
    #[argh(option, arg_name = "CODE")]
    language: Option<Language>,
    /// the column of a table that has the words, by number or title
    #[argh(option, arg_name = "COLUMN")]
    column: Option<Column>,
    /// the word list's encoding (default: detected)
    #[argh(option, arg_name = "NAME", from_str_fn(cli::encoding))]
    encoding: Option<&'static Encoding>,
    /// keep the capitalized words of a large list (German nouns)
    #[argh(switch)]
    keep_capitalized: bool,
    /// let obscenities and slurs be secrets
    #[argh(switch)]
    no_filter: bool,
}

pub fn run(options: &Options) -> anyhow::Result<()> {
    let (typing, showing) = (bounded(1024), bounded(64));
    let game = GameSide { typed: typing.1, shown: showing.0 };
    let player = PlayerSide { typed: typing.0, shown: showing.1 };
    match (options.offline, &options.server[..], &options.dictionary) {
        (true, [_, ..], _) => bail!("--offline takes no host"),
        (false, _, Some(_)) => {
            bail!("-d needs --offline: a server has its own words");
        }
        (true, [], _) => {
            let dictionary = cli::word_source!(options).load()?;
            std::thread::spawn(|| offline::play(dictionary, game));
        }
        (false, server, None) => {
            let target = Target::parse(server)?;
            let wire = task::block_on(Wire::connect(&target))?;
            task::spawn(remote::play(target, wire, options.language, game));
        }
    }
    let is_dumb = std::env::var_os("TERM").is_some_and(|name| name == "dumb");
    if stdin().is_terminal() && stdout().is_terminal() && !is_dumb {
        task::block_on(terminal::run(player))
    } else {
        task::block_on(pipe::run(player))
    }
}
