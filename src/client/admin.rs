//! `cowsbulls admin`: the operator's commands for a running server.

use super::admin_tables;
use crate::base::limits;
use crate::cli;
use crate::control::{self, Request};
use anyhow::{Context, anyhow, bail, ensure};
use argh::FromArgs;
use std::io::{self, ErrorKind};
use std::os::unix::net::UnixStream;
use std::path::{Path, PathBuf};
use std::time::Duration;

const PACKAGED_STATE: &str = "/var/lib/cowsbulls";

/// See and control a running server.
#[derive(FromArgs)]
#[argh(subcommand, name = "admin", help_triggers("-h", "--help"))]
#[argh(note = "The commands:
  status, who, rooms, names   the numbers, connections, rooms, claimed names
  reports                     what players sent with /report
  puzzles, remove-puzzle CODE list the puzzles, or erase one
  kick NAME|ID, close CODE    end a connection or a room
  ban NAME|ADDRESS|RANGE      disconnect and keep out; also unban, bans
  say TEXT                    tell every person
  drain                       stop once the running rounds have ended
  reload                      read the word list, motd and filter words again")]
pub struct Options {
    /// what to do, and with what
    #[argh(positional, arg_name = "COMMAND")]
    command: Vec<String>,
    /// for ban: how long, such as 2h or 7d (default: for good)
    #[argh(option, long = "for", arg_name = "TIME", from_str_fn(cli::duration))]
    ban_time: Option<Duration>,
    /// for drain: when to stop at the latest (default: 10m)
    #[argh(option, arg_name = "TIME", from_str_fn(cli::duration))]
    within: Option<Duration>,
    /// for drain: return only once the server has stopped
    #[argh(switch)]
    wait: bool,
    /// print JSON in place of a table
    #[argh(switch)]
    json: bool,
    /// the server's state folder (default: as for the server; for root, the service's)
    #[argh(option, arg_name = "DIR")]
    state_dir: Option<PathBuf>,
    /// the server's --control-socket
    #[argh(option, arg_name = "PATH")]
    control_socket: Option<PathBuf>,
}

pub fn run(options: &Options) -> anyhow::Result<()> {
    let request = options.request()?;
    let server = options.connect()?;
    let reply = control::ask(&server, &request)?;
    cli::print(&match serde_json::to_value(&reply)? {
        // Less the tag that says which reply it is.
        serde_json::Value::Object(tagged) if options.json => {
            tagged.values().map(control::line).collect()
        }
        _ => admin_tables::text(&reply),
    })?;
    if options.wait {
        server.set_read_timeout(None)?;
        io::copy(&mut &server, &mut io::sink()).context("cannot wait for the server")?;
    }
    Ok(())
}

impl Options {
    fn request(&self) -> anyhow::Result<Request> {
        let (command, rest) =
            self.command.split_first().context("give a command; --help lists them")?;
        let needs = |what: &str| match rest {
            [] => Err(anyhow!("{command} needs {what}")),
            words => Ok(words.join(" ")),
        };
        let alone = |request: Request| match rest {
            [] => Ok(request),
            [extra, ..] => Err(anyhow!("did not expect {extra} after {command}")),
        };
        ensure!(self.ban_time.is_none() || command == "ban", "--for goes with ban");
        ensure!(
            self.within.is_none() && !self.wait || command == "drain",
            "--within and --wait go with drain"
        );
        Ok(match command.as_str() {
            "status" => alone(Request::Status)?,
            "who" => alone(Request::Who)?,
            "rooms" => alone(Request::Rooms)?,
            "names" => alone(Request::Names)?,
            "kick" => Request::Kick(needs("a name or an id")?),
            "close" => Request::Close(needs("a room's code")?),
            "ban" if rest.len() > 1 => {
                bail!("ban takes one name or address; a time goes after --for")
            }
            "ban" => Request::Ban {
                whom: needs("a name, an address or a range")?,
                seconds: self.ban_time.map(|time| time.as_secs()),
            },
            "unban" => Request::Unban(needs("a name, an address or a range")?),
            "bans" => alone(Request::Bans)?,
            "drain" => alone(Request::Drain {
                seconds: self.within.unwrap_or(limits::DEFAULT_DRAIN).as_secs(),
            })?,
            "reload" => alone(Request::Reload)?,
            "reports" => alone(Request::Reports)?,
            "puzzles" => alone(Request::Puzzles)?,
            "remove-puzzle" => Request::RemovePuzzle(needs("a puzzle's code")?),
            "say" => Request::Say(needs("something to say")?),
            _ => bail!("there is no command {command}; --help lists them"),
        })
    }

    fn connect(&self) -> anyhow::Result<UnixStream> {
        let path = match (&self.control_socket, cli::state_folder(self.state_dir.as_deref())) {
            (Some(path), _) => path.clone(),
            (None, Some((asked_for, true))) => control::socket_in(&asked_for),
            (None, own) => default_socket(own.map(|(folder, _)| control::socket_in(&folder))),
        };
        UnixStream::connect(&path).map_err(|error| {
            let path = path.display();
            match error.kind() {
                ErrorKind::NotFound | ErrorKind::ConnectionRefused => anyhow!(
                    "no server is running at {path}; for another place, give --state-dir or --control-socket"
                ),
                ErrorKind::PermissionDenied => anyhow!("only its owner and root may use {path}; try sudo"),
                _ => anyhow!("cannot use {path}: {error}"),
            }
        })
    }
}

/// Root means the service, if that is running. Others do only if they have no server of their own.
fn default_socket(own: Option<PathBuf>) -> PathBuf {
    let packaged = control::socket_in(Path::new(PACKAGED_STATE));
    let is_installed = Path::new(PACKAGED_STATE).symlink_metadata().is_ok();
    let is_for_service = rustix::process::geteuid().is_root() && packaged.exists();
    own.filter(|own| !is_for_service && (own.exists() || !is_installed)).unwrap_or(packaged)
}
