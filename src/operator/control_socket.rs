//! The Unix socket on which the operator's requests come.

use super::protocol::{self, Reply, Request};
use crate::base::{limits, start_thread};
use crate::cli;
use crate::process::Options;
use crate::say::json_line;
use anyhow::bail;
use socket2::{Domain, SockAddr, Socket, Type};
use std::fs::{self, Permissions};
use std::io::{self, BufRead, BufReader, Read, Write};
use std::os::unix::fs::{DirBuilderExt, FileTypeExt, PermissionsExt};
use std::os::unix::net::{UnixListener, UnixStream};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::thread;
use std::time::Duration;

/// Dropping it removes the socket's file.
pub struct ControlSocket(PathBuf);

pub fn path(options: &Options) -> Option<PathBuf> {
    let in_folder =
        || Some(protocol::socket_in(&cli::state_folder(options.state_dir.as_deref())?.0));
    options.control_socket.clone().or_else(in_folder)
}

impl ControlSocket {
    /// The game is worth serving without one, so a failure is only logged.
    pub fn open(
        options: &Options,
        answer: impl Fn(Request) -> Reply + Send + Sync + 'static,
    ) -> Option<Self> {
        let path = path(options)?;
        if let (None, Some(folder)) = (&options.control_socket, &options.state_dir) {
            // With --no-records nothing else has made it. A failure shows below.
            let _ = fs::DirBuilder::new().recursive(true).mode(0o700).create(folder);
        }
        let started = listen(&path).and_then(|listener| {
            start_thread("control", move || accept(&listener, Arc::new(answer)))
        });
        if let Err(error) = &started {
            let path = path.display();
            log::warn!("`cowsbulls admin` needs another --control-socket than {path}: {error:#}");
        }
        started.ok().map(|_| Self(path))
    }
}

impl Drop for ControlSocket {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.0);
    }
}

fn listen(path: &Path) -> anyhow::Result<UnixListener> {
    let Ok(address) = SockAddr::unix(path) else { bail!("the path is too long for a socket") };
    match UnixStream::connect(path) {
        Ok(_) => bail!("another server is using it"),
        // A server that was killed has left it behind.
        Err(error) if error.kind() == io::ErrorKind::ConnectionRefused && is_socket(path) => {
            fs::remove_file(path)?
        }
        Err(_) if path.exists() && !is_socket(path) => bail!("another kind of file is in the way"),
        Err(_) if path.parent().is_some_and(|it| it != Path::new("") && !it.exists()) => {
            bail!("its folder does not exist")
        }
        Err(_) => {}
    }
    let socket = Socket::new(Domain::UNIX, Type::STREAM, None)?;
    socket.bind(&address)?;
    // Nobody can connect before `listen`, so there is no moment at which others could.
    fs::set_permissions(path, Permissions::from_mode(0o600))?;
    socket.listen(limits::BACKLOG)?;
    Ok(socket.into())
}

fn is_socket(path: &Path) -> bool {
    path.symlink_metadata().is_ok_and(|file| file.file_type().is_socket())
}

fn accept(listener: &UnixListener, answer: Arc<impl Fn(Request) -> Reply + Send + Sync + 'static>) {
    for operator in listener.incoming() {
        let answer = answer.clone();
        let spawn = |operator| thread::Builder::new().spawn(move || serve(&operator, &*answer));
        if operator.and_then(spawn).is_err() {
            // Descriptors or threads have run out.
            thread::sleep(Duration::from_millis(100));
        }
    }
}

fn serve(mut operator: &UnixStream, answer: &impl Fn(Request) -> Reply) -> io::Result<()> {
    operator.set_read_timeout(Some(limits::CONTROL_PATIENCE))?;
    let mut line = String::new();
    BufReader::new(operator.take(limits::CONTROL_REQUEST_BYTES)).read_line(&mut line)?;
    let unknown =
        |_| Reply::Failed("the running server cannot do that; it may be older".to_owned());
    let request = serde_json::from_str(&line);
    let is_drain = matches!(request, Ok(Request::Drain { .. }));
    operator.write_all(json_line(&request.map_or_else(unknown, answer)).as_bytes())?;
    if is_drain {
        operator.set_read_timeout(None)?;
        io::copy(&mut operator, &mut io::sink())?;
    }
    Ok(())
}
