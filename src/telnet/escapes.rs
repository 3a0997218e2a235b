//! Removes terminal escape sequences (ECMA-48) whole, so that an arrow key leaves no "[A".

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
    pub fn admits(&mut self, byte: u8) -> bool {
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
