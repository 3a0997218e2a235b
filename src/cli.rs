//! What the two command lines share: reading the arguments, printing, and ending.

use crate::base::address::parse_range;
use crate::base::limits;
use crate::dictionary::LengthRange;
use crate::game::{Digits, Game, HIGHEST_NUMBER};
use anyhow::Context;
use encoding_rs::Encoding;
use ipnet::IpNet;
use jiff::tz::TimeZone;
use jiff::{Span, SpanRelativeTo};
use std::io::{self, Write};
use std::net::{IpAddr, SocketAddr};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::str::FromStr;
use std::time::Duration;

pub const DEFAULT_PORT: u16 = 61676;

/// Parses the arguments. argh knows neither `--version` nor `--port=1`, and people type both.
/// `Err` means that all has been said, and the program should end.
pub fn parse<T: argh::FromArgs>(program: &str) -> Result<T, ExitCode> {
    let given: Result<Vec<String>, _> =
        std::env::args_os().skip(1).map(|arg| arg.into_string()).collect();
    let given = given.map_err(|arg| fail(program, &format!("{} is not UTF-8", arg.display())))?;
    let arguments: Vec<&str> = given
        .iter()
        .flat_map(|argument| match argument.split_once('=') {
            Some((flag, value)) if flag.starts_with("--") => vec![flag, value],
            _ => vec![argument.as_str()],
        })
        .collect();
    if arguments.contains(&"--version") {
        return Err(finish(program, print(&format!("{program} {}\n", env!("CARGO_PKG_VERSION")))));
    }
    T::from_args(&[program], &arguments).map_err(|early| match early.status {
        Ok(()) => finish(program, print(&early.output)),
        Err(()) => {
            // The systemd unit says where its options come from.
            let advice = match std::env::var("COWSBULLS_OPTIONS_FILE") {
                Ok(file) => format!("Correct OPTIONS in {file}."),
                Err(_) => format!("Try {program} --help."),
            };
            fail(program, &format!("{}\n{advice}", early.output.trim_end()))
        }
    })
}

pub fn finish(program: &str, outcome: anyhow::Result<()>) -> ExitCode {
    outcome.map_or_else(|error| fail(program, &format!("{error:#}")), |()| ExitCode::SUCCESS)
}

fn fail(program: &str, message: &str) -> ExitCode {
    let priority = if goes_to_journal() { "<3>" } else { "" };
    for line in format!("{program}: {message}").lines() {
        eprintln!("{priority}{line}");
    }
    ExitCode::FAILURE
}

/// The variable is inherited, so it counts only if it still names this process's stderr.
#[cfg(unix)]
pub fn goes_to_journal() -> bool {
    let stream = rustix::fs::fstat(io::stderr()).map(|it| format!("{}:{}", it.st_dev, it.st_ino));
    stream.is_ok_and(|stream| std::env::var("JOURNAL_STREAM") == Ok(stream))
}

#[cfg(not(unix))]
pub fn goes_to_journal() -> bool {
    false
}

pub fn print(text: &str) -> anyhow::Result<()> {
    let mut stdout = io::stdout().lock();
    written(stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush()))
}

/// A reader that has seen enough, like `head`, is no error.
pub fn written(outcome: io::Result<()>) -> anyhow::Result<()> {
    match outcome {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(error).context("cannot write the output")
        }
        _ => Ok(()),
    }
}

/// The value of `--game`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum GameName {
    Words,
    Digits,
    Warmer,
}

impl GameName {
    pub fn usual_game(self) -> Game {
        match self {
            Self::Words => Game::Words(None),
            Self::Digits => Game::Digits(Digits::default()),
            Self::Warmer => Game::Warmer(HIGHEST_NUMBER),
        }
    }
}

impl FromStr for GameName {
    type Err = &'static str;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        match name {
            "words" => Ok(Self::Words),
            "digits" => Ok(Self::Digits),
            "warmer" => Ok(Self::Warmer),
            _ => Err("expected words, digits or warmer"),
        }
    }
}

/// The value of `--length`: N or MIN-MAX.
pub fn lengths(value: &str) -> Result<LengthRange, String> {
    let (least, most) = value.split_once('-').unwrap_or((value, value));
    match (least.parse(), most.parse()) {
        (Ok(least @ 1..), Ok(most)) if least <= most => Ok(least..=most),
        _ => Err("expected a length such as 5, or a range such as 3-6".to_owned()),
    }
}

pub fn address(value: &str) -> Result<IpAddr, String> {
    let value = if value == "localhost" { "127.0.0.1" } else { value.trim_matches(['[', ']']) };
    value.parse().map_err(|_| "expected an IP address such as 127.0.0.1 or ::1".to_owned())
}

pub fn address_and_port(value: &str) -> Result<SocketAddr, String> {
    let parse =
        |(host, port): (&str, &str)| Some(SocketAddr::new(address(host).ok()?, port.parse().ok()?));
    value
        .rsplit_once(':')
        .and_then(parse)
        .ok_or("expected an address and a port, such as 127.0.0.1:61690".to_owned())
}

pub fn range(value: &str) -> Result<IpNet, String> {
    parse_range(value).ok_or("expected an address, or a range such as 10.0.0.0/8".to_owned())
}

pub fn size(value: &str) -> Result<u64, String> {
    let size =
        parse_size::parse_size(value).ok().filter(|size| *size >= limits::LEAST_RECORDS_BYTES);
    size.map(|size| size.max(limits::USABLE_RECORDS_BYTES))
        .ok_or("expected a size from 100KB up, such as 500MB or 2GiB".to_owned())
}

pub fn duration(value: &str) -> Result<Duration, String> {
    let exact = |span: Span| span.to_duration(SpanRelativeTo::days_are_24_hours());
    let time = value.parse().and_then(exact).ok().and_then(|it| Duration::try_from(it).ok());
    time.ok_or("expected a time such as 30s, 10m, 2h or 7d".to_owned())
}

pub fn time_zone(name: &str) -> Result<TimeZone, String> {
    TimeZone::get(name).map_err(|_| "expected a time zone such as Europe/Paris or UTC".to_owned())
}

pub fn at_least_one(value: &str) -> Result<usize, String> {
    value.parse().ok().filter(|number| *number > 0).ok_or("expected 1 or more".to_owned())
}

pub fn encoding(label: &str) -> Result<&'static Encoding, String> {
    Encoding::for_label_no_replacement(label.as_bytes())
        .ok_or("expected an encoding such as utf-8, latin1 or windows-1251".to_owned())
}

/// The word list that a command's flags describe. argh cannot share the flags themselves.
macro_rules! word_source {
    ($options:expr) => {
        $crate::dictionary::Source {
            file: $options.dictionary.clone(),
            language: $options.language.unwrap_or_default(),
            encoding: $options.encoding,
            column: $options.column.clone(),
            selection: $crate::dictionary::Selection {
                keep_capitalized: $options.keep_capitalized,
                no_filter: $options.no_filter,
            },
            ..Default::default()
        }
    };
}
pub(crate) use word_source;

/// The folder, and whether someone asked for it or it is only the default.
pub fn state_folder(flag: Option<&Path>) -> Option<(PathBuf, bool)> {
    let variable = |name: &str| std::env::var_os(name).filter(|value| !value.is_empty());
    // systemd lists several with colons between them.
    let from_systemd = || std::env::split_paths(&variable("STATE_DIRECTORY")?).next();
    if let Some(asked_for) = flag.map(Path::to_owned).or_else(from_systemd) {
        return Some((asked_for, true));
    }
    let xdg = variable("XDG_STATE_HOME").map(PathBuf::from).filter(|path| path.is_absolute());
    let states = xdg.or_else(|| Some(PathBuf::from(variable("HOME")?).join(".local/state")))?;
    Some((states.join("cowsbulls"), false))
}
