//! A review, as JSON.

use super::board::Turn;
use crate::app::api::Reviewed;
use crate::base::language::Language;
use crate::prose::render::review as prose;
use crate::review;
use crate::solver::Fitting;
use serde::Serialize;
use ts_rs::TS;

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Review {
    at_first: Option<usize>,
    steps: Vec<Step>,
    computer: Option<usize>,
    title: String,
    opening: String,
    text: String,
}

#[derive(Serialize, TS)]
struct Step {
    turn: Turn,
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

impl Review {
    pub fn of(language: Language, review: &review::Review, whose: &Reviewed) -> Self {
        let steps = review.steps.iter().map(|step| Step {
            turn: Turn::of(language, review.rules, &step.turn),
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
            title: prose::title(language, whose),
            opening: prose::opening(language, review),
            text: prose::ending(language, review),
        }
    }
}
