//! Reads the arguments of the commands that have more than a name or a game after them.

use super::choice;
use crate::app::api::{
    Command, Entry, Leaderboards, ListChange, PuzzleAction, PuzzleCommand, ResultsForm,
    RoomCommand, Situation, not_alone,
};
use crate::app::services::{no_puzzles, no_records, no_rooms};
use crate::base::token::{self, Token};
use crate::base::{limits, text};
use crate::game::{Level, Mode};
use crate::room::{MatchWish, Skill};
use crate::say::sentence::{Done, Refusal, quoted};
use std::time::Duration;

fn require(holds: bool, otherwise: fn() -> Refusal) -> Done {
    if holds { Ok(()) } else { Err(otherwise()) }
}

pub fn reverse(typed: &str, at: &Situation) -> Result<Command, Refusal> {
    require(at.alone(), not_alone)?;
    Ok(Command::Reverse(choice::resized(typed, at)?))
}

pub fn host(typed: &str, at: &Situation) -> Result<Command, Refusal> {
    require(at.has_rooms, no_rooms)?;
    let (mut mode, mut public) = (None, None);
    for word in typed.to_lowercase().split_whitespace() {
        match (word, Mode::ALL.into_iter().find(|mode| mode.name() == word)) {
            (_, Some(named)) => mode = Some(named),
            ("public" | "private", _) => public = Some(word == "public"),
            _ => {
                return Err(refusal!(
                    "I don't know {typed}. Try /host, /host race or /host team public.",
                    typed = quoted(word)
                ));
            }
        }
    }
    Ok(Command::Host { mode, public })
}

pub fn enter(typed: &str, at: &Situation, to_watch: bool) -> Command {
    match at.alone() && token::appears_in(typed) {
        true => rejoin(typed),
        false => Command::Enter(Entry {
            code: Token::parse(typed).symbols().to_uppercase(),
            to_watch,
            ticket: None,
        }),
    }
}

pub fn rejoin(typed: &str) -> Command {
    let (code, ticket) = token::split_code(typed);
    if code.is_empty() { Command::ShowTicket } else { Command::Rejoin { code, ticket } }
}

/// A bare number is seconds.
pub fn time_limit(typed: &str, at: &Situation) -> Result<RoomCommand, Refusal> {
    at.require_host()?;
    let typed = typed.to_lowercase();
    let unit = typed.trim_start_matches(|c: char| c.is_ascii_digit());
    let number: Option<u32> = typed[..typed.len() - unit.len()].parse().ok();
    let seconds: u64 = match (number, unit.trim()) {
        (None, "off" | "none") | (Some(0), "") => return Ok(RoomCommand::TimeLimit(None)),
        (Some(number), "" | "s" | "sec" | "secs" | "second" | "seconds") => number.into(),
        (Some(number), "m" | "min" | "mins" | "minute" | "minutes") => u64::from(number) * 60,
        _ => return Err(not_a_time_limit()),
    };
    match limits::ROUND_SECONDS.contains(&seconds) {
        true => Ok(RoomCommand::TimeLimit(Some(Duration::from_secs(seconds)))),
        false => Err(not_a_time_limit()),
    }
}

pub fn skill(typed: &str) -> Result<Skill, Refusal> {
    match typed.to_lowercase().as_str() {
        "" | "easy" => Ok(Skill::Easy),
        "hard" => Ok(Skill::Hard),
        _ => Err(refusal!("Try /bot easy or /bot hard.")),
    }
}

pub fn on_or_off(command: &'static str, typed: &str) -> Result<Option<bool>, Refusal> {
    match typed.to_lowercase().as_str() {
        "" => Ok(None),
        "on" => Ok(Some(true)),
        "off" => Ok(Some(false)),
        _ => Err(refusal!(
            "I don't know {typed}. Try /{command} on or /{command} off.",
            typed = quoted(typed),
            command
        )),
    }
}

pub fn easy(typed: &str) -> Result<Level, Refusal> {
    Ok(if on_or_off("easy", typed)? == Some(false) { Level::Normal } else { Level::Easy })
}

pub fn match_length(typed: &str, at: &Situation) -> Result<RoomCommand, Refusal> {
    at.require_host()?;
    let typed = typed.to_lowercase();
    let is_anew = typed.split(' ').any(|word| word == "new");
    Ok(RoomCommand::Match(
        match typed.replace("new", "").trim().trim_end_matches("rounds").trim().parse() {
            _ if typed == "off" => MatchWish::Off,
            Ok(rounds) if !limits::MATCH_ROUNDS.contains(&rounds) => {
                return Err(not_a_match_length());
            }
            Ok(rounds) if is_anew => MatchWish::Anew(rounds),
            Ok(rounds) => MatchWish::Rounds(rounds),
            Err(_) => return Err(not_a_match_length()),
        },
    ))
}

pub fn results_form(typed: &str) -> ResultsForm {
    match typed.to_lowercase().as_str() {
        "csv" => ResultsForm::Csv,
        "table" => ResultsForm::Table,
        _ => ResultsForm::LastRound,
    }
}

pub fn list(typed: &str) -> Command {
    Command::List(match text::single_spaced(&typed.to_lowercase()).as_str() {
        "" => return Command::ShowList,
        "off" => ListChange::Off,
        "notes on" => ListChange::Notes(true),
        "notes off" => ListChange::Notes(false),
        _ => ListChange::Add(typed.to_owned()),
    })
}

/// A key can have spaces in it, so it is whatever stands before the word for an action.
pub fn answers(typed: &str, at: &Situation) -> Result<Command, Refusal> {
    require(at.has_puzzles, no_puzzles)?;
    let words = Vec::from_iter(typed.split_whitespace());
    let action_at = |at: usize| match words[at].to_lowercase().as_str() {
        "csv" => Some((at, PuzzleAction::Csv)),
        "close" => Some((at, PuzzleAction::Close(true))),
        "open" => Some((at, PuzzleAction::Close(false))),
        "remove" => Some((at, PuzzleAction::Remove(words[at + 1..].join(" ")))),
        "erase" => Some((at, PuzzleAction::Erase)),
        _ => None,
    };
    let (end, action) =
        (0..words.len()).find_map(action_at).unwrap_or((words.len(), PuzzleAction::Answers));
    let (code, key) = token::split_code(&words[..end].concat());
    let key = Some(key).filter(|it| !it.symbols().is_empty());
    match code.is_empty() || key.is_none() && at.is_guest {
        true => Err(refusal!("Type /answers, then the puzzle's code, then its key.")),
        false => Ok(Command::Puzzle(PuzzleCommand::Manage { code, key, action })),
    }
}

pub fn top(typed: &str, at: &Situation) -> Result<Command, Refusal> {
    require(at.has_records, no_records)?;
    let typed = typed.to_lowercase();
    Ok(Command::Top(match typed.split_once(' ').unwrap_or((&typed, "")) {
        ("", _) => Leaderboards::All,
        ("daily", "") => Leaderboards::Daily,
        ("words", size) => Leaderboards::Of(choice::words(size.trim(), at)?),
        ("digits", size) => Leaderboards::Of(choice::digits(size)?),
        ("warmer", size) => Leaderboards::Of(choice::warmer(size, Level::Normal)?),
        _ => {
            return Err(refusal!(
                "I have no list for {typed}. Try /top words 4, /top digits or /top warmer.",
                typed = quoted(&typed)
            ));
        }
    }))
}

pub fn login(typed: &str, at: &Situation) -> Result<Command, Refusal> {
    require(at.has_records, no_records)?;
    let (name, key) = token::split_key(typed)
        .ok_or_else(|| refusal!("Type /login, then your name, then your key."))?;
    Ok(Command::LogIn { name: name.to_owned(), key })
}

/// `[NAME [show]]`
pub fn review(typed: &str) -> Command {
    let shown = typed.rsplit_once(' ').filter(|(_, last)| last.eq_ignore_ascii_case("show"));
    let name = shown.map_or(typed, |(name, _)| name.trim_end());
    Command::Review {
        of: Some(name.to_owned()).filter(|it| !it.is_empty()),
        on_projector: shown.is_some(),
    }
}

pub fn not_a_time_limit() -> Refusal {
    refusal!(
        "Try /time 90 seconds, /time 5 minutes or /time off. An hour is the most.",
        on_page = "An hour is the most."
    )
}

pub fn not_a_match_length() -> Refusal {
    refusal!(
        "Try /match 5, /match 5 new or /match off. A match has up to {most} rounds.",
        on_page = "A match has up to {most} rounds.",
        most = limits::MATCH_ROUNDS.end()
    )
}
