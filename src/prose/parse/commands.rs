//! The one table of slash commands, which drives both parsing and `/help`.

use super::meaning::{Meaning, Reading, Topic};
use super::{arguments, choice};
use crate::app::api::{Command, Place, PuzzleCommand, RoomCommand, Situation};
use crate::base::language::Language;
use crate::game::Level;
use crate::say::phrases;
use crate::say::sentence::{Refusal, quoted};

pub struct Entry {
    pub name: &'static str,
    pub arguments: &'static str,
    pub about: &'static str,
    /// Whether `/help` lists it where the player now is.
    pub applies: fn(&Situation) -> bool,
    read: fn(&str, &Situation) -> Result<Meaning, Refusal>,
}

macro_rules! table {
    (|$typed:ident, $at:ident|
     $($name:literal $arguments:literal $about:literal if $applies:expr => $command:expr;)*) => {
        &[$(Entry {
            name: $name,
            arguments: $arguments,
            about: $about,
            applies: |$at| $applies,
            read: |$typed, $at| Ok($command.into()),
        }),*]
    };
}

// Most rows have no use for what was typed after the name, or for the situation.
#[allow(unused_variables)]
pub const COMMANDS: &[Entry] = table! {
    |typed, at|
    "start" "" "start a round" if at.setting_up()
        => RoomCommand::Start;
    "hint" "" "get a good guess" if at.has_hints()
        => Command::Hint;
    "clue" "" "show me one letter" if at.has_hints() && at.has_letters()
        => Command::Clue;
    "easy" "[off]" "get more help" if at.level == Level::Normal && !at.is_in_puzzle && (at.alone() || at.setting_up())
        => Command::Level(arguments::easy(typed)?);
    "normal" "" "get less help" if at.level == Level::Easy && (at.alone() || at.setting_up())
        => Command::Level(Level::Normal);
    "list" "[WORDS]" "use your own words" if at.place == Place::Solo || at.setting_up()
        => arguments::list(typed);
    "undo" "" "take back an answer" if at.place == Place::Reversing
        => Command::Undo;
    "history" "" "list the guesses" if at.alone() || at.guessing()
        => Command::History;
    "review" "[NAME]" "look back at a round" if at.place != Place::Reversing
        => arguments::review(typed);
    "letters" "" "what is in or out" if at.guessing() && at.has_letters()
        => Command::Letters;
    "giveup" "" "stop guessing" if at.guessing()
        => Command::GiveUp;
    "new" "[LENGTH]" "get a new secret" if at.alone()
        => Command::Play(choice::resized(typed, at)?);
    "warmer" "[TOP]" "Warmer and Colder" if at.alone() || at.setting_up()
        => Command::Play(Some(choice::warmer(typed, at.level)?));
    "reverse" "[SIZE]" "let me guess yours" if at.place == Place::Solo
        => arguments::reverse(typed, at)?;
    "daily" "" "play today's word" if at.alone()
        => Command::Daily;
    "words" "[LENGTH]" "Cows and Bulls" if at.alone() || at.setting_up()
        => Command::Play(Some(choice::words(typed, at)?));
    "digits" "[PEGS [COLORS]] [unique]" "Mastermind" if at.alone() || at.setting_up()
        => Command::Play(Some(choice::digits(typed)?));
    "host" "[thinker|race|team] [public]" "play with friends" if at.alone() && at.has_rooms || at.setting_up()
        => arguments::host(typed, at)?;
    "play" "" "race someone" if at.alone() && at.has_public_rooms
        => Command::FindRace;
    "join" "CODE" "play in a room" if at.alone() && at.has_rooms
        => arguments::enter(typed, at, false);
    "watch" "CODE" "watch a room" if at.alone() && at.has_rooms
        => arguments::enter(typed, at, true);
    "rooms" "" "list public rooms" if at.alone() && at.has_public_rooms
        => Command::ListRooms;
    "rejoin" "TICKET" "get your seat back" if at.alone() && at.has_rooms
        => arguments::rejoin(typed);
    "end" "" "end this round" if at.hosting() && !at.setting_up()
        => RoomCommand::End;
    "time" "SECONDS" "limit each round" if at.setting_up()
        => arguments::time_limit(typed, at)?;
    "bot" "[easy|hard]" "add a computer" if at.hosting()
        => RoomCommand::AddBot(arguments::skill(typed)?);
    "kick" "NAME" "remove someone" if at.hosting()
        => RoomCommand::Kick(typed.into());
    "lock" "[on|off]" "let nobody else in" if at.hosting()
        => RoomCommand::Lock(arguments::on_or_off("lock", typed)?);
    "say" "TEXT" "talk to the room" if !at.alone() && at.has_chat
        => RoomCommand::Say(typed.into());
    "ignore" "NAME" "hide what they say" if !at.alone() && at.has_chat
        => RoomCommand::Ignore(typed.into());
    "report" "NAME" "tell the operator" if !at.alone() || at.is_in_puzzle
        => Command::Report(typed.into());
    "quiet" "" "hide chat and news" if !at.alone()
        => RoomCommand::Quiet;
    "who" "" "see who is here" if at.has_rooms
        => Command::Who;
    "scores" "[csv]" "see the points" if !at.alone()
        => RoomCommand::Scores { as_csv: typed.eq_ignore_ascii_case("csv") };
    "leave" "" "play on your own" if !at.alone() || at.is_in_puzzle
        => Command::Leave;
    "name" "NAME" "change your name" if at.is_guest && at.has_rooms
        => if typed.is_empty() { Command::WhoAmI } else { Command::Rename(typed.into()) };
    "stats" "" "see your results" if true
        => Command::Stats;
    "top" "[GAME]" "see the best players" if at.alone() && at.has_records
        => arguments::top(typed, at)?;
    "claim" "NAME" "keep your results" if at.alone() && at.has_records && at.is_guest
        => Command::Claim(typed.into());
    "login" "NAME KEY" "come back as you" if at.alone() && at.has_records && at.is_guest
        => arguments::login(typed, at)?;
    "logout" "" "become a guest" if !at.is_guest
        => Command::LogOut;
    "newkey" "" "replace your key" if at.alone() && !at.is_guest
        => Command::NewKey;
    "erase" "NAME" "erase your results" if at.alone() && !at.is_guest
        => Command::Erase(typed.into());
    "language" "[CODE]" "pick a language" if at.place == Place::Solo
        => Language::find(typed).map_or(Meaning::from(Topic::Languages), |it| Command::Language(it).into());
    "quit" "" "say goodbye" if true
        => Command::Quit;
    "help" "[TOPIC]" "see the rules and the commands" if false
        => topic(typed)?;
    "rules" "" "see how to play" if false
        => Topic::Rules;
    "stop" "" "see the ways to stop" if false
        => Topic::Stopping;
    "challenge" "[WORD]" "challenge a friend" if at.place == Place::Solo && at.has_puzzles && !at.is_in_puzzle
        => Command::Puzzle(PuzzleCommand::Challenge(typed.into()));
    // These are listed by /help teacher.
    "puzzle" "[WORDS]" "set homework" if false
        => Command::Puzzle(PuzzleCommand::Set(typed.into()));
    "puzzles" "" "list your puzzles" if false
        => Command::Puzzle(PuzzleCommand::ListOwn);
    "answers" "CODE KEY [csv]" "see how they did" if false
        => arguments::answers(typed, at)?;
    "match" "ROUNDS [new]" "play for a champion" if false
        => arguments::match_length(typed, at)?;
    "thinker" "NAME" "say who thinks next" if false
        => RoomCommand::Thinker(typed.into());
    "results" "[csv|table]" "see past rounds" if false
        => RoomCommand::Results(arguments::results_form(typed));
    "boards" "[NAME]" "see everyone's guesses" if false
        => if typed.is_empty() { RoomCommand::Boards } else { RoomCommand::BoardOf(typed.into()) };
    "chat" "[on|off]" "allow or stop chat" if false
        => RoomCommand::Chat(arguments::on_or_off("chat", typed)?);
    "mute" "NAME" "stop one talking" if false
        => RoomCommand::Mute(typed.into());
    "admit" "NAME" "let someone in" if false
        => RoomCommand::Admit(typed.into());
    "handover" "NAME" "give the room away" if false
        => RoomCommand::HandOver(typed.into());
};

const ALIASES: [(&str, &str); 4] =
    [("board", "history"), ("exit", "quit"), ("?", "help"), ("", "help")];

/// Reads a line that came after a slash.
pub fn parse(language: Language, line: &str, at: &Situation) -> Result<Reading, Refusal> {
    let line = line.trim();
    let (name, typed) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    let Some(entry) = find(name) else {
        let meant = phrases::command(language, line).filter(|_| language != Language::ENGLISH);
        let nearest = meant
            .as_deref()
            .and_then(find)
            .map_or_else(|| nearest(&name.to_lowercase()), |it| it.name);
        let typed = quoted(&format!("/{name}"));
        return Err(refusal!("I don't know {typed}. Did you mean /{nearest}?", typed, nearest));
    };
    let typed = typed.trim_start();
    let is_unused = match entry.arguments {
        "" => !typed.is_empty(),
        "[csv]" | "[csv|table]" => {
            !entry.arguments.split(['[', '|', ']']).any(|word| typed.eq_ignore_ascii_case(word))
        }
        _ => false,
    };
    let remark = is_unused.then(|| {
        sentence!(
            "/{command} can't use {typed}, so I left that out.",
            command = entry.name,
            typed = quoted(typed)
        )
    });
    Ok(Reading { meaning: (entry.read)(typed, at)?, remark })
}

pub fn find(name: &str) -> Option<&'static Entry> {
    let name = name.to_lowercase();
    let name = ALIASES.iter().find(|(alias, _)| *alias == name).map_or(&*name, |(_, name)| name);
    COMMANDS.iter().find(|entry| entry.name == name)
}

fn topic(typed: &str) -> Result<Topic, Refusal> {
    match typed.to_lowercase().as_str() {
        "" | "me" => Ok(Topic::Here),
        "room" | "rooms" => Ok(Topic::Rooms),
        "homework" => Ok(Topic::Command("puzzle")),
        "teacher" | "teachers" | "teaching" | "class" => Ok(Topic::Teacher),
        "rules" => Ok(Topic::Rules),
        "privacy" | "private" => Ok(Topic::Privacy),
        name => {
            let entry = find(name.trim_start_matches('/'));
            entry.map(|it| Topic::Command(it.name)).ok_or_else(|| {
                refusal!(
                    "I have no help on {typed}. Try /help rooms, /help teacher or /help hint.",
                    typed = quoted(typed)
                )
            })
        }
    }
}

fn nearest(name: &str) -> &'static str {
    let start: String = name.chars().take(20).collect();
    let is_harmless = |known: &&str| *known != "erase";
    let nearest = COMMANDS.iter().map(|entry| entry.name).filter(is_harmless).min_by_key(|known| {
        let shares_start = known.starts_with(&start) || start.starts_with(known);
        let distance = strsim::osa_distance(known, &start);
        (!shares_start, distance, known.chars().next() != start.chars().next())
    });
    nearest.unwrap_or("help")
}
