//! The line that is being typed: its keys, its history, and how it is drawn after the prompt.

use crate::base::{limits, text};
use crossterm::event::{Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};
use tui_input::backend::crossterm::EventHandler;
use tui_input::{Input, InputRequest};

pub enum Action {
    Line(String),
    Interrupt,
    EndOfInput,
    ClearScreen,
}

#[derive(Default)]
pub struct Editor {
    input: Input,
    history: Vec<String>,
    /// How far back in the history the line is from. At 0 it is `draft`.
    back: usize,
    draft: String,
}

/// What fits in one row of the terminal.
pub struct Row {
    pub prompt: String,
    pub typed: String,
    pub cursor: usize,
}

impl Editor {
    pub fn press(&mut self, event: &Event) -> Option<Action> {
        let Event::Key(KeyEvent { code, modifiers, kind: KeyEventKind::Press, .. }) = *event else {
            return None;
        };
        match (code, modifiers == KeyModifiers::CONTROL) {
            // A line that was typed before the terminal was ours ends in Ctrl-J.
            (KeyCode::Enter, _) | (KeyCode::Char('j'), true) => {
                return Some(Action::Line(self.take()));
            }
            (KeyCode::Char('c'), true) => {
                self.take();
                return Some(Action::Interrupt);
            }
            (KeyCode::Char('d'), true) if self.input.value().is_empty() => {
                return Some(Action::EndOfInput);
            }
            (KeyCode::Char('d'), true) => _ = self.input.handle(InputRequest::DeleteNextChar),
            (KeyCode::Char('l'), true) => return Some(Action::ClearScreen),
            (KeyCode::Up, _) | (KeyCode::Char('p'), true) => self.recall(self.back + 1),
            (KeyCode::Down, _) | (KeyCode::Char('n'), true) => {
                self.recall(self.back.saturating_sub(1))
            }
            (KeyCode::Char(c), false) if text::is_hidden(c) => {}
            _ => _ = self.input.handle_event(event),
        }
        None
    }

    pub fn remember(&mut self, line: &str) {
        self.history.retain(|old| old != line);
        self.history.insert(0, line.to_owned());
        self.history.truncate(limits::HISTORY_LINES);
    }

    /// A line that is too long scrolls, so that the cursor stays in view.
    pub fn row(&self, prompt: &str, columns: usize) -> Row {
        let typed = self.input.value();
        let before = String::from_iter(typed.chars().take(self.input.cursor()));
        let (whole, cursor) = ([prompt, typed].concat(), prompt.len() + before.len());
        let hidden = (text::columns(&whole[..cursor]) + 2).saturating_sub(columns);
        let start = text::first_beyond(&whole[..cursor], hidden).unwrap_or(cursor);
        let shown = &whole[start..];
        let shown = &shown[..text::first_beyond(shown, columns).unwrap_or(shown.len())];
        let (prompt, typed) = shown.split_at(prompt.len().saturating_sub(start).min(shown.len()));
        Row {
            prompt: prompt.into(),
            typed: typed.into(),
            cursor: text::columns(&whole[start..cursor]),
        }
    }

    fn take(&mut self) -> String {
        self.back = 0;
        self.input.value_and_reset()
    }

    fn recall(&mut self, back: usize) {
        if self.back == 0 {
            self.draft = self.input.value().to_owned();
        }
        if let Some(line) = std::iter::once(&self.draft).chain(&self.history).nth(back) {
            (self.input, self.back) = (Input::new(line.clone()), back);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_cursor_stays_in_view_at_any_width() {
        let editor = Editor { input: Input::new("a牛牛b".into()), ..Editor::default() };
        let shown = |columns| {
            let Row { prompt, typed, cursor } = editor.row("> ", columns);
            assert!(cursor < columns);
            prompt + "|" + &typed
        };
        assert_eq!([80, 9, 6, 1].map(shown), ["> |a牛牛b", " |a牛牛b", "|牛牛b", "|"]);
    }
}
