//! The operator's words for the welcome, with their colours and no other control sequence.

use super::{NO_INK, Page, Tone, Value};
use crate::base::charset::is_for_drawing;
use crate::base::text::{self, first_beyond};
use crate::telnet::Escapes;

const CSI: &str = "\x1b[";
/// ANSI art leaves it to the screen to begin a new line here.
const ART_COLUMNS: usize = 80;

#[derive(Default)]
pub struct Motd {
    plain: String,
    colored: String,
}

impl Motd {
    pub fn of(file: &str, is_art: bool) -> Self {
        // After DOS's end of file come the picture's title and author.
        let file = file.split('\x1a').next().unwrap_or_default();
        let (mut motd, mut column) = (Self::default(), 0);
        for (color, text) in runs(file) {
            motd.colored.extend(color.map(|it| format!("{CSI}{it}m")));
            for c in text.chars() {
                if is_art && column == ART_COLUMNS && c != '\n' {
                    motd.push('\n', &mut column);
                }
                motd.push(c, &mut column);
            }
        }
        motd
    }

    fn push(&mut self, c: char, column: &mut usize) {
        self.plain.push(c);
        self.colored.push(c);
        *column = if c == '\n' { 0 } else { *column + 1 };
    }

    pub fn letters(&self) -> usize {
        self.plain.chars().count()
    }

    pub fn show(&self, page: &mut Page) {
        if page.is_for_browser() {
            return page.notice(Tone::Motd, self.plain.trim().to_sentence());
        }
        let is_colored = page.reader().has_color() && self.colored != self.plain;
        let mut colored = self.colored.lines();
        for plain in self.plain.lines() {
            let line = colored.next().filter(|_| is_colored).unwrap_or(plain);
            match plain.contains(is_for_drawing) {
                true => page.row(cropped(&page.spelt(line), page.columns())),
                false => page.line(line),
            }
        }
        if is_colored {
            page.push(NO_INK);
        }
    }
}

/// Each piece of text, after the colour that it begins with.
fn runs(file: &str) -> impl Iterator<Item = (Option<&str>, String)> {
    file.split(CSI).enumerate().map(|(at, piece)| {
        let rest = piece.trim_start_matches(|c: char| c.is_ascii_digit() || c == ';' || c == ':');
        let numbers = &piece[..piece.len() - rest.len()];
        match rest.split_at_checked(1) {
            _ if at == 0 => (None, without_controls(piece)),
            Some(("m", text)) => (Some(numbers), without_controls(text)),
            // The cursor moves to the right.
            Some(("C", text)) => {
                let spaces = numbers.parse().unwrap_or(1).min(ART_COLUMNS);
                (None, " ".repeat(spaces) + &without_controls(text))
            }
            _ => (None, without_controls(&format!("{CSI}{piece}"))),
        }
    })
}

fn without_controls(text: &str) -> String {
    let (mut escapes, mut plain) = (Escapes::default(), Vec::new());
    text.replace('\t', "    ").bytes().for_each(|byte| escapes.push(byte, &mut plain));
    String::from_utf8_lossy(&plain).replace(|c| c != '\n' && text::is_hidden(c), "")
}

/// A picture cannot be wrapped. The colours of what is cut off still hold for the next line.
fn cropped(line: &str, columns: usize) -> String {
    let (kept, cut) = line.split_at(first_beyond(line, columns).unwrap_or(line.len()));
    let colors = runs(cut).filter_map(|(color, _)| Some(format!("{CSI}{}m", color?)));
    kept.to_owned() + &String::from_iter(colors)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::Language;
    use crate::say::{Reader, Terminal};

    fn shown(file: &str, settings: &str) -> String {
        let terminal = Some(Terminal::default().with(settings.parse().unwrap()));
        let reader = Reader { language: Language::ENGLISH, terminal };
        Page::render(reader, |page| Motd::of(file, true).show(page))
    }

    #[test]
    fn colours_are_the_only_sequences_that_pass() {
        let file = "\x1b[2J\x1b[1;31mHi\x1b[3C\x1b]0;title\x07\x1b[?25lyou\r\n\x1b[0m\x1aSAUCE00";
        assert_eq!(shown(file, "plain"), "Hi   you\n");
        assert_eq!(shown(file, "color"), "\x1b[1;31mHi   you\n\x1b[0m");
    }

    #[test]
    fn a_picture_is_cropped_and_keeps_its_rows_and_colours() {
        let file = format!("{}\x1b[34m{}", "█".repeat(70), "▒".repeat(12));
        assert_eq!(shown(&file, "color width 32"), "█".repeat(31) + "\x1b[34m\n▒▒\n\x1b[0m");
    }
}
