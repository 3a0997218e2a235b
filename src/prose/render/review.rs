//! A look back at a round, in words for a child.

use super::guessing::told;
use crate::base::language::Language;
use crate::game::{Feedback, Guess, Rules};
use crate::guessing::secrets;
use crate::review::{Choice, Review, Step};
use crate::say::page::{Page, aligned};
use crate::say::sentence::Sentence;
use crate::solver::Fitting;
use crate::web::review::{DrawnReview, ReviewMessage};

pub fn whole(page: &mut Page, review: &Review, title: &Sentence) {
    let language = page.language;
    if page.is_for_browser() {
        return page.json(|_| ReviewMessage::Review(DrawnReview::of(language, review, title)));
    }
    page.say(title);
    page.line(opening(language, review));
    let rows = review.steps.iter().zip(1..).map(|(step, number)| {
        [
            format!("{number}."),
            step.turn.guess.to_string(),
            told(language, review.rules, &step.turn),
            left(language, review.rules, step),
        ]
    });
    for (row, step) in aligned(rows).zip(&review.steps) {
        page.line(row.trim_end());
        for remark in remarks(language, review, step) {
            page.line(format!("      {remark}"));
        }
    }
    page.line(ending(language, review));
}

pub fn opening(language: Language, review: &Review) -> String {
    secrets::at_first(review.rules, review.at_first.unwrap_or(Fitting::Unknown)).text(language)
}

pub fn left(language: Language, rules: Rules, step: &Step) -> String {
    let count = secrets::left(rules, step.left.unwrap_or(Fitting::Unknown)).text(language);
    let named: Vec<String> = step.named.iter().map(Guess::to_string).collect();
    match named.is_empty() {
        true => count,
        false => t!(language, "{label}: {text}", label = count, text = named.join(", ")),
    }
}

pub fn remarks(
    language: Language,
    review: &Review,
    Step { turn, choice, ruled_out_by, .. }: &Step,
) -> Vec<String> {
    let is_won = turn.feedback == Feedback::Win;
    let objection = ruled_out_by.filter(|_| *choice != Choice::Good).map(|earlier| {
        let earlier = &review.steps[earlier].turn;
        let score = told(language, review.rules, earlier);
        t!(
            language,
            "It couldn't be this one, since \"{guess}\" got: {score}",
            guess = earlier.guess,
            score
        )
    });
    let verdict = match choice {
        Choice::Good if ruled_out_by.is_some() => Some(t!(language, "A clever test!").to_owned()),
        Choice::Good => Some(t!(language, "Good choice!").to_owned()),
        Choice::Fair => None,
        Choice::Poor(better) if is_won => {
            Some(t!(language, "Lucky you! \"{better}\" was a safer choice.", better))
        }
        Choice::Poor(better) => Some(t!(language, "\"{better}\" was a stronger choice.", better)),
    };
    objection.into_iter().chain(verdict).collect()
}

pub fn ending(language: Language, review: &Review) -> String {
    let computer = match (review.computer, review.rules) {
        (Some(n), Rules::Word(_)) => t!(
            language,
            "The computer needs {n} guess for this word."
                | "The computer needs {n} guesses for this word.",
            n = n
        ),
        (Some(n), Rules::Digits(_)) => t!(
            language,
            "The computer needs {n} guess for this code."
                | "The computer needs {n} guesses for this code.",
            n = n
        ),
        (Some(n), Rules::Number(_)) => t!(
            language,
            "The computer needs {n} guess for this number."
                | "The computer needs {n} guesses for this number.",
            n = n
        ),
        (None, Rules::Word(_)) => {
            t!(language, "The computer can't find this word at all!").to_owned()
        }
        (None, Rules::Digits(_)) => {
            t!(language, "The computer can't find this code at all!").to_owned()
        }
        (None, Rules::Number(_)) => {
            t!(language, "The computer can't find this number at all!").to_owned()
        }
    };
    match review.unreviewed {
        0 => computer,
        more => t!(language, "Then came {n} more." | _, n = more) + " " + &computer,
    }
}
