//! A board and its turns, as JSON.

use super::{secrets, spelling};
use crate::base::{Keyboard, Language};
use crate::game::{
    Answer, Board, Feedback, Fit, Game, Heat, Level, Mark, Novelty, Round, Rules, Stretch, Turn,
};
use crate::guessing;
use crate::say::GameChoice;
use serde::Serialize;
use std::ops::Not;
use ts_rs::TS;

#[derive(Serialize, TS)]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum RoundMessage<'a> {
    Board { board: Option<DrawnBoard<'a>> },
    Turn(Addition<'a>),
    Clue { placed: &'a [Option<char>], text: String },
    Hint { guess: String, text: String },
    Letters { present: &'a [char], absent: &'a [char], unsure: &'a [char], untried: &'a [char] },
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum BoardKind {
    Solo,
    Daily,
    Puzzle,
    Practice,
    Reverse,
    Room,
}

#[derive(Serialize, TS)]
#[ts(rename = "Turn")]
pub struct DrawnTurn {
    guess: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    spelling: Option<String>,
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
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    lineup: Vec<(char, Fit)>,
    /// The marks or the faults in words.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    marked: String,
    text: String,
}

impl DrawnTurn {
    pub fn of(language: Language, rules: Rules, turn: &Turn) -> Self {
        let (score, heat) = match turn.feedback {
            Feedback::Win => (None, None),
            Feedback::Score(score) => (Some(score), None),
            Feedback::Heat(heat) => (None, Some(heat)),
        };
        let right = turn.feedback == Feedback::Win;
        Self {
            guess: turn.guess.to_string(),
            spelling: turn.spelling.as_deref().map(str::to_owned),
            right,
            cows: score.map(|it| it.cows),
            bulls: score.map(|it| it.bulls),
            heat,
            marks: turn.marks.to_vec(),
            lineup: turn.lineup.places(),
            marked: guessing::marks(turn).then(spelling::faults(&turn.lineup)).text(language),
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
    turn: DrawnTurn,
    guesses: usize,
    /// A repeat or a copy costs no turn, and does not go on the board.
    #[serde(default, skip_serializing_if = "Not::not")]
    forgiven: bool,
    #[serde(default, skip_serializing_if = "<[_]>::is_empty")]
    placed: &'a [Option<char>],
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    stretch: Option<Stretch>,
    /// The word of a spelling test, once it is to be copied.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    copy: Option<&'a str>,
    text: String,
}

impl<'a> Addition<'a> {
    pub fn of(language: Language, answer: &'a Answer, text: String) -> Self {
        Self {
            turn: DrawnTurn::of(language, answer.rules, &answer.turn),
            guesses: answer.guesses,
            forgiven: answer.novelty == Novelty::Forgiven,
            placed: &answer.placed,
            stretch: answer.stretch,
            copy: answer.word.as_deref().filter(|_| answer.turn.feedback != Feedback::Win),
            text,
        }
    }
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(rename = "Board")]
pub struct DrawnBoard<'a> {
    kind: BoardKind,
    game: GameChoice,
    level: Level,
    turns: Vec<DrawnTurn>,
    guesses: usize,
    placed: &'a [Option<char>],
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    shape: Option<&'a str>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    stretch: Option<Stretch>,
    /// The computer's guess, which waits for an answer.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub asked: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub secret: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    to_spell: Option<DrawnToSpell<'a>>,
    keyboard: Option<Keyboard>,
    pub title: String,
    rules: String,
    pub text: String,
}

/// Neither the word nor its sentence is sent while the teacher dictates.
#[derive(Serialize, TS)]
#[ts(rename = "ToSpell")]
struct DrawnToSpell<'a> {
    word: Option<&'a str>,
    sentence: Option<&'a str>,
    language: &'static str,
    copy: Option<&'a str>,
}

impl<'a> DrawnBoard<'a> {
    /// A board that the computer guesses on has no `round`.
    pub fn of(
        language: Language,
        (board, round): (&'a Board, Option<&'a Round>),
        kind: BoardKind,
        keyboard: Option<Keyboard>,
    ) -> Self {
        let rules = board.rules();
        let (game, title, how) = match board.is_spelling {
            true => (Game::Words(None), spelling::title(), spelling::how_to_play()),
            false => {
                (rules.game(), secrets::title(rules.game()), secrets::how_to_play(rules.game()))
            }
        };
        let to_spell = round.filter(|_| board.is_spelling).map(|round| DrawnToSpell {
            word: round.given().map(|it| it.word.as_str()),
            sentence: round.given().map(|it| it.sentence.as_str()),
            language: board.language.code(),
            copy: round.to_copy(),
        });
        Self {
            kind,
            to_spell,
            game: game.into(),
            level: board.level,
            turns: board.turns().iter().map(|turn| DrawnTurn::of(language, rules, turn)).collect(),
            guesses: board.guesses(),
            placed: &board.placed,
            shape: board.shape.as_str(),
            stretch: board.stretch(),
            asked: None,
            secret: None,
            keyboard,
            title: title.text(language),
            rules: how.text(language),
            text: round.map(guessing::introduce).unwrap_or_default().text_on_page(language),
        }
    }
}
