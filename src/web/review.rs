//! A review, as JSON.

use super::board::DrawnTurn;
use crate::base::language::Language;
use crate::prose::render::review as prose;
use crate::review::Review;
use crate::say::sentence::Sentence;
use crate::solver::Fitting;
use serde::Serialize;
use ts_rs::TS;

#[derive(Serialize, TS)]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum ReviewMessage {
    Review(DrawnReview),
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(rename = "Review")]
pub struct DrawnReview {
    at_first: Option<usize>,
    steps: Vec<DrawnStep>,
    computer: Option<usize>,
    title: String,
    opening: String,
    text: String,
}

#[derive(Serialize, TS)]
#[ts(rename = "Step")]
struct DrawnStep {
    turn: DrawnTurn,
    left: Option<usize>,
    estimate: bool,
    named: Vec<String>,
    text: String,
    remarks: Vec<String>,
}

fn number(fitting: Option<Fitting>) -> Option<usize> {
    match fitting? {
        Fitting::Exactly(secrets) | Fitting::About(secrets) => Some(secrets as usize),
        Fitting::Unknown => None,
    }
}

impl DrawnReview {
    pub fn of(language: Language, review: &Review, title: &Sentence) -> Self {
        let steps = review.steps.iter().map(|step| DrawnStep {
            turn: DrawnTurn::of(language, review.rules, &step.turn),
            left: number(step.left),
            estimate: matches!(step.left, Some(Fitting::About(_))),
            named: step.named.iter().map(ToString::to_string).collect(),
            text: prose::left(language, review.rules, step),
            remarks: prose::remarks(language, review, step),
        });
        Self {
            at_first: number(review.at_first),
            steps: steps.collect(),
            computer: review.computer,
            title: title.text(language),
            opening: prose::opening(language, review),
            text: prose::ending(language, review),
        }
    }
}
