//! Separates telnet commands from data.
//!
//! libtelnet-rs misreads commands that are split across reads or followed by text, and stores
//! subnegotiations without bound. So it is given exactly one whole command at a time.

use libtelnet_rs::Parser;
use libtelnet_rs::events::TelnetEvents;
use libtelnet_rs::telnet::op_command::{DONT, IAC, SB, WILL};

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
