//! The tasks that run once and exit, in place of serving.

use super::control_socket;
use super::files::Files;
use crate::cli;
use crate::control::{self, Request};
use crate::records::Archive;
use crate::server::options::Options;
use anyhow::{Context, anyhow, ensure};
use std::io::{self, BufWriter, IsTerminal, Write, stdout};
use std::os::unix::net::UnixStream;

/// Does the task that the options ask for, if they ask for one.
pub fn run(options: &Options) -> Option<anyhow::Result<()>> {
    let tasks = [
        options.list_words,
        options.list_names,
        options.export_csv,
        options.remove_name.is_some(),
        options.backup.is_some(),
    ];
    match tasks.iter().filter(|asked| **asked).count() {
        0 => None,
        1 if options.list_words => Some(list_words(options)),
        1 => Some(work_on_records(options)),
        _ => Some(Err(anyhow!(
            "give only one of --list-words, --list-names, --remove-name, --export-csv and --backup"
        ))),
    }
}

fn work_on_records(options: &Options) -> anyhow::Result<()> {
    let (folder, _) = cli::state_folder(options.state_dir.as_deref())
        .context("there is no home folder; give --state-dir")?;
    if let Some(name) = &options.remove_name {
        return Archive::remove(&folder, name).map(|()| tell_server(options, name));
    }
    let archive = Archive::open(&folder)?;
    let mut out = BufWriter::new(stdout().lock());
    match &options.backup {
        Some(file) if file.as_os_str() == "-" => {
            ensure!(
                !stdout().is_terminal(),
                "--backup - writes a database: send it to a file or a pipe"
            );
            io::copy(&mut archive.copy()?, &mut out)
                .and_then(|_| out.flush())
                .context("cannot write the output")
        }
        Some(file) => archive.back_up(file),
        None if options.list_names => cli::written(archive.list_names(&mut out)),
        None => cli::written(archive.export(&mut out)),
    }
}

/// With no server to hear it, nobody is online under the name.
fn tell_server(options: &Options, removed: &str) {
    if let Some(Ok(server)) = control_socket::path(options).map(UnixStream::connect)
        && let Err(error) = control::ask(&server, &Request::NameRemoved(removed.to_owned()))
    {
        log::warn!("the name is removed, but may still be online: {error:#}");
    }
}

fn list_words(options: &Options) -> anyhow::Result<()> {
    let dictionary = Files::of(options).dictionary()?;
    let mut words: Vec<&str> = dictionary.all().collect();
    words.sort_unstable();
    cli::print(&(words.join("\n") + "\n"))
}
