//! Reads the arguments of the commands that have more than a name or a game after them.

use super::choice;
use super::mistake::Mistake;
use crate::app::api::{
    Command, Entry, Leaderboards, ListChange, PuzzleAction, PuzzleCommand, PuzzleRefusal, Refusal,
    ResultsForm, RoomCommand, Situation,
};
use crate::base::token::{self, Token};
use crate::base::{limits, text};
use crate::game::{Level, Mode};
use crate::room::{MatchWish, Skill};
use std::time::Duration;

fn require(holds: bool, otherwise: Refusal) -> Result<(), Refusal> {
    if holds { Ok(()) } else { Err(otherwise) }
}

pub fn reverse(typed: &str, at: &Situation) -> Result<Command, Mistake> {
    require(at.alone(), Refusal::NotAlone)?;
    Ok(Command::Reverse(choice::resized(typed, at)?))
}

pub fn host(typed: &str, at: &Situation) -> Result<Command, Mistake> {
    require(at.has_rooms, Refusal::NoRooms)?;
    let (mut mode, mut public) = (None, None);
    for word in typed.to_lowercase().split_whitespace() {
        match (word, Mode::ALL.into_iter().find(|mode| mode.name() == word)) {
            (_, Some(named)) => mode = Some(named),
            ("public" | "private", _) => public = Some(word == "public"),
            _ => return Err(Mistake::UnknownRoomOption(word.to_owned())),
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
pub fn time_limit(typed: &str, at: &Situation) -> Result<RoomCommand, Mistake> {
    at.require_host()?;
    let typed = typed.to_lowercase();
    let unit = typed.trim_start_matches(|c: char| c.is_ascii_digit());
    let number: Option<u32> = typed[..typed.len() - unit.len()].parse().ok();
    let seconds: u64 = match (number, unit.trim()) {
        (None, "off" | "none") | (Some(0), "") => return Ok(RoomCommand::TimeLimit(None)),
        (Some(number), "" | "s" | "sec" | "secs" | "second" | "seconds") => number.into(),
        (Some(number), "m" | "min" | "mins" | "minute" | "minutes") => u64::from(number) * 60,
        _ => return Err(Mistake::NotATimeLimit),
    };
    match limits::ROUND_SECONDS.contains(&seconds) {
        true => Ok(RoomCommand::TimeLimit(Some(Duration::from_secs(seconds)))),
        false => Err(Mistake::NotATimeLimit),
    }
}

pub fn skill(typed: &str) -> Result<Skill, Mistake> {
    match typed.to_lowercase().as_str() {
        "" | "easy" => Ok(Skill::Easy),
        "hard" => Ok(Skill::Hard),
        _ => Err(Mistake::UnknownSkill),
    }
}

pub fn on_or_off(command: &'static str, typed: &str) -> Result<Option<bool>, Mistake> {
    match typed.to_lowercase().as_str() {
        "" => Ok(None),
        "on" => Ok(Some(true)),
        "off" => Ok(Some(false)),
        _ => Err(Mistake::OnOrOff { command, typed: typed.to_owned() }),
    }
}

pub fn easy(typed: &str) -> Result<Level, Mistake> {
    Ok(if on_or_off("easy", typed)? == Some(false) { Level::Normal } else { Level::Easy })
}

pub fn match_length(typed: &str, at: &Situation) -> Result<RoomCommand, Mistake> {
    at.require_host()?;
    let typed = typed.to_lowercase();
    let is_anew = typed.split(' ').any(|word| word == "new");
    Ok(RoomCommand::Match(
        match typed.replace("new", "").trim().trim_end_matches("rounds").trim().parse() {
            _ if typed == "off" => MatchWish::Off,
            Ok(rounds) if !limits::MATCH_ROUNDS.contains(&rounds) => {
                return Err(Mistake::NotAMatchLength);
            }
            Ok(rounds) if is_anew => MatchWish::Anew(rounds),
            Ok(rounds) => MatchWish::Rounds(rounds),
            Err(_) => return Err(Mistake::NotAMatchLength),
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
pub fn answers(typed: &str, at: &Situation) -> Result<Command, Mistake> {
    require(at.has_puzzles, PuzzleRefusal::TurnedOff.into())?;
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
        true => Err(Mistake::AnswersIncomplete),
        false => Ok(Command::Puzzle(PuzzleCommand::Manage { code, key, action })),
    }
}

pub fn top(typed: &str, at: &Situation) -> Result<Command, Mistake> {
    require(at.has_records, Refusal::NoRecords)?;
    let typed = typed.to_lowercase();
    Ok(Command::Top(match typed.split_once(' ').unwrap_or((&typed, "")) {
        ("", _) => Leaderboards::All,
        ("daily", "") => Leaderboards::Daily,
        ("words", size) => Leaderboards::Of(choice::words(size.trim(), at)?),
        ("digits", size) => Leaderboards::Of(choice::digits(size)?),
        ("warmer", size) => Leaderboards::Of(choice::warmer(size, Level::Normal)?),
        _ => return Err(Mistake::UnknownLeaderboard(typed)),
    }))
}

pub fn login(typed: &str, at: &Situation) -> Result<Command, Mistake> {
    require(at.has_records, Refusal::NoRecords)?;
    let (name, key) = token::split_key(typed).ok_or(Mistake::LoginIncomplete)?;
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
