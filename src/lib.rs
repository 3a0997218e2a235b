//! Cows and Bulls, Mastermind and Warmer and Colder, for any telnet client.
//!
//! This library is the inside of two programs, and exports only their entry points. Each module
//! uses only those above it:
//!
//! | Module | Its job | Touches |
//! |---|---|---|
//! | `base` | limits, text, languages, tokens, addresses, rate limits | the random generator, the log |
//! | `telnet` | bytes in, lines and replies out | nothing |
//! | `dictionary` | a word file to the words that may be secrets | files |
//! | `game` | the rules, and one round | nothing |
//! | `solver` | past guesses to the next guess | nothing |
//! | `review` | a finished round to a judgement of each guess | nothing |
//! | `room` | who is here, whose turn it is, who won | nothing |
//! | `records` | names, results, leaderboards | SQLite |
//! | `control` | the operator's requests and their replies | the control socket |
//! | `app` | what players can do: commands in, updates out | locks, workers, records |
//! | `prose`, `terse` | lines to commands and updates to sentences; the bots' dialogue | nothing |
//! | `web` | HTTP, WebSocket frames, JSON to commands and updates to JSON | the date |
//! | `conversation` | joins the prose, or the JSON, to one session | the screen's lock |
//! | `cli` | what the two command lines share | arguments, output |
//! | `server` | acceptor, player threads, outboxes, signals, the operator's commands | sockets, threads, the clock |
//! | `client` | the terminal client, the bot, the solver's report, `admin` | sockets, the terminal |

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
