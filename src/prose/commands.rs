//! The one table of commands, which drives both dispatch and `/help`.

use super::Session;
use super::page::{Page, quoted, say};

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
    pub has_letters: bool,
    pub reversing: bool,
}

macro_rules! commands {
    ($($name:literal $arguments:literal $about:literal => $run:ident, $applies:expr;)*) => {
        &[$(Command {
            name: $name, arguments: $arguments, about: $about, run: Session::$run, applies: $applies,
        }),*]
    };
}

const COMMANDS: &[Command] = commands! {
    "new" "[LENGTH]" "start again with a new secret" => new_round, |_| true;
    "history" "" "see the guesses so far" => history, |_| true;
    "letters" "" "see what is in, out or untried" => letters, |at| at.has_letters;
    "hint" "" "get a good next guess" => hint, |at| !at.reversing;
    "undo" "" "take back your last answer" => undo, |at| at.reversing;
    "giveup" "" "stop guessing" => give_up, |_| true;
    "words" "[LENGTH]" "play Cows and Bulls" => words, |_| true;
    "digits" "[PEGS [COLORS]] [unique]" "play Mastermind" => digits, |_| true;
    "warmer" "" "play Warmer and Colder" => warmer, |_| true;
    "reverse" "" "you think, and I guess" => reverse, |_| true;
    "quit" "" "say goodbye" => quit, |_| true;
    "help" "" "see the rules and the commands" => help, |_| false;
};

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

pub fn list(page: &mut Page, situation: &Situation) {
    for command in COMMANDS.iter().filter(|command| (command.applies)(situation)) {
        let usage = format!("/{} {}", command.name, command.arguments);
        say!(page, "  {usage:33} {}", command.about);
    }
}
