//! The server as a process: its command line, log, scheduling, state folder and word to systemd.

use crate::base::{Language, RecurringTrouble, limits, recurring};
use crate::cli::{self, GameName};
use crate::dictionary::formats::Column;
use crate::dictionary::{LengthRange, Source};
use crate::say::{Refusal, Terminal};
use crate::store::{OpenError, Records};
use crate::web::PublicUrl;
use argh::FromArgs;
use encoding_rs::Encoding;
use ipnet::IpNet;
use jiff::tz::TimeZone;
use log::{Level, LevelFilter};
use socket2::{Domain, SockAddr, Socket, Type};
use std::io::{self, Write};
use std::net::{IpAddr, SocketAddr};
use std::path::PathBuf;

/// Serves Cows and Bulls and other guessing games to any telnet client or browser.
#[derive(FromArgs)]
#[argh(help_triggers("-h", "--help"))]
#[argh(note = "--version prints the version. RUST_LOG sets how much is logged.")]
pub struct Options {
    /// the word list (default: a built-in list of everyday words)
    #[argh(option, short = 'd', arg_name = "FILE")]
    dictionary: Option<PathBuf>,
    /// the language of the sentences and the secrets: en (default), fr, de or es
    #[argh(option, arg_name = "CODE")]
    language: Option<Language>,
    /// the column of a table that has the words, by number or title
    #[argh(option, arg_name = "COLUMN")]
    column: Option<Column>,
    /// the word list's encoding (default: detected)
    #[argh(option, arg_name = "NAME", from_str_fn(cli::encoding))]
    encoding: Option<&'static Encoding>,
    /// the telnet port (default: 61676; 0 picks a free one)
    #[argh(option, short = 'p', arg_name = "PORT", default = "cli::DEFAULT_PORT")]
    pub port: u16,
    /// the address to listen on (default: all, IPv4 and IPv6)
    #[argh(option, short = 'b', arg_name = "ADDRESS", from_str_fn(cli::address))]
    pub bind: Option<IpAddr>,
    /// also serve the terse protocol for programs, on this port
    #[argh(option, arg_name = "PORT")]
    pub bot_port: Option<u16>,
    /// also serve the page for browsers, on this port (usually 61680)
    #[argh(option, arg_name = "PORT")]
    pub web_port: Option<u16>,
    /// the address at which people find that page, for links and QR codes
    #[argh(option, arg_name = "URL")]
    pub web_url: Option<PublicUrl>,
    /// what players start on: words (default), digits or warmer
    #[argh(option, arg_name = "GAME", default = "GameName::Words")]
    pub game: GameName,
    /// start everyone at the easy level
    #[argh(switch)]
    pub easy: bool,
    /// the length of secret words, as N or MIN-MAX (default: 3-4)
    #[argh(option, arg_name = "N", from_str_fn(cli::lengths))]
    length: Option<LengthRange>,
    /// draw secrets from all of a whole dictionary, and not only its everyday words
    #[argh(switch)]
    all_words: bool,
    /// keep the capitalized words of a large list (German nouns)
    #[argh(switch)]
    keep_capitalized: bool,
    /// let obscenities and slurs be secrets
    #[argh(switch)]
    no_filter: bool,
    /// more words to refuse in names, chat and secrets
    #[argh(option, arg_name = "FILE")]
    pub filter_words: Option<PathBuf>,
    /// draw the same secrets on every run
    #[argh(option, arg_name = "N")]
    pub seed: Option<u64>,
    /// add this file to the welcome: UTF-8, or CP437 if it ends in .ans
    #[argh(option, arg_name = "FILE")]
    pub motd: Option<PathBuf>,
    /// what telnet players' terminals are taken to be, such as "cp437 echo color"
    #[argh(option, arg_name = "SETTINGS", default = "Terminal::default()", from_str_fn(terminal))]
    pub terminal: Terminal,
    /// where the daily word changes at midnight, such as Europe/Paris (default: UTC)
    #[argh(option, arg_name = "ZONE", from_str_fn(cli::time_zone))]
    pub daily_zone: Option<TimeZone>,
    /// turn off /say
    #[argh(switch)]
    pub no_chat: bool,
    /// turn off /puzzle and /challenge
    #[argh(switch)]
    pub no_puzzles: bool,
    /// turn off public rooms and /play, as for a school
    #[argh(switch)]
    pub no_public_rooms: bool,
    /// where records are kept (default: $STATE_DIRECTORY, else ~/.local/state/cowsbulls)
    #[argh(option, arg_name = "DIR")]
    pub state_dir: Option<PathBuf>,
    /// the socket for `cowsbulls admin` (default: control.sock in the state folder)
    #[argh(option, arg_name = "PATH")]
    pub control_socket: Option<PathBuf>,
    /// stop saving results at this size, such as 500MB (default: 1GiB)
    #[argh(
        option,
        arg_name = "SIZE",
        default = "limits::DEFAULT_RECORDS_BYTES",
        from_str_fn(cli::size)
    )]
    pub max_records_size: u64,
    /// keep no names or results
    #[argh(switch)]
    pub no_records: bool,
    /// keep players' addresses out of the log, which never has their names
    #[argh(switch)]
    pub anonymous_log: bool,
    /// the most players at once (default: 10000)
    #[argh(
        option,
        arg_name = "N",
        default = "limits::DEFAULT_PLAYERS",
        from_str_fn(cli::at_least_one)
    )]
    pub max_players: usize,
    /// the most from one address (default: 1000; 0 for no limit)
    #[argh(option, arg_name = "N", default = "limits::DEFAULT_PER_ADDRESS")]
    pub max_per_address: usize,
    /// disconnect an idle player (default: 1800; 0 for never)
    #[argh(option, arg_name = "SECONDS", default = "limits::DEFAULT_IDLE_SECONDS")]
    pub idle_timeout: u32,
    /// an address or range of proxies whose headers are believed; may be repeated
    #[argh(option, arg_name = "RANGE", from_str_fn(cli::range))]
    pub trust_proxy: Vec<IpNet>,
    /// those proxies start each connection with a PROXY header
    #[argh(switch)]
    pub proxy_protocol: bool,
    /// serve /metrics for Prometheus and /health here, such as 127.0.0.1:61690
    #[argh(option, arg_name = "ADDRESS:PORT", from_str_fn(cli::address_and_port))]
    pub metrics: Option<SocketAddr>,
    /// print every possible secret word, and exit
    #[argh(switch)]
    pub list_words: bool,
    /// print the claimed names, and exit
    #[argh(switch)]
    pub list_names: bool,
    /// remove a claimed name and its results, and exit
    #[argh(option, arg_name = "NAME")]
    pub remove_name: Option<String>,
    /// print all results as CSV, and exit
    #[argh(switch)]
    pub export_csv: bool,
    /// copy the records to a new file (- is the standard output), and exit
    #[argh(option, arg_name = "FILE")]
    pub backup: Option<PathBuf>,
}

impl Options {
    pub fn words(&self) -> Source {
        let source = cli::word_source!(self);
        Source { lengths: self.length.clone(), all_words: self.all_words, ..source }
    }
}

fn terminal(settings: &str) -> Result<Terminal, String> {
    let choices = settings.parse().map_err(|it: Refusal| it.why.text(Language::ENGLISH))?;
    Ok(Terminal::default().with(choices))
}

/// The target of lines that the operator has asked for, which no setting silences.
pub const ASKED_FOR: &str = "asked-for";

pub fn start_log(is_anonymous: bool) {
    if is_anonymous {
        recurring::make_log_anonymous();
    }
    let mut builder =
        env_logger::Builder::from_env(env_logger::Env::new().default_filter_or("info"));
    if cli::goes_to_journal() {
        builder
            .format(|out, record| writeln!(out, "<{}>{}", priority(record.level()), record.args()));
    }
    builder.filter_module(ASKED_FOR, LevelFilter::Info).format_target(false).init();

    // A panic's message can quote what a player typed, so only its place is logged.
    let panics = RecurringTrouble::default();
    std::panic::set_hook(Box::new(move |panic| {
        if let Some(place) = panic.location() {
            panics.log(Level::Error, format_args!("event=panic at={place}"));
        }
    }));
}

/// As in syslog.
fn priority(level: Level) -> u8 {
    match level {
        Level::Error => 3,
        Level::Warn => 4,
        Level::Info => 6,
        Level::Debug | Level::Trace => 7,
    }
}

/// On waking, a batch thread takes a free core or waits its turn, and does not interrupt a running
/// one. With a thread for each player, those interruptions cost a busy server more than its guesses.
///
/// Applies to this thread and to those that it starts. A refusal costs only speed.
pub fn join_batch_class() {
    // SAFETY: all zeros is a valid `sched_param`, and the call only reads it.
    #[cfg(target_os = "linux")]
    #[allow(unsafe_code)]
    unsafe {
        libc::sched_setscheduler(0, libc::SCHED_BATCH, &std::mem::zeroed());
    }
}

pub fn open_records(options: &Options) -> anyhow::Result<Option<Records>> {
    if options.no_records {
        return Ok(None);
    }
    let cause = match cli::state_folder(options.state_dir.as_deref()) {
        None => "there is no home folder".to_owned(),
        Some((folder, asked_for)) => match Records::open(&folder, options.max_records_size) {
            Ok(records) => return Ok(Some(records)),
            Err(error @ OpenError::Unwritable { .. }) if !asked_for => error.to_string(),
            Err(error) => return Err(error.into()),
        },
    };
    log::warn!("playing without records: {cause}");
    Ok(None)
}

#[derive(Clone, Copy)]
pub enum State {
    Ready,
    Reloading,
    Stopping,
}

/// Does nothing outside systemd.
pub fn notify(state: State) {
    let Ok(name) = std::env::var("NOTIFY_SOCKET") else { return };
    let message = match state {
        State::Ready => "READY=1",
        State::Reloading => "RELOADING=1",
        State::Stopping => "STOPPING=1",
    };
    if let Err(error) = send(&name, message) {
        log::warn!("cannot notify systemd: {error}");
    }
}

fn send(name: &str, message: &str) -> io::Result<()> {
    let path = name.strip_prefix('@').map_or(name.to_owned(), |rest| format!("\0{rest}"));
    let socket = Socket::new(Domain::UNIX, Type::DGRAM, None)?;
    socket.send_to(message.as_bytes(), &SockAddr::unix(path)?).map(drop)
}
