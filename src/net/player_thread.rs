//! A player's thread: read, answer, and again, until one side has had enough.

use super::{Outbox, outbox};
use crate::base::recurring::logged;
use crate::base::{Now, limits};
use crate::visit::{Admission, CloseReason, Protocol};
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
        let (seconds, why) = (arrived.elapsed().as_secs(), reason.names().0);
        log::info!("event=depart id={id} peer={peer} seconds={seconds} reason={why}");
        // The place is free before the player sees the end, so they can come straight back.
        drop(place);
        if reason != CloseReason::EndOfInput {
            outbox::close(&outbox.socket);
        }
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

#[derive(Debug, PartialEq, Eq)]
pub enum Verdict {
    Fine,
    /// With the time that is left.
    Warn(Duration),
    Expired,
}

pub struct Idle {
    before_warning: Duration,
    after_warning: Duration,
    active: Instant,
    warned: Option<Instant>,
    patience: Duration,
}

impl Idle {
    /// A `timeout` of zero never expires.
    pub fn new(timeout: Duration, now: Instant) -> Self {
        let after_warning = limits::IDLE_WARNING.min(timeout / 2);
        let before_warning = timeout - after_warning;
        Self { before_warning, after_warning, active: now, warned: None, patience: before_warning }
    }

    /// How long the next read may block before `check` is due.
    pub fn patience(&self) -> Option<Duration> {
        Some(self.patience).filter(|patience| !patience.is_zero())
    }

    fn active(&mut self, now: Instant) {
        (self.active, self.warned, self.patience) = (now, None, self.before_warning);
    }

    pub fn check(&mut self, now: Instant, waited_until: Option<Instant>) -> Verdict {
        if let Some(waited) = waited_until.filter(|waited| *waited > self.active) {
            self.active(waited);
        }
        let due =
            self.warned.map_or(self.active + self.before_warning, |at| at + self.after_warning);
        match self.warned {
            _ if self.before_warning.is_zero() => Verdict::Fine,
            _ if now < due => {
                self.patience = due - now;
                Verdict::Fine
            }
            None => {
                (self.warned, self.patience) = (Some(now), self.after_warning);
                Verdict::Warn(self.after_warning)
            }
            Some(_) => Verdict::Expired,
        }
    }
}

/// What one read came to.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Heard {
    NoLine,
    Line,
    End(CloseReason),
}

pub trait Dialogue: Send {
    fn hear(&mut self, bytes: &[u8], now: Now, outbox: &Outbox) -> Heard;
    /// Where the protocol allows it.
    fn warn_of_idling(&mut self, _left: Duration) {}
    /// The last moment at which the player had nothing to do but wait for others.
    fn waited_until(&self, _now: Instant) -> Option<Instant> {
        None
    }
    /// The connection has ended, with or without a goodbye.
    fn hang_up(self: Box<Self>, _reason: CloseReason, _now: Now) {}
    /// After this long with no input, it wants to `hear` that.
    fn patience(&self) -> Option<Duration> {
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_warning_comes_first_and_waiting_is_not_idling() {
        let start = Instant::now();
        let at = |seconds: u64| start + Duration::from_secs(seconds);
        let mut idle = Idle::new(Duration::from_secs(600), start);
        assert_eq!(idle.check(at(500), None), Verdict::Fine);
        assert_eq!(idle.patience(), Some(Duration::from_secs(40)));
        assert_eq!(idle.check(at(540), Some(at(100))), Verdict::Fine);
        assert_eq!(idle.check(at(640), Some(at(100))), Verdict::Warn(Duration::from_secs(60)));
        assert_eq!(idle.check(at(699), None), Verdict::Fine);
        assert_eq!(idle.check(at(700), None), Verdict::Expired);
        idle.active(at(700));
        assert_eq!(idle.check(at(800), None), Verdict::Fine);
    }

    #[test]
    fn zero_never_expires() {
        let start = Instant::now();
        let mut idle = Idle::new(Duration::ZERO, start);
        assert_eq!(idle.check(start + Duration::from_secs(1 << 20), None), Verdict::Fine);
        assert_eq!(idle.patience(), None);
    }
}
