//! Cows and Bulls, Mastermind and Warmer and Colder, for any telnet client.
//!
//! This library is the inside of two programs, and exports only their entry points. Each module
//! uses only those above it:
//!
//! | Module | Its job |
//! |---|---|
//! | `base` | limits, text, languages, tokens, addresses, rate limits |
//! | `telnet` | bytes in, lines and replies out |
//! | `dictionary`, `game`, `solver` | a word file to its secrets; the rules of one round; the next guess |
//! | `cli`, `terse` | what the two command lines share; the bots' dialogue |
//! | `say`, `guessing` | a sentence and its page; what is said of any round |
//! | `safety`, `words` | what may be a name or a message; where secrets come from |
//! | `store` | the records' file, its migrations and its one writer |
//! | `room` | the rules of playing together, with no lock or clock |
//! | `visit` | who is here, and how to tell them something |
//! | `features` | each feature's handlers, sentences, JSON and SQL |
//! | `session` | the table of commands, and one visit from its welcome to its end |
//! | `web` | HTTP, WebSocket frames and the page's files, with no I/O |
//! | `process`, `workers`, `net` | options and the log; threads for slow work; sockets and players' threads |
//! | `operator` | the operator's commands, signals and metrics |
//! | `daemon`, `client` | the two programs |

#[macro_use]
mod say;

mod base;
mod cli;
mod client;
#[cfg(unix)]
mod daemon;
mod dictionary;
mod features;
#[cfg(any(test, feature = "fuzzing"))]
pub mod fuzz;
mod game;
mod guessing;
#[cfg(unix)]
mod net;
#[cfg(unix)]
mod operator;
#[cfg(unix)]
mod process;
mod room;
mod safety;
mod session;
mod solver;
mod store;
mod telnet;
mod terse;
#[cfg(test)]
mod testing;
#[cfg(test)]
mod translations;
mod visit;
mod web;
mod words;
#[cfg(unix)]
mod workers;

use std::process::ExitCode;

/// Runs `cowsbulls-telnetd` with this process's arguments.
pub fn run_server() -> ExitCode {
    #[cfg(unix)]
    return daemon::main();
    #[cfg(not(unix))]
    return cli::finish(
        "cowsbulls-telnetd",
        Err(anyhow::anyhow!("the server needs a Unix system")),
    );
}

/// Runs `cowsbulls` with this process's arguments.
pub fn run_client() -> ExitCode {
    client::main()
}
