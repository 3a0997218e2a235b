//! A board and its turns, as JSON.

use super::game::Game;
use crate::app::api::{BoardKind, BoardView, ReverseUpdate};
use crate::base::language::Language;
use crate::dictionary::Keyboard;
use crate::game::{self, Answer, Feedback, Heat, Level, Mark, Novelty, Rules, Stretch};
use crate::guessing::secrets;
use crate::prose::render::{guessing, reverse};
use crate::say::page::Page;
use serde::Serialize;
use std::ops::Not;
use ts_rs::TS;

#[derive(Serialize, TS)]
pub struct Turn {
    guess: String,
    #[serde(default, skip_serializing_if = "Not::not")]
    right: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    cows: Option<usize>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    bulls: Option<usize>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    heat: Option<Heat>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    marks: Vec<Mark>,
    /// The marks in words.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    marked: String,
    text: String,
}

impl Turn {
    pub fn of(language: Language, rules: Rules, turn: &game::Turn) -> Self {
        let (score, heat) = match turn.feedback {
            Feedback::Win => (None, None),
            Feedback::Score(score) => (Some(score), None),
            Feedback::Heat(heat) => (None, Some(heat)),
        };
        let right = turn.feedback == Feedback::Win;
        Self {
            guess: turn.guess.to_string(),
            right,
            cows: score.map(|it| it.cows),
            bulls: score.map(|it| it.bulls),
            heat,
            marks: turn.marks.to_vec(),
            marked: guessing::marks(language, turn),
            text: match right {
                true => guessing::feedback(rules, turn.feedback).text(language),
                false => guessing::briefly(rules, turn.feedback).text(language),
            },
        }
    }
}

/// One more turn, for the board that the reader has.
#[derive(Serialize, TS)]
pub struct Addition<'a> {
    turn: Turn,
    guesses: usize,
    /// A repeat that costs no turn does not go on the board.
    #[serde(default, skip_serializing_if = "Not::not")]
    forgiven: bool,
    #[serde(default, skip_serializing_if = "<[_]>::is_empty")]
    placed: &'a [Option<char>],
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    stretch: Option<Stretch>,
    text: String,
}

impl<'a> Addition<'a> {
    pub fn of(language: Language, answer: &'a Answer, text: String) -> Self {
        Self {
            turn: Turn::of(language, answer.rules, &answer.turn),
            guesses: answer.guesses,
            forgiven: answer.novelty == Novelty::Forgiven,
            placed: &answer.placed,
            stretch: answer.stretch,
            text,
        }
    }
}

#[derive(Serialize, TS)]
pub struct Board<'a> {
    kind: &'a BoardKind,
    game: Game,
    level: Level,
    turns: Vec<Turn>,
    guesses: usize,
    placed: &'a [Option<char>],
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    stretch: Option<Stretch>,
    /// The computer's guess, which waits for an answer.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    asked: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    secret: Option<String>,
    keyboard: &'a Option<Keyboard>,
    title: String,
    rules: String,
    text: String,
}

impl<'a> Board<'a> {
    pub fn of(language: Language, BoardView { board, kind, keyboard }: &'a BoardView) -> Self {
        let rules = board.rules();
        let (asked, secret) = match kind {
            BoardKind::Solo(secret) | BoardKind::Puzzle(secret) => (None, secret.as_ref()),
            BoardKind::Reverse(guess) => (guess.as_ref(), None),
            BoardKind::Daily | BoardKind::Room => (None, None),
        };
        Self {
            kind,
            game: rules.into(),
            level: board.level,
            turns: board.turns().iter().map(|turn| Turn::of(language, rules, turn)).collect(),
            guesses: board.guesses(),
            placed: &board.placed,
            stretch: board.stretch(),
            asked: asked.map(ToString::to_string),
            secret: secret.map(|it| it.reveal().to_string()),
            keyboard,
            title: secrets::title(rules.game()).text(language),
            rules: Page::for_browser(language, |page| page.say(secrets::how_to_play(rules.game()))),
            text: Page::for_browser(language, |page| match kind {
                BoardKind::Reverse(_) => {
                    reverse::update(page, &ReverseUpdate::ThinkOf(Some(rules)))
                }
                _ => page.say(secrets::introduce(rules, &board.theme)),
            }),
        }
    }
}
