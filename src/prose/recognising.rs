//! Recognises what `render` has written, in any language, by rendering it again. It is for the client.

use super::render::{connection, guessing};
use crate::app::player::{erased, logged_in, logged_out, lost_name};
use crate::app::presence::CloseReason;
use crate::app::rooms::seat::{room_is_kept, seat_moved, ticket_line};
use crate::app::session::has_left;
use crate::base::language::{Language, PerLanguage};
use crate::base::token::{self, Token};
use crate::game::{Digits, Feedback, Heat, Rules, Score};
use crate::records;
use crate::room::{on_own_again, sent_away};
use crate::say::prompts::{self, Prompt};
use crate::say::sentence::{Sentence, Value};

/// It stands for any name or code.
const ANY: &str = "*";

fn all_rules() -> [Rules; 3] {
    [Rules::Word(0), Rules::Digits(Digits::default()), Rules::Number(0)]
}

fn solo_prompts() -> impl Iterator<Item = Prompt> {
    all_rules().map(Prompt::Guess).into_iter().chain([Prompt::PlayAgain])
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
    Guest,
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
    let last_words =
        |reason| connection::last_words(language, reason).unwrap_or_default().to_sentence();
    let sentences = [
        (ticket_line(ANY, &Token::key()), Ticket),
        (room_is_kept(ANY, &Token::key(), false), Kept),
        (room_is_kept(ANY, &Token::key(), true), Kept),
        (logged_in(ANY), LoggedIn),
        (lost_name(ANY, ANY), Guest),
        (erased(), Guest),
        (records::Error::NoSuchPlayer.explain(), Guest),
        (logged_out(ANY), LoggedOut),
        (last_words(CloseReason::Shutdown), Seating::Shutdown),
    ];
    let partings = [
        sent_away(),
        on_own_again(Sentence::Nothing),
        has_left(false),
        has_left(true),
        seat_moved(),
    ];
    let endings = [EndOfInput, Idle, Kicked, Banned, TooMuchHeld].map(last_words);
    let losses = partings.into_iter().chain(endings).map(|it| (it, Lost));
    sentences.into_iter().chain(losses).map(|(it, seating)| (it.text(language), seating)).collect()
}
