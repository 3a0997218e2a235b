//! The welcome, `/help` and tips.

use super::guessing::{how_to_play, title};
use crate::app::situation::Situation;
use crate::base::{text, token};
use crate::game::Game;
use crate::prose::page::{Page, say};
use crate::prose::parse::commands::COMMANDS;

pub fn welcome(page: &mut Page, game: Game, name: Option<&str>, motd: &str) {
    say!(page, "Welcome to {}! I think of a secret, and you guess it.\n", title(game));
    how_to_play(page, game);
    page.line("\nYou can also type /hint, /giveup, /new or /quit. For more, type /help.");
    if let Some(name) = name {
        say!(page, "To play with friends, type /host. You are {name}, or pick a /name.");
    }
    for line in motd.lines() {
        page.line(line);
    }
    page.line("");
}

/// Short entries stand two to a line, so that the list fits one screen.
pub fn help(page: &mut Page, situation: &Situation) {
    const SHORT: usize = 16;
    const COLUMN: usize = 40;
    how_to_play(page, situation.current_game);
    let applying = COMMANDS.iter().filter(|command| (command.applies)(situation));
    let (short, long): (Vec<_>, Vec<_>) = applying
        .map(|command| (format!("/{} {}", command.name, command.arguments), command.about))
        .partition(|(usage, _)| usage.len() <= SHORT);
    page.line("");
    for pair in short.chunks(2) {
        let entries = pair
            .iter()
            .map(|(usage, about)| format!("{:COLUMN$}", format!("{usage:SHORT$} {about}")));
        page.line(entries.collect::<String>().trim_end());
    }
    for (usage, about) in long {
        say!(page, "{usage:COLUMN$}{about}");
    }
}

/// For someone who typed "help" or "join K7MQ2X" and meant the command.
pub fn slash_tip(page: &mut Page, typed: &str) {
    let typed = text::unquote(typed);
    if token::is_code(typed) {
        say!(page, "Tip: to go into a room, type: /join {typed}");
    }
    let (first, meant): (&str, &[&str]) = match typed.split_once(' ') {
        None => (typed, &["help", "quit", "exit"]),
        Some((first, _)) => (first, &["join", "rejoin", "watch", "host", "name", "login", "say"]),
    };
    if let Some(word) = meant.iter().find(|word| first.eq_ignore_ascii_case(word)) {
        say!(
            page,
            "Tip: commands start with a slash, like this: /{}",
            word.replace("exit", "quit")
        );
    }
}
