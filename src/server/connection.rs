//! A player's thread: read, answer, and again, until one side has had enough.

use super::dialogue::{Dialogue, Heard};
use super::idle::{Idle, Verdict};
use super::linger;
use super::outbox::Outbox;
use super::players::Admission;
use crate::base::limits;
use crate::prose::{Now, notices};
use socket2::{SockRef, TcpKeepalive};
use std::io::{self, ErrorKind, Read};
use std::net::TcpStream;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::time::{Duration, Instant};

/// It is on the stack of every idle player.
const READ_BYTES: usize = 512;
const KEEPALIVE: TcpKeepalive = TcpKeepalive::new().with_time(Duration::from_secs(120));

pub struct Connection {
    pub outbox: Arc<Outbox>,
    pub admission: Admission,
    pub dialogue: Box<dyn Dialogue>,
    /// Zero is never.
    pub idle_timeout: Duration,
}

impl Connection {
    pub fn run(self) {
        let Self { outbox, mut admission, mut dialogue, idle_timeout } = self;
        admission.reason = Some("panic");
        let ending =
            catch_unwind(AssertUnwindSafe(|| converse(&outbox, &mut *dialogue, idle_timeout)));
        let reason = match ending {
            Ok(reason) => outbox.closed().unwrap_or(reason.unwrap_or("dropped")),
            Err(_) => {
                dialogue.last_words(notices::FAULT, &outbox);
                "panic"
            }
        };
        // A round that the server itself breaks off is not held against the player.
        if reason != "shutdown" {
            dialogue.hang_up(Now::read_clock());
        }
        // Everything is let go before the player sees the end, so they can come straight back.
        drop(dialogue);
        let _ = outbox.flush(0);
        admission.reason = Some(reason);
        drop(admission);
        if reason != "closed" {
            linger::close(&outbox.socket);
        }
    }
}

/// Answers why it ended.
fn converse(
    outbox: &Outbox,
    dialogue: &mut dyn Dialogue,
    idle_timeout: Duration,
) -> io::Result<&'static str> {
    let mut socket: &TcpStream = &outbox.socket;
    configure(socket)?;
    let mut idle = Idle::new(idle_timeout, Instant::now());
    let mut read_timeout: Option<Duration> = None;
    let mut buffer = [0; READ_BYTES];
    loop {
        outbox.flush(0)?;
        // It changes only for a player who is not finishing lines, so a guess makes no extra call.
        if read_timeout != idle.patience() {
            read_timeout = idle.patience();
            socket.set_read_timeout(read_timeout)?;
        }
        let bytes: &[u8] = match socket.read(&mut buffer) {
            Ok(0) => {
                dialogue.last_words(notices::END_OF_INPUT, outbox);
                return Ok("closed");
            }
            Ok(count) => &buffer[..count],
            Err(error)
                if matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted) =>
            {
                &[]
            }
            Err(error) => return Err(error),
        };
        // Linux goes on delivering input after a shutdown.
        if let Some(reason) = outbox.closed() {
            return Ok(reason);
        }
        let now = Now::read_clock();
        match dialogue.hear(bytes, now, outbox) {
            Heard::Goodbye => return Ok("goodbye"),
            Heard::Line => idle.active(now.instant),
            Heard::NoLine => match idle.check(now.instant, dialogue.waited_until(now.instant)) {
                Verdict::Fine => {}
                Verdict::Warn(left) => dialogue.notify(&notices::idle_warning(left)),
                Verdict::Expired => {
                    dialogue.last_words(notices::IDLE_GOODBYE, outbox);
                    return Ok("idle");
                }
            },
        }
    }
}

fn configure(socket: &TcpStream) -> io::Result<()> {
    let socket = SockRef::from(socket);
    socket.set_tcp_nodelay(true)?;
    // Otherwise telnet's Synch leaves half a command in the stream, which eats a letter.
    socket.set_out_of_band_inline(true)?;
    socket.set_send_buffer_size(limits::SEND_BUFFER_BYTES)?;
    socket.set_tcp_keepalive(&KEEPALIVE)?;
    socket.set_write_timeout(Some(limits::WRITE_TIMEOUT))
}
