//! Playing at a terminal: line editing, history, and news above the half-typed line.

use super::sides::PlayerSide;
use crate::base::limits;
use crate::game::{Feedback, Heat};
use crate::prose::{reading, render::connection};
use futures_lite::{FutureExt, future};
use rustyline_async::{Readline, ReadlineError, ReadlineEvent, SharedWriter};
use std::io::Write;
use std::time::Duration;

const CTRL_D: u8 = 0x04;
/// How long a player who is leaving waits for the server's goodbye.
const GOODBYE: Duration = Duration::from_secs(1);

enum Event {
    Key(ReadlineEvent),
    Text(String),
    Over(anyhow::Result<()>),
}

struct Screen {
    editor: Readline,
    above: SharedWriter,
    /// The server's unfinished line, which is its prompt.
    prompt: String,
    colour: bool,
}

pub async fn run(side: PlayerSide) -> anyhow::Result<()> {
    let outcome = async {
        let (mut editor, above) = Readline::new(String::new())?;
        editor.should_print_line_on(true, false);
        let colour = std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
        let mut screen = Screen { editor, above, prompt: String::new(), colour };
        let outcome = screen.converse(&side).await?;
        if !screen.prompt.is_empty() {
            writeln!(screen.above, "{}", screen.prompt)?;
        }
        screen.editor.flush()?;
        Ok(outcome)
    };
    outcome
        .await
        .map_err(|error: ReadlineError| anyhow::anyhow!("cannot use the terminal: {error}"))?
}

impl Screen {
    async fn converse(&mut self, side: &PlayerSide) -> Result<anyhow::Result<()>, ReadlineError> {
        let mut interrupted = false;
        loop {
            match self.next_event(side).await? {
                Event::Text(text) => self.show(&text)?,
                Event::Over(outcome) => return Ok(outcome),
                Event::Key(ReadlineEvent::Line(line)) => {
                    interrupted = false;
                    if !line.trim().is_empty() && !reading::is_private(&self.prompt, &line) {
                        self.editor.add_history_entry(line.clone());
                    }
                    self.prompt.clear();
                    self.editor.update_prompt("")?;
                    if side.typed.try_send((line + "\n").into_bytes()).is_err() {
                        writeln!(
                            self.above,
                            "That line was not sent: the server is not listening."
                        )?;
                    }
                }
                Event::Key(ReadlineEvent::Interrupted) if !interrupted => {
                    interrupted = true;
                    writeln!(self.above, "{}", connection::HOW_TO_LEAVE)?;
                }
                Event::Key(_) => {
                    let _ = side.typed.try_send(vec![CTRL_D]);
                    side.typed.close();
                }
            }
        }
    }

    /// The editor comes first, since it prints what `show` wrote only while it is polled.
    async fn next_event(&mut self, side: &PlayerSide) -> Result<Event, ReadlineError> {
        let key = async { self.editor.readline().await.map(Event::Key) };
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

    fn show(&mut self, text: &str) -> Result<(), ReadlineError> {
        // The server leaves a prompt behind to get a fresh line. Here the prompt moves down instead.
        match text.strip_prefix('\n').filter(|_| self.prompt.ends_with(' ')) {
            Some(news) => self.prompt = news.to_owned(),
            None => self.prompt.push_str(text),
        }
        let finished = match self.prompt.rfind('\n').map_or(0, |at| at + 1) {
            end if self.prompt.len() - end > limits::LINE_BYTES => self.prompt.len(),
            end => end,
        };
        let lines: String = self.prompt.drain(..finished).collect();
        let painted: String =
            lines.lines().map(|line| self.paint(line, style_of(line)) + "\n").collect();
        self.above.write_all(painted.as_bytes())?;
        self.editor.update_prompt(&self.paint(&self.prompt, Some("1")))
    }

    fn paint(&self, text: &str, style: Option<&str>) -> String {
        match style.filter(|_| self.colour && !text.is_empty()) {
            Some(style) => format!("\x1b[{style}m{text}\x1b[0m"),
            None => text.to_owned(),
        }
    }
}

fn style_of(line: &str) -> Option<&'static str> {
    reading::feedback(line).map(|feedback| match feedback {
        Feedback::Win => "1;32",
        Feedback::Heat(Heat::Warmer) => "31",
        _ => "36",
    })
}
