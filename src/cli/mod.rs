//! What the two command lines share: reading the arguments, printing, and ending.

mod state_folder;
mod values;

pub use state_folder::state_folder;
pub use values::*;

use anyhow::Context;
use std::io::{self, Write};
use std::process::ExitCode;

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
