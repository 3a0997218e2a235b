//! Assembles typed bytes into lines, obeying the editing keys and dropping escape sequences.

use super::Input;
use crate::base::{limits, text};

const CTRL_C: u8 = 0x03;
const CTRL_D: u8 = 0x04;
const BACKSPACE: u8 = 0x08;
const CTRL_U: u8 = 0x15;
const CTRL_W: u8 = 0x17;
const DELETE: u8 = 0x7f;

#[derive(Default)]
pub struct Line {
    typed: Vec<u8>,
    too_long: bool,
    after_cr: bool,
    escapes: Escapes,
}

impl Line {
    pub fn push(&mut self, byte: u8) -> Option<Input> {
        let after_cr = std::mem::replace(&mut self.after_cr, byte == b'\r');
        if !byte.is_ascii_control() {
            self.store(byte);
            return None;
        }
        if !self.escapes.admits(byte) {
            return None;
        }
        match byte {
            b'\n' if after_cr => {}
            b'\r' | b'\n' => return Some(self.finish()),
            CTRL_C => return Some(self.interrupt()),
            CTRL_D => return Some(Input::Eof),
            BACKSPACE | DELETE => self.erase_character(),
            CTRL_U => self.erase_all(),
            CTRL_W => self.erase_word(),
            b'\t' => self.store(b' '),
            _ => {}
        }
        None
    }

    pub fn push_letter(&mut self, letter: char) -> Option<Input> {
        letter.encode_utf8(&mut [0; 4]).bytes().find_map(|byte| self.push(byte))
    }

    pub fn so_far(&self) -> String {
        let letters = self.typed.utf8_chunks().flat_map(|chunk| chunk.valid().chars());
        letters.filter(|c| !text::is_hidden(*c)).collect()
    }

    pub fn is_inside_character(&self) -> bool {
        str::from_utf8(&self.typed).is_err_and(|it| it.error_len().is_none())
    }

    pub fn interrupt(&mut self) -> Input {
        self.erase_all();
        Input::Interrupt
    }

    pub fn erase_all(&mut self) {
        self.typed.clear();
        self.too_long = false;
        self.escapes = Escapes::default();
    }

    pub fn erase_character(&mut self) {
        let width = match self.typed.utf8_chunks().last() {
            Some(chunk) if chunk.invalid().is_empty() => {
                chunk.valid().chars().next_back().map_or(0, char::len_utf8)
            }
            Some(_) => 1,
            None => 0,
        };
        self.typed.truncate(self.typed.len() - width);
    }

    fn erase_word(&mut self) {
        let space = self.typed.trim_ascii_end().iter().rposition(|&byte| byte == b' ');
        self.typed.truncate(space.map_or(0, |at| at + 1));
    }

    fn store(&mut self, byte: u8) {
        self.escapes.push(byte, &mut self.typed);
        if self.too_long || self.typed.len() > limits::LINE_BYTES {
            self.too_long = true;
            self.typed.clear();
        }
    }

    fn finish(&mut self) -> Input {
        let typed = std::mem::take(&mut self.typed);
        if std::mem::take(&mut self.too_long) {
            return Input::TooLong;
        }
        let Ok(mut line) = String::from_utf8(typed) else { return Input::NotUtf8 };
        if !line.is_ascii() {
            line.retain(|c| !text::is_hidden(c));
        }
        Input::Line(line)
    }

    #[cfg(test)]
    pub fn stored_bytes(&self) -> usize {
        self.typed.len()
    }
}

const ESC: u8 = 0x1b;
const BEL: u8 = 0x07;

#[derive(Default, Clone, Copy, PartialEq, Eq)]
pub enum Escapes {
    #[default]
    Text,
    Started,
    Intermediate,
    ControlStarted,
    Control,
    /// A title, a clipboard or a device report, which runs until BEL or ESC \.
    String,
    /// A mouse report, which ends in this many raw bytes.
    Raw(u8),
}

impl Escapes {
    /// Whether `byte` is text. Control bytes count as text, so that Enter and Ctrl-C always work.
    fn admits(&mut self, byte: u8) -> bool {
        let (next, admitted) = match (*self, byte) {
            (_, ESC) => (Self::Started, false),
            (Self::Text, _) => (Self::Text, true),
            (Self::String, BEL) => (Self::Text, false),
            (_, b'\r' | b'\n' | 0x03 | 0x04 | 0x15 | 0x18 | 0x1a) => (Self::Text, true),
            (Self::String, _) => (Self::String, false),
            (Self::Raw(1), _) => (Self::Text, false),
            (Self::Raw(left), _) => (Self::Raw(left - 1), false),
            (state, 0..0x20) => (state, false),
            (_, 0x80..) => (Self::Text, true),
            (Self::Started, b'[') => (Self::ControlStarted, false),
            (Self::Started, b'O' | b'N') => (Self::Control, false),
            (Self::Started, b']' | b'P' | b'X' | b'^' | b'_') => (Self::String, false),
            (Self::Started | Self::Intermediate, 0x20..0x30) => (Self::Intermediate, false),
            // The Linux console sends F1 to F5 as ESC [ [ A to E.
            (Self::ControlStarted, b'[') => (Self::Control, false),
            (Self::ControlStarted, b'M') => (Self::Raw(3), false),
            // rxvt ends shifted keys with "$".
            (Self::Control, b'$') => (Self::Text, false),
            (Self::ControlStarted | Self::Control, 0x20..0x40) => (Self::Control, false),
            _ => (Self::Text, false),
        };
        *self = next;
        admitted
    }

    /// Takes `byte`, and if it is text adds it to `text`. Handles the one-character forms of the
    /// sequences too (U+0080 to U+009F), which take two bytes in UTF-8.
    pub fn push(&mut self, byte: u8, text: &mut Vec<u8>) {
        if !self.admits(byte) {
            return;
        }
        if (0x80..0xa0).contains(&byte) && text.pop_if(|last| *last == 0xc2).is_some() {
            *self = Self::Started;
            self.admits(byte - 0x40);
        } else {
            text.push(byte);
        }
    }
}
