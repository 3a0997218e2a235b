//! A game on a server, in either dialogue.

use super::GameSide;
use super::login::{KeptLogin, name_in};
use super::recognising::{self, WayBack};
use super::wire::{Dialect, Target, Wire};
use crate::base::{Language, limits};
use crate::game::{Answer, Board, Feedback, Game, Guess, Letters, Novelty, Rules, Turn};
use crate::guessing::{self, secrets, unfit_guess};
use crate::say::{Page, Prompt, prompts};
use crate::telnet::{self, Decoder, Input};
use crate::terse;
use crate::visit::connection::goodbye;
use anyhow::anyhow;
use async_std::io::WriteExt;
use async_std::task;
use futures_lite::{FutureExt, future};
use parking_lot::Mutex;
use std::collections::VecDeque;
use std::net::Shutdown;
use std::time::Duration;

pub async fn play(
    target: Target,
    mut wire: Wire,
    language: Option<Language>,
    kept: Option<KeptLogin>,
    side: GameSide,
) {
    let outcome = match wire.dialect().await {
        Ok(Dialect::Prose) => keep_playing(&target, wire, language, kept, &side).await,
        Ok(Dialect::Terse(length)) => {
            present(wire, length, language.unwrap_or_default(), &side).await
        }
        Err(error) => Err(error),
    };
    if let Err(error) = outcome {
        let _ = side.shown.send(Err(error)).await;
    }
}

/// What is typed between two connections waits for the second.
async fn keep_playing(
    target: &Target,
    mut wire: Wire,
    language: Option<Language>,
    mut kept: Option<KeptLogin>,
    side: &GameSide,
) -> anyhow::Result<()> {
    let way_back = Mutex::new(WayBack::default());
    let login = kept.as_ref().and_then(|it| it.line.as_deref());
    let greeting = async {
        if let Some(language) = language {
            greet_in(language, &mut wire).await?;
        }
        if let Some(line) = login {
            wire.read_until(recognising::ends_in_solo_prompt).await?;
            wire.text += &format!("/login {} *****\n", name_in(line));
            way_back.lock().typed(line);
            wire.send(&format!("{line}\r\n")).await?;
        }
        anyhow::Ok(())
    };
    // Another program's server may have no prompt that is known here.
    async_std::future::timeout(limits::QUIET_AFTER_INPUT, greeting).await.ok().transpose()?;
    loop {
        let outcome = pass_on(wire, side, &way_back, &mut kept).await;
        let Some(lines) = way_back.lock().lines().filter(|_| !side.typed.is_closed()) else {
            return outcome;
        };
        let language = way_back.lock().language;
        let trying = t!(
            language,
            "The connection has ended. Trying to get your seat back... Ctrl-D leaves."
        );
        let _ = side.shown.send(Ok(format!("\n{trying}\n"))).await;
        let in_time =
            async_std::future::timeout(limits::RECONNECTING, reconnect(target, language, side));
        match in_time.await.map_err(|_| anyhow!("the server did not come back"))? {
            Some(new) => wire = new,
            None => return Ok(()),
        }
        wire.send(&lines).await?;
        way_back.lock().typed(lines.lines().next().unwrap_or_default());
    }
}

/// Leaves the welcome in `wire.text`, in `language` if the server has it. Answers the one that it came in.
pub async fn greet_in(language: Language, wire: &mut Wire) -> anyhow::Result<Language> {
    wire.read_until(recognising::ends_in_solo_prompt).await?;
    let usual = recognising::language(&wire.text).unwrap_or_default();
    if usual != language {
        let first = std::mem::take(&mut wire.text);
        wire.send(&format!("/language {}\r\n", language.code())).await?;
        wire.read_until(recognising::ends_in_solo_prompt).await?;
        if recognising::language(&wire.text) != Some(language) {
            wire.text = first;
        }
    }
    Ok(usual)
}

/// It skips the welcome, whose round will not be played. `None` if the player leaves first.
async fn reconnect(target: &Target, language: Language, side: &GameSide) -> Option<Wire> {
    while !side.typed.is_closed() {
        task::sleep(limits::RECONNECT_EVERY + Duration::from_millis(fastrand::u64(..500))).await;
        if let Ok(mut wire) = Wire::connect(target).await
            && greet_in(language, &mut wire).await.is_ok()
        {
            wire.text.clear();
            return Some(wire);
        }
    }
    None
}

/// Sends and receives at once, or a long script would fill both directions and stall.
async fn pass_on(
    mut wire: Wire,
    side: &GameSide,
    way_back: &Mutex<WayBack>,
    kept: &mut Option<KeptLogin>,
) -> anyhow::Result<()> {
    let mut socket = wire.socket.clone();
    let send = async {
        while let Ok(typed) = side.typed.recv().await {
            way_back.lock().typed(&String::from_utf8_lossy(&typed));
            let mut bytes = Vec::new();
            telnet::encode(&typed, &mut bytes);
            if socket.write_all(&bytes).await.is_err() {
                break;
            }
        }
        let _ = socket.shutdown(Shutdown::Write);
        future::pending().await
    };
    let receive = async {
        loop {
            let mut text = std::mem::take(&mut wire.text);
            follow(&mut text, &mut way_back.lock(), kept.as_mut());
            if side.shown.send(Ok(text)).await.is_err() || !wire.read().await? {
                return Ok(());
            }
        }
    };
    receive.or(send).await
}

/// What becomes of a kept login is said above the prompt that `text` ends in.
fn follow(text: &mut String, way_back: &mut WayBack, kept: Option<&mut KeptLogin>) {
    way_back.shown(text);
    if let Some((news, kept)) = way_back.login_news.take().zip(kept)
        && let Some(line) = kept.follow(news, way_back.language)
    {
        text.insert_str(text.rfind('\n').map_or(0, |at| at + 1), &(line + "\n"));
    }
}

async fn present(
    mut wire: Wire,
    length: usize,
    language: Language,
    side: &GameSide,
) -> anyhow::Result<()> {
    let mut round = TerseRound::begin(length, language);
    let mut decoder = Decoder::default();
    let mut inputs: VecDeque<Input> = VecDeque::new();
    let mut step = Step::Prompt;
    loop {
        if let Step::Ask(guess) = step {
            wire.send(&format!("{guess}\n")).await?;
            let line = wire.line().await?;
            step =
                round.scored(guess, terse::read_feedback(&line).ok_or_else(|| unexpected(&line))?);
        }
        let prompt = if matches!(step, Step::Leave) {
            Prompt::Gone
        } else {
            Prompt::Guess(Rules::Word(length))
        };
        let mut text = std::mem::replace(&mut round.page, Page::new(language)).finish();
        prompts::ask(language, prompt, &mut text);
        let _ = side.shown.send(Ok(text)).await;
        if prompt == Prompt::Gone {
            return Ok(());
        }
        step = loop {
            if let Some(input) = inputs.pop_front() {
                break round.hear(input);
            }
            // A terse server never speaks unasked, so anything from it now ends the game.
            let hung_up = async {
                Err(wire.line().await.map_or_else(|error| error, |line| unexpected(&line)))
            };
            match async { Ok(side.typed.recv().await) }.or(hung_up).await? {
                Ok(typed) => inputs.extend(decoder.decode(&typed).inputs),
                Err(_) => inputs.push_back(Input::Eof),
            }
        };
    }
}

pub fn unexpected(reply: &str) -> anyhow::Error {
    anyhow::anyhow!("did not expect this from the server: {:.80}", reply.trim().replace('\n', " "))
}

pub enum Step {
    Prompt,
    /// The server has to score this.
    Ask(Guess),
    Leave,
}

pub struct TerseRound {
    board: Board,
    pub page: Page,
}

impl TerseRound {
    pub fn begin(length: usize, language: Language) -> Self {
        let mut round =
            Self { board: Board::new(Rules::Word(length), language), page: Page::new(language) };
        say!(round.page, "Welcome to Cows and Bulls!");
        round.help();
        round.page.say(secrets::thinking_of(round.board.rules()));
        round
    }

    fn help(&mut self) {
        self.page.say(secrets::how_to_play(Game::Words(None)));
        say!(self.page, "This server plays one round. You can type /history, /letters or /quit.");
    }

    pub fn hear(&mut self, input: Input) -> Step {
        let rules = self.board.rules();
        match input {
            Input::Line(line) => match line.trim().to_lowercase().as_str() {
                "" => {}
                "/history" => guessing::history(&mut self.page, &self.board),
                "/letters" => guessing::letters(&mut self.page, Letters::of(&self.board).as_ref()),
                "/quit" | "/exit" => return self.hear(Input::Eof),
                command if command.starts_with('/') => self.help(),
                _ => match rules.guess(&line) {
                    Ok(guess) => return Step::Ask(guess),
                    Err(fault) => {
                        self.page.say(unfit_guess(self.page.language, &line, rules, fault).why)
                    }
                },
            },
            Input::Eof => {
                self.page.say(goodbye());
                return Step::Leave;
            }
            _ => say!(self.page, "I couldn't read that."),
        }
        Step::Prompt
    }

    pub fn scored(&mut self, guess: Guess, feedback: Feedback) -> Step {
        self.board.push(guess.clone(), feedback);
        let (rules, guesses) = (self.board.rules(), self.board.guesses());
        let (turn, placed) = (Turn::of(guess, feedback), Box::default());
        let answer = Answer {
            word: None,
            shape: Default::default(),
            rules,
            turn,
            guesses,
            hints: 0,
            novelty: Novelty::New,
            lacked_accents: false,
            placed,
            stretch: None,
        };
        guessing::answer(&mut self.page, &answer);
        if feedback == Feedback::Win { Step::Leave } else { Step::Prompt }
    }
}
