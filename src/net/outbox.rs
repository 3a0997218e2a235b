//! The one way to write to a player's socket.
//!
//! The player's own thread may block in `write_out`, so that a piped script loses no reply. Anyone else
//! sends what fits and queues the rest. A player who takes nothing for long is disconnected.

use crate::base::{Language, limits};
use crate::say::sentence::Sentence;
use crate::say::{Page, Reader, Terminal};
use crate::telnet;
use crate::visit::{CloseReason, Link, NoPlace, Protocol};
use crate::web::frames;
use async_std::{future, task};
use parking_lot::{Condvar, Mutex};
use socket2::SockRef;
use std::collections::VecDeque;
use std::io::{self, ErrorKind, Write};
use std::net::{Shutdown, TcpStream};
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Weak};
use std::time::{Duration, Instant};

const RETRY: Duration = Duration::from_millis(20);

pub struct Outbox {
    pub socket: TcpStream,
    pub protocol: Protocol,
    queue: Mutex<Queue>,
    released: Condvar,
    this: Weak<Self>,
}

#[derive(Default)]
struct Queue {
    bytes: Vec<u8>,
    /// How many have left the queue in all.
    taken: usize,
    /// Where each hold begins, counted like `taken`. What came before it can still be sent.
    holds: VecDeque<usize>,
    /// The player's own thread is writing.
    flushing: bool,
    /// A task is retrying, since the player's thread may be blocked in `read`.
    retrying: bool,
    /// Since when the socket has taken nothing.
    stalled: Option<Instant>,
    /// Why nothing more is accepted.
    closed: Option<CloseReason>,
    terminal: Terminal,
}

impl Queue {
    fn end(&self) -> usize {
        self.taken + self.bytes.len()
    }

    fn sendable(&self) -> usize {
        self.holds.front().map_or(self.bytes.len(), |hold| hold.saturating_sub(self.taken))
    }

    fn add(&mut self, bytes: Vec<u8>) {
        match self.closed {
            Some(_) => {}
            None if self.bytes.is_empty() => self.bytes = bytes,
            None => self.bytes.extend(bytes),
        }
    }

    /// An empty queue keeps no memory, since most players are idle.
    fn take(&mut self, count: usize) -> Vec<u8> {
        (self.taken, self.stalled) = (self.taken + count, None);
        let rest = self.bytes.split_off(count);
        std::mem::replace(&mut self.bytes, rest)
    }
}

impl Outbox {
    pub fn new(socket: TcpStream, protocol: Protocol, terminal: Terminal) -> Arc<Self> {
        let (queue, released) =
            (Mutex::new(Queue { terminal, ..Queue::default() }), Condvar::new());
        Arc::new_cyclic(|this| Self { socket, protocol, queue, released, this: this.clone() })
    }

    /// Why the server ended the connection, if it did.
    pub fn closed(&self) -> Option<CloseReason> {
        self.queue.lock().closed
    }

    /// Adds to what the player's own thread is about to write out.
    pub fn reply_bytes(&self, bytes: Vec<u8>) {
        self.queue.lock().add(bytes);
    }

    /// Sends from any thread, and never blocks.
    pub fn post_bytes(&self, bytes: Vec<u8>) {
        let mut queue = self.queue.lock();
        if queue.bytes.len() > limits::OUTBOX_BYTES {
            return self.cut_off(&mut queue, CloseReason::NotReading);
        }
        queue.add(bytes);
        self.send_what_fits(&mut queue);
    }

    /// Says why, for the player's own thread to write out, and accepts nothing after that.
    pub fn end(&self, language: Language, reason: CloseReason) {
        let last_words = self.last_words(language, reason);
        let mut queue = self.queue.lock();
        queue.add(last_words);
        queue.closed.get_or_insert(reason);
    }

    /// Sends what is queued now, if that is at least `least` bytes. For the player's own thread.
    pub fn write_out(&self, least: usize) -> io::Result<()> {
        let mut queue = self.queue.lock();
        if queue.bytes.len() < least {
            return Ok(());
        }
        // Text that comes meanwhile is left to others, or it could keep the player from being heard.
        let goal = queue.end();
        while queue.taken < goal {
            let count = queue.sendable();
            if count == 0 {
                // A panic may have come between a hold and its release.
                if self.released.wait_for(&mut queue, limits::LONGEST_HOLD).timed_out() {
                    queue.holds.pop_front();
                }
                continue;
            }
            let bytes = queue.take(count);
            queue.flushing = true;
            drop(queue);
            // Each write ends at the socket's timeout, and fails only if it sent nothing.
            let outcome = (&self.socket).write_all(&bytes);
            queue = self.queue.lock();
            queue.flushing = false;
            if let Err(error) = outcome {
                let stalled = error.kind() == ErrorKind::WouldBlock;
                self.cut_off(
                    &mut queue,
                    if stalled { CloseReason::NotReading } else { CloseReason::Dropped },
                );
                return Err(error);
            }
        }
        self.send_what_fits(&mut queue);
        Ok(())
    }

    fn cut_off(&self, queue: &mut Queue, reason: CloseReason) {
        queue.closed.get_or_insert(reason);
        queue.take(queue.bytes.len());
        let _ = self.socket.shutdown(Shutdown::Both);
    }

    fn send_what_fits(&self, queue: &mut Queue) {
        if queue.flushing || queue.retrying || queue.sendable() == 0 {
            return;
        }
        // Linux never blocks with this flag. macOS does, so the server is not for it.
        let sendable = &queue.bytes[..queue.sendable()];
        match SockRef::from(&self.socket).send_with_flags(sendable, libc::MSG_DONTWAIT) {
            Ok(sent) => drop(queue.take(sent)),
            Err(error) if error.kind() != ErrorKind::WouldBlock => {
                return self.cut_off(queue, CloseReason::Dropped);
            }
            Err(_)
                if queue.stalled.get_or_insert_with(Instant::now).elapsed()
                    >= limits::WRITE_TIMEOUT =>
            {
                return self.cut_off(queue, CloseReason::NotReading);
            }
            Err(_) => {}
        }
        if queue.sendable() > 0 {
            queue.retrying = true;
            async_std::task::spawn(retry(self.this.clone()));
        }
    }
}

impl Link for Outbox {
    fn reply(&self, text: &str) {
        self.reply_bytes(self.encode(text));
    }

    fn reply_in_part(&self, text: &str, is_first: bool, is_last: bool) {
        self.reply_bytes(frames::fragment(text, is_first, is_last));
    }

    fn post(&self, text: &str) {
        self.post_bytes(self.encode(text));
    }

    fn is_behind(&self) -> bool {
        self.queue.lock().bytes.len() > limits::BEHIND_BYTES
    }

    fn flush(&self) -> bool {
        self.write_out(limits::BATCH_BYTES).is_ok() && self.closed().is_none()
    }

    fn pause(&self, time: Duration) {
        // Earlier answers need not wait. A failure shows again at the next read.
        if !time.is_zero() && self.write_out(0).is_ok() {
            std::thread::sleep(time);
        }
    }

    fn hold(&self) {
        let mut queue = self.queue.lock();
        let end = queue.end();
        queue.holds.push_back(end);
    }

    fn release(&self) {
        let mut queue = self.queue.lock();
        queue.holds.pop_front();
        self.send_what_fits(&mut queue);
        self.released.notify_all();
    }

    fn set_terminal(&self, terminal: Terminal) {
        self.queue.lock().terminal = terminal;
    }

    fn close(&self, language: Language, reason: CloseReason) {
        self.end(language, reason);
        self.send_what_fits(&mut self.queue.lock());
        // This wakes its thread. One that is stuck is blocked in a write, and not in a read.
        let is_stuck = reason == CloseReason::NotReading;
        let _ = self.socket.shutdown(if is_stuck { Shutdown::Both } else { Shutdown::Read });
    }
}

async fn retry(outbox: Weak<Outbox>) {
    async_std::task::sleep(RETRY).await;
    if let Some(outbox) = outbox.upgrade() {
        let mut queue = outbox.queue.lock();
        queue.retrying = false;
        outbox.send_what_fits(&mut queue);
    }
}

impl Outbox {
    fn terminal(&self) -> Terminal {
        self.queue.lock().terminal
    }

    fn encode(&self, text: &str) -> Vec<u8> {
        let is_long = text.len() > 256 || self.protocol == Protocol::Web;
        let mut bytes = Vec::with_capacity(if is_long { limits::UNCACHED_BYTES } else { 0 });
        match self.protocol {
            Protocol::Telnet => telnet::encode(&self.terminal().charset.encode(text), &mut bytes),
            Protocol::Terse => bytes.extend_from_slice(text.as_bytes()),
            Protocol::Web => frames::encode(text, &mut bytes),
        }
        bytes
    }

    fn lines(&self, language: Language, sentence: Sentence) -> String {
        Page::lines(Reader { language, terminal: Some(self.terminal()) }, sentence)
    }

    /// Says why the server hangs up. The terse protocol has no words for that.
    fn last_words(&self, language: Language, reason: CloseReason) -> Vec<u8> {
        match (self.protocol, reason.last_words()) {
            (Protocol::Web, _) => frames::last_words(language, reason),
            (Protocol::Terse, _) | (_, Sentence::Nothing) => Vec::new(),
            (Protocol::Telnet, words) => self.encode(&format!("\n{}", self.lines(language, words))),
        }
    }

    pub fn no_place(&self, language: Language, why: NoPlace) -> Vec<u8> {
        match self.protocol {
            Protocol::Web => frames::no_place(language, why),
            Protocol::Telnet => self.encode(&self.lines(language, why.explain())),
            Protocol::Terse => self.encode(&(why.explain().text(Language::ENGLISH) + "\n")),
        }
    }
}

static LINGERING: AtomicUsize = AtomicUsize::new(0);

/// Ends the output now, and discards input in the background until the other side closes too.
/// Closing with input still unread resets the connection, which can destroy what was last sent.
pub fn close(socket: &TcpStream) {
    if socket.shutdown(Shutdown::Write).is_err()
        || LINGERING.load(Relaxed) >= limits::LINGERING_SOCKETS
    {
        return;
    }
    let Ok(socket) = socket.try_clone() else { return };
    LINGERING.fetch_add(1, Relaxed);
    task::spawn(async move {
        let mut socket = async_std::net::TcpStream::from(socket);
        let mut rest = async_std::io::ReadExt::take(&mut socket, limits::OUTBOX_BYTES as u64);
        let _ = future::timeout(
            limits::LINGER,
            async_std::io::copy(&mut rest, &mut async_std::io::sink()),
        )
        .await;
        LINGERING.fetch_sub(1, Relaxed);
    });
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::io::Read;
    use std::net::TcpListener;

    #[test]
    fn a_hold_that_is_never_released_ends_by_itself() {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let mut player = TcpStream::connect(listener.local_addr().unwrap()).unwrap();
        let outbox =
            Outbox::new(listener.accept().unwrap().0, Protocol::Terse, Terminal::default());
        outbox.hold();
        outbox.reply("held");
        outbox.write_out(0).unwrap();
        outbox.post(" and later");
        drop(outbox);
        let mut received = String::new();
        player.read_to_string(&mut received).unwrap();
        assert_eq!(received, "held and later");
    }
}
