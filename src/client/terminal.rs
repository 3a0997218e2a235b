//! Playing at a terminal: line editing, history, and news above the half-typed line.

use super::editor::{Action, Editor, Row};
use super::{PlayerSide, recognising};
use crate::base::{Language, limits};
use crate::game::{Feedback, Heat};
use crate::visit::connection;
use anyhow::{Context, anyhow};
use crossterm::cursor::{MoveTo, MoveToColumn};
use crossterm::event::EventStream;
use crossterm::style::Print;
use crossterm::terminal::{self, Clear, ClearType};
use crossterm::{execute, queue};
use futures_lite::{FutureExt, StreamExt, future};
use std::io::{self, stdout};
use std::time::Duration;

const CTRL_D: u8 = 0x04;
/// How long a player who is leaving waits for the server's goodbye.
const GOODBYE: Duration = Duration::from_secs(1);
/// For a terminal that does not tell its width, as on a serial line.
const USUAL_COLUMNS: u16 = 80;
const BOLD: Option<&str> = Some("1");

enum Event {
    Key(crossterm::event::Event),
    Text(String),
    Over(anyhow::Result<()>),
}

struct Screen {
    editor: Editor,
    /// The server's unfinished line, which is its prompt.
    prompt: String,
    /// Of the last prompt.
    language: Language,
    colour: bool,
    was_interrupted: bool,
}

pub async fn run(side: PlayerSide) -> anyhow::Result<()> {
    let stopped = stop_signal().context("cannot handle signals")?;
    let colour = std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
    let mut screen = Screen {
        editor: Editor::default(),
        prompt: String::new(),
        language: Language::ENGLISH,
        colour,
        was_interrupted: false,
    };
    let outcome = async {
        terminal::enable_raw_mode()?;
        let stopped = async {
            stopped.await;
            Ok(Err(anyhow!("stopped by a signal")))
        };
        let outcome = stopped.or(screen.converse(&side)).await?;
        let last = if screen.prompt.is_empty() { "" } else { "\n" };
        print_above(&(screen.paint(&screen.prompt, BOLD) + last))?;
        io::Write::flush(&mut stdout()).map(|()| outcome)
    };
    let outcome = outcome.await;
    let _ = terminal::disable_raw_mode();
    outcome.context("cannot use the terminal")?
}

/// Left to themselves, these would end the program with the terminal's echo off.
#[cfg(unix)]
fn stop_signal() -> io::Result<impl Future> {
    use async_signal::{Signal, Signals};
    let mut signals = Signals::new([Signal::Term, Signal::Int, Signal::Quit, Signal::Hup])?;
    Ok(async move { signals.next().await })
}

#[cfg(not(unix))]
fn stop_signal() -> io::Result<impl Future> {
    Ok(future::pending::<()>())
}

impl Screen {
    async fn converse(&mut self, side: &PlayerSide) -> io::Result<anyhow::Result<()>> {
        let mut keys = EventStream::new();
        loop {
            match next_event(&mut keys, side).await? {
                Event::Text(text) => self.show(&text)?,
                Event::Over(outcome) => return Ok(outcome),
                Event::Key(key) => {
                    if let Some(action) = self.editor.press(&key) {
                        self.act(action, side)?;
                    }
                }
            }
            self.draw_row()?;
        }
    }

    fn act(&mut self, action: Action, side: &PlayerSide) -> io::Result<()> {
        match action {
            Action::Line(line) => {
                self.was_interrupted = false;
                if !line.trim().is_empty() && !recognising::is_private(&self.prompt, &line) {
                    self.editor.remember(&line);
                }
                print_above(&format!("{}{line}\n", self.paint(&self.prompt, BOLD)))?;
                self.prompt.clear();
                if side.typed.try_send((line + "\n").into_bytes()).is_err() {
                    let sentence =
                        t!(self.language, "That line was not sent: the server is not listening.");
                    print_above(&format!("{sentence}\n"))?;
                }
            }
            Action::Interrupt if !self.was_interrupted => {
                self.was_interrupted = true;
                print_above(&format!("{}\n", connection::how_to_leave().text(self.language)))?;
            }
            Action::Interrupt | Action::EndOfInput => {
                let _ = side.typed.try_send(vec![CTRL_D]);
                side.typed.close();
            }
            Action::ClearScreen => queue!(stdout(), Clear(ClearType::All), MoveTo(0, 0))?,
        }
        Ok(())
    }

    fn show(&mut self, text: &str) -> io::Result<()> {
        // The server leaves a prompt behind to get a fresh line. Here the prompt moves down instead.
        match text.strip_prefix('\n').filter(|_| self.prompt.ends_with(' ')) {
            Some(news) => self.prompt = news.to_owned(),
            None => self.prompt.push_str(text),
        }
        self.language = recognising::language(&self.prompt).unwrap_or(self.language);
        let finished = match self.prompt.rfind('\n').map_or(0, |at| at + 1) {
            end if self.prompt.len() - end > limits::LINE_BYTES => self.prompt.len(),
            end => end,
        };
        let lines: String = self.prompt.drain(..finished).collect();
        let painted: String = lines
            .lines()
            .map(|line| self.paint(line, style_of(self.language, line)) + "\n")
            .collect();
        print_above(&painted)
    }

    fn draw_row(&self) -> io::Result<()> {
        let columns = terminal::window_size().map(|size| size.columns).ok().filter(|it| *it > 0);
        let Row { prompt, typed, cursor } =
            self.editor.row(&self.prompt, columns.unwrap_or(USUAL_COLUMNS).into());
        print_above(&(self.paint(&prompt, BOLD) + &typed))?;
        execute!(stdout(), MoveToColumn(cursor as u16))
    }

    fn paint(&self, text: &str, style: Option<&str>) -> String {
        match style.filter(|_| self.colour && !text.is_empty()) {
            Some(style) => format!("\x1b[{style}m{text}\x1b[0m"),
            None => text.to_owned(),
        }
    }
}

async fn next_event(keys: &mut EventStream, side: &PlayerSide) -> io::Result<Event> {
    let key =
        async { keys.next().await.map_or(Ok(Event::Over(Ok(()))), |key| key.map(Event::Key)) };
    let text = async {
        Ok(match side.shown.recv().await {
            Ok(Ok(text)) => Event::Text(text),
            Ok(Err(error)) => Event::Over(Err(error)),
            Err(_) => Event::Over(Ok(())),
        })
    };
    let tired_of_waiting = async {
        if !side.typed.is_closed() {
            future::pending::<()>().await;
        }
        async_std::task::sleep(GOODBYE).await;
        Ok(Event::Over(Ok(())))
    };
    key.or(text).or(tired_of_waiting).await
}

/// Writes over the row that is being typed, which is then drawn again.
fn print_above(text: &str) -> io::Result<()> {
    queue!(
        stdout(),
        MoveToColumn(0),
        Clear(ClearType::UntilNewLine),
        Print(text.replace('\n', "\r\n"))
    )
}

fn style_of(language: Language, line: &str) -> Option<&'static str> {
    recognising::kind_of_feedback(language, line).map(|feedback| match feedback {
        Feedback::Win => "1;32",
        Feedback::Heat(Heat::Warmer) => "31",
        _ => "36",
    })
}
