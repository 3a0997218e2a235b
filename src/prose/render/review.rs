//! A look back at a round, in words for a child.

use super::guessing::{briefly, marks, noun, rounded};
use crate::app::api::Reviewed;
use crate::game::{Feedback, Guess, Rules, Turn};
use crate::prose::page::{Page, aligned, count, say};
use crate::review::{Choice, Review, Step};
use crate::solver::Fitting;

pub fn whole(page: &mut Page, review: &Review, whose: &Reviewed) {
    page.line(title(whose));
    page.line(opening(review));
    let rows = review.steps.iter().zip(1..).map(|(step, number)| {
        let turn = &step.turn;
        [
            format!("{number}."),
            turn.guess.to_string(),
            score(review.rules, turn),
            left(review.rules, step),
        ]
    });
    for (row, step) in aligned(rows).zip(&review.steps) {
        page.line(row.trim_end());
        for remark in remarks(review, step) {
            say!(page, "      {remark}");
        }
    }
    page.line(ending(review));
}

pub fn title(whose: &Reviewed) -> String {
    match whose {
        Reviewed::Own => "Let's look back at your guesses.".to_owned(),
        Reviewed::Pupil(name) => format!("Let's look back at the guesses of {name}."),
        Reviewed::Someone => "Let's look back at someone's guesses.".to_owned(),
    }
}

pub fn opening(review: &Review) -> String {
    match review.at_first.and_then(|it| how_many(review.rules, it)) {
        Some(many) => format!("At first, {many} could be the secret."),
        None => "This secret wasn't picked from my words, so I won't count them.".to_owned(),
    }
}

fn how_many(rules: Rules, fitting: Fitting) -> Option<String> {
    match fitting {
        Fitting::Exactly(secrets) => Some(count(secrets as usize, noun(rules)).to_string()),
        Fitting::About(secrets) => {
            Some(format!("about {}", count(rounded(secrets) as usize, noun(rules))))
        }
        Fitting::Unknown => None,
    }
}

fn score(rules: Rules, turn: &Turn) -> String {
    let is_marked = !turn.marks.is_empty() && turn.feedback != Feedback::Win;
    if is_marked { marks(turn) } else { briefly(rules, turn.feedback) }
}

pub fn left(rules: Rules, step: &Step) -> String {
    let Some(many) = step.left.and_then(|it| how_many(rules, it)) else { return String::new() };
    let named: Vec<String> = step.named.iter().map(Guess::to_string).collect();
    format!("{many} left{}{}", if named.is_empty() { "" } else { ": " }, named.join(", "))
}

pub fn remarks(review: &Review, Step { turn, choice, ruled_out_by, .. }: &Step) -> Vec<String> {
    let is_won = turn.feedback == Feedback::Win;
    let objection = ruled_out_by.filter(|_| *choice != Choice::Good).map(|earlier| {
        let earlier = &review.steps[earlier].turn;
        let told = score(review.rules, earlier);
        format!("It couldn't be this one, since \"{}\" got: {told}", earlier.guess)
    });
    let verdict = match choice {
        Choice::Good if ruled_out_by.is_some() => Some("A clever test!".to_owned()),
        Choice::Good => Some("Good choice!".to_owned()),
        Choice::Fair => None,
        Choice::Poor(better) if is_won => {
            Some(format!("Lucky you! \"{better}\" was a safer choice."))
        }
        Choice::Poor(better) => Some(format!("\"{better}\" was a stronger choice.")),
    };
    objection.into_iter().chain(verdict).collect()
}

pub fn ending(review: &Review) -> String {
    let more = match review.unreviewed {
        0 => String::new(),
        more => format!("Then came {more} more. "),
    };
    let noun = noun(review.rules);
    match review.computer {
        Some(guesses) => {
            format!("{more}The computer needs {} for this {noun}.", count(guesses, "guess"))
        }
        None => format!("{more}The computer can't find this {noun} at all!"),
    }
}
