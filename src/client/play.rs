//! `cowsbulls play`: joins a game, remote or offline, to a terminal or a pipe.

use super::login::KeptLogin;
use super::wire::{Target, Wire};
use super::{GameSide, PlayerSide, recognising, remote, terminal};
use crate::base::{Language, Now, limits};
use crate::cli;
use crate::dictionary::formats::Column;
use crate::dictionary::{Dictionary, Source};
use crate::session::{App, Conversation, Flow};
use crate::telnet::{Decoder, Input};
use crate::visit::services::Services;
use crate::visit::{Link, Protocol};
use anyhow::{bail, ensure};
use argh::FromArgs;
use async_std::channel::bounded;
use async_std::future::timeout;
use async_std::task;
use encoding_rs::Encoding;
use std::io::{BufRead, IsTerminal, stdin, stdout};
use std::net::Ipv4Addr;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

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
    /// keep the name that you claim or log in to, and log in by itself from then on
    #[argh(switch)]
    remember: bool,
    /// the word list for --offline (default: the built-in list)
    #[argh(option, short = 'd', arg_name = "FILE")]
    dictionary: Option<PathBuf>,
    /// the language: en, fr, de or es (default: the locale's, or else the server's)
    #[argh(option, arg_name = "CODE")]
    language: Option<Language>,
    /// the column of a table that has the words, by number or title
    #[argh(option, arg_name = "COLUMN")]
    column: Option<Column>,
    /// the word list's encoding (default: detected)
    #[argh(option, arg_name = "NAME", from_str_fn(cli::encoding))]
    encoding: Option<&'static Encoding>,
    /// draw secrets from all of a whole dictionary, and not only its everyday words
    #[argh(switch)]
    all_words: bool,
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
    let language = options.language.or_else(|| Language::find(&sys_locale::get_locale()?));
    match (options.offline, &options.server[..], &options.dictionary) {
        (true, [_, ..], _) => bail!("--offline takes no host"),
        (true, ..) if options.remember => {
            bail!("--remember needs a server: --offline keeps no names")
        }
        (false, _, Some(_)) => {
            bail!("-d needs --offline: a server has its own words");
        }
        (true, [], _) => {
            let source = Source { all_words: options.all_words, ..cli::word_source!(options) };
            // A word file need not be in the locale's language.
            let of_words = if source.file.is_some() { options.language } else { language };
            let dictionary = Source { language: of_words.unwrap_or_default(), ..source }.load()?;
            std::thread::spawn(move || {
                play_offline(dictionary, language.unwrap_or_default(), game)
            });
        }
        (false, server, None) => {
            let target = Target::parse(server)?;
            let kept = KeptLogin::open(&target, options.remember)?;
            let wire = task::block_on(Wire::connect(&target))?;
            task::spawn(remote::play(target, wire, language, kept, game));
        }
    }
    let is_dumb = std::env::var_os("TERM").is_some_and(|name| name == "dumb");
    if stdin().is_terminal() && stdout().is_terminal() && !is_dumb {
        task::block_on(terminal::run(player))
    } else {
        task::block_on(play_from_script(player))
    }
}

impl Link for GameSide {
    fn reply(&self, text: &str) {
        let _ = self.shown.send_blocking(Ok(text.to_owned()));
    }
}

/// The server's own conversation, joined to the client's screen.
fn play_offline(dictionary: Dictionary, language: Language, side: GameSide) {
    let (app, side) = (App::new(Services::offline(dictionary)), Arc::new(side));
    let place = app
        .services
        .registry
        .admit((Ipv4Addr::LOCALHOST, 0).into(), Protocol::Telnet, language, &side)
        .expect("nobody else");
    let (connection, secrets) = (place.connection.clone(), fastrand::Rng::new());
    let mut conversation = Conversation::begin(app, connection, secrets, Now::read_clock());
    let mut decoder = Decoder::default();
    let typed = std::iter::from_fn(|| side.typed.recv_blocking().ok());
    for input in typed.flat_map(|bytes| decoder.decode(&bytes).inputs).chain([Input::Eof]) {
        if conversation.hear(input, Now::read_clock()) == Flow::Leave {
            break;
        }
    }
}

/// Every line is sent, and every reply printed.
async fn play_from_script(PlayerSide { typed, shown }: PlayerSide) -> anyhow::Result<()> {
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
