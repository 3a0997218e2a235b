//! Recognises the server's sentences in any language, by rendering them again, and follows them to
//! know what would get the player's seat back.

use crate::base::{Language, PerLanguage, Token, limits, token};
use crate::features::accounts::{erased, logged_in, logged_out, lost_name};
use crate::features::rooms::{room_is_kept, ticket_line};
use crate::game::{Digits, Feedback, Heat, Rules, Score};
use crate::room::seat_moved;
use crate::room::{on_own_again, sent_away};
use crate::say::{Prompt, Sentence, prompts};
use crate::session::has_left;
use crate::visit::CloseReason;
use crate::{guessing, store};

/// It stands for any name or code.
const ANY: &str = "*";

fn all_rules() -> [Rules; 3] {
    [Rules::Word(0), Rules::Digits(Digits::default()), Rules::Number(0)]
}

fn solo_prompts() -> impl Iterator<Item = Prompt> {
    all_rules().map(Prompt::Guess).into_iter().chain([
        Prompt::PlayAgain,
        Prompt::NextWord,
        Prompt::Look,
        Prompt::Spell,
    ])
}

fn language_of(text: &str, prompt: Prompt) -> Option<Language> {
    // Other servers put more spaces after it.
    Language::all().find(|it| text.trim_end_matches(' ').ends_with(prompts::text(*it, prompt)))
}

pub fn ends_in_solo_prompt(text: &str) -> bool {
    solo_prompts().any(|prompt| language_of(text, prompt).is_some())
}

/// Of the prompt that `text` ends in.
pub fn language(text: &str) -> Option<Language> {
    solo_prompts().chain([Prompt::Wait]).find_map(|prompt| language_of(text, prompt))
}

/// Whether nothing has come after the first prompt.
pub fn is_only_a_greeting(text: &str) -> bool {
    let count =
        |language, prompt| text.matches(&format!("{} ", prompts::text(language, prompt))).count();
    language(text)
        .is_some_and(|it| solo_prompts().map(|prompt| count(it, prompt)).sum::<usize>() == 1)
}

/// Whether a typed line must stay out of the client's history.
pub fn is_private(prompt: &str, line: &str) -> bool {
    language_of(prompt, Prompt::ChooseSecret).is_some()
        || line.to_lowercase().contains("/login")
        || token::appears_in(line)
}

/// The kind of feedback that a line gives. A score's numbers are not read.
pub fn kind_of_feedback(language: Language, line: &str) -> Option<Feedback> {
    static LINES: PerLanguage<Vec<(String, Feedback)>> = PerLanguage::new();
    let wording = |line: &str| line.trim().replace(|it: char| it.is_ascii_digit(), "");
    let lines = LINES.get_or_init(language, || {
        // These numbers take every form that a plural has.
        let scores =
            (0..6).flat_map(|cows| (0..6).map(move |bulls| Feedback::Score(Score { cows, bulls })));
        let heats = [Heat::First, Heat::Warmer, Heat::Colder, Heat::Same].map(Feedback::Heat);
        let mut lines = Vec::new();
        for kind in scores.chain(heats).chain([Feedback::Win]) {
            for rules in all_rules() {
                let text = guessing::feedback(rules, kind).text(language);
                lines.extend(text.lines().map(|it| (wording(it), kind)));
            }
        }
        lines
    });
    let line = wording(line);
    let is_it = |(known, kind): &&(String, Feedback)| {
        line == *known || *kind == Feedback::Win && line.starts_with(known)
    };
    lines.iter().find(is_it).map(|(_, kind)| *kind)
}

/// What a sentence says of the player's seat or login.
#[derive(Clone, Copy)]
pub enum Seating {
    /// It ends in the line that gets the seat back.
    Ticket,
    /// The same, when the server stops.
    Kept,
    LoggedIn,
    /// The name is in use elsewhere.
    Guest,
    Erased,
    LoggedOut,
    Shutdown,
    Lost,
}

/// By the sentence that `text` ends in, which may be broken over lines.
pub fn seating(text: &str) -> Option<Seating> {
    static SENTENCES: PerLanguage<Vec<(String, Seating)>> = PerLanguage::new();
    let ends_in = |sentence: &str| {
        let mut words = text.split_whitespace().rev();
        let mut known = sentence.split_whitespace().rev();
        known.all(|known| words.next().is_some_and(|it| it == known || known.contains(ANY)))
    };
    let mut sentences = Language::all().flat_map(|it| SENTENCES.get_or_init(it, || sentences(it)));
    sentences.find(|(sentence, _)| ends_in(sentence)).map(|(_, seating)| *seating)
}

fn sentences(language: Language) -> Vec<(String, Seating)> {
    use {CloseReason::*, Seating::*};

    let sentences = [
        (ticket_line(ANY, &Token::key()), Ticket),
        (room_is_kept(ANY, &Token::key(), false), Kept),
        (room_is_kept(ANY, &Token::key(), true), Kept),
        (logged_in(ANY), LoggedIn),
        (lost_name(ANY, ANY), Guest),
        (erased(), Erased),
        (store::Error::NoSuchPlayer.explain(), Erased),
        (logged_out(ANY), LoggedOut),
        (CloseReason::Shutdown.last_words(), Seating::Shutdown),
    ];
    let partings = [
        sent_away(),
        on_own_again(Sentence::Nothing),
        has_left(false),
        has_left(true),
        seat_moved(),
    ];
    let endings = [EndOfInput, Idle, Kicked, Banned, TooMuchHeld].map(CloseReason::last_words);
    let losses = partings.into_iter().chain(endings).map(|it| (it, Lost));
    sentences.into_iter().chain(losses).map(|(it, seating)| (it.text(language), seating)).collect()
}

/// Each with the `/login` line.
pub enum LoginNews {
    In(String),
    /// For good, and not only on this connection. A guest has no line.
    Out(Option<String>),
}

#[derive(Default)]
pub struct WayBack {
    pub login_news: Option<LoginNews>,
    /// The last `/login` line that was typed or shown, and the last that was known to work.
    tried: Option<String>,
    login: Option<String>,
    rejoin: Option<String>,
    /// The server has said that it stops and keeps the room, so its goodbye is not for good.
    is_kept: bool,
    /// Of the last prompt.
    pub language: Language,
    /// The latest text, in which the last line may be unfinished.
    recent: String,
}

impl WayBack {
    pub fn typed(&mut self, line: &str) {
        if line.trim_start().to_lowercase().starts_with("/login ") {
            self.tried = Some(line.trim().to_owned());
        }
    }

    pub fn shown(&mut self, text: &str) {
        for piece in text.split_inclusive('\n') {
            self.recent += piece;
            let surplus = self.recent.len().saturating_sub(limits::LINE_BYTES);
            self.recent.drain(..self.recent.floor_char_boundary(surplus));
            if piece.ends_with('\n') {
                self.read_last_line();
            }
        }
        self.language = language(&self.recent).unwrap_or(self.language);
    }

    fn read_last_line(&mut self) {
        let Some(line) = self.recent.lines().last().filter(|it| !it.is_empty()) else { return };
        // A narrow terminal has the key on the next line.
        let shown = self.recent.rsplit_once("    /login ").map(|(_, it)| it.split_whitespace());
        if let Some([name, key]) = shown.map(Vec::from_iter).as_deref() {
            self.login = Some(format!("/login {name} {key}"));
            self.login_news = self.login.clone().map(LoginNews::In);
        }
        let ticket = line.rsplit(' ').next().filter(|it| token::appears_in(it));
        let rejoin = ticket.map(|it| format!("/rejoin {it}"));
        match seating(&self.recent) {
            Some(Seating::Ticket | Seating::Kept) if rejoin.is_none() => {}
            Some(Seating::Ticket) => self.rejoin = rejoin,
            Some(Seating::Kept) => (self.rejoin, self.is_kept) = (rejoin, true),
            Some(Seating::LoggedIn) => {
                self.login = self.tried.take();
                self.login_news = self.login.clone().map(LoginNews::In);
            }
            Some(Seating::Guest) => self.login = None,
            Some(Seating::Erased) => self.login_news = Some(LoginNews::Out(self.login.take())),
            Some(Seating::LoggedOut) => {
                (self.login_news, self.rejoin) = (Some(LoginNews::Out(self.login.take())), None)
            }
            Some(Seating::Shutdown) if self.is_kept => {}
            Some(Seating::Shutdown | Seating::Lost) => self.rejoin = None,
            None => {}
        }
    }

    /// What to type on a new connection. `None` if there is no seat to go back to.
    pub fn lines(&mut self) -> Option<String> {
        self.is_kept = false;
        let lines = self.login.iter().chain([self.rejoin.as_ref()?]);
        Some(lines.map(|line| format!("{line}\n")).collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SEATED: &str =
        "Keep this to yourself. If you get cut off, type: /rejoin QJT4T7-667mt-bxktv\n";
    const STOPPING: &str = "The server is shutting down. Goodbye, and thanks for playing!\n";

    fn after(shown: &[&str]) -> Option<String> {
        let mut way = WayBack::default();
        way.typed("/login Ann KEY\n");
        shown.concat().chars().for_each(|it| way.shown(&it.to_string()));
        way.lines()
    }

    #[test]
    fn it_goes_back_only_to_a_seat_that_is_still_the_players() {
        let rejoin = Some("/rejoin QJT4T7-667mt-bxktv\n".to_owned());
        assert_eq!(after(&[SEATED]), rejoin);
        let kept = "The server has to stop, but your room is kept.\n\
            When it's back, type: /rejoin QJT4T7-667mt-bxktv\n";
        assert_eq!(after(&[SEATED, kept, STOPPING]), rejoin);
        for end in [
            STOPPING,
            "You've left the room.\n",
            "> You've left, and the lesson has closed.\n",
            "The host has removed you from the room. You're on your own again.\n",
            "You've logged out, and are now the guest Owl.\n",
            "Goodbye! Thanks for playing.\n",
            "The operator of this server has disconnected you.\n",
        ] {
            assert_eq!(after(&[SEATED, end]), None, "{end}");
        }
    }

    #[test]
    fn it_logs_in_again_only_to_a_name_that_is_still_the_players() {
        let logs_in = |shown: &[&str]| after(shown).unwrap().starts_with("/login Ann KEY\n/rejoin");
        let welcome = "Welcome back, Ann! Try /daily, /stats or /top.\n";
        let lost = "Ann has come back on another connection, so here you are the guest Owl.\n";
        assert!(logs_in(&[welcome, SEATED]) && logs_in(&["    /login Ann KEY\n", SEATED]));
        assert!(logs_in(&["    /login Ann\n    KEY\n", SEATED]));
        assert!(!logs_in(&[SEATED]) && !logs_in(&[welcome, SEATED, lost]));
    }
}
