//! The welcome and `/help`.

use super::{SLASHES, Slash};
use crate::base::Language;
use crate::game::Game;
use crate::guessing::{secrets, unfit};
use crate::say::{Motd, Page, Refusal, quoted};
use crate::session::{Session, Situation, commands};

#[derive(Clone, Copy)]
pub enum Topic {
    /// The rules, and the few commands that a newcomer needs where they are.
    Here,
    All,
    /// For someone whose sentence was not understood.
    Lost,
    Rules,
    Stopping,
    Stuck,
    /// For someone who asks to start a round that is running.
    Started,
    Rooms,
    Teacher,
    Privacy,
    Languages,
    Command(&'static str),
}

impl Topic {
    pub fn find(typed: &str) -> Result<Self, Refusal> {
        match typed.to_lowercase().as_str() {
            "" | "me" => Ok(Self::Here),
            "all" | "more" | "commands" => Ok(Self::All),
            "room" | "rooms" => Ok(Self::Rooms),
            "spelling" | "spellings" => Ok(Self::Command("spell")),
            "homework" => Ok(Self::Command("puzzle")),
            "teacher" | "teachers" | "teaching" | "lesson" => Ok(Self::Teacher),
            "rules" => Ok(Self::Rules),
            "privacy" | "private" => Ok(Self::Privacy),
            name => {
                let entry = commands::find(name.trim_start_matches('/'));
                entry.map(|it| Self::Command(it.name)).ok_or_else(|| {
                    refusal!(
                        "I have no help on {typed}. Try /help rooms, /help teacher or /help hint.",
                        typed = quoted(typed)
                    )
                })
            }
        }
    }
}

/// `/help` shows the first of these that are of use where the player is.
const FIRST_NEEDED: [&str; 17] = [
    "start", "hint", "clue", "easy", "undo", "giveup", "end", "say", "scores", "leave", "new",
    "daily", "stats", "host", "who", "history", "name",
];
const NEWCOMERS_COMMANDS: usize = 9;
const MOST_USEFUL: [&str; 9] =
    ["start", "say", "clue", "easy", "hint", "undo", "new", "who", "quit"];

const PAGES: &str = include_str!("../../../assets/help.txt");

pub fn welcome(
    page: &mut Page,
    game: Game,
    name: Option<&str>,
    words: Option<Language>,
    motd: &Motd,
) {
    page.make_large();
    say!(
        page,
        "Welcome to {game}! I think of a secret, and you guess it.",
        game = secrets::title(game)
    );
    page.line("");
    page.say(secrets::how_to_play(game));
    if let Some(sentence) = foreign_words(page.language, words) {
        page.line(sentence);
    }
    page.line("");
    say!(page, "Try /easy, /hint, /giveup, /new or /quit. For more, type /help.");
    if let Some(name) = name {
        say!(page, "To play with friends, type /host. You are {name}, or pick a /name.", name);
    }
    motd.show(page);
    page.line("");
}

/// For a reader of another language than that of the `words`.
pub fn foreign_words(language: Language, words: Option<Language>) -> Option<String> {
    let name = language.name_for(words.filter(|it| *it != language)?);
    Some(t!(language, "The language of my secret words: {name}.", name))
}

pub fn explain(page: &mut Page, topic: Topic, at: &Situation) {
    match topic {
        Topic::Here => {
            page.say(at.how_to_play());
            page.line("");
            let first = FIRST_NEEDED.into_iter().filter(|it| is_of_use(it, at));
            offer(page, &Vec::from_iter(first.take(NEWCOMERS_COMMANDS - 1).chain(["quit"])), at);
            page.line("");
            if at.hosting() {
                say!(page, "For matches, results and keeping order: /help teacher");
            }
            say!(page, "For all the commands, type /help all");
        }
        Topic::All => {
            commands_here(page, at);
            let others = SLASHES.iter().filter(|it| !(it.applies)(at));
            let others = Vec::from_iter(others.map(|it| format!("/{}", it.name)));
            match at.has_rooms {
                true => {
                    say!(page, "Others: {commands}", commands = others.join(" "));
                    say!(
                        page,
                        "More: /help rooms, /help teacher, /help privacy, or a command, like /help clue"
                    )
                }
                false => say!(page, "To learn about a command, name it, like this: /help clue"),
            }
        }
        Topic::Lost => {
            let useful = MOST_USEFUL.into_iter().filter(|it| is_of_use(it, at));
            offer(page, &Vec::from_iter(useful.take(2).chain(["help"])), at);
        }
        Topic::Rules => page.say(at.how_to_play()),
        Topic::Started => {
            say!(page, "We've started already! Type a guess, or /new for another secret.")
        }
        Topic::Stopping => {
            say!(page, "What would you like to stop?");
            offer(page, &["giveup", "end", "leave", "quit"], at);
        }
        Topic::Stuck => {
            page.say(unfit::comfort());
            offer(page, &["clue", "hint", "easy", "rules"], at);
        }
        Topic::Rooms => {
            section(page, "rooms");
            if at.has_public_rooms {
                say!(page, "With nobody to invite, try /play, /rooms or /host public.");
            }
        }
        Topic::Languages => {
            say!(page, "I speak these languages:");
            page.table(
                Language::all()
                    .map(|it| [format!("/language {}", it.code()), it.facts().name.clone()]),
            );
        }
        Topic::Privacy => section(page, "privacy"),
        Topic::Teacher => section(page, "teacher"),
        Topic::Command(name) => {
            if let Some(entry) = commands::find(name) {
                let (usage, about) = worded(page.language, entry);
                page.line(
                    t!(page, "{label}: {text}", label = usage.trim_end(), text = about) + ".",
                );
            }
            section(page, &format!("/{name}"));
        }
    }
}

/// Whether the command would work here.
pub fn is_of_use(name: &str, at: &Situation) -> bool {
    ["help", "rules", "terminal"].contains(&name)
        || commands::find(name).is_some_and(|it| (it.applies)(at))
}

/// What "yes" gets someone who is stuck.
pub fn first_aid(at: &Situation) -> &'static str {
    ["clue", "hint"].into_iter().find(|it| is_of_use(it, at)).unwrap_or("rules")
}

/// Those of the commands that would work here.
fn offer(page: &mut Page, names: &[&str], at: &Situation) {
    let usable = names.iter().filter(|it| is_of_use(it, at));
    list(page, usable.filter_map(|it| commands::find(it)));
}

fn list<'a>(page: &mut Page, entries: impl Iterator<Item = &'a Slash>) {
    let language = page.language;
    page.table(
        entries.map(|it| [format!("/{}", it.name), language.translate(it.about).to_owned()]),
    );
}

/// A `line` that runs the command of this name, and what that does.
pub fn name_command(page: &mut Page, name: &str, line: &str) {
    let about = commands::find(name).map(|it| worded(page.language, it).1.to_owned());
    page.table(about.into_iter().map(|about| [format!("/{line}"), about]));
}

/// The titles and the English texts of the longer help.
pub fn sections() -> impl Iterator<Item = (&'static str, &'static str)> {
    let sections = PAGES.trim_start_matches('[').split("\n[");
    sections.filter_map(|it| it.trim_end().split_once("]\n"))
}

fn section(page: &mut Page, title: &str) {
    if let Some((_, text)) = sections().find(|(known, _)| *known == title) {
        page.line(page.language.translate(text));
    }
}

/// How it is typed, and what it does.
fn worded(language: Language, entry: &Slash) -> (String, &'static str) {
    let usage = format!("/{} {}", entry.name, language.translate(entry.arguments));
    (usage, language.translate(entry.about))
}

/// Short entries stand two to a line, so that the list fits one screen.
fn commands_here(page: &mut Page, situation: &Situation) {
    const SHORT: usize = 16;
    const COLUMN: usize = 40;
    let applying = SLASHES.iter().filter(|command| (command.applies)(situation));
    if page.is_narrow() {
        return list(page, applying);
    }
    let (short, long): (Vec<_>, Vec<_>) = applying
        .map(|command| worded(page.language, command))
        .partition(|(usage, _)| usage.chars().count() <= SHORT);
    for pair in short.chunks(2) {
        let entries = pair
            .iter()
            .map(|(usage, about)| format!("{:COLUMN$}", format!("{usage:SHORT$} {about}")));
        page.line(entries.collect::<String>().trim_end());
    }
    for (usage, about) in long {
        page.line(format!("{usage:COLUMN$}{about}"));
    }
}

impl Session {
    pub(in crate::session) fn help(&self, topic: Topic) {
        let situation = self.situation();
        self.visit.show(|page| explain(page, topic, &situation));
    }
}
