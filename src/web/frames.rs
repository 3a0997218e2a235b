//! WebSocket frames: bytes in and whole messages out, and the other way.

use crate::base::{Language, limits};
use crate::say::{self, json_line};
use crate::visit::{CloseReason, NoPlace};
use std::io::{self, Read, Write};
use tungstenite::protocol::frame::FrameHeader;
use tungstenite::protocol::frame::coding::{CloseCode, Control, Data, OpCode};
use tungstenite::protocol::{Role, WebSocketConfig, WebSocketContext};
use tungstenite::{Bytes, Error, Message, Utf8Bytes};

/// Every idle browser has one. tungstenite's default is 128 KiB.
const READ_BUFFER_BYTES: usize = 256;

pub enum Incoming {
    Text(Utf8Bytes),
    File(Bytes),
    /// A ping or a pong.
    SignOfLife,
    End(CloseReason),
}

pub struct Decoder(WebSocketContext);

/// What tungstenite takes for the socket.
pub struct Wire<'a> {
    pub unread: &'a [u8],
    /// Pongs, which are to be sent.
    pub owed: Vec<u8>,
}

impl Decoder {
    pub fn new() -> Self {
        let config = WebSocketConfig::default()
            .read_buffer_size(READ_BUFFER_BYTES)
            .max_frame_size(Some(limits::MESSAGE_BYTES))
            .max_message_size(Some(limits::MESSAGE_BYTES));
        Self(WebSocketContext::new(Role::Server, Some(config)))
    }

    /// `None` once all is read. Nothing may be read after an `End`.
    pub fn next(&mut self, wire: &mut Wire) -> Option<Incoming> {
        Some(match self.0.read(wire) {
            Ok(Message::Text(text)) => Incoming::Text(text),
            Ok(Message::Binary(bytes)) => Incoming::File(bytes),
            Ok(Message::Ping(_) | Message::Pong(_) | Message::Frame(_)) => Incoming::SignOfLife,
            Ok(Message::Close(_)) => Incoming::End(CloseReason::EndOfInput),
            Err(Error::Io(_)) => return None,
            Err(Error::Capacity(_)) => Incoming::End(CloseReason::TooLarge),
            Err(_) => Incoming::End(CloseReason::Garbled),
        })
    }
}

impl<'a> Wire<'a> {
    pub fn new(unread: &'a [u8]) -> Self {
        Self { unread, owed: Vec::new() }
    }
}

impl Read for Wire<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self.unread {
            [] => Err(io::ErrorKind::WouldBlock.into()),
            _ => self.unread.read(buffer),
        }
    }
}

impl Write for Wire<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.owed.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Appends a text frame for each line.
pub fn encode(lines: &str, wire: &mut Vec<u8>) {
    wire.reserve(lines.len() + lines.len() / 8);
    for line in lines.lines() {
        frame(OpCode::Data(Data::Text), line.as_bytes(), wire);
    }
}

/// A piece of one message, which the other end puts together.
pub fn fragment(text: &str, is_first: bool, is_final: bool) -> Vec<u8> {
    let opcode = OpCode::Data(if is_first { Data::Text } else { Data::Continue });
    let mut wire = Vec::new();
    let header = FrameHeader { opcode, is_final, ..FrameHeader::default() };
    append(header, text.trim_end_matches('\n').as_bytes(), &mut wire);
    wire
}

pub fn ping(wire: &mut Vec<u8>) {
    frame(OpCode::Control(Control::Ping), &[], wire);
}

fn frame(opcode: OpCode, payload: &[u8], wire: &mut Vec<u8>) {
    append(FrameHeader { opcode, ..FrameHeader::default() }, payload, wire);
}

fn append(header: FrameHeader, payload: &[u8], wire: &mut Vec<u8>) {
    header.format(payload.len() as u64, wire).expect("it is in memory");
    wire.extend_from_slice(payload);
}

/// The frames that end a connection.
pub fn last_words(language: Language, reason: CloseReason) -> Vec<u8> {
    let (_, name, code) = reason.names();
    closing(name, &reason.last_words().text(language), code.into())
}

pub fn no_place(language: Language, why: NoPlace) -> Vec<u8> {
    match why {
        NoPlace::Banned => last_words(language, CloseReason::Banned),
        _ => closing("full", &why.explain().text(language), CloseCode::Again),
    }
}

pub fn no_hello() -> Vec<u8> {
    closing(
        "version",
        r#"The first message must be {"type":"hello","version":1}."#,
        CloseCode::Policy,
    )
}

fn closing(reason: &'static str, text: &str, code: CloseCode) -> Vec<u8> {
    let mut wire = Vec::new();
    encode(&json_line(&say::Message::Closed { reason, text }), &mut wire);
    frame(OpCode::Control(Control::Close), &u16::from(code).to_be_bytes(), &mut wire);
    wire
}
