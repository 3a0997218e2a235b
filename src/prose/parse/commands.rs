//! The one table of commands, which drives both dispatch and `/help`.

use crate::prose::Session;
use crate::prose::page::{Page, quoted, say};

/// A refusal is a sentence for the player.
pub type Done = Result<(), String>;

pub struct Command {
    pub name: &'static str,
    arguments: &'static str,
    about: &'static str,
    pub run: fn(&mut Session, &str) -> Done,
    /// Whether `/help` lists it where the player now is.
    applies: fn(&Situation) -> bool,
}

/// What `/help` needs to know about the player.
pub struct Situation {
    pub place: Place,
    pub has_letters: bool,
    pub has_rooms: bool,
    pub has_chat: bool,
    pub has_records: bool,
    pub is_guest: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Place {
    Solo,
    Reversing,
    Room { hosting: bool, between_rounds: bool, guessing: bool, in_team: bool },
}

impl Situation {
    fn alone(&self) -> bool {
        matches!(self.place, Place::Solo | Place::Reversing)
    }

    fn guessing(&self) -> bool {
        matches!(self.place, Place::Solo | Place::Room { guessing: true, .. })
    }

    fn has_hints(&self) -> bool {
        matches!(self.place, Place::Solo | Place::Room { guessing: true, in_team: true, .. })
    }

    fn hosting(&self) -> bool {
        matches!(self.place, Place::Room { hosting: true, .. })
    }

    fn setting_up(&self) -> bool {
        matches!(self.place, Place::Room { hosting: true, between_rounds: true, .. })
    }
}

macro_rules! commands {
    ($($name:literal $arguments:literal $about:literal => $run:ident, $applies:expr;)*) => {
        &[$(Command {
            name: $name, arguments: $arguments, about: $about, run: Session::$run, applies: $applies,
        }),*]
    };
}

const COMMANDS: &[Command] = commands! {
    "start" "" "start a round" => start, |at| at.setting_up();
    "hint" "" "get a good guess" => hint, |at| at.has_hints();
    "undo" "" "take back an answer" => undo, |at| at.place == Place::Reversing;
    "history" "" "list the guesses" => history, |at| at.alone() || at.guessing();
    "letters" "" "what is in or out" => letters, |at| at.guessing() && at.has_letters;
    "giveup" "" "stop guessing" => give_up, |at| at.guessing();
    "new" "[LENGTH]" "get a new secret" => new_round, |at| at.alone();
    "warmer" "" "Warmer and Colder" => warmer, |at| at.alone() || at.setting_up();
    "reverse" "" "let me guess yours" => reverse, |at| at.place == Place::Solo;
    "daily" "" "play today's word" => daily, |at| at.alone();
    "words" "[LENGTH]" "Cows and Bulls" => words, |at| at.alone() || at.setting_up();
    "digits" "[PEGS [COLORS]] [unique]" "Mastermind" => digits, |at| at.alone() || at.setting_up();
    "host" "[thinker|race|team] [public]" "play with friends" => host, |at| at.alone() && at.has_rooms || at.setting_up();
    "join" "CODE" "play in a room" => join, |at| at.alone() && at.has_rooms;
    "watch" "CODE" "watch a room" => watch, |at| at.alone() && at.has_rooms;
    "rooms" "" "list public rooms" => rooms, |at| at.alone() && at.has_rooms;
    "rejoin" "TICKET" "get your seat back" => rejoin, |at| at.alone() && at.has_rooms;
    "end" "" "end this round" => end, |at| at.hosting() && !at.setting_up();
    "time" "SECONDS" "limit each round" => time, |at| at.setting_up();
    "bot" "[easy|hard]" "add a computer" => bot, |at| at.hosting();
    "kick" "NAME" "remove someone" => kick, |at| at.hosting();
    "lock" "" "let nobody else in" => lock, |at| at.hosting();
    "say" "TEXT" "talk to the room" => say, |at| !at.alone() && at.has_chat;
    "ignore" "NAME" "hide what they say" => ignore, |at| !at.alone() && at.has_chat;
    "quiet" "" "hide chat and news" => quiet, |at| !at.alone();
    "who" "" "see who is here" => who, |at| !at.alone();
    "scores" "[csv]" "see the points" => scores, |at| !at.alone();
    "leave" "" "play on your own" => leave_room, |at| !at.alone();
    "name" "NAME" "change your name" => name, |at| at.is_guest && at.has_rooms;
    "stats" "" "see your results" => stats, |_| true;
    "top" "[GAME]" "see the best players" => top, |at| at.alone() && at.has_records;
    "claim" "NAME" "keep your results" => claim, |at| at.alone() && at.has_records && at.is_guest;
    "login" "NAME KEY" "come back as you" => login, |at| at.alone() && at.has_records && at.is_guest;
    "newkey" "" "replace your key" => new_key, |at| at.alone() && !at.is_guest;
    "erase" "" "erase your results" => erase, |at| at.alone() && !at.is_guest;
    "quit" "" "say goodbye" => quit, |_| true;
    "help" "" "see the rules and the commands" => help, |_| false;
};

#[cfg(test)]
pub fn names() -> impl Iterator<Item = &'static str> {
    COMMANDS.iter().map(|command| command.name)
}

const ALIASES: [(&str, &str); 3] = [("exit", "quit"), ("?", "help"), ("", "help")];

/// Splits a line that came after a slash into its command and its arguments.
pub fn parse(line: &str) -> Result<(&'static Command, &str), String> {
    let line = line.trim();
    let (typed, arguments) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    let name = typed.to_lowercase();
    let name = ALIASES.iter().find(|(alias, _)| *alias == name).map_or(&*name, |(_, name)| name);
    if let Some(command) = COMMANDS.iter().find(|command| command.name == name) {
        return Ok((command, arguments.trim_start()));
    }
    let start: String = name.chars().take(20).collect();
    let nearest = COMMANDS.iter().map(|command| command.name).min_by_key(|known| {
        let shares_start = known.starts_with(&start) || start.starts_with(known);
        let distance = strsim::osa_distance(known, &start);
        (!shares_start, distance, known.chars().next() != start.chars().next())
    });
    let typed = quoted(&format!("/{typed}"));
    Err(format!("I don't know {typed}. Did you mean /{}?", nearest.unwrap_or("help")))
}

/// Short entries stand two to a line, so that the list fits one screen.
pub fn list(page: &mut Page, situation: &Situation) {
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
    long.iter().for_each(|(usage, about)| say!(page, "{usage:COLUMN$}{about}"));
}
