//! Assembles typed bytes into lines, obeying the editing keys.

use super::{Escapes, Input};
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
