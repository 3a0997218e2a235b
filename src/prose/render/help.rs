//! The welcome, `/help` and tips.

use super::guessing::{how_to_play, title};
use crate::app::api::{Place, Situation};
use crate::base::text;
use crate::game::Game;
use crate::prose::page::{Page, quoted, say};
use crate::prose::parse::commands::{self, COMMANDS};
use crate::prose::parse::meaning::{Remark, Topic};
use crate::prose::parse::phrases;

const PAGES: &str = include_str!("../../../assets/help.txt");
pub const STUCK: &str = "That's all right, and it cost you no guess. Would you like some help?";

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

pub fn explain(page: &mut Page, topic: Topic, at: &Situation) {
    match topic {
        Topic::Here => {
            how_to_play(page, at.current_game);
            commands_here(page, at);
            page.line(match at.place {
                _ if !at.has_rooms => "To learn about a command, name it, like this: /help clue",
                Place::Room { hosting: true, .. } => {
                    "For matches, results and keeping order: /help teacher"
                }
                _ => {
                    "More: /help rooms, /help teacher, /help privacy, or a command, like /help clue"
                }
            });
        }
        Topic::Rules => how_to_play(page, at.current_game),
        Topic::Started => {
            page.line("We've started already! Type a guess, or /new for another secret.")
        }
        Topic::Stopping => {
            page.line("What would you like to stop?");
            offer(page, &["giveup", "end", "leave", "quit"], at);
        }
        Topic::Stuck => {
            page.line(STUCK);
            offer(page, &["clue", "hint", "easy", "rules"], at);
        }
        Topic::Rooms => {
            section(page, "rooms");
            if at.has_public_rooms {
                page.line("With nobody to invite, try /play, /rooms or /host public.");
            }
        }
        Topic::Privacy => section(page, "privacy"),
        Topic::Teacher => section(page, "teacher"),
        Topic::Command(name) => {
            if let Some(entry) = commands::find(name) {
                say!(
                    page,
                    "{}: {}.",
                    format!("/{name} {}", entry.arguments).trim_end(),
                    entry.about
                );
            }
            section(page, &format!("/{name}"));
        }
    }
}

/// Those of the commands that would work here.
fn offer(page: &mut Page, names: &[&str], at: &Situation) {
    let commands = names.iter().copied().filter_map(commands::find);
    let usable = commands.filter(|it| it.name == "rules" || (it.applies)(at));
    page.table(usable.map(|it| [format!("/{}", it.name), it.about.to_owned()]));
}

fn section(page: &mut Page, title: &str) {
    if let Some((_, rest)) = PAGES.split_once(&format!("[{title}]\n")) {
        page.line(rest.split("\n[").next().unwrap_or_default().trim_end());
    }
}

/// Short entries stand two to a line, so that the list fits one screen.
fn commands_here(page: &mut Page, situation: &Situation) {
    const SHORT: usize = 16;
    const COLUMN: usize = 40;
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

pub fn remark(page: &mut Page, remark: &Remark) {
    match remark {
        Remark::TakenAs(command) => say!(page, "I take that as: /{command}"),
        Remark::Unused { command, typed } => {
            say!(page, "/{command} can't use {}, so I left that out.", quoted(typed))
        }
    }
}

/// For a line that was taken as a guess, or not understood, and may have meant a command.
pub fn slash_tip(page: &mut Page, typed: &str) {
    let typed = text::unquote(typed);
    let (first, known): (&str, &[&str]) = match typed.split_once(' ') {
        None => (typed, &["quit", "exit"]),
        Some((first, _)) => (first, &["join", "rejoin", "watch", "host", "name", "login", "say"]),
    };
    let word = known.iter().find(|word| first.eq_ignore_ascii_case(word));
    if let Some(meant) = phrases::command(typed).or(word.map(|word| word.replace("exit", "quit"))) {
        say!(page, "Tip: commands start with a slash, like this: /{meant}");
    }
}
