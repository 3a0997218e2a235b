//! The one way to write to a player's socket.
//!
//! The player's own thread may block in `flush`, so that a piped script loses no reply. Anyone else
//! sends what fits and queues the rest, and a player whose queue overflows is disconnected.

use crate::app::directory::CloseReason;
use crate::base::limits;
use parking_lot::{Condvar, Mutex};
use socket2::SockRef;
use std::io::{self, Write};
use std::net::{Shutdown, TcpStream};
use std::sync::{Arc, Weak};
use std::time::{Duration, Instant};

const RETRY: Duration = Duration::from_millis(20);

pub struct Outbox {
    pub socket: TcpStream,
    queue: Mutex<Queue>,
    released: Condvar,
    this: Weak<Self>,
}

#[derive(Default)]
struct Queue {
    bytes: Vec<u8>,
    /// The player's own thread is writing, and will send whatever is added meanwhile.
    flushing: bool,
    /// A task is retrying, since the player's thread may be blocked in `read`.
    retrying: bool,
    holds: usize,
    /// Why nothing more is accepted.
    closed: Option<CloseReason>,
}

impl Outbox {
    pub fn new(socket: TcpStream) -> Arc<Self> {
        Arc::new_cyclic(|this| Self {
            socket,
            queue: Mutex::default(),
            released: Condvar::new(),
            this: this.clone(),
        })
    }

    /// Why the server ended the connection, if it did.
    pub fn closed(&self) -> Option<CloseReason> {
        self.queue.lock().closed
    }

    /// Adds to what the player's own thread is about to flush.
    pub fn reply(&self, bytes: Vec<u8>) {
        self.add(&mut self.queue.lock(), bytes);
    }

    /// Sends from any thread, and never blocks.
    pub fn post(&self, bytes: Vec<u8>) {
        let mut queue = self.queue.lock();
        self.add(&mut queue, bytes);
        self.send_what_fits(&mut queue);
    }

    pub fn pause(&self, time: Duration) {
        // Earlier answers need not wait. A failure shows again at the next read.
        if !time.is_zero() && self.flush(0).is_ok() {
            std::thread::sleep(time);
        }
    }

    /// Keeps everything back until `release`.
    pub fn hold(&self) {
        self.queue.lock().holds += 1;
    }

    pub fn release(&self) {
        let mut queue = self.queue.lock();
        queue.holds -= 1;
        self.send_what_fits(&mut queue);
        self.released.notify_all();
    }

    /// Sends `last_words`, accepts nothing after them, and wakes the player's thread.
    pub fn close(&self, last_words: Vec<u8>, reason: CloseReason) {
        let mut queue = self.queue.lock();
        self.add(&mut queue, last_words);
        queue.closed.get_or_insert(reason);
        self.send_what_fits(&mut queue);
        let _ = self.socket.shutdown(Shutdown::Read);
    }

    /// Sends everything, if there are at least `least` bytes. For the player's own thread.
    pub fn flush(&self, least: usize) -> io::Result<()> {
        let mut queue = self.queue.lock();
        while queue.bytes.len() >= least.max(1) {
            if queue.holds > 0 {
                self.released.wait(&mut queue);
                continue;
            }
            let bytes = std::mem::take(&mut queue.bytes);
            queue.flushing = true;
            drop(queue);
            let outcome = self.write_all(&bytes);
            queue = self.queue.lock();
            queue.flushing = false;
            if let Err(error) = outcome {
                let stalled = error.kind() == io::ErrorKind::WouldBlock;
                self.cut_off(
                    &mut queue,
                    if stalled { CloseReason::NotReading } else { CloseReason::Dropped },
                );
                return Err(error);
            }
        }
        Ok(())
    }

    /// A blocking socket writes short only when its timeout ran out or a signal came.
    fn write_all(&self, mut bytes: &[u8]) -> io::Result<()> {
        let started = Instant::now();
        loop {
            match (&self.socket).write(bytes) {
                Ok(written) if written == bytes.len() => return Ok(()),
                Ok(written) => bytes = &bytes[written..],
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
            }
            if started.elapsed() >= limits::WRITE_TIMEOUT {
                return Err(io::ErrorKind::WouldBlock.into());
            }
        }
    }

    fn add(&self, queue: &mut Queue, bytes: Vec<u8>) {
        match queue.closed {
            Some(_) => {}
            None if queue.bytes.is_empty() => queue.bytes = bytes,
            None => queue.bytes.extend(bytes),
        }
        if queue.bytes.len() > limits::OUTBOX_BYTES {
            self.cut_off(queue, CloseReason::NotReading);
        }
    }

    fn cut_off(&self, queue: &mut Queue, reason: CloseReason) {
        queue.closed.get_or_insert(reason);
        queue.bytes = Vec::new();
        let _ = self.socket.shutdown(Shutdown::Both);
    }

    fn send_what_fits(&self, queue: &mut Queue) {
        if queue.flushing || queue.retrying || queue.holds > 0 || queue.bytes.is_empty() {
            return;
        }
        match SockRef::from(&self.socket).send_with_flags(&queue.bytes, libc::MSG_DONTWAIT) {
            Ok(sent) if sent == queue.bytes.len() => return queue.bytes = Vec::new(),
            Ok(sent) => drop(queue.bytes.drain(..sent)),
            Err(error) if error.kind() == io::ErrorKind::WouldBlock => {}
            Err(_) => return self.cut_off(queue, CloseReason::Dropped),
        }
        queue.retrying = true;
        let this = self.this.clone();
        async_std::task::spawn(async move {
            async_std::task::sleep(RETRY).await;
            if let Some(outbox) = this.upgrade() {
                let mut queue = outbox.queue.lock();
                queue.retrying = false;
                outbox.send_what_fits(&mut queue);
            }
        });
    }
}
