//! A player's thread: read, answer, and again, until one side has had enough.

use super::dialogue::{Dialogue, Heard};
use super::idle::{Idle, Verdict};
use super::{Outbox, linger};
use crate::app::presence::{Admission, CloseReason, Protocol};
use crate::base::clock::Now;
use crate::base::limits;
use crate::base::recurring::logged;
use socket2::{SockRef, TcpKeepalive};
use std::io::{self, ErrorKind, Read};
use std::net::TcpStream;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::time::{Duration, Instant};

/// It is on the stack of every idle player.
const READ_BYTES: usize = 512;
const KEEPALIVE: TcpKeepalive = TcpKeepalive::new().with_time(Duration::from_secs(120));

pub struct PlayerThread {
    pub outbox: Arc<Outbox>,

    pub admission: Admission,
    /// Zero is never.
    pub idle_timeout: Duration,
}

impl PlayerThread {
    /// A panic in here costs only this player.
    pub fn serve(self, greet: impl FnOnce(&Self) -> Box<dyn Dialogue>) {
        let (id, peer) = (self.admission.connection.id, logged(self.admission.connection.peer));
        let (arrived, outbox) = (Instant::now(), &*self.outbox);
        log::info!("event=arrive id={id} peer={peer} port={}", outbox.protocol.port_name());
        let mut dialogue: Option<Box<dyn Dialogue>> = None;
        let ending = catch_unwind(AssertUnwindSafe(|| {
            converse(&self, &mut **dialogue.insert(greet(&self)))
        }));
        let reason = match ending {
            Ok(reason) => outbox.closed().unwrap_or(reason.unwrap_or(CloseReason::Dropped)),
            Err(_) => CloseReason::Panic,
        };
        outbox.end(self.admission.connection.language(), reason);
        // A browser's next connection may be waiting for the visit, and then needs the place.
        let place = (outbox.protocol != Protocol::Web || reason == CloseReason::Shutdown)
            .then_some(self.admission);
        if let Some(dialogue) = dialogue {
            let _ = catch_unwind(AssertUnwindSafe(|| dialogue.hang_up(reason, Now::read_clock())));
        }
        let _ = outbox.write_out(0);
        let (seconds, why) = (arrived.elapsed().as_secs(), name_in_log(reason));
        log::info!("event=depart id={id} peer={peer} seconds={seconds} reason={why}");
        // The place is free before the player sees the end, so they can come straight back.
        drop(place);
        if reason != CloseReason::EndOfInput {
            linger::close(&outbox.socket);
        }
    }
}

fn name_in_log(reason: CloseReason) -> &'static str {
    match reason {
        CloseReason::Goodbye => "goodbye",
        CloseReason::EndOfInput => "closed",
        CloseReason::Dropped => "dropped",
        CloseReason::Idle => "idle",
        CloseReason::NotReading => "not-reading",
        CloseReason::Shutdown => "shutdown",
        CloseReason::Kicked => "kicked",
        CloseReason::Banned => "banned",
        CloseReason::Panic => "panic",
        CloseReason::TooMuchHeld => "too-much-held",
        CloseReason::Http => "http",
        CloseReason::Replaced => "replaced",
        CloseReason::TooLarge => "too-large",
        CloseReason::Garbled => "garbled",
    }
}

/// Answers why it ended.
fn converse(player: &PlayerThread, dialogue: &mut dyn Dialogue) -> io::Result<CloseReason> {
    let outbox: &Outbox = &player.outbox;
    let mut socket: &TcpStream = &outbox.socket;
    configure(socket)?;
    let mut idle = Idle::new(player.idle_timeout, Instant::now());
    let mut read_timeout: Option<Duration> = None;
    let mut buffer = [0; READ_BYTES];
    loop {
        outbox.write_out(0)?;
        // It changes only for a player who is not finishing lines, so a guess makes no extra call.
        let patience = idle.patience().into_iter().chain(dialogue.patience()).min();
        if read_timeout != patience {
            read_timeout = patience;
            socket.set_read_timeout(read_timeout)?;
        }
        let bytes: &[u8] = match socket.read(&mut buffer) {
            Ok(0) => return Ok(CloseReason::EndOfInput),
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
            Heard::End(reason) => return Ok(reason),
            Heard::Line => {
                idle.active(now.instant);
                player.admission.connection.heard_line(now.instant);
            }
            Heard::NoLine => match idle.check(now.instant, dialogue.waited_until(now.instant)) {
                Verdict::Fine => {}
                Verdict::Warn(left) => dialogue.warn_of_idling(left),
                Verdict::Expired => return Ok(CloseReason::Idle),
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
