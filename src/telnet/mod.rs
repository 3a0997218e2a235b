//! The telnet layer, without I/O: bytes in, clean lines and owed replies out.

mod line;
#[cfg(test)]
mod tests;

pub use line::Escapes;

use crate::base::Charset;
use libtelnet_rs::Parser;
use libtelnet_rs::events::TelnetEvents;
use libtelnet_rs::telnet::op_command::{DONT, IAC, SB, WILL};
use line::Line;

/// What the player did.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Input {
    /// A whole line, free of control characters.
    Line(String),
    NotUtf8,
    TooLong,
    AreYouThere,
    Interrupt,
    Eof,
}

/// Everything that one read amounts to.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Decoded {
    /// Refusals. They go out before any text: after Ctrl-C, telnet discards output until then.
    pub replies: Vec<u8>,
    pub inputs: Vec<Input>,
}

#[derive(Default)]
pub struct Decoder {
    framer: Framer,
    line: Line,
}

// Commands from RFC 854 and RFC 1184 that libtelnet-rs has no names for.
const END_OF_FILE: u8 = 236;
const SUSPEND: u8 = 237;
const BREAK: u8 = 243;
const INTERRUPT_PROCESS: u8 = 244;
const ABORT_OUTPUT: u8 = 245;
const ARE_YOU_THERE: u8 = 246;
const ERASE_CHARACTER: u8 = 247;
const ERASE_LINE: u8 = 248;

impl Decoder {
    /// Of a terminal that sends UTF-8.
    pub fn decode(&mut self, mut bytes: &[u8]) -> Decoded {
        let replies = self.refusals(bytes);
        let inputs = std::iter::from_fn(|| self.next_input(&mut bytes, Charset::Utf8)).collect();
        Decoded { replies, inputs }
    }

    /// What the next `bytes` are owed.
    pub fn refusals(&self, bytes: &[u8]) -> Vec<u8> {
        let (mut framer, mut replies) = (self.framer, Vec::new());
        for &byte in bytes {
            if let Some(Frame::Refusal(reply)) = framer.push(byte) {
                replies.extend(reply);
            }
        }
        replies
    }

    /// Takes no more of `bytes` than it needs, since a line can change the `charset` of the next.
    pub fn next_input(&mut self, bytes: &mut &[u8], charset: Charset) -> Option<Input> {
        loop {
            let input = match self.framer.push(*bytes.split_off_first()?) {
                Some(Frame::Data(byte)) => match charset.decode(byte) {
                    Some(letter) => self.line.push_letter(letter),
                    None => self.line.push(byte),
                },
                Some(Frame::Command(command)) => self.obey(command),
                Some(Frame::Refusal(_)) | None => None,
            };
            if input.is_some() {
                return input;
            }
        }
    }

    /// As far as it is whole characters that may be shown.
    pub fn half_typed(&self) -> String {
        self.line.so_far()
    }

    fn obey(&mut self, command: u8) -> Option<Input> {
        match command {
            _ if self.line.is_inside_character()
                && let Some(byte) = mistaken_byte(command) =>
            {
                return self.line.push(byte);
            }
            END_OF_FILE => return Some(Input::Eof),
            ARE_YOU_THERE => return Some(Input::AreYouThere),
            INTERRUPT_PROCESS => return Some(self.line.interrupt()),
            ERASE_CHARACTER => self.line.erase_character(),
            ERASE_LINE => self.line.erase_all(),
            _ => {}
        }
        None
    }
}

/// GNU's telnet ignores the top bit when it looks for its control keys, and so sends a command in
/// place of the last byte of Ü, Ú or я.
fn mistaken_byte(command: u8) -> Option<u8> {
    let key = match command {
        INTERRUPT_PROCESS => b'C',
        ABORT_OUTPUT => b'O',
        SUSPEND => b'Z',
        BREAK => b'\\',
        _ => return None,
    };
    Some(0x80 | key & 0x1f)
}

/// Appends `text` to `wire` with CR LF line ends and IAC doubled.
pub fn encode(text: &[u8], wire: &mut Vec<u8>) {
    wire.reserve(text.len() + text.len() / 16 + 8);
    for (index, line) in text.split(|&byte| byte == b'\n').enumerate() {
        if index > 0 {
            wire.extend_from_slice(b"\r\n");
        }
        if line.is_ascii() {
            wire.extend_from_slice(line);
        } else {
            wire.extend_from_slice(&Parser::escape_iac(line.to_vec()));
        }
    }
}

// libtelnet-rs misreads commands that are split across reads or followed by text, and stores
// subnegotiations without bound. So it is given exactly one whole command at a time.

#[derive(Debug, PartialEq, Eq)]
pub enum Frame {
    Data(u8),
    Command(u8),
    /// The WONT or DONT that the other side is owed.
    Refusal([u8; 3]),
}

#[derive(Default, Clone, Copy)]
pub enum Framer {
    #[default]
    Data,
    Iac,
    Verb(u8),
    Subnegotiation,
    IacInSubnegotiation,
}

impl Framer {
    pub fn push(&mut self, byte: u8) -> Option<Frame> {
        let (next, frame) = match (*self, byte) {
            (Self::Data, IAC) => (Self::Iac, None),
            (Self::Data, _) | (Self::Iac, IAC) => (Self::Data, Some(Frame::Data(byte))),
            (Self::Verb(verb), _) => (Self::Data, interpret(&[IAC, verb, byte])),
            (Self::Subnegotiation, IAC) => (Self::IacInSubnegotiation, None),
            (Self::Subnegotiation, _) | (Self::IacInSubnegotiation, IAC) => {
                (Self::Subnegotiation, None)
            }
            // Any command ends a subnegotiation, so a client that forgets SE recovers.
            (Self::Iac | Self::IacInSubnegotiation, _) => match byte {
                SB => (Self::Subnegotiation, None),
                WILL..=DONT => (Self::Verb(byte), None),
                _ => (Self::Data, interpret(&[IAC, byte])),
            },
        };
        *self = next;
        frame
    }
}

/// No option is ever agreed, so the parser has no state worth keeping between commands.
fn interpret(command: &[u8]) -> Option<Frame> {
    Parser::new().receive(command).into_iter().find_map(|event| match event {
        TelnetEvents::IAC(iac) => Some(Frame::Command(iac.command)),
        TelnetEvents::DataSend(reply) => reply[..].try_into().ok().map(Frame::Refusal),
        _ => None,
    })
}
